"""The outline of reStructuredText. Docutils parses it; no directive is run."""

import csv
import re
from itertools import count
from typing import Any

from docutils import nodes
from docutils.parsers.rst import states

from workbench.sources.outlines.blocks import CODE, Block, Grid, GridCell, Outline, blocks_in, whole_number
from workbench.sources.outlines.formatting import SHIFTS, Run
from workbench.sources.rst.parser import CODE_BODY, OPTION, State, lines_of, new_document, parse
from workbench.sources.source import Source

_ASIDES = {"image": "image", "toctree": "toc", "contents": "toc", "include": "include", "literalinclude": "include"}
_TARGET = re.compile(r"\s+<([^<>]*)>$")
_LONGEST_CHAIN = 5
_STRUCK_ROLE = re.compile(r"s|del(?:eted)?|strike.*")
_SUBSTITUTION = re.compile(r"\.\. +\|([^|]+)\|")


def rst_outline(source: Source) -> Outline:
    document, lines = new_document(source), lines_of(source)
    settings = document.settings
    settings.title_styles, settings.substitutions = [], {}
    settings.inline_targets, settings.anonymous_references = [], 0
    inliner: Any = states.Inliner()
    inliner.interpreted = lambda _raw, text, role, _line: ([nodes.inline(run=_role(nodes.unescape(text), role))], [])
    parse(lines, document, _Outlining, inliner)
    outline, named = _content(document, 0), _named_addresses(document)
    for block in blocks_in(outline):
        block.runs = [run._replace(address=_followed(run.address, named)) for run in block.runs]
        block.line, block.end_line = min(block.line, len(lines)), min(block.end_line, len(lines))
    return outline


def _role(text: str, role: str) -> Run:
    target = _TARGET.search(text)
    is_struck = bool(_STRUCK_ROLE.fullmatch(role.lower()))
    return Run(_TARGET.sub("", text), False, is_struck, SHIFTS.get(role.lower(), ""), target[1] if target else "")


def _run(node: nodes.Node, anonymous: int) -> Run:
    """A reference has the name that it refers to as its address, until all targets are known."""
    text = node.astext().replace("\n", " ")
    if not isinstance(node, nodes.Element):
        return Run(text)
    if "run" in node.attributes:
        role: Run = node["run"]
        return role._replace(text=role.text.replace("\n", " "))
    if isinstance(node, nodes.substitution_reference):
        return Run(text, address=f"|{node['refname'].lower()}|")
    name = f"{node['refname']}_" if "refname" in node.attributes else f"{anonymous}__" * bool(node.get("anonymous"))
    return Run(text, isinstance(node, nodes.strong), address=node.get("refuri", name))


def _named_addresses(document: nodes.document) -> dict[str, str]:
    """What `name_`, `|name|` and the nth anonymous reference stand for."""
    named: dict[str, str] = dict(document.settings.substitutions)
    numbers = count(1)
    for target in (*document.findall(nodes.target), *document.settings.inline_targets):
        names = [f"{next(numbers)}__"] if target.get("anonymous") else [f"{name}_" for name in target["names"]]
        if address := target.get("refuri") or (target.get("refname") and f"{target['refname']}_"):
            named |= dict.fromkeys(names, address)
    return named


def _followed(address: str, named: dict[str, str]) -> str:
    """A target may name another."""
    for _ in range(_LONGEST_CHAIN):
        address = named.get(address, address)
    return address


class _Outlining(State):
    """Mixed into each state of docutils' parser, so that text keeps its lines and directives are only read."""

    def inline_text(self, text: str, lineno: int) -> tuple[list[nodes.Node], list[nodes.Node]]:
        parsed, _ = self.docutils.inline_text(text, lineno)
        first = self.index_of(text, lineno)
        line = lineno if first is None else self.state_machine.input_lines.offset(first) + 1
        settings, runs = self.document.settings, []
        for one in parsed:
            if isinstance(one, nodes.target) and not one.children:
                settings.inline_targets.append(one)
                continue
            settings.anonymous_references += isinstance(one, nodes.reference) and bool(one.get("anonymous"))
            runs.append(_run(one, settings.anonymous_references))
        return [nodes.inline(block=Block(runs, line, line + text.count("\n")))], []

    def section(self, title: str, _source: str, style: object, lineno: int, _messages: object) -> None:
        styles = self.document.settings.title_styles
        styles += [style] * (style not in styles)
        ([heading], _) = self.inline_text(title, lineno)
        assert isinstance(heading, nodes.inline)
        heading["block"].level = styles.index(style) + 1
        self.parent += heading

    def explicit_construct(self, match: re.Match[str]) -> Any:
        first = self.state_machine.abs_line_number()
        if (directive := self.take_directive(match)) is None:
            parsed, blank_finish = self.docutils.explicit_construct(match)
            for one in parsed:
                one.line = first
            return parsed, blank_finish
        name, block, offset, blank_finish, head, body = directive
        if substitution := _SUBSTITUTION.match(match.string):
            self.document.settings.substitutions[f"|{substitution[1].lower()}|"] = " ".join(block).strip()
        options = {found[1]: line[found.end() :] for line in block[head:body] if (found := OPTION.match(line))}
        node = nodes.container(directive=name, options=options, first=first + body, body=list(block[body:]))
        if what := CODE if CODE_BODY.fullmatch(name) else _ASIDES.get(name):
            address = " ".join(block[:head]) if what in ("image", "include") and not substitution else ""
            node += nodes.inline(
                block=Block([Run("\n".join(block), address=address)], first, first + len(block) - 1, aside=what)
            )
        else:
            if name == "figure":
                node += nodes.inline(block=Block([Run(block[0], address=block[0])], first, first, aside="image"))
            else:
                self.nested_parse(block[:head], offset, node, match_titles=True)
            node["heads"] = len(node.children)
            self.nested_parse(block[body:], offset + body, node, match_titles=True)
        return [node], blank_finish


