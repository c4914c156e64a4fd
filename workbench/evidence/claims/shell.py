"""Reads a shell line: which programs it runs, and whose exit code the line's own code speaks for."""

import re
import shlex
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
_SEQUENCES = ("program", "subshell", "compound_statement")
_SYNTAX = frozenset("|&;()<>$`\\\"'\n#!{}[]")
_POWERSHELL_TEXT = r"""(?s)@(['"])\r?\n.*?\n\1@"""
_DEEPEST = 60
_MOST_REPAIRS = 8


class ShellStep(NamedTuple):
    """One simple command of a line."""

    words: tuple[str, ...]
    text: str
    hidden: str
    """Why an exit code of 0 from the line would not show that this command succeeded. Empty if it would."""
    writes: tuple[str, ...] = ()
    """Files that its output is redirected to."""
    filters: tuple[tuple[str, ...], ...] = ()
    """The words of each command that its output is piped through."""


@cache
def _parser() -> "Parser":
    import tree_sitter_bash
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_bash.language()))


def _parsed(line: bytes) -> "Node":
    """After a pipeline of three, tree-sitter-bash can read the next lines as arguments. A semicolon parts them."""
    root = _parser().parse(line).root_node
    for _ in range(_MOST_REPAIRS if b"\n" in line and line.count(b"|") > 1 else 0):
        if not (ends := _swallowed_line_ends(root, line)):
            break
        line = b";".join(line[start:end] for start, end in pairwise((0, *ends, len(line))))
        root = _parser().parse(line).root_node
    return root


def _swallowed_line_ends(root: "Node", line: bytes) -> list[int]:
    ends, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        waiting += node.named_children
        for word, following in pairwise(node.children if node.type == "command" else ()):
            if line[word.end_byte : following.start_byte].lstrip(b" \t").startswith(b"\n"):
                ends.append(word.end_byte)
    return sorted(ends)


def steps_of(line: str) -> list[ShellStep]:
    reader = _ShellParser()
    reader.line(re.sub(_POWERSHELL_TEXT, "''", line) if "\n'@" in line or '\n"@' in line else line, "")
    # A trap or a redefinition can make any command mean anything.
    if odd := reader.odd or next((s.words[0] for s in reader.steps if s.words[:1] in (("trap",), ("alias",))), ""):
        return [step._replace(hidden=step.hidden or odd) for step in reader.steps]
    return reader.steps


def words_of(command: str) -> tuple[str, ...]:
    """The words of a command that an answer quotes."""
    try:
        return tuple(shlex.split(command)) if "'" in command or '"' in command else tuple(command.split())
    except ValueError:
        return tuple(command.split())


def _base(word: str) -> str:
    return word.rpartition("/")[2]


def _text(node: "Node") -> str:
    return (node.text or b"").decode(errors="replace")


def _word(node: "Node") -> str:
    text = _text(node)
    if not any(char in text for char in "'\"\\"):
        return text
    if text.startswith(".\\") or text.endswith((".exe", ".bat", ".cmd", ".ps1")):
        return text.replace("\\", "/")  # A path as PowerShell has it.
    try:
        return " ".join(shlex.split(text))
    except ValueError:
        return text


def _statements(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if child.type != "comment"]


def _aborts(node: "Node") -> bool:
    """Whether it ends the shell with a failure, as in `|| exit 1`."""
    if node.type == "compound_statement":
        return any(map(_aborts, _statements(node)[-1:]))
    words = _text(node).split()
    is_failure = words[:1] == ["exit"] and len(words) == 2 and words[1].isdigit() and int(words[1]) % 256 > 0
    return is_failure or words == ["exit", "$?"]


