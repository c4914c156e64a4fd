"""The base of values that configuration writes as one string, such as a selector or a regex."""


class Expression:
    """Two expressions of one class are equal if their texts are."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)
