"""Mutations for the kinds that search text: plant what they look for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import JUNK
from workbench.gates.scanning import Scan
from workbench.matching import fold
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.nodes import Node, Scalar
from workbench.sources.readings import OtherReadings
from workbench.sources.selection import Part

_SITES = 3


def end_files(gate: Scan) -> list[Part]:
    """The first and the last file that have rendered text."""
    parts = [part for part in gate.in_.parts if gate.rendered(part).values]
    return list(dict.fromkeys((parts[0], parts[-1])))


def planted(
    gate: Scan, part: Part, texts: Sequence[str], *, exact: bool = True, named: bool = True
) -> Iterator[Mutant]:
    """Ways to plant the texts in a file, each among other words.

    Without `exact`, as for a pattern that may be anchored, a text also stands alone and may be found anywhere.
    Without `named`, a finding need not quote the whole text.
    """
    document = part.document
    sites: Sequence[Scalar | None] = [None]
    if not document.is_prose or part.selected is not None:
        sites = _sites(gate, gate.rendered(part).haystack.passages)[: _SITES if exact else 2]
    says = [quoted(text).rstrip('"') for text in texts] if named and len(texts) > 1 else [""] * len(texts)
    before, after = f"{JUNK} ", f" {JUNK}"
    surroundings = [(before, after)] if exact else [(before, after), ("", ""), (before, ""), ("", after)]
    for (lead, tail), site in product(surroundings, sites):
        for content, offsets in islice(document.planted(texts, lead, tail, site), None if exact else 1):
            places = offsets if exact else [None] * len(texts)
            expected = [Expected(document.path, *pair) for pair in zip(says, places, strict=True)]
            yield Mutant({document.path: content}, expected)


def _sites(gate: Scan, scalars: Iterable[Scalar]) -> list[Scalar]:
    """Values to write over. The longest are the likeliest to be prose, on which no selector depends."""
    values = [one for one in scalars if one.parent is None or one.is_slice or one.parent.get(one.key or 0) is one]
    values = [one for one in values if not isinstance(one, OtherReadings)]
    values.sort(key=lambda one: -len(fold(one.text[:200])))
    free = (one for one in values if not (gate.marker and one.marked(gate.marker, one.location)))
    return list(islice(free, _SITES))


def _is_unsearched(node: Node | None) -> bool:
    """Whether its format leaves it out. Such a place, a key for one, may not take a sentence."""
    return node is not None and (bool(node.unsearched) or _is_unsearched(node.parent))


def planted_in_skipped(gate: Scan, text: str) -> Iterator[Mutation]:
    """Plant the text in a skipped value, if there is one, and expect the gate to pass still."""
    for part in gate.in_.parts:
        rendered = gate.rendered(part)
        if not rendered.skipped:
            continue
        # An anchor in a skipped place may be rendered through an alias.
        shown = {one.start for one in rendered.haystack.passages}
        by_options = (one for scalars in rendered.skipped.values() for one in scalars if not _is_unsearched(one))
        skipped = (one for one in by_options if one.start not in shown)
        if sites := [site for site in _sites(gate, skipped) if not site.is_slice]:
            plantings = (one for site in sites for one in part.document.planted([text], f"{JUNK} ", f" {JUNK}", site))
            ways = [Mutant({part.document.path: one.content}, ()) for one in plantings]
            yield Mutation(
                Message("plant {text} in skipped text, at {location}", text=quoted(text), location=sites[0].location),
                ways,
            )
            return
