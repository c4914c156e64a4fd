"""Which section of a spec is which section of its lock."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.spec.lock import Lock, LockedRule, LockedSection
from workbench.spec.pairing import Pairing
from workbench.spec.slices import Spec, SpecRule

_ALIKE = 55


class KnownSection(NamedTuple):
    """A section, with what it is known by."""

    section: LockedSection
    path: tuple[str, ...]
    """Its file and the headings down to it."""
    body: str

    @property
    def headings(self) -> str:
        return " › ".join(self.path[1:])


def paired_sections(old: Lock, specs: Sequence[Spec]) -> list[tuple[KnownSection, KnownSection | None]]:
    """Each section of the specs, with the one that it was."""
    fresh: list[KnownSection] = []
    for source, slices in specs:
        fresh += _known((LockedSection(s.id, s.heading, s.level, source.path) for s in slices.sections), slices.rules)
    pairing = Pairing(list(_known(old.sections, old.rules)), fresh)
    pairing.equal(lambda one: (one.path, one.body))
    pairing.equal(lambda one: (one.section.heading, one.body or one.path))
    pairing.equal(lambda one: one.path)
    pairing.equal(lambda one: one.body or one.path)
    pairing.equal(lambda one: one.section.heading)
    pairing.similar(lambda one: f"{one.section.heading}\n{one.body}"[:2000], _ALIKE)
    return [(one, pairing.found.get(index)) for index, one in enumerate(fresh)]


def _known(sections: Iterable[LockedSection], rules: Iterable[LockedRule | SpecRule]) -> Iterator[KnownSection]:
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for rule in rules:
        texts[rule.section].append(rule.text)
    above: list[LockedSection] = []
    for section in sections:
        above = [*(s for s in above if s.spec == section.spec and 0 < s.level < section.level), section]
        yield KnownSection(section, (section.spec, *(s.heading for s in above)), "\n".join(texts[section.id]))
