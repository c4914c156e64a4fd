"""Cases in test code. A test is a case, and takes the tags of its file and of the groups around it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.cases.code.comments import Comments
from workbench.sources.cases.code.javascript import javascript_tests
from workbench.sources.cases.code.jvm import jvm_tests
from workbench.sources.cases.code.model import EXPECTED_TO_FAIL, SKIPPED, UNWRITTEN, Definition, child_of, text_of
from workbench.sources.cases.code.python import python_tests
from workbench.sources.cases.code.tags import file_tags_in, tags_in
from workbench.sources.cases.header import words
from workbench.sources.cases.model import Case, CaseFile, ReportedName
from workbench.sources.code import syntax_tree
from workbench.sources.sizes import place_in
from workbench.sources.source import Source

_READERS = {"python": python_tests, "java": jvm_tests, "kotlin": jvm_tests}
# A name cannot hold a hyphen, so `test_BR_01` names BR-01.
_ID_IN_NAME = re.compile(r"(?<![A-Za-z])(?!R_\d+_\d)[A-Z]{2,}(?:_[A-Z]+)*(?:_\d+)+(?![A-Za-z0-9])")
_TO_DO = re.compile(r"\b(?:TODO|FIXME|TBD)\b")
_DOES_NOTHING = re.compile(r'pass|\.\.\.|""".*"""', re.DOTALL)


def read_code_cases(source: Source, grammar: str) -> CaseFile:
    if len(source.text) > limits.TEST_CODE_CHARACTERS:
        detail = Message(
            "the file has more than {most:,} characters of code. Split or exclude it.", most=limits.TEST_CODE_CHARACTERS
        )
        raise Blocked(Cause.TOO_LARGE, detail, place_in(source, limits.TEST_CODE_CHARACTERS))
    if grammar == "kotlin":  # The grammar does not know the prefix of a string such as `$$"…"`.
        source = Source(source.path, re.sub(r'\$\$+(?=")', "", source.text))
    root = syntax_tree(source, grammar)
    _refuse_errors(source, grammar, root)
    try:
        return _CodeReader(source, grammar, root).read()
    except RecursionError:
        raise Blocked(Cause.TOO_LARGE, Message("the code is nested too deeply"), Location(source.path)) from None


def read_lit_case(source: Source) -> CaseFile:
    """A script of LLVM's lit, which is one test."""
    inactive = ""
    if marked := re.search(r"\b(UNSUPPORTED|XFAIL):\s*(?:true|\*)", source.text):
        inactive = EXPECTED_TO_FAIL if marked[1] == "XFAIL" else SKIPPED
    references, details = tuple(dict.fromkeys(tags_in(source.text))), (("Code", source.text.strip()),)
    return CaseFile((Case(source.path, source.path, Location(source.path), references, details, inactive),))


def _refuse_errors(source: Source, grammar: str, root: Node) -> None:
    """A file that does not compile runs none of its tests."""
    stack = [root] if root.has_error else []
    while stack:
        node = stack.pop()
        is_fault = node.is_error or (node.is_missing and not node.type.startswith("_"))
        if is_fault and not _may_be_newer_syntax(grammar, node):
            line = min(node.start_point.row + 1, source.line_count)
            detail = Message("the code cannot be parsed from here on. Mend it, or leave the file out with `exclude`.")
            raise Blocked(Cause.MALFORMED, detail, Location.of_line(source.path, line))
        stack += [child for child in reversed(node.children) if child.has_error]


def _may_be_newer_syntax(grammar: str, fault: Node) -> bool:
    """These grammars lag behind their languages. A small fault deep in the file costs only the test that it is in."""
    is_small = fault.is_error and fault.end_point.row - fault.start_point.row < 3
    is_deep = bool(fault.parent and fault.parent.parent and fault.parent.parent.parent)
    return grammar in ("kotlin", "typescript", "tsx") and is_small and is_deep


