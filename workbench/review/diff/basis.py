"""What each result rests on, as JSON: its gate's options and what its inputs hold, with references resolved.

It holds enough of the rules to run them again on other content; see `experiment.py`.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

from workbench.config.late_options import Pending
from workbench.config.load import input_form
from workbench.config.model import ITEM, Check, GateSpec, InputOptions, InputSpec, InputUse
from workbench.config.references import Scope
from workbench.engine.engine import Engine, Task
from workbench.engine.plan import Plan, PlannedCheck
from workbench.engine.run import run_once
from workbench.files.globs import Glob
from workbench.gates.inputs import Content, Input
from workbench.gates.strictness import NoEffect, Searched, checked_inputs, marked_as_checked, markers_of
from workbench.model import Blocked, Report
from workbench.review.diff.cases import cases_of
from workbench.review.diff.decisions import decisions_of
from workbench.review.diff.locks import lock_histories
from workbench.review.diff.model import Json
from workbench.review.diff.tables import folded
from workbench.review.diff.values import UNKNOWN, canonical, plain, plain_options, selection_counts, stored_part
from workbench.sources.options import options_of
from workbench.sources.selector import Selector

MOST_NAMED_FILES = 24
"""A larger input that excludes other files for each subject is only counted, so that the basis stays linear."""

_READS_SUBJECT_FILES = re.compile(r"""\$\{subject(?!\.name\}|\.file\})|"when":""")


def run_with_basis(engine: Engine, subjects: Collection[str], gates: Collection[str]) -> tuple[Report, Json]:
    """A single run of the command line, with the basis of its report."""
    report, rows = run_once(engine, subjects, gates, describe=Describer(engine).gate, may_fork=True)
    return report, {**folded(rows, complete=len(rows) == len(engine.tasks())), "rules": shared_rules(engine)}


def shared_rules(engine: Engine) -> Json:
    """The text of the configuration, and of each subject's file if references or conditions read those."""
    config = engine.config
    texts = {}
    if _READS_SUBJECT_FILES.search(canonical(config.node.data)):
        for path in {task.subject.file for task in engine.tasks().values() if task.subject.file}:
            with suppress(Blocked):
                texts[path] = engine.workspace.source(path).text
    source = config.node.source
    return {
        "config": {"path": source.path, "text": source.text},
        "subjects": {key: plain(getattr(config.subjects, key, ())) for key in ("files", "exclude")},
        "subject_files": dict(sorted(texts.items())),
    }


