"""Proposes the pattern of a spec's own ids."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from workbench.sources.document import Document
from workbench.spec.near_ids import NearIds
from workbench.spec.slicing.definitions import definitions, passages_of
from workbench.spec.slicing.reading import draft_of
from workbench.spec.slicing.written_ids import ANY_ID, series_of

_LEAST_IDS = 2


def propose_own_ids(documents: Sequence[Document], references: Iterable[str] = ()) -> str | None:
    """A regex for every series that the spec defines, or None. Raises `Blocked` for a file that is no spec.

    It takes two ids of one series, or one that is among `references`, to show that a spec has ids at all.
    """
    series: defaultdict[str, set[str]] = defaultdict(set)
    of_documents = set()
    for document in documents:
        passages = passages_of(draft_of(document, ANY_ID))
        defined = list(definitions(passages, ANY_ID))
        # A whole column of ids is a series, whatever the column is called.
        in_rows = Counter(map(series_of, {one.id for one in defined if one.form == "row" and one.text}))
        found = [one for one in defined if not one.is_doubtful or in_rows[series_of(one.id)] >= _LEAST_IDS]
        for one in found:
            for name in (one.id, *(other.id for other in one.beside)):
                series[series_of(name)].add(name)
            if len(found) > 1 and len(one.passages) == len(passages):  # It names the document, as a ticket does.
                of_documents.add(series_of(one.id))
    for stem in of_documents if len(series) > len(of_documents) else ():
        series.pop(stem, None)
    named = NearIds([text[start:end] for text in references for start, end in ANY_ID.spans(text)])
    sure = [stem for stem, ids in series.items() if len(ids) >= _LEAST_IDS or any(map(named.near, ids))]
    # A lone `S3` or `EC2` may be a word, unless the other ids have no dash either.
    has_bare_ids = any(stem[-1].isalnum() for stem in sure)
    chosen = [stem for stem in series if stem in sure or has_bare_ids or not stem[-1].isalnum()] if sure else []
    by_ending: defaultdict[str, list[str]] = defaultdict(list)
    # `A1-B` has to be tried before `A`, which would fit the start of its ids.
    for stem in sorted(chosen, key=lambda stem: f"{stem}\x7f"):
        by_ending[_ending(series[stem])].append(stem.replace(".", r"\."))
    patterns = [
        (stems[0] if len(stems) == 1 else f"(?:{'|'.join(stems)})") + ending for ending, stems in by_ending.items()
    ]
    return "|".join(patterns) or None


def _ending(ids: set[str]) -> str:
    """The pattern for what follows the stem in these ids."""
    if "~" in min(ids):
        return r"[\w.-]+~\d+"
    joiners = {mark for name in ids for mark in re.findall(r"[-_.]", name.removeprefix(series_of(name)))}
    joiner = r"\." if joiners == {"."} else "".join(joiners) if len(joiners) == 1 else "[-_.]"
    letter = "[a-z]?" if any(name[-1].isalpha() for name in ids) else ""
    return (rf"\d+(?:{joiner}\d+)*" if joiners else r"\d+") + letter