def _unwritten(test: Definition) -> str:
    """Why a test covers nothing, if it has a TODO and no statement that does anything."""
    if test.body is None or not _TO_DO.search(text_of(test.node)):
        return ""
    block = child_of(test.body, "block") if test.body.type == "function_body" else None
    statements = (text_of(one) for one in (block or test.body).named_children if "comment" not in one.type)
    return UNWRITTEN if all(map(_DOES_NOTHING.fullmatch, statements)) else ""


class _CodeReader:
    def __init__(self, source: Source, grammar: str, root: Node) -> None:
        self.path, self.grammar, self.root = source.path, grammar, root
        self.file = _READERS.get(grammar, javascript_tests)(root)
        self.comments = Comments(root, source.text.encode() + b"\n")
        self.ids: Counter[str] = Counter()

    def read(self) -> CaseFile:
        tests = list(self._tests(self.file.members or [], [], []))
        shared = self._references(self.file, self.comments.of_file(self.root))
        shared += [tag for one in self.comments.all for tag in file_tags_in(text_of(one))]
        cases = tuple(self._case(chain, shared + references) for chain, references in tests)
        stray = [tag for text in self.comments.others() for tag in tags_in(text) if tag not in shared]
        skipped = Counter[str]({Message("tags that are on no test"): len(stray if cases else stray + shared)})
        skipped[Message("files of code with no test")] = int(not cases)
        return CaseFile(cases, dict(+skipped), is_code=True)

    def _tests(
        self, definitions: Sequence[Definition], above: list[Definition], inherited: list[str]
    ) -> Iterator[tuple[list[Definition], list[str]]]:
        """Each test after its groups, with the references of them all."""
        for one in definitions:
            if one.members is None:
                yield [*above, one], inherited + self._references(one, self.comments.of(one))
            elif one.members:
                references = inherited + self._references(one, self.comments.of(one))
                yield from self._tests(one.members, [*above, one], references)

    def _references(self, definition: Definition, comments: list[str]) -> list[str]:
        names = " ".join((definition.name, *definition.labels))
        return [
            *(tag for text in (*comments, definition.docstring) for tag in tags_in(text)),
            *(word for label in definition.labels for word in words(label)),
            *(match.replace("_", "-") for match in _ID_IN_NAME.findall(names)),
        ]

    def _case(self, chain: list[Definition], references: list[str]) -> Case:
        test = chain[-1]
        id = "::".join((self.path, *(one.name for one in chain)))
        self.ids[id] += 1
        unparsed = Message("tests with code that cannot be parsed") if test.node.has_error else ""
        titles = [one.title for one in chain[:-1] if one.title]
        return Case(
            id if self.ids[id] == 1 else f"{id} ({self.ids[id]})",
            " › ".join((*titles, test.title or test.name)),
            Location.of_line(self.path, test.node.start_point.row + 1),
            tuple(dict.fromkeys(references)),
            (("Code", text_of(test.body)),) if test.body else (),
            next((one.inactive for one in (self.file, *chain) if one.inactive), unparsed or _unwritten(test)),
            reported_as=self._reported_names(chain),
        )

    def _reported_names(self, chain: list[Definition]) -> tuple[ReportedName, ...]:
        *groups, test = chain
        folders = self.path.rpartition(".")[0].split("/")
        if self.grammar == "python":
            return (ReportedName((*folders, *(one.name for one in groups)), test.name),)
        if self.grammar in ("java", "kotlin"):
            classes = (*filter(None, self.file.name.split(".")), *(one.name for one in groups if one.title != one.name))
            names = [ReportedName(classes, name) for name in (test.name, test.title) if name]
            shown = [one.title for one in groups[-1:] if one.title]
            return (*names, *(ReportedName((title,), test.title or test.name) for title in shown))
        whole = " ".join(one.title for one in chain)
        place, group = tuple(re.split(r"[/.]", self.path)), " ".join(one.title for one in groups)
        # Vitest and Playwright give the file as the class, Jest the whole title, Mocha the test's own.
        owners = (place, (whole,), (test.title,))
        return (*(ReportedName(owner, whole) for owner in owners), ReportedName((group,), test.title))
