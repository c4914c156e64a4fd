"""The kind `count`: bounds on a number of files, entries, lines or characters."""

import posixpath
import re
from collections.abc import Iterator
from typing import Annotated, Literal

from workbench.gates.base import Gate
from workbench.gates.inputs import Content, entries_of, is_filled, items_of
from workbench.gates.mutation import Expected, Mutant, Mutation, NewTexts
from workbench.gates.planting import JUNK, changed
from workbench.gates.strictness import Checked, MoreIsLooser, MoreIsStricter, SetIsStricter
from workbench.matching import fold
from workbench.model import Cause, Finding, Location, Outcome, judged
from workbench.model.message import Message, joined
from workbench.model.wording import listed, plural, quoted
from workbench.sources.edits import REMOVE
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.options import Natural, Positive
from workbench.sources.scalars import typed
from workbench.sources.selector import Selector

_UNITS: dict[str, str] = {
    unit: unit
    for unit in (Message("files"), Message("entries"), Message("distinct"), Message("lines"), Message("characters"))
}


def _has(what: str, amount: str) -> str:
    return Message("{what} has {amount}", what=what, amount=amount)


class Count(Gate):
    """A number is within bounds: of files or entries in all, of lines in each file, of characters in each entry."""

    limit = Message("A count says nothing of what was counted.")

    in_: Annotated[Content, Checked]
    of: Literal["files", "entries", "distinct", "lines", "characters"]
    select: Selector | None = None
    at_least: Annotated[Positive | None, MoreIsStricter, SetIsStricter] = None
    at_most: Annotated[Natural | None, MoreIsLooser, SetIsStricter] = None
    equals: Annotated[Natural | None, SetIsStricter("threshold-lowered")] = None

    def __post_init__(self) -> None:
        if self.at_least is None and self.at_most is None and self.equals is None:
            raise ValueError(Message("A count needs at_least, at_most or equals"))
        if self.select is not None and self.of in ("files", "lines"):
            raise ValueError(Message("select has no meaning for a count of {of}", of=self.of))

    def can_use_part_of(self, field: str) -> bool:
        return self.of in ("lines", "characters")

    def check(self) -> Outcome:
        bounds = [
            (self.equals, Message("exactly {count}", count=self.equals)),
            (self.at_least, Message("at least {count}", count=self.at_least)),
            (self.at_most, Message("at most {count}", count=self.at_most)),
        ]
        wanted = listed(text for bound, text in bounds if bound is not None)
        measures = list(self._measures())
        findings = [
            Finding(at, Message("{said}; expected {wanted}", said=said, wanted=wanted))
            for at, number, said in measures
            if not self.allows(number)
        ]
        each = Message("each of {count} has {wanted} {unit}", count=len(measures), wanted=wanted, unit=_UNITS[self.of])
        return judged(
            findings,
            claim=joined(": ", (measures[0][2], wanted)) if len(measures) == 1 else each,
            checked={Message("files"): len(self.in_.parts), Message("counts"): len(measures)},
        )

    def allows(self, number: int) -> bool:
        return (
            self.equals in (None, number)
            and number >= (self.at_least or 0)
            and (self.at_most is None or number <= self.at_most)
        )

    def items(self) -> list[Node]:
        if self.select is None:
            return self.in_.items
        for part in self.in_.parts:
            part.check_lists(self.select)
        found = [node for part in self.in_.parts for node in part.find(self.select)]
        if not found and not self.select.is_search and self.allows(0):
            # A misspelt path counts 0 too, and would keep within an upper bound for ever.
            why = self.select.why_nothing(self.in_.nodes, self.in_.location)
            if why.cause is Cause.NO_KEY:
                raise why
        return items_of(found, not self.select.is_singular)

    def _measures(self) -> Iterator[tuple[Location, int, str]]:
        name, where = self.in_.name, self.in_.location
        if self.of == "files":
            yield where, len(self.in_.parts), _has(name, plural(len(self.in_.parts), "file"))
        elif self.of == "lines":
            for part in self.in_.parts:
                lines = part.document.source.line_count
                yield part.document.location, lines, _has(part.document.path, plural(lines, "line"))
        elif self.of == "entries":
            number = sum(map(is_filled, self.items()))
            yield where, number, _has(name, plural(number, "entry"))
        elif self.of == "distinct":
            number = len({fold(entry.text) for entry in entries_of(self.items(), itemised=True)})
            yield where, number, _has(name, plural(number, "distinct entry"))
        else:
            for entry in entries_of(self.items(), itemised=True):
                number = len(fold(entry.text))
                yield entry.location, number, _has(quoted(entry.text), plural(number, "character"))

    def mutations(self) -> Iterator[Mutation]:
        """Go just past each bound."""
        for name, steps in (("at_least", [-1]), ("at_most", [1]), ("equals", [-1, 1])):
            if (bound := getattr(self, name)) is not None:
                ways = (files for step in steps if bound + step >= 0 for files in self._with_number(bound + step))
                mutants = (Mutant(files, [Expected(says="; expected ")]) for files in ways)
                yield Mutation(
                    Message(
                        "make the count of {unit} in {input} miss {option}: {bound}",
                        unit=_UNITS[self.of],
                        input=self.in_.name,
                        option=name,
                        bound=bound,
                    ),
                    mutants,
                )

    def _with_number(self, number: int) -> Iterator[NewTexts]:
        document = self.in_.parts[-1].document
        if self.of == "files":
            yield from self._with_files(number)
        elif self.of == "lines":
            lines = document.source.text.removesuffix("\n").split("\n")
            yield {document.path: "\n".join((lines + [""] * number)[:number]) + "\n"}
            if not document.is_prose:
                yield {document.path: document.edited({})}
        elif self.of == "characters":
            yield changed(self.in_, {entries_of(self.items(), itemised=True)[0].node: "x" * number})
        else:
            yield from self._with_entries(number)

    def _with_files(self, number: int) -> Iterator[NewTexts]:
        parts = self.in_.parts
        if number < len(parts):
            yield dict.fromkeys(part.document.path for part in parts[number:])
            return
        stem, suffix = posixpath.splitext(parts[-1].document.path)
        folder, name = posixpath.split(stem)
        marks = [str(9000 + n) for n in range(number - len(parts))]
        # One of these places for a number may give a name that the input's glob matches.
        for shape in (f"{name}{{}}", f"{{}}{name}", re.sub(r"\d+", "{}", name, count=1)):
            paths = (posixpath.join(folder, shape.replace("{}", mark)) + suffix for mark in marks)
            yield dict.fromkeys(paths, parts[-1].document.data or parts[-1].document.source.text)

    def _with_entries(self, number: int) -> Iterator[NewTexts]:
        items = [item for item in self.items() if is_filled(item)]
        groups: dict[object, list[Node]] = {}
        for item in items:
            same = fold(item.text) if self.of == "distinct" and isinstance(item, Scalar) else item
            groups.setdefault(same, []).append(item)
        if number < len(groups):
            yield changed(self.in_, {item: REMOVE for group in list(groups.values())[number:] for item in group})
            return
        fresh = [f"{JUNK}{n}" for n in range(number - len(groups))]
        if items and (holder := items[-1].parent):
            last = items[-1]
            if isinstance(holder.data, list):
                added = [last.data] * len(fresh) if last.children else fresh
                yield changed(self.in_, {holder: [*holder.data, *added]})
            elif isinstance(holder, Scalar):
                separator = holder.source.text[last.start - 1 : last.start].strip() or ","
                yield changed(self.in_, {last: separator.join([last.data, *fresh])})
        yield from self._with_selected(fresh)
        root = self.in_.nodes[0]
        names = re.findall(r"[^\W\d]\w*", str(self.select or ""))
        if isinstance(root, Mapping) and names:
            yield changed(self.in_, {root: {**root.data, names[-1]: fresh}})
            yield changed(self.in_, {root: {**root.data, **{key: {names[-1]: key} for key in fresh}}})

    def _with_selected(self, fresh: list[str]) -> Iterator[NewTexts]:
        """Add to the list in `$.list[*].key` or `$.list[?@.key == 'value']` entries that the selector will find."""
        shape = re.fullmatch(r"(.*?)\[(\*|\?.*)\]((?:\.\w+)*)", str(self.select or ""))
        if shape is None or shape[1].endswith(".."):
            return
        tests = re.findall(r"""@\.(\w+)(?:\s*==\s*(?:'([^']*)'|"([^"]*)"|([\w.-]+)))?""", shape[2])
        wanted = {key: typed(word) if word else single or double or JUNK for key, single, double, word in tests}

        def entry(text: str) -> object:
            nested: object = text
            for key in reversed(shape[3].split(".")[1:]):
                nested = {key: nested}
            return nested | wanted if isinstance(nested, dict) else wanted or text

        for part in self.in_.parts:
            for holder in part.find(Selector(shape[1])):
                if isinstance(holder.data, list):
                    yield changed(self.in_, {holder: [*holder.data, *map(entry, fresh)]})
