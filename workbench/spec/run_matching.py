"""Which case a result is a run of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from workbench.matching import fold
from workbench.sources.cases.model import Case, CaseRun

_WORD = re.compile(r"[a-z]+|\d+|[^\W\d_a-z]+")
_PARAMETERS = re.compile(r"\[.*\]$")
_CALL_OR_PARAMETERS = re.compile(r"(?:\(.*\)|\{.*\})?(?:\[.*\])?$")
_BETWEEN_TITLES = re.compile(r" [>›] ")
_BETWEEN_OWNERS = re.compile(r"[./\\$]")
_LONGEST_ID = 6


def runs_by_case(cases: Sequence[Case], runs: Iterable[CaseRun]) -> Iterator[tuple[int | None, CaseRun]]:
    """Each run with the position of each case that it is a run of, or with None."""
    exact: defaultdict[str, list[int]] = defaultdict(list)
    by_title: defaultdict[str, list[int]] = defaultdict(list)
    by_words: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, case in enumerate(cases):
        exact[case.id].append(index)
        if case.reported_as:
            continue
        by_title[fold(case.title)].append(index)
        # A bare number or word in a test's name may mean anything, so only an id with both counts there.
        if re.search(r"\d", case.id) and re.search(r"[^\W\d_]", case.id):
            by_words[_words(case.id)].append(index)
    in_code = _TestsInCode(cases)
    for run in runs:
        names = [*run.case_ids, f"{run.classname}.{run.name}", run.name]
        found = [index for name in names for index in exact.get(name) or exact.get(_other_spelling(name)) or []]
        if (
            not found
            and len(same := by_title.get(fold(run.name)) or by_title[fold(_PARAMETERS.sub("", run.name))]) == 1
            and not run.case_ids
        ):
            found = list(same)
        found = found or list(_named_in(_words(_PARAMETERS.sub(r" x \g<0>", run.name)), by_words))
        indexes = dict.fromkeys((*found, *in_code.of(run)))
        yield from ((index, run) for index in indexes or [None])


def _other_spelling(name: str) -> str:
    """TestRail writes case 12 as `C12` too."""
    if name.isdigit():
        return f"C{name}"
    return name[1:] if re.fullmatch(r"C\d+", name) else name


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def _named_in(words: tuple[str, ...], by_words: dict[tuple[str, ...], list[int]]) -> Iterator[int]:
    """Ids among the words. One that another number follows is a different id: TC-1-2 is not TC-1.

    Words that fit two ids, such as TC-1 and tc-1, name neither.
    """
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _LONGEST_ID) + 1):
            fitting = by_words.get(words[start:end], ())
            if len(fitting) == 1 and not (end < len(words) and words[end].isdigit()):
                yield fitting[0]


class _TestsInCode:
    """Finds a test by the class and the name that its runner reports."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.by_name: defaultdict[str, list[tuple[tuple[str, ...], int]]] = defaultdict(list)
        for index, case in enumerate(cases):
            for owner, name in case.reported_as:
                self.by_name[_title(name)].append((_owners(".".join(owner)), index))

    def of(self, run: CaseRun) -> list[int]:
        """The one test that fits, or none."""
        if not self.by_name:
            return []
        reported = _owners(run.classname)
        for name in (run.name, _CALL_OR_PARAMETERS.sub("", run.name, count=1)):
            named = self.by_name.get(_title(name), ())
            fitting = {index for owners, index in named if _ends_alike(owners, reported)}
            if len(fitting) == 1:
                return list(fitting)
        return []


def _title(text: str) -> str:
    return fold(_BETWEEN_TITLES.sub(" ", text))


def _owners(classname: str) -> tuple[str, ...]:
    return tuple(filter(None, _BETWEEN_OWNERS.split(_title(classname))))


def _ends_alike(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """A runner's root folder need not be the project's."""
    return all(a == b for a, b in zip(reversed(one), reversed(other), strict=False))
