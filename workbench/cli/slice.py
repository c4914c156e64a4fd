from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

import click

from workbench.cli.options import FILE, format_option
from workbench.cli.output import complain, show, show_json
from workbench.files.disk import read_regular_file
from workbench.matching import Regex
from workbench.model import Blocked, Cause, ExitCode, Location
from workbench.model.wording import plural
from workbench.reports.lines import BLANK, Line, Span, line, muted, strong
from workbench.sources.decoding import Encoding, decode
from workbench.sources.document import Document
from workbench.sources.formats import format_named, own_format
from workbench.sources.no_reader import refuse_office_file
from workbench.sources.source import BinarySource, Source
from workbench.spec.lock import Lock
from workbench.spec.reconciliation import Reconciliation, reconcile
from workbench.spec.slices import SCHEMA, Slices, Spec, require_own_ids
from workbench.spec.slicing import propose_own_ids, slice_documents


def _known_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else Encoding(name)
    except ValueError:
        raise click.BadParameter(f'"{name}" is not a text encoding. Try utf-8, cp949 or cp1252.') from None


def _regex(_context: click.Context, _option: click.Parameter, pattern: str | None) -> Regex | None:
    try:
        return None if pattern is None else Regex(pattern)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command("slice")
@click.argument("spec", type=FILE, nargs=-1, required=True)
@format_option()
@click.option("--own-ids", metavar="REGEX", callback=_regex, help="Name rules by the spec's ids that fit this.")
@click.option("--encoding", metavar="NAME", callback=_known_encoding, help="Default: UTF-8, else a guess.")
def command(spec: tuple[str, ...], format_: str, own_ids: Regex | None, encoding: str | None) -> int:
    """Cut a spec, in one file or several, into rules. Needs no project."""
    try:
        documents = [_open(path, encoding) for path in dict.fromkeys(spec)]
        specs = slice_documents(documents, own_ids)
        if own_ids:
            require_own_ids(specs, own_ids)
        first_freeze = reconcile(Lock(), specs)
        numbered = _as_first_frozen(first_freeze)
        if format_ == "json":
            show_json(_json(numbered))
        else:
            show([*_lines(numbered), *([] if own_ids else _notes(documents))])
        for source, slices in [] if own_ids else specs:
            if not slices.rules:
                raise Blocked(
                    Cause.EMPTY, "the spec holds no rule, so there is nothing to cover", Location(source.path)
                )
    except Blocked as blocked:
        complain(f"{blocked.location or spec[0]}: {blocked.detail}")
        return ExitCode.NOT_PROVEN
    faults = list(first_freeze.faults)
    for fault in faults:
        complain(f"{fault.location}: {fault.message}")
    return ExitCode.FAIL if faults and own_ids else ExitCode.PASS


def _open(path: str, encoding: str | None) -> Document:
    data = read_regular_file(path, path)
    source = cache(lambda: _decoded(path, data, encoding))
    if (format_ := own_format(path, lambda: source().text)) is None:
        refuse_office_file(path)
        return Document(source(), format_named("text"), has_reader=False)
    return Document(BinarySource(path, data) if format_.is_binary else source(), format_)


def _decoded(path: str, data: bytes, encoding: str | None) -> Source:
    try:
        return decode(path, data, encoding)
    except Blocked as error:
        detail = f"{error.detail} With no project, use the --encoding option."
        raise Blocked(error.cause, detail, error.location) from None


def _as_first_frozen(frozen: Reconciliation) -> list[Spec]:
    """The specs with the ids that a first freeze of these files gives."""
    sections, rules = iter(frozen.next.sections), iter(frozen.next.rules)
    specs = []
    for source, slices in frozen.specs:
        named = [replace(one, id=new.id) for one, new in zip(slices.sections, sections, strict=False)]
        placed = [replace(one, id=new.id, section=new.section) for one, new in zip(slices.rules, rules, strict=False)]
        specs.append(Spec(source, replace(slices, sections=tuple(named), rules=tuple(placed))))
    return specs


def _json(specs: Sequence[Spec]) -> dict[str, object]:
    files = [(spec.source.path, spec.slices.to_json()) for spec in specs]
    lists = {
        name: [{**record, "path": path} for path, found in files for record in found[name]]
        for name in ("sections", "rules", "skipped")
    }
    return {"schema": SCHEMA, **lists}


def _lines(specs: Sequence[Spec]) -> Iterator[Line]:
    rules = [rule for spec in specs for rule in spec.slices.rules]
    width = max((len(rule.id) for rule in rules), default=0)
    for source, slices in specs:
        if len(specs) > 1:
            yield line(Span(source.path, "accent"))
        yield from _rule_lines(slices, width)
    if sections := sum(len(spec.slices.sections) for spec in specs):
        yield BLANK
    normative = sum(rule.normative for rule in rules)
    yield line(strong(f"{plural(len(rules), 'rule')} in {plural(sections, 'section')}"), f", {normative} normative (!)")
    counts = sum((spec.slices.skipped_lines() for spec in specs), Counter[str]())
    reasons = ", ".join(f"{reason} {plural(count, 'line')}" for reason, count in sorted(counts.items()))
    yield line(f"Skipped: {reasons or 'nothing'}")


def _rule_lines(slices: Slices, width: int) -> Iterator[Line]:
    by_section = {name: list(rules) for name, rules in groupby(slices.rules, lambda rule: rule.section)}
    has_own_ids = any(rule.has_own_id for rule in slices.rules)
    for section in slices.sections:
        rules = by_section.get(section.id, [])
        heading = section.heading if section.level else "(before the first heading)"
        if rules or not has_own_ids:
            yield line(strong(f"{section.id} {heading}"), muted(f"  {plural(len(rules), 'rule')}"))
        for rule in rules:
            mark = Span("! " if rule.normative else "  ", "accent")
            yield line(f"{rule.id:<{width}} ", mark, rule.text, muted(f"  (line {rule.line})"), indent=2)


def _notes(documents: Sequence[Document]) -> Iterator[Line]:
    yield line(muted("Ids differ in a lock with more files or older rules: `workbench grid` has those."))
    if pattern := propose_own_ids(documents):
        yield line(muted(f"The spec has ids of its own. To use them, add: --own-ids '{pattern}'"))