class _ShellParser:
    def __init__(self) -> None:
        self.steps: list[ShellStep] = []
        self.pipefail = False
        self.errexit = False
        self.odd = ""
        self.depth = 0

    def line(self, text: str, hidden: str) -> None:
        words = tuple(text.split())
        is_plain = words and _SYNTAX.isdisjoint(text) and "=" not in words[0]
        if is_plain and {*_SHELLS, "set"}.isdisjoint(map(_base, words)):
            self.steps.append(ShellStep(words, text.strip(), hidden))  # Plain words: not worth loading the parser.
            return
        root = _parsed(text.encode(errors="replace"))
        self.visit(root, hidden or ("a line that does not parse" if root.has_error else ""))

    def visit(self, node: "Node", hidden: str) -> None:
        if self.depth > _DEEPEST:
            self.odd = "a line that is nested too deeply to read"
            return
        self.depth += 1
        kind, parts = node.type, _statements(node)
        if kind in _SEQUENCES:
            options = self.pipefail, self.errexit
            self.sequence(parts, hidden)
            if kind == "subshell":
                self.pipefail, self.errexit = options
        elif kind == "list":
            either = any(child.type == "||" for child in node.children)
            aborts = either and (_aborts(parts[-1]) or _text(parts[-1]) == "false")
            self.visit(parts[0], hidden or (f"`|| {_text(parts[-1])[:30]}`" if either and not aborts else ""))
            self.visit(parts[-1], hidden or ("`||`" if either else ""))
        elif kind == "pipeline":
            options = self.pipefail, self.errexit
            first, starts = len(self.steps), []
            for part in parts[:-1]:
                self.visit(
                    part, hidden or ("" if self.pipefail else f"`| {_text(parts[-1]).split()[0]}` without pipefail")
                )
                self.pipefail, self.errexit = options
                starts.append(len(self.steps))
            self.visit(parts[-1], hidden)
            self.note_filters(first, starts)
        elif kind == "redirected_statement":
            self.redirected(parts, hidden)
        elif kind == "command":
            self.command(node, hidden)
        else:
            self.odd = self.odd or ("a function definition" if kind == "function_definition" else "")
            for part in parts:
                self.visit(part, hidden or f"the {kind.replace('_', ' ')} around it")
        self.depth -= 1

    def note_filters(self, first: int, starts: list[int]) -> None:
        """`starts` has the place of the first step of each part of a pipeline but the first."""
        for start in starts:
            filters = tuple(step.words for step in self.steps[start : start + 1])
            self.steps[first:start] = [s._replace(filters=s.filters + filters) for s in self.steps[first:start]]

    def sequence(self, parts: list["Node"], hidden: str) -> None:
        for index, part in enumerate(parts):
            following = parts[index + 1] if index + 1 < len(parts) else None
            is_list = part.type == "list" or any(child.type == "list" for child in part.children)
            guarded = is_list and any(child.type == "||" for child in part.children) and _aborts(_statements(part)[-1])
            if part.next_sibling is not None and part.next_sibling.type == "&":
                own = "`&`, which leaves it in the background"
            elif (
                following is None
                or guarded
                or (self.errexit and not is_list)
                or _text(following) in ("exit $?", "exit")
            ):
                own = ""
            else:
                own = f"`; {''.join(_text(following).split()[:1])[:30]}`"
            before = len(self.steps)
            self.visit(part, hidden or own)
            leaves = (step.words[:1] in (("exit",), ("exec",), ("return",)) for step in self.steps[before:])
            if not guarded and any(leaves):
                hidden = hidden or "an earlier exit"

    def redirected(self, parts: list["Node"], hidden: str) -> None:
        # What follows a here-document on its line is parsed as part of the redirection.
        tails = [inner for part in parts[1:] if part.type == "heredoc_redirect" for inner in _statements(part)]
        carried = [inner for inner in tails if not inner.type.startswith(("heredoc", "file_redirect"))]
        self.visit(parts[0], hidden or ("what follows its here-document" if carried else ""))
        targets = [
            _word(part.named_children[-1])
            for part in (*parts[1:], *tails)
            if part.type == "file_redirect" and any(child.type in (">", ">>", "&>", ">|") for child in part.children)
        ]
        if targets and self.steps:
            self.steps[-1] = self.steps[-1]._replace(writes=(*self.steps[-1].writes, *targets))
        for inner in carried:
            self.visit(inner, hidden or "the here-document before it")

    def command(self, node: "Node", hidden: str) -> None:
        parts = _statements(node)
        for part in parts:
            if b"$(" in (part.text or b"") or b"`" in (part.text or b""):
                self.visit(part, hidden or "the command substitution around it")
        words = tuple(_word(part) for part in parts if part.type not in ("variable_assignment", "file_redirect"))
        if words[:1] == ("set",):
            self.options(words[1:])
        shell = next((i for i, word in enumerate(words) if _base(word) in _SHELLS), None)
        flags = words[shell + 1 :] if shell is not None and words[0] not in ("echo", "printf") else ()
        at = next((i for i, word in enumerate(flags[:-1]) if word[:1] == "-" != word[1:2] and word.endswith("c")), None)
        if at is None:
            self.steps.append(ShellStep(words, _text(node), hidden))
            return
        options = self.pipefail, self.errexit
        self.pipefail = self.errexit = False
        self.options(flags[: at + 1])
        self.line(flags[at + 1], hidden)
        self.pipefail, self.errexit = options

    def options(self, words: tuple[str, ...]) -> None:
        for word, following in zip(words, (*words[1:], ""), strict=False):
            if word[:1] in ("-", "+") and word[1:].isalpha():
                if "e" in word or (word.endswith("o") and following == "errexit"):
                    self.errexit = word[0] == "-"
                if word.endswith("o") and following == "pipefail":
                    self.pipefail = word[0] == "-"
