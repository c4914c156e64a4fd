from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import click

from workbench.cli.options import FILE, format_option
from workbench.cli.output import complain, show, show_json
from workbench.files.disk import read_regular_file
from workbench.model import Blocked, Cause, ExitCode, Location
from workbench.model.wording import plural
from workbench.reports.lines import BLANK, Line, Span, line, muted, strong
from workbench.sources.decoding import Encoding, decode
from workbench.spec.slices import Slices
from workbench.spec.slicing import slice_spec


def _known_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else Encoding(name)
    except ValueError:
        raise click.BadParameter(f'"{name}" is not a text encoding. Try utf-8, cp949 or cp1252.') from None


@click.command("slice")
@click.argument("spec", type=FILE)
@format_option()
@click.option("--encoding", metavar="NAME", callback=_known_encoding, help="Default: UTF-8, else CP949.")
def command(spec: str, format_: str, encoding: str | None) -> int:
    """Cut a Markdown spec into rules. Needs no project."""
    try:
        slices = slice_spec(decode(spec, read_regular_file(spec, spec), encoding))
        if format_ == "json":
            show_json(slices.to_json())
        else:
            show(_lines(slices))
        if not slices.rules:
            raise Blocked(Cause.EMPTY, "the spec holds no rule, so there is nothing to cover", Location(spec))
    except Blocked as blocked:
        detail = blocked.detail.replace("the input's `encoding:` key", "the --encoding option")
        complain(f"{blocked.location or spec}: {detail}")
        return ExitCode.NOT_PROVEN
    return 0


def _lines(slices: Slices) -> Iterator[Line]:
    by_section = {name: list(rules) for name, rules in groupby(slices.rules, lambda rule: rule.section)}
    width = max((len(rule.id) for rule in slices.rules), default=0)
    for section in slices.sections:
        rules = by_section.get(section.id, [])
        heading = "(before the first heading)" if section.id == "R-0" else section.heading
        yield line(strong(f"{section.id} {heading}"), muted(f"  {plural(len(rules), 'rule')}"))
        for rule in rules:
            mark = Span("! " if rule.normative else "  ", "accent")
            yield line(f"{rule.id:<{width}} ", mark, rule.text, muted(f"  (line {rule.line})"), indent=2)
    if slices.sections:
        yield BLANK
    normative = sum(rule.normative for rule in slices.rules)
    total = f"{plural(len(slices.rules), 'rule')} in {plural(len(slices.sections), 'section')}"
    yield line(strong(total), f", {normative} normative (!)")
    skipped = {(one.reason, number) for one in slices.skipped for number in range(one.line, one.end_line + 1)}
    counts = Counter(reason for reason, _ in skipped)
    reasons = ", ".join(f"{reason} {plural(count, 'line')}" for reason, count in sorted(counts.items()))
    yield line(f"Skipped: {reasons or 'nothing'}")