class Describer:
    """Gives the basis of one result at a time. What several results share is described once."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._declared: dict[GateSpec, list[Json]] = {}
        self._inputs: WeakKeyDictionary[Input, dict[tuple[int, str], Json]] = WeakKeyDictionary()

    def gate(self, task: Task) -> Json:
        gate, scope = task.gate, self.engine.scope(task.subject)
        items = None
        try:
            plan = self.engine.plan(task)
            if gate.for_each:
                items = self._input(self.engine.resolver.input(Content, gate.for_each, scope), gate.for_each, scope)
        except (Exception, SystemExit):  # The result is BLOCKED, and says why.
            plan = Plan()
        if gate not in self._declared:
            self._declared[gate] = [_as_declared(check) for check in gate.checks]
        declared = self._declared[gate]
        positions = [gate.checks.index(planned.check) for planned in plan.checks]
        deferrals = [{key: plain(_option(one, key, scope)) for key in ("when", "unless")} for one in gate.deferrals]
        extras: Json = {"locks": lock_histories(plan)}
        extras |= {"matched": self._matched(task), "required": sorted(map(list, set(self._required(plan))))}
        extras["decisions"] = decisions_of(plan)
        extras["cases"] = cases_of(self.engine.result(task).outcome) if extras["locks"] else {}
        return {
            "after": sorted(gate.after),
            "deferrals": deferrals,
            "for_each": items,
            "declared": declared,
            "checks": [self._check(planned, declared[at]) for planned, at in zip(plan.checks, positions, strict=True)],
            "positions": positions,
            **{key: value for key, value in extras.items() if value},
        }

    def _matched(self, task: Task) -> list[list[Any]]:
        """Each file and text that a search found, with how often that text is anywhere in the file."""
        markers = (marker for check in task.gate.checks for marker in marked_as_checked(check.options.cls).values())
        if not any(isinstance(marker, Searched) for marker in markers):
            return []
        found = {}
        for finding in self.engine.result(task).outcome.findings:
            at = finding.location
            if finding.context and (source := self.engine.workspace.already_read(at.path)):
                text = source.text[source.offset(at.line, at.column) : source.offset(at.end_line, at.end_column)]
                found[at.path, text] = source
        return [[path, text, source.text.count(text)] for (path, text), source in found.items() if text]

    def _required(self, plan: Plan) -> Iterator[tuple[str, str, str]]:
        """The path, a label and a digest of each thing that the inputs' rule files ask for."""
        workspace = self.engine.workspace
        inputs = (one for planned in plan.checks for one in planned.inputs.values())
        for pattern, selector in (pair for one in inputs for pair in one.rule_files().items()):
            for path in workspace.matches(Glob(pattern)).paths:
                with suppress(Blocked):
                    for node in Selector(selector).in_document(workspace.document(path)):
                        label = node.children[0].data if node.children else node.data
                        yield path, str(label), sha256(canonical(node.data).encode()).hexdigest()[:12]

    def _check(self, planned: PlannedCheck, declared: Json) -> Json:
        pending = planned.check.options
        options = dict(declared["options"])
        for field in pending.waiting:
            value = getattr(planned.gate, field) if planned.gate else _option(pending, field, planned.scope)
            if value is not UNKNOWN:
                del options[name := field.removesuffix("_")]
                options.update(plain_options(pending.cls, name, value))
        inputs = {}
        for field, one in planned.inputs.items():
            name, rows = field.removesuffix("_"), self._inputs.setdefault(one, {})
            if (key := (id(declared), name)) not in rows:
                rows[key] = self._input(one, pending.known[field], planned.scope) | _held(one, name, planned)
            inputs[name] = rows[key]
        return {**declared, "options": options, "inputs": inputs}

    def _input(self, one: Input, use: InputUse, scope: Scope) -> Json:
        parts = one.selection.parts
        row: Json = {
            "name": one.name,
            "sources": [source for member in use.members if (source := self._source(member, scope))],
            "files": len(parts) + len(getattr(one, "broken", ())),
            "gaps": len(one.missing),
        }
        specs = filter(None, map(self._spec, use.members))
        if len(parts) <= MOST_NAMED_FILES or not any("exclude" in spec.options.waiting for spec in specs):
            row["read"] = {part.document.path: self.engine.workspace.digest(part.document.path)[:12] for part in parts}
            row["selected"] = {part.document.path: selection_counts(part) for part in parts if part.selected}
        return row

    def _spec(self, member: str | InputSpec) -> InputSpec | None:
        return self.engine.config.inputs.get(member) if isinstance(member, str) else member

    def _source(self, member: str | InputSpec, scope: Scope) -> Json:
        """The way from files to values, through every `from`."""
        if member == ITEM:
            return {"files": [], "steps": ["from: item"]}
        if (spec := self._spec(member)) is None:
            return {}
        source = self._source(spec.parent, scope) if spec.parent else {}
        pending = spec.options
        for name, option in options_of(InputOptions).items():
            if name == "from" or name not in pending.node.values:
                continue
            value = _option(pending, option.field, scope)
            if value is UNKNOWN:  # As it is written, so that a change to the reference still shows.
                value = 0 if name == "at_least" else (plain(pending.waiting[name][1]),)
            if name == "at_least":
                source[name] = max(value, source.get(name, 0))
            elif name in ("files", "exclude"):
                source[name] = plain(value)
            elif name == "schema":
                source.setdefault("schemas", []).append(str(plain(value)))
            elif not any(isinstance(marker, NoEffect) for marker in markers_of(InputOptions, name)):
                source.setdefault("steps", []).append(f"{name}: {plain(value, ordered=True)}")
        return source


def _as_declared(check: Check) -> Json:
    """A check as it is written, which counts even while it applies to nothing."""
    pending = check.options
    options: Json = {}
    for name, option in options_of(pending.cls).items():
        if option.field in pending.waiting:
            options[name] = UNKNOWN
        elif not input_form(option.type):
            value = pending.known.get(option.field, getattr(pending.cls, option.field, None))
            options.update(plain_options(pending.cls, name, value))
    return {"kind": check.kind, "when": plain(check.when), "options": options, "inputs": {}}


def _held(given: Input, name: str, planned: PlannedCheck) -> Json:
    """The entries of an input that are compared and, if it is part of the rules, all its values."""
    held: Json = {}
    with suppress(Blocked):  # The gate is BLOCKED for the same reason, and the comparison reports that.
        gate = planned.gate or planned.check.options.complete(planned.scope, **planned.inputs)
        held["entries"] = {group: sorted(set(texts)) for group, texts in gate.compared_entries(given).items()}
    if name not in checked_inputs(planned.check.options.cls):
        with suppress(Blocked):
            held["values"] = [stored_part(part, given.stored_entries(part)) for part in given.parts]
    return held


def _option(pending: Pending[Any], field: str, scope: Scope) -> Any:
    try:
        return pending.option(field, scope)
    except Blocked:
        return UNKNOWN
