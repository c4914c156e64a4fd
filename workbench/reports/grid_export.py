"""A grid as CSV, Markdown, one self-contained HTML page, text or JSON."""

import csv
import html
import io
from collections.abc import Callable, Iterator
from typing import Any

from workbench.model.wording import printable
from workbench.reports.escaping import markdown, markdown_header, markdown_row, spreadsheet
from workbench.reports.grid import Grid, GridRow
from workbench.reports.lines import Line, Span, badge, line, muted, strong

_WIDEST_SPAN = 1000
_STYLE = """
body { font: 14px system-ui, sans-serif; margin: 1em; color: #1f2328; background: #fff }
table { border-collapse: separate; border-spacing: 0 }
th, td { border: solid #d0d7de; border-width: 0 1px 1px 0; padding: 3px 6px; text-align: center }
thead th { position: sticky; top: 0; z-index: 2; background: #f3f4f6 }
th[scope=row] { position: sticky; left: 0; background: #fff; text-align: left; font-weight: normal; min-width: 24em }
.group th { background: #f3f4f6; text-align: left } td:nth-child(2) { white-space: nowrap }
.pass { color: #17702f } .fail { color: #c4161c; font-weight: bold } .unproven { color: #7b35c9 }
.muted { color: #5c6470 } tr.uncovered > * { background: #fff0ef }
"""


def cases_of(grid: Grid, row: GridRow) -> str:
    return ", ".join(f"{grid.columns[index].id} ({row.cells[index].word})" for index in sorted(row.cells))


def _name(row: GridRow) -> str:
    """A token is its own id."""
    return "" if row.id == row.text else row.id


def headline(grid: Grid) -> str:
    return f"{grid.title}: {f'{grid.verdict}, ' if grid.verdict else ''}{grid.summary}"


def as_csv(grid: Grid) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(["section", "rule", "text", "state", *(spreadsheet(column.id) for column in grid.columns)])
    for group in grid.groups:
        for row in group.rows:
            cells = (row.cells[index].word if index in row.cells else "" for index in range(len(grid.columns)))
            writer.writerow([*map(spreadsheet, (group.title, row.id, row.text, row.state.word)), *cells])
    # Without the byte order mark, Excel reads Korean in the system's legacy encoding.
    yield "\ufeff" + buffer.getvalue()


def as_markdown(grid: Grid) -> Iterator[str]:
    yield f"# {markdown(headline(grid))}\n\n"
    yield from (f"- {markdown(note)}\n" for note in grid.notes)
    for group in grid.groups:
        yield f"\n## {markdown(f'{group.id} {group.title}: {group.summary}')}\n\n"
        yield markdown_header("Rule", "State", "Text", "Cases")
        yield from (markdown_row(row.id, row.state.span.text, row.text, cases_of(grid, row)) for row in group.rows)


def as_html(grid: Grid) -> Iterator[str]:
    def text(value: str) -> str:
        return html.escape(printable(value))

    def blanks(count: int) -> str:
        if len(grid.columns) <= 100:
            return "<td></td>" * count
        return "".join(f'<td colspan="{min(_WIDEST_SPAN, count - n)}"></td>' for n in range(0, count, _WIDEST_SPAN))

    yield (
        '<!doctype html>\n<meta charset="utf-8">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"<title>{text(grid.title)}</title>\n<style>{_STYLE}</style>\n<h1>{text(headline(grid))}</h1>\n"
    )
    yield f"<p>{text('; '.join((*(mark.span.text for mark in grid.legend), *grid.notes)))}</p>\n"
    heads = "".join(f'<th title="{text(column.title)}">{text(column.id)}</th>' for column in grid.columns)
    yield f"<table>\n<thead><tr><th>Rule</th><th>State</th>{heads}</tr></thead>\n"
    for group in grid.groups:
        title = text(f"{group.id} {group.title}: {group.summary}")
        yield f'<tr class="group"><th colspan="2">{title}</th>{blanks(len(grid.columns))}</tr>\n'
        for row in group.rows:
            yield f'<tr class="{text(row.state.word)}"><th scope="row"><b>{text(_name(row))}</b> {text(row.text)}</th>'
            yield f'<td class="{row.state.role}">{text(row.state.span.text)}</td>'
            at = 0
            for index, mark in sorted(row.cells.items()):
                yield f'{blanks(index - at)}<td class="{mark.role}" title="{mark.word}">{text(mark.glyph)}</td>'
                at = index + 1
            yield f"{blanks(len(grid.columns) - at)}</tr>\n"
    yield "</table>\n"


def as_lines(grid: Grid) -> Iterator[Line]:
    yield line(badge(grid.verdict) if grid.verdict else muted("advice"), strong(f" {grid.title}"), f"  {grid.summary}")
    for group in grid.groups:
        yield line(strong(f"{group.id} {group.title}"), muted(f"  {group.summary}"))
        for row in group.rows:
            state = Span(f"{row.state.span.text:<12}", row.state.role)
            yield line(state, f"{_name(row)} {row.text}".lstrip(), muted(f"  {cases_of(grid, row)}"), indent=2)
    yield from (line(muted(note)) for note in grid.notes)


def as_json(grid: Grid) -> dict[str, Any]:
    return {
        "title": grid.title,
        "verdict": grid.verdict,
        "notes": list(grid.notes),
        "cases": [{"id": column.id, "title": column.title} for column in grid.columns],
        "rules": [
            {
                "id": row.id,
                "section": group.id,
                "text": row.text,
                "state": row.state.word,
                "cases": {grid.columns[index].id: row.cells[index].word for index in sorted(row.cells)},
            }
            for group in grid.groups
            for row in group.rows
        ],
    }


EXPORTS: dict[str, tuple[str, Callable[[Grid], Iterator[str]]]] = {
    "csv": ("csv", as_csv),
    "markdown": ("md", as_markdown),
    "html": ("html", as_html),
}
"""Each format's file suffix and writer."""
