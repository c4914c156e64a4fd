"""Mutations for the kinds that search text: plant what they look for."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import JUNK, is_quotable, literal, span_of, spliced
from workbench.gates.scanning import Scan
from workbench.matching import fold
from workbench.model.wording import quoted
from workbench.sources.nodes import Scalar
from workbench.sources.selection import Part

_SITES = 3


def end_files(gate: Scan) -> list[Part]:
    """The first and the last file that have rendered text."""
    parts = [part for part in gate.in_.parts if gate.rendered(part).values]
    return list(dict.fromkeys((parts[0], parts[-1])))


def planted(gate: Scan, part: Part, texts: Sequence[str], *, exact: bool = True) -> Iterator[Mutant]:
    """Each text among other words, as in a sentence. A pattern, which may be anchored, also gets to stand alone."""
    source, path = part.document.source, part.document.path

    def mutant(span: tuple[int, int], opening: str, between: str, closing: str, write: Callable[[str], str]) -> Mutant:
        written, expected = opening, []
        for text in texts:
            lead = len(text) - len(text.lstrip("\u200b\ufeff\xad"))
            offset = span[0] + len(written) + len(write(text[:lead]))
            expected.append(
                Expected(path, quoted(text).rstrip('"') if len(texts) > 1 else "", offset if exact else None)
            )
            written += write(text) + between
        return Mutant({path: spliced(source, [(*span, written.removesuffix(between) + closing)])}, expected)

    before, after = f"{JUNK} ", f" {JUNK}"
    for lead, tail in [(before, after), ("", ""), (before, ""), ("", after)][: 1 if exact else 4]:
        if part.document.is_prose and part.selected is None:
            yield mutant((0, 0), lead, f"{tail}\n\n{lead}", f"{tail}\n\n", str)
            if exact and part.document.format == "markdown":  # Where a token is itself markup.
                yield mutant((0, 0), f"``````\n{lead}", f" {lead}", f"{tail}\n``````\n\n", str)
            continue
        sites = _sites(gate, (one for one in gate.rendered(part).haystack.passages if isinstance(one, Scalar)))
        for site in sites[: _SITES if exact else 2]:
            quote = '"' if is_quotable(part.document, site) else ""
            write = (lambda text: literal(text)[1:-1]) if quote else str
            yield mutant(span_of(site), quote + lead, f" {lead}", tail + quote, write)


def _sites(gate: Scan, scalars: Iterable[Scalar]) -> list[Scalar]:
    """Values to write over. The longest are the likeliest to be prose, on which no selector depends."""
    values = [
        one
        for one in scalars
        if one.parent is None or one.parent.get(one.key or 0) is one or isinstance(one.parent, Scalar)
    ]
    values.sort(key=lambda one: -len(fold(one.text[:200])))
    free = (one for one in values if not (gate.marker and one.marked(gate.marker, one.location)))
    return [site for site, _ in zip(free, range(_SITES), strict=False)]


def twin(gate: Scan, text: str) -> Iterator[Mutation]:
    for part in gate.in_.parts:
        rendered = gate.rendered(part)
        if not rendered.skipped:
            continue
        # An anchor in a skipped place may be rendered through an alias.
        shown = {one.start for one in rendered.haystack.passages if isinstance(one, Scalar)}
        skipped = (one for scalars in rendered.skipped.values() for one in scalars if one.start not in shown)
        if sites := [site for site in _sites(gate, skipped) if is_quotable(part.document, site)]:
            edits = ([(*span_of(site), literal(f"{JUNK} {text} {JUNK}"))] for site in sites)
            ways = [Mutant({part.document.path: spliced(part.document.source, edit)}, ()) for edit in edits]
            yield Mutation(f"plant {quoted(text)} in skipped text, at {sites[0].location}", ways)
            return
