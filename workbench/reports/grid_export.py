"""A grid as CSV, Markdown, text or JSON."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from workbench.reports.escaping import markdown, markdown_header, markdown_row, spreadsheet
from workbench.reports.grid import Grid, GridRow
from workbench.reports.lines import Line, Span, badge, line, muted, strong


def cases_of(grid: Grid, row: GridRow) -> str:
    return ", ".join(f"{grid.columns[index].id} ({row.cells[index].word})" for index in sorted(row.cells))


def name_of(row: GridRow) -> str:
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


def as_lines(grid: Grid) -> Iterator[Line]:
    yield line(badge(grid.verdict) if grid.verdict else muted("advice"), strong(f" {grid.title}"), f"  {grid.summary}")
    for group in grid.groups:
        yield line(strong(f"{group.id} {group.title}"), muted(f"  {group.summary}"))
        for row in group.rows:
            state = Span(f"{row.state.span.text:<12}", row.state.role)
            yield line(state, f"{name_of(row)} {row.text}".lstrip(), muted(f"  {cases_of(grid, row)}"), indent=2)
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
