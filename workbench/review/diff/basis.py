"""What each result rests on, as JSON: its gate's options and what its inputs hold, with references resolved.

Gates, checks and inputs each stand once in a table, and are named by their position in it.
"""

import hashlib
from collections.abc import Collection, Hashable, Iterable
from typing import Any
from weakref import WeakKeyDictionary

from workbench.config.late_options import Pending
from workbench.config.load import input_form
from workbench.config.model import ITEM, Check, InputSpec, InputUse
from workbench.config.references import Scope
from workbench.engine.engine import Engine, Task
from workbench.engine.plan import Plan, PlannedCheck
from workbench.engine.run import run_once
from workbench.gates.inputs import Content, Input
from workbench.gates.scanning import Scan
from workbench.model import Blocked, Report
from workbench.review.diff.entries import entries_in
from workbench.review.diff.values import UNKNOWN, flattened, plain
from workbench.sources.document import Document
from workbench.sources.options import options_of

Json = dict[str, Any]

VERSION = 1
MOST_NAMED_FILES = 24
"""A larger input is only counted, so that gates that read every other subject keep the basis linear."""

_STEPS = ("format", "columns", "encoding", "select", "split", "where")


def run_with_basis(engine: Engine, subjects: Collection[str], gates: Collection[str]) -> tuple[Report, Json]:
    """A single run of the command line, with the basis of its report."""
    report, rows = run_once(engine, subjects, gates, describe=_Builder(engine).gate, may_fork=True)
    return report, _folded(rows, engine)


def basis_of(engine: Engine, report: Report) -> Json:
    builder, tasks = _Builder(engine), engine.tasks()
    return _folded([builder.gate(tasks[result.key]) for result in report.results], engine)


def _folded(gates: list[Json], engine: Engine) -> Json:
    """The inverse of `unfolded`."""
    tables: dict[str, list[Json]] = {"gates": [], "checks": [], "inputs": []}
    by_content: dict[tuple[str, str], int] = {}
    by_identity: dict[int, int] = {}

    def position(table: str, row: Json) -> int:
        if id(row) not in by_identity:
            flat = row
            if table == "checks":
                flat = {**row, "inputs": {name: position("inputs", one) for name, one in row["inputs"].items()}}
            elif table == "gates":
                flat = {**row, **{key: [position("checks", one) for one in row[key]] for key in ("declared", "checks")}}
                flat["for_each"] = row["for_each"] and position("inputs", row["for_each"])
            by_identity[id(row)] = at = by_content.setdefault((table, repr(flat)), len(tables[table]))
            if at == len(tables[table]):
                tables[table].append(flat)
        return by_identity[id(row)]

    results = [position("gates", gate) for gate in gates]
    return {"version": VERSION, "complete": len(gates) == len(engine.tasks()), "results": results, **tables}


def unfolded(basis: Json) -> list[Json]:
    """The gate of each result, with each position replaced by what stands there."""
    inputs = basis["inputs"]
    checks = [{**one, "inputs": {name: inputs[at] for name, at in one["inputs"].items()}} for one in basis["checks"]]
    gates = [
        {
            **gate,
            "for_each": None if gate["for_each"] is None else inputs[gate["for_each"]],
            **{key: [checks[at] for at in gate[key]] for key in ("declared", "checks")},
        }
        for gate in basis["gates"]
    ]
    return [gates[at] for at in basis["results"]]


