"""Proposes the pattern of a spec's own ids."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from workbench.matching import Regex
from workbench.sources.document import Document
from workbench.spec.slicing.definitions import definitions, passages_of
from workbench.spec.slicing.reading import draft_of

_ANY_ID = r"(?<![\w~-])(?:[a-z]+~[\w.-]+~\d+|[A-Z][A-Z0-9]*(?:[-_.][A-Z][A-Za-z0-9]*)*[-_.]?\d+(?:[-_.]\d+)*)"
_NO_IDS = re.compile(r"(?:UTF|ISO|SHA|RFC|IEC|IEEE|AES|MD|CVE|HTTP|TLS|ES|[HPQVF])[-_.]?")
_PARTS = re.compile(r"(?P<stem>.*?)(?P<number>\d+(?:[-_.]\d+)*)")
_LEAST_IDS = 2


def propose_own_ids(documents: Sequence[Document], references: Iterable[str] = ()) -> str | None:
    """A regex for the ids that the spec defines, or None if it has none. Raises `Blocked` for a file that is no spec.

    `references` are what the cases name. If they name ids of some series, such as `BR-`, only those are proposed.
    """
    any_id = Regex(_ANY_ID)
    series: defaultdict[str, set[str]] = defaultdict(set)
    for document in documents:
        for found in definitions(passages_of(draft_of(document, any_id)), any_id):
            if not found.is_doubtful and not _NO_IDS.fullmatch(stem := _stem(found.id)):
                series[stem].add(found.id)
    named = {text[start:end] for text in references for start, end in any_id.spans(text)}
    chosen = [stem for stem, ids in series.items() if ids & named]
    chosen = chosen or [stem for stem, ids in series.items() if len(ids) >= _LEAST_IDS]
    by_ending: defaultdict[str, list[str]] = defaultdict(list)
    for stem in sorted(chosen):
        by_ending[_ending(series[stem])].append(stem.replace(".", r"\."))
    patterns = [
        (stems[0] if len(stems) == 1 else f"(?:{'|'.join(stems)})") + ending for ending, stems in by_ending.items()
    ]
    return "|".join(patterns) or None


def _stem(name: str) -> str:
    if "~" in name:
        return name[: name.index("~") + 1]
    parts = _PARTS.fullmatch(name)
    return parts["stem"] if parts else name


def _ending(ids: set[str]) -> str:
    """The pattern for what follows the stem in these ids."""
    if "~" in min(ids):
        return r"[\w.-]+~\d+"
    joiners = {mark for name in ids for mark in re.findall(r"[-_.]", name.removeprefix(_stem(name)))}
    return rf"\d+(?:[{''.join(sorted(joiners))}]\d+)*" if joiners else r"\d+"
