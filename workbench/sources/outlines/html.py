"""The outline of an HTML page, with the habits of Confluence, Notion and Google Docs exports."""

import re
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.html_names import BLOCK_ELEMENT, VOID_ELEMENT
from workbench.sources.outlines.blocks import CODE, LINE_BREAK, Block, Grid, GridCell, Outline, whole_number
from workbench.sources.outlines.formatting import Run, inside_element
from workbench.sources.source import Source

_EMBEDDED = ("img", "embed", "iframe", "object", "video", "audio", "source")
_HEADING = re.compile(r"h[1-6]")
_ASIDE_TAGS = {"pre": CODE, "script": "markup", "style": "markup", "title": "title", "nav": "toc"}
_ASIDE_NAMES = {
    **dict.fromkeys(("toc", "toc-macro", "table_of_contents", "breadcrumb-section", "sphinxsidebar"), "toc"),
    **dict.fromkeys(("page-metadata", "pageSection", "properties"), "metadata"),
    "footer-body": "header-or-footer",
    "headerlink": "markup",
}
_ENDED_BY = {"li": ("li",), "dt": ("dt", "dd"), "dd": ("dt", "dd"), "td": ("td", "th"), "th": ("td", "th")}
_ENDED_BY["tr"] = ("td", "th", "tr")
_SCOPES = ("ul", "ol", "dl", "table")
_DEEPEST = 400
# Google Docs writes every list at the top level, with the real level in a class.
_LIST_LEVEL = re.compile(r"lst-kix_\w+-(\d)")
_STYLE_SHEET = re.compile(r"<style\b[^<>]*>([^<]*)", re.IGNORECASE)
_CLASS_SELECTOR = re.compile(r"\s*\w*\.([\w-]+)\s*")


@dataclass(slots=True)
class _Open:
    """An open element, and what holds inside it."""

    tag: str
    into: Outline
    aside: str = ""
    level: int = 0
    depth: int = 0
    look: Run = field(default_factory=Run)
    grid: Grid | None = None
    tables: int = 0
    steps: list[int] = field(default_factory=list)
    """The next number of the list that it is in, if that is numbered."""
    is_task_list: bool = False
    is_google_doc: bool = False
    in_toggle: bool = False


def html_outline(source: Source) -> Outline:
    reader = _HtmlOutliner(source)
    # The parser raises on some marked sections. As a declaration, each is passed over.
    reader.feed(re.sub(r"<!\[CDATA\[|\]\]>", " ", source.text).replace("<![", "<!-"))
    reader.close()
    return reader.open[0].into


def _class_styles(page: str) -> dict[str, str]:
    """The CSS of each class that the page styles by its name alone."""
    styles: dict[str, str] = {}
    for rule in re.sub(r"(?s)/\*.*?(?:\*/|$)", "", " ".join(_STYLE_SHEET.findall(page))).split("}"):
        selectors, _, css = rule.rpartition("{")
        for selector in selectors.rpartition(";")[2].split(","):
            if found := _CLASS_SELECTOR.fullmatch(selector):
                styles[found[1]] = f"{styles.get(found[1], '')}{css};"
    return styles


