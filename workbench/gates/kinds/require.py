"""The kind `require`: something that files must have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from workbench.gates.base import Gate
from workbench.gates.inputs import Content, is_filled, same_value
from workbench.gates.mutation import Expected, Mutant, Mutation, NewTexts
from workbench.gates.planting import JUNK, changed, erased
from workbench.gates.strictness import Checked, MoreIsLooser, MoreIsStricter, Ranked, UnsetIsStricter
from workbench.matching import Haystack, MatchRules, TokenMatcher, fold
from workbench.model import Blocked, Cause, Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import listed, plural, quoted
from workbench.sources.document import values_under
from workbench.sources.edits import REMOVE
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.options import Positive
from workbench.sources.paragraphs import Paragraph, is_shown
from workbench.sources.selection import Part
from workbench.sources.selector import Condition, Selector


@dataclass(frozen=True, kw_only=True)
class Need:
    """One thing that a file can have."""

    select: Selector | None = None
    equals: Node | None = None
    containing: str | None = None
    key_only: bool = False

    def __post_init__(self) -> None:
        if self.select is None and (self.containing is None or self.equals is not None):
            raise ValueError(Message("Say what is required: select, containing, or both"))
        if self.equals is not None and self.containing is not None:
            raise ValueError(Message("Use equals or containing, not both"))
        if isinstance(self.containing, str) and not fold(self.containing):
            raise ValueError(Message("containing cannot be blank"))

    def __str__(self) -> str:
        what = str(self.select or Message("a value"))
        if self.containing is not None:
            return Message("{what} containing {text}", what=what, text=quoted(self.containing))
        if self.equals is not None:
            return Message(
                "{what} equal to {value}",
                what=what,
                value=self.equals.text if isinstance(self.equals, Scalar) else self.equals.data,
            )
        return what

    def matches(self, part: Part) -> list[Node]:
        """Everything in the file that meets the need."""
        if self.containing is not None:
            haystack = Haystack(values_under(part.find(self.select))) if self.select else Haystack.of_part(part)
            found = TokenMatcher([self.containing], MatchRules()).search(haystack)
            return [passage for passage, hit in found if is_shown(passage, hit.start, hit.end)]
        nodes = [node for node in part.find(self.select) if node.is_in_use] if self.select else []
        if self.equals is not None:
            return [node for node in nodes if same_value(node.data, self.equals.data)]
        return [node for node in nodes if self.key_only or is_filled(node)]


class Require(Gate):
    """Each file, the last one, or at least N files have something."""

    limit = Message("That it is there says nothing of whether it is right.")

    in_: Annotated[Content, Checked]
    select: Selector | None = None
    equals: Node | None = None
    containing: str | None = None
    key_only: Annotated[bool, MoreIsLooser] = False
    any: Annotated[tuple[Need, ...], MoreIsLooser] = ()
    files: Annotated[
        Literal["each", "last"] | Positive,
        MoreIsStricter,
        Ranked(loosest_first=("last", "each")),
        Ranked(loosest_first=(1, "each")),
    ] = "each"
    where: Annotated[Condition | None, UnsetIsStricter(when=lambda options: options["files"] == "each")] = None

    def __post_init__(self) -> None:
        if not self.any:
            _ = self.needs
        elif self.select or self.containing or self.equals or self.key_only:
            raise ValueError(Message("With any, put select, equals, containing and key_only in its entries"))

    def can_use_part_of(self, field: str) -> bool:
        return self.files == "each"

    @property
    def needs(self) -> tuple[Need, ...]:
        return self.any or (
            Need(select=self.select, equals=self.equals, containing=self.containing, key_only=self.key_only),
        )

    def candidates(self) -> Sequence[Part]:
        """The files that the requirement is about."""
        parts = self.in_.parts[-1:] if self.files == "last" else self.in_.parts
        if self.where is None:
            return parts
        if kept := [part for part in parts if any(self.where.holds(node.data) for node in part.nodes)]:
            return kept
        detail = Message(
            "the last file does not have {what}" if self.files == "last" else "no file of {input} has {what}",
            input=self.in_.name,
            what=self.where,
        )
        raise Blocked(Cause.EMPTY, detail, parts[-1].document.location)

    def matches(self, part: Part) -> list[Node]:
        return [one for need in self.needs for one in need.matches(part)]

    def check(self) -> Outcome:
        parts = self.candidates()
        lacking = [part for part in parts if not self.matches(part)]
        what = listed(map(str, self.needs), last="or")
        having = Message("{count} of {files}", count=len(parts) - len(lacking), files=plural(len(parts), "file"))
        if isinstance(self.files, int):
            short = len(parts) - len(lacking) < self.files
            message = Message(
                "only {having} have {what}; at least {at_least} must", having=having, what=what, at_least=self.files
            )
            findings = [Finding((lacking or parts)[0].document.location, message)] if short else []
        else:
            findings = [
                Finding(part.document.location, Message("this file lacks {what}", what=what)) for part in lacking
            ]
        left_out = (
            Message("files before the last")
            if self.files == "last"
            else Message("files without {where}", where=self.where)
        )
        return judged(
            findings,
            claim=Message("the last file has {what}", what=what)
            if self.files == "last"
            else Message("{having} with {what}", having=having, what=what),
            checked={Message("files"): len(parts)},
            skipped={left_out: len(self.in_.parts) - len(parts)},
        )

    def mutations(self) -> Iterator[Mutation]:
        having = [part for part in self.candidates() if self.matches(part)]
        if isinstance(self.files, int):
            parts, expected = having[self.files - 1 :], [Expected(says="at least")]
        else:
            parts, expected = having[-1:], [Expected(having[-1].document.path, "lacks")]
        matches = [one for part in parts for one in self.matches(part)]
        nodes = [one for one in matches if not isinstance(one, Paragraph)]

        def ways() -> Iterator[NewTexts]:
            if len(nodes) < len(matches):
                matcher = TokenMatcher([need.containing for need in self.needs if need.containing], MatchRules())
                yield erased(self.in_, (pair for part in parts for pair in matcher.search(Haystack.of_part(part))))
                return
            yield changed(self.in_, dict.fromkeys(nodes, REMOVE))
            # Removing it may leave the file empty, or take the file out of `where`.
            changes: dict[Node, object] = dict.fromkeys(nodes, JUNK)
            for holder in (node.parent for node in nodes if isinstance(node.parent, Mapping)):
                changes[holder] = {JUNK: JUNK} | {one.key: one.data for one in holder.children if one not in nodes}
            yield changed(self.in_, changes)

        what, where = listed(map(str, self.needs)), listed(part.document.path for part in parts)
        yield Mutation(
            Message("remove {what} from {where}", what=what, where=where), (Mutant(files, expected) for files in ways())
        )
