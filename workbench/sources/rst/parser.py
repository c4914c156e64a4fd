"""Docutils' parser, set up so that a reader can take part in each of its states."""

import re
from functools import cache
from typing import Any, NamedTuple

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states
from docutils.statemachine import StringList

from workbench.sources.source import Source

_ODD_BREAKS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]+\| +)?(\w+(?:[-.+:]\w+)*) ?::(?: +|$)")
OPTION = re.compile(r":([\w -]+):(?: +|$)")
CODE_BODY = re.compile(
    r"code(?:-block|-tab|-cell)?|sourcecode|math|doctest|test(?:code|output|setup|cleanup)|ipython|jupyter-execute"
    r"|graphviz|(?:di)?graph|mermaid|uml|productionlist|raw|terminal|prompt|autosummary|index|plot"
)


class Directive(NamedTuple):
    name: str
    block: StringList
    """Its lines, from just after the name."""
    offset: int
    ends_with_blank: bool
    options: int
    """The index in `block` of the first option. With none, it is `body`."""
    body: int


class State:
    """The base of what a reader mixes into each state of the parser."""

    state_machine: Any
    document: Any
    parent: Any
    nested_parse: Any
    mixin: type

    def __init__(self, state_machine: Any, debug: bool = False) -> None:
        super().__init__(state_machine, debug)  # type: ignore[call-arg]
        self.nested_sm_kwargs = {"state_classes": states_with(self.mixin), "initial_state": "Body"}

    @property
    def nested_sm_cache(self) -> list[Any]:
        """Docutils would share one among all parsers."""
        machines: list[Any] = self.document.settings.idle_machines
        return machines

    @property
    def docutils(self) -> Any:
        """The state as docutils wrote it."""
        return super()

    def index_of(self, text: str, lineno: int) -> int | None:
        """Which of the machine's lines a text begins on. The number that docutils states can be off by two."""
        lines, stated = self.state_machine.input_lines, lineno - 1 - self.state_machine.input_offset
        near = (at for at in (stated, stated + 1, stated - 1, stated + 2, stated - 2) if 0 <= at < len(lines))
        return next((at for at in near if text.partition("\n")[0].strip() in lines[at]), None)

    def take_directive(self, match: re.Match[str]) -> Directive | None:
        """Move past a directive or substitution. A comment, target or footnote is none, and is left to docutils."""
        opening = _DIRECTIVE.match(match.string)
        if opening is None:
            return None
        block, _, offset, ends_with_blank = self.state_machine.get_first_known_indented(opening.end(), strip_top=False)
        body = next((at for at, line in enumerate(block) if at and not line), len(block))
        options = next((at for at in range(body) if OPTION.match(block[at])), body)
        return Directive(opening[1].lower(), block, offset, ends_with_blank, options, body)


@cache
def states_with(mixin: type) -> list[Any]:
    """Each keeps its class's name, by which docutils finds it."""
    return [type(state.__name__, (mixin, state), {"mixin": mixin}) for state in states.state_classes]


def lines_of(source: Source) -> list[str]:
    return [line.expandtabs().rstrip() for line in _ODD_BREAKS.sub(" ", source.text).split("\n")]


def new_document(source: Source) -> nodes.document:
    """One whose parsing prints nothing and stops at no error."""
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    settings.idle_machines = []
    return utils.new_document(source.path, settings)


def parse(lines: list[str], document: nodes.document, mixin: type, inliner: states.Inliner) -> None:
    states.RSTStateMachine(states_with(mixin), "Body").run(lines, document, inliner=inliner)