class _HtmlOutliner(HTMLParser):
    def __init__(self, source: Source) -> None:
        super().__init__()
        self.path = source.path
        self.classes = _class_styles(source.text)
        self.open = [_Open("", [])]
        self.block: Block | None = None
        self.item_mark: str | None = None
        """The mark of a list item whose text has yet to come."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        names = given.get("class", "").split()
        if BLOCK_ELEMENT.fullmatch(tag):
            self.block = None
            self._end_implied(tag)
        if (tag == "input" and given.get("type") == "checkbox") or "checkbox-on" in names or "checkbox-off" in names:
            self._check_box("checked" in given or "checkbox-on" in names)
        if tag == "br" and self.block:
            self.block.runs.append(Run(LINE_BREAK))
        elif tag == "img" and given.get("alt") and ("emoticon" in names or "emoji" in names):
            self.handle_data(given["alt"])  # A tick or a cross is often all that a cell says.
        elif tag in _EMBEDDED:
            address = f"{self.open[-1].look.address} {given.get('src') or given.get('data', '')}".strip()
            self._aside(given.get("alt") or "image", "image", address)
        if not VOID_ELEMENT.fullmatch(tag):
            self.open.append(self._entered(tag, given, names))
        if len(self.open) > _DEEPEST or self.open[-1].tables > limits.DEPTH:
            raise Blocked(
                Cause.TOO_LARGE, Message("the elements here are nested too deeply"), Location(self.path, self.line, 1)
            )

    @property
    def line(self) -> int:
        return self.getpos()[0]

    def _end_implied(self, tag: str) -> None:
        """End the paragraph, item or cell that this tag ends without an end tag."""
        ended = ("p", *_ENDED_BY.get(tag, ()))
        stops = ("table",) if tag in ("td", "th", "tr") else (*_SCOPES, "td", "th")
        for index in range(len(self.open) - 1, 0, -1):
            if self.open[index].tag in stops:
                return
            if self.open[index].tag in ended:
                del self.open[index:]

    def _entered(self, tag: str, given: dict[str, str], names: list[str]) -> _Open:
        now = replace(self.open[-1], tag=tag)
        # Notion strikes out the words of a ticked box, which other formats do not.
        classes = (self.classes.get(name, "") for name in names if name != "to-do-children-checked")
        css = ";".join((given.get("style", ""), *classes))
        now.look = inside_element(now.look, tag, given, css, is_inline=not BLOCK_ELEMENT.fullmatch(tag))
        named = (_ASIDE_NAMES[name] for name in (given.get("id", ""), *names) if name in _ASIDE_NAMES)
        now.aside = now.aside or _ASIDE_TAGS.get(tag) or next(named, "")
        now.is_google_doc |= "doc-content" in names
        if now.is_google_doc and tag == "p" and {"title", "subtitle"} & set(names):
            now.aside = now.aside or "title"
        elif tag == "title" and any(one.tag == "svg" for one in self.open):
            now.aside = "image"
        elif _HEADING.fullmatch(tag) and now.in_toggle:  # As a section, it would go on past the toggle's end.
            now.look = now.look._replace(is_bold=True)
        elif _HEADING.fullmatch(tag):
            now.level = int(tag[1])
        elif tag in ("details", "summary"):
            now.in_toggle = tag == "details"
            if now.in_toggle and self.item_mark is None:
                now.depth, self.item_mark = now.depth + 1, ""
        elif tag in ("ul", "ol"):
            stated = _LIST_LEVEL.search(" ".join(names))
            now.depth = int(stated[1]) + 1 if stated else now.depth + 1
            now.steps = [whole_number(given.get("start"), 1)] if tag == "ol" else []
            now.is_task_list = "inline-task-list" in names
        elif tag == "li":
            self._item(now, given, names)
        elif tag == "table":
            now.grid, now.tables = Grid(depth=now.depth), now.tables + 1
        elif now.grid and tag in ("tr", "td", "th"):
            self._cell(now, now.grid, given)
        if tag in ("script", "style"):
            self.block = None
        return now

    def _item(self, now: _Open, given: dict[str, str], names: list[str]) -> None:
        now.depth, self.item_mark = max(now.depth, 1), ""
        if now.steps:
            step = whole_number(given.get("value"), now.steps[0])
            self.item_mark, now.steps[0] = f"{step}.", step + 1
        if now.is_task_list:
            self._check_box("checked" in names)

    def _check_box(self, is_checked: bool) -> None:
        if self.item_mark is None:
            self.handle_data("☒ " if is_checked else "☐ ")
        else:
            self.item_mark = f"{self.item_mark} {'[x]' if is_checked else '[ ]'}".strip()

    def _cell(self, now: _Open, grid: Grid, given: dict[str, str]) -> None:
        if not grid.rows:  # Only now, so that a caption stands before it.
            now.into.append(grid)
        if now.tag == "tr" or not grid.rows:
            grid.rows.append([])
        if now.tag != "tr":
            columns, rows = (whole_number(given.get(name), 1) or 1 for name in ("colspan", "rowspan"))
            grid.rows[-1].append(cell := GridCell([], columns, rows, now.tag == "th"))
            now.into, now.depth, self.item_mark = cell.content, 0, None

    def handle_endtag(self, tag: str) -> None:
        if BLOCK_ELEMENT.fullmatch(tag) or tag in ("script", "style"):
            self.block = None
        if tag in ("li", "details"):
            self.item_mark = None
        for index in range(len(self.open) - 1, 0, -1):
            if self.open[index].tag == tag:
                del self.open[index:]
            if index == len(self.open) or self.open[index].tag == "table":
                return

    def handle_data(self, data: str) -> None:
        now = self.open[-1]
        if self.block and self.block.aside != now.aside:
            self.block = None
        if self.block is None:
            if not data.strip():
                return
            line = self.line + data.count("\n", 0, len(data) - len(data.lstrip()))
            self.block = Block([], line, line, now.level, now.depth, aside=now.aside)
            if self.item_mark is not None and not now.aside:
                self.block.is_item, self.block.mark, self.item_mark = True, self.item_mark, None
            now.into.append(self.block)
            data = data.lstrip()
            self.block.end_line = line + data.rstrip().count("\n")
        elif data.strip():
            self.block.end_line = self.line + data.rstrip().count("\n")
        self.block.runs.append(now.look._replace(text=data if now.aside else data.replace("\n", " ")))

    def handle_comment(self, data: str) -> None:
        self._aside(data, "comment")

    def _aside(self, text: str, what: str, address: str = "") -> None:
        if text.strip():
            now = self.open[-1]
            runs = [Run(text, address="" if now.aside else address)]
            now.into.append(Block(runs, self.line, self.line + text.count("\n"), aside=what))
