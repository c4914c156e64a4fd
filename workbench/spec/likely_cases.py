"""The cases of a coverage gate that may check a rule."""

from typing import NamedTuple

from workbench.sources.cases.model import Case
from workbench.spec.case_wording import case_wording
from workbench.spec.coverage import Matrix, why_it_covers_nothing
from workbench.spec.suggestions import Suggestion, SuggestionIndex


class Texts(NamedTuple):
    """All that an index is made from. Linking leaves it equal, so the index can be kept."""

    cases: tuple[Case, ...]
    rules: tuple[str, ...]

    @classmethod
    def of(cls, matrix: Matrix) -> "Texts":
        return cls(tuple(matrix.cases), tuple(line.rule.wording for line in matrix.lines.values()))


class LikelyCases:
    def __init__(self, texts: Texts) -> None:
        cases = ("" if why_it_covers_nothing(case) else case_wording(case) for case in texts.cases)
        self._index = SuggestionIndex(cases, texts.rules)

    def of(self, matrix: Matrix, rule: str, most: int) -> list[Suggestion]:
        return self._index.closest(matrix.lines[rule].rule.wording, most)