def _content(parent: Any, depth: int) -> Outline:
    return [one for node in parent if isinstance(node, nodes.Element) for one in _element(node, depth)]


def _element(node: Any, depth: int) -> Outline:
    if "block" in node.attributes:
        node["block"].depth = depth
        return [node["block"]]
    if isinstance(node, nodes.bullet_list | nodes.enumerated_list):
        steps = enumerate(node.children, node.get("start", 1))
        is_numbered = isinstance(node, nodes.enumerated_list)
        return [one for n, item in steps for one in _item(_content(item, depth + 1), f"{n}." if is_numbered else "")]
    if isinstance(node, nodes.definition_list_item | nodes.option_list_item):
        return _item(_content(node, depth + 1), "")
    if isinstance(node, nodes.field):
        return _field(_content(node, depth))
    if isinstance(node, nodes.table):
        return [Grid([[_cell(entry) for entry in row.children] for row in _rows(node)], depth)]
    if isinstance(node, nodes.literal_block | nodes.doctest_block | nodes.comment):
        text, line = node.astext(), node.line or 1
        what = "comment" if isinstance(node, nodes.comment) else CODE
        return [Block([Run(text)], line, line + text.count("\n"), depth=depth, aside=what)]
    if "directive" in node.attributes:
        return _directive(node, depth)
    return [] if isinstance(node, nodes.system_message) else _content(node, depth)


def _rows(table: Any) -> list[Any]:
    parts = (part for group in table.children for part in group.children if isinstance(part, nodes.thead | nodes.tbody))
    return [row for part in parts for row in part.children]


def _cell(entry: Any) -> GridCell:
    is_head = isinstance(entry.parent.parent, nodes.thead)
    return GridCell(_content(entry, 0), entry.get("morecols", 0) + 1, entry.get("morerows", 0) + 1, is_head)


def _item(content: Outline, mark: str) -> Outline:
    if content and isinstance(content[0], Block) and not content[0].is_item:
        content[0].is_item, content[0].mark = True, mark
    return content


def _field(content: Outline) -> Outline:
    """`:Author: Kim` reads as one paragraph."""
    if len(content) < 2 or not isinstance(name := content[0], Block) or not isinstance(value := content[1], Block):
        return content
    value.runs[:0], value.line = [*name.runs, Run(": ")], name.line
    return content[1:]


def _directive(node: Any, depth: int) -> Outline:
    heads, options = node.get("heads", 0), node["options"]
    title, body = node.children[:heads], node.children[heads:]
    if node["directive"] == "csv-table":
        rows = [(node["first"] + at, line) for at, line in enumerate(node["body"]) if line]
        rows[:0] = [(node["first"] - 1, options["header"])] if "header" in options else []
        cells = [[GridCell([Block([Run(text)], at, at)]) for text in _split(line)] for at, line in rows]
        return [*_content(title, depth), Grid(cells, depth)]
    if node["directive"] == "list-table" and (grid := _list_table(body, whole_number(options.get("header-rows"), 0))):
        return [*_content(title, depth), grid]
    if "id" not in options:
        return _content(node, depth)
    # A directive with an id is a requirement, as sphinx-needs writes them: an item, with its body inside.
    content = _item(_content(node, depth + 1), "")
    if first := next(blocks_in(content), None):
        first.label = options["id"]
    return content


def _split(line: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], skipinitialspace=True))


def _list_table(body: list[Any], header_rows: int) -> Grid | None:
    if len(body) != 1 or not isinstance(body[0], nodes.bullet_list):
        return None
    rows: list[Any] = [item.children for item in body[0].children]
    if any(len(row) != 1 or not isinstance(row[0], nodes.bullet_list) for row in rows):
        return None
    return Grid([[GridCell(_content(c, 0), is_head=at < header_rows) for c in row[0]] for at, row in enumerate(rows)])