class _Builder:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._inputs: WeakKeyDictionary[Input, dict[Hashable, Json]] = WeakKeyDictionary()
        self._declared: dict[int, Json] = {}
        self._sources: dict[Hashable, Json] = {}
        self._digests: WeakKeyDictionary[Document, str] = WeakKeyDictionary()
        self._options: dict[Hashable, Any] = {}

    def gate(self, task: Task) -> Json:
        gate, scope = task.gate, self.engine.scope(task.subject)
        items = None
        try:
            plan = self.engine.plan(task)
            if gate.for_each:
                items = self._input(self.engine.resolver.input(Content, gate.for_each, scope), gate.for_each, scope)
        except (Exception, SystemExit):  # The result is BLOCKED, and says why.
            plan = Plan()
        deferrals = [{key: plain(_option(one, key, scope)) for key in ("when", "unless")} for one in gate.deferrals]
        return {
            "after": sorted(gate.after),
            "deferrals": deferrals,
            "for_each": items,
            "declared": [self._as_declared(check) for check in gate.checks],
            "checks": [self._check(bound) for bound in plan.checks],
            **({"matched": matched} if (matched := self._matched(task, plan)) else {}),
        }

    def _matched(self, task: Task, plan: Plan) -> list[tuple[str, str, int]]:
        """Each file and text that a scan found, with how often that text is anywhere in the file."""
        if not any(isinstance(bound.gate, Scan) for bound in plan.checks):
            return []
        found = {}
        for finding in self.engine.result(task).outcome.findings:
            at = finding.location
            if finding.context and (source := self.engine.workspace.already_read(at.path)):
                text = source.text[source.offset(at.line, at.column) : source.offset(at.end_line, at.end_column)]
                found[at.path, text] = source
        return [(path, text, source.text.count(text)) for (path, text), source in found.items() if text]

    def _as_declared(self, check: Check) -> Json:
        """A check as it is written, which counts even while it applies to nothing."""
        if id(check) not in self._declared:
            pending = check.options
            options: Json = {}
            for name, option in options_of(pending.cls).items():
                if option.field in pending.waiting:
                    options[name] = UNKNOWN
                elif not input_form(option.type):
                    value = pending.known.get(option.field, getattr(pending.cls, option.field, None))
                    options.update(flattened(name, value, ordered=_is_ordered(check, name)))
            row = {"kind": check.kind, "when": plain(check.when), "options": options, "inputs": {}}
            self._declared[id(check)] = row
        return self._declared[id(check)]

    def _check(self, bound: PlannedCheck) -> Json:
        pending, row = bound.check.options, self._as_declared(bound.check)
        options = dict(row["options"])
        for field in pending.waiting:
            name = field.removesuffix("_")
            value = getattr(bound.gate, field) if bound.gate else _option(pending, field, bound.scope)
            if value is not UNKNOWN:
                options.pop(name, None)
                options.update(flattened(name, value, ordered=_is_ordered(bound.check, name)))
        inputs = {}
        for field, one in bound.inputs.items():
            known, key = (
                self._inputs.setdefault(one, {}),
                (field, bound.check.kind if isinstance(one, Content) else None),
            )
            if key not in known:
                known[key] = self._input(one, pending.known[field], bound.scope, entries_in(one, field, bound))
            inputs[field.removesuffix("_")] = known[key]
        return {**row, "options": options, "inputs": inputs}

    def _input(self, one: Input, use: InputUse, scope: Scope, entries: Json | None = None) -> Json:
        parts = one.selection.parts
        row: Json = {
            "name": one.name,
            "sources": [source for member in use.members if (source := self._source(member, scope))],
            "files": len(parts) + len(getattr(one, "broken", ())),
            "gaps": len(one.missing),
        }
        if entries:
            row["entries"] = entries
        if len(parts) <= MOST_NAMED_FILES:
            row["read"] = {part.document.path: self._digest(part.document) for part in parts}
        return row

    def _digest(self, document: Document) -> str:
        if document not in self._digests:
            self._digests[document] = hashlib.sha256(self.engine.workspace.data(document.path)).hexdigest()[:12]
        return self._digests[document]

    def _variant(self, spec: InputSpec, scope: Scope) -> tuple[tuple[Hashable, ...], Hashable]:
        """Equal for two scopes in which the input's references have the same values."""
        parent = self.engine.config.inputs.get(spec.parent or "")
        own = tuple(self._resolved(spec, name, scope) for name in spec.options.waiting)
        return own, parent and self._variant(parent, scope)

    def _resolved(self, spec: InputSpec, name: str, scope: Scope) -> Hashable:
        key = (spec, name, scope.subject)
        if ITEM in spec.uses or key not in self._options:
            value = _option(spec.options, name, scope)
            if value is UNKNOWN:  # As it is written, so that a change to the reference still shows.
                value = 0 if name == "at_least" else (plain(spec.options.waiting[name][1]),)
            self._options[key] = value
        resolved: Hashable = self._options[key]
        return resolved

    def _source(self, member: str | InputSpec, scope: Scope) -> Json:
        """The way from files to values, through every `from`."""
        config = self.engine.config
        if member == ITEM:
            return {"files": [], "steps": ["from: item"]}
        spec = config.inputs.get(member) if isinstance(member, str) else member
        if spec is None:
            return {}
        key = (spec, self._variant(spec, scope))
        if key in self._sources:
            return self._sources[key]
        pending = spec.options
        source = dict(self._source(spec.parent, scope)) if spec.parent else {}
        given = {**pending.known, **dict(zip(pending.waiting, key[1][0], strict=True))}
        _extend(source, "files", plain(given.get("files", ())))
        _extend(source, "exclude", plain(given.get("exclude", ())))
        _extend(source, "steps", (f"{step}: {plain(given[step], ordered=True)}" for step in _STEPS if step in given))
        _extend(source, "schemas", [str(plain(given["schema"]))] if "schema" in given else [])
        if least := given.get("at_least"):
            source["at_least"] = max(least, source.get("at_least", 0))
        self._sources[key] = source
        return source


def _extend(source: Json, key: str, more: Iterable[str]) -> None:
    if texts := [*source.get(key, ()), *more]:
        source[key] = texts


def _option(pending: Pending[Any], field: str, scope: Scope) -> Any:
    try:
        return pending.option(field, scope)
    except Blocked:
        return UNKNOWN


def _is_ordered(check: Check, option: str) -> bool:
    """Whether the order of a list may matter, as it may for any plug-in."""
    return option == "stages" or not check.options.cls.__module__.startswith("workbench.gates.")
