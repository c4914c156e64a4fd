"""Where a statement's links lead and which images it shows. Both are part of what it means."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from workbench.sources.outlines.formatting import Target
from workbench.spec.slices import Section
from workbench.spec.slicing.language import tidy
from workbench.spec.slicing.statements import Statement, shortened

# Google Docs exports each link as a redirect, with a new stamp every time.
_REDIRECT = re.compile(r"https://www\.google\.com/url\?q=([^&]*)")


def addresses(targets: Iterable[Target]) -> tuple[str, ...]:
    """Less those that stand in the text as they are."""
    plain = ((tidy(target.label), _plain(target.address)) for target in targets)
    return tuple(shortened(address) for label, address in plain if address and address != unquote(label))


def _plain(address: str) -> str:
    redirect = _REDIRECT.match(address)
    return tidy(unquote(unquote(redirect[1]) if redirect else address))


def share_out(targets: Iterable[Target], statements: Sequence[Statement]) -> None:
    """Of the sentences of a paragraph, a link belongs to those with its words. An image belongs to all."""
    for target in targets:
        label = tidy(target.label)
        for one in [one for one in statements if label in one.text] or statements:
            one.targets += addresses([target])


def inherit(
    sections: Sequence[Section], statements: Sequence[Statement], of_headings: dict[int, tuple[str, ...]]
) -> None:
    """Give each statement the targets of its headings, its lead-in and its parents."""
    above: list[tuple[int, tuple[str, ...]]] = []
    of_sections: dict[int, tuple[str, ...]] = {}
    for number, section in enumerate(sections, 1):
        above = [*(one for one in above if one[0] < section.level), (section.level, of_headings.get(number, ()))]
        of_sections[number] = tuple(address for _, own in above for address in own)
    earlier: dict[tuple[int, str], tuple[str, ...]] = {}
    for one in statements:
        parents = f"{one.lead_in} > {one.context}".split(" > ")
        inherited = (address for text in parents for address in earlier.get((one.section, text), ()))
        own, one.targets = one.targets, (*of_sections.get(one.section, ()), *inherited, *one.targets)
        earlier[one.section, one.text.rpartition(" > ")[2]] = own
