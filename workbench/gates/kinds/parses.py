"""The kind `parses`: the syntax of data files."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Input
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.strictness import Checked
from workbench.model import Blocked, Cause, Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import plural
from workbench.sources.no_reader import unknown_format
from workbench.sources.selection import Part, Selection


def _has_syntax(part: Part) -> bool:
    return part.document.format.has_syntax or not part.document.is_prose


class ParsedFiles(Input):
    """Files that the engine tried to parse. Here a malformed one is the answer, not a missing input."""

    expected = Message("one or more files in a format with a syntax, such as YAML, JSON or PO")

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        malformed = [one for one in self.missing if one.in_reading and one.cause is Cause.MALFORMED]
        self.broken = [Finding(one.location, one.detail) for one in malformed if one.location]
        self.missing = [one for one in self.missing if not (one.location and one in malformed)]

    def take(self, part: Part) -> None:
        if not part.document.has_reader:
            raise unknown_format(part.document.path)
        if part.document.format.is_read_on_use:
            _ = part.document.roots
        elif part.document.format.has_syntax:
            _ = part.document.passages

    def refuse(self, error: Blocked) -> None:
        self.missing.append(replace(error.missing(self.name, self.selection.trace), in_reading=True))

    @property
    def is_usable(self) -> bool:
        return bool(self.parts or self.broken)


class Parses(Gate):
    """Each file is well-formed in its format."""

    limit = Message("Only the syntax is checked.")

    in_: Annotated[ParsedFiles, Checked]

    def can_use_part_of(self, field: str) -> bool:
        return True

    def check(self) -> Outcome:
        prose = sum(not _has_syntax(part) for part in self.in_.parts)
        files = len(self.in_.parts) - prose + len(self.in_.broken)
        documents = (part.document for part in self.in_.parts)
        blank = [
            Finding(one.location, Message("not valid {format}: the file is empty", format=one.format.name.upper()))
            for one in documents
            if not (one.format.may_be_blank or one.source.text.strip())
        ]
        claim = Message("each of {files} parses", files=plural(files, "file"))
        return judged(
            [*self.in_.broken, *blank],
            claim=Message("{claim}, and {files} of prose can be read", claim=claim, files=plural(prose, "file"))
            if prose
            else claim,
            checked={Message("files"): files},
            tallies={Message("prose files"): prose} if prose else {},
        )

    def mutations(self) -> Iterator[Mutation]:
        document = [part.document for part in self.in_.parts if _has_syntax(part)][-1]
        roots = [] if document.is_prose else document.roots
        text, at = document.source.text, roots[0].start if roots else 0
        stray = document.format.stray
        broken = (text[:at] + stray + text[at:], f"{text}\n{stray}\n")
        ways = (Mutant({document.path: one}, [Expected(document.path)]) for one in broken)
        yield Mutation(Message("put a stray {stray} in {path}", stray=stray, path=document.path), ways)
