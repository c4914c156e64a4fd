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
    of_documents = set()
    for document in documents:
        passages = passages_of(draft_of(document, any_id))
        found = [one for one in definitions(passages, any_id) if not one.is_doubtful]
        for one in found:
            if not _NO_IDS.fullmatch(stem := _stem(one.id)):
                series[stem].add(one.id)
            if len(found) > 1 and len(one.passages) == len(passages):  # It names the document, as a ticket does.
                of_documents.add(stem)
    for stem in of_documents if len(series) > len(of_documents) else ():
        series.pop(stem, None)
    named = {text[start:end] for text in references for start, end in any_id.spans(text)}
    chosen = [stem for stem, ids in series.items() if ids & named]
    chosen = chosen or [stem for stem, ids in series.items() if len(ids) >= _LEAST_IDS]
    families = set(map(_family, chosen))
    chosen = [stem for stem in series if _family(stem) in families]
    by_ending: defaultdict[str, list[str]] = defaultdict(list)
    # `A1-B` has to be tried before `A`, which would fit the start of its ids.
    for stem in sorted(chosen, key=lambda stem: f"{stem}\x7f"):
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


def _family(stem: str) -> str:
    """`FR-LOGIN-` and `FR-PAY-` are one series, and so are `MAIN01-PRINT` and `USER02-EDIT`."""
    first, *others = filter(None, re.split(r"[-_.]", stem))
    if not others:
        return stem
    return "numbered part" if first[-1].isdigit() else f"{first} part"


def _ending(ids: set[str]) -> str:
    """The pattern for what follows the stem in these ids."""
    if "~" in min(ids):
        return r"[\w.-]+~\d+"
    joiners = {mark for name in ids for mark in re.findall(r"[-_.]", name.removeprefix(_stem(name)))}
    joiner = r"\." if joiners == {"."} else "".join(joiners) if len(joiners) == 1 else "[-_.]"
    return rf"\d+(?:{joiner}\d+)*" if joiners else r"\d+"
