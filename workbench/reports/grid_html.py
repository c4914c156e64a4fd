"""A grid as one self-contained HTML page. That of a coverage gate begins with the report to sign, which prints."""

import html
from collections.abc import Iterable, Iterator

from workbench.model.wording import printable
from workbench.reports.grid import Grid
from workbench.reports.grid_export import headline, name_of
from workbench.reports.lines import badge
from workbench.reports.sign_off import SIGNATURE_HEADER, SIGNERS, SignOff, Table

_WIDEST_SPAN = 1000
_STYLE = """
body { font: 14px/1.4 system-ui, sans-serif; margin: 1.5em; color: #1f2328; background: #fff }
h1 { font-size: 1.5em } h2 { font-size: 1.2em; margin: 1.4em 0 .4em; break-after: avoid }
th, td { border: 1px solid #d0d7de; padding: 3px 6px } thead th { background: #f3f4f6 }
.pass { color: #17702f } .fail { color: #c4161c; font-weight: bold } .unproven { color: #7b35c9 }
.blocked { color: #8a5a00 } .muted { color: #5c6470 }
main { max-width: 80em } main tr { break-inside: avoid }
main table { width: 100%; margin-bottom: 1em; border-collapse: collapse; table-layout: fixed }
main th, main td { text-align: left; vertical-align: top; overflow-wrap: anywhere; word-break: keep-all }
.facts th { width: 7em; background: #f3f4f6 } .totals td { font-size: 1.4em } .signatures td { height: 2.6em }
.matrix { border-collapse: separate; border-spacing: 0 }
.matrix th, .matrix td { border-width: 0 1px 1px 0; text-align: center }
.matrix thead th { position: sticky; top: 0; z-index: 2 } .matrix td:nth-child(2) { white-space: nowrap }
.matrix th[scope=row] { position: sticky; left: 0; background: #fff; text-align: left; font-weight: normal;
  min-width: 24em }
.matrix .group th { background: #f3f4f6; text-align: left } .matrix .uncovered > * { background: #fff0ef }
@page { margin: 15mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif } }
@media print { body { margin: 1px; font-size: 9pt } details { display: none } }
"""


def as_html(grid: Grid, report: SignOff | None) -> Iterator[str]:
    yield (
        '<!doctype html>\n<meta charset="utf-8">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"<title>{_text(grid.title)}</title>\n<style>{_STYLE}</style>\n"
    )
    if report is None:
        yield f"<h1>{_text(headline(grid))}</h1>\n"
        yield from _matrix(grid)
        return
    yield from _report(report)
    yield f"<details><summary>The matrix of {_text(headline(grid))}</summary>\n"
    yield from _matrix(grid)
    yield "</details>\n"


def _text(value: str) -> str:
    return html.escape(printable(" ".join(value.split("\n"))))


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>\n"


def _report(report: SignOff) -> Iterator[str]:
    verdict = badge(report.verdict)
    yield f'<main>\n<h1><span class="{verdict.role}">{verdict.text}</span> {_text(report.title)}</h1>\n'
    yield f'<table class="totals"><thead>{_row("th", map(str.capitalize, report.totals))}</thead>\n'
    yield f'{_row("td", map(str, report.totals.values()))}</table>\n<table class="facts">\n'
    yield from (f"<tr><th>{name}</th><td>{_text(value)}</td></tr>\n" for name, value in report.facts)
    yield f'</table>\n<table class="signatures"><thead>{_row("th", SIGNATURE_HEADER)}</thead>\n'
    yield from (_row("td", (signer, "", "", "")) for signer in SIGNERS)
    yield "</table>\n"
    for table in report.tables:
        yield from _table(table)
    yield "</main>\n"


def _table(table: Table) -> Iterator[str]:
    yield f"<h2>{table.title} ({len(table.rows)})</h2>\n"
    if table.rows:
        whole = sum(table.widths.values())
        columns = "".join(f'<col style="width: {width / whole:.0%}">' for width in table.widths.values())
        yield f"<table>{columns}<thead>{_row('th', table.widths)}</thead>\n"
        yield from (_row("td", cells) for cells in table.rows)
        yield "</table>\n"


def _matrix(grid: Grid) -> Iterator[str]:
    def blanks(count: int) -> str:
        if len(grid.columns) <= 100:
            return "<td></td>" * count
        return "".join(f'<td colspan="{min(_WIDEST_SPAN, count - n)}"></td>' for n in range(0, count, _WIDEST_SPAN))

    yield f"<p>{_text('; '.join((*(mark.span.text for mark in grid.legend), *grid.notes)))}</p>\n"
    heads = "".join(f'<th title="{_text(column.title)}">{_text(column.id)}</th>' for column in grid.columns)
    yield f'<table class="matrix">\n<thead><tr><th>Rule</th><th>State</th>{heads}</tr></thead>\n'
    for group in grid.groups:
        title = _text(f"{group.id} {group.title}: {group.summary}")
        yield f'<tr class="group"><th colspan="2">{title}</th>{blanks(len(grid.columns))}</tr>\n'
        for row in group.rows:
            rule = f"<b>{_text(name_of(row))}</b> {_text(row.text)}"
            yield f'<tr class="{_text(row.state.word)}"><th scope="row">{rule}</th>'
            yield f'<td class="{row.state.role}">{_text(row.state.span.text)}</td>'
            at = 0
            for index, mark in sorted(row.cells.items()):
                yield f'{blanks(index - at)}<td class="{mark.role}" title="{mark.word}">{_text(mark.glyph)}</td>'
                at = index + 1
            yield f"{blanks(len(grid.columns) - at)}</tr>\n"
    yield "</table>\n"
