"""The base of configured values that are known by their text, such as a selector, a regex or a schema."""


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
