"""Runs the old rules on the new content.

The rules are the configuration, what its references and conditions read in the subjects' files, and each input that
its kind does not mark as checked. They are told apart input by input, so one file may hold both rules and content.
"""

from collections.abc import Collection, Iterator
from typing import TypeVar

from workbench.config.load import load_config
from workbench.config.model import ITEM, InputUse
from workbench.config.references import Scope, Subject
from workbench.engine.engine import Engine, Task
from workbench.engine.overlay import Overlay
from workbench.engine.resolver import Resolver
from workbench.engine.workspace import Workspace
from workbench.files.globs import Glob
from workbench.gates.inputs import Input
from workbench.gates.strictness import Tried, markers_of
from workbench.model import Location, ResultKey
from workbench.model.message import Message
from workbench.model.report import finding_json
from workbench.review.diff.model import Change, Json, inputs_of, weaker
from workbench.review.diff.results import place_of, unmatched
from workbench.review.diff.values import restored_part
from workbench.sources.options import options_of
from workbench.sources.selection import Selection
from workbench.sources.source import Source

Form = TypeVar("Form", bound=Input)


class _OldInputs(Resolver):
    """Gives the inputs that are rules from a basis, and all others from the files."""

    stored: dict[tuple[InputUse, str | None], Json]
    """By the place that takes the input, and by the subject if it depends on one."""

    def row(self, use: InputUse, subject: Subject) -> Json | None:
        return self.stored.get((use, subject.name)) or self.stored.get((use, None))

    def input(self, form: type[Form], use: InputUse, scope: Scope) -> Form:
        if (row := self.row(use, scope.subject)) is None:
            return super().input(form, use, scope)
        return form(Selection(row["name"], [restored_part(one, self.workspace) for one in row["values"]]))


class Experiment(Engine):
    """Raises `ConfigError` if the old configuration no longer loads."""

    resolver: _OldInputs

    def __init__(self, rules: Json, bases: dict[ResultKey, Json], token_lists: Collection[str], now: Workspace) -> None:
        config = load_config(Source(rules["config"]["path"], rules["config"]["text"]))
        super().__init__(config, Workspace(now.files))
        self._old_subjects = Engine(config, Overlay(self.workspace, rules["subject_files"]))
        self.resolver = _OldInputs(config, self.workspace)
        self.resolver.stored = {}
        self._bases = bases
        self._with_rules_by_item: set[ResultKey] = set()
        for (subject, gate), basis in bases.items():
            for position, check in zip(basis["positions"], basis["checks"], strict=True):
                self._store(subject, gate, position, check, token_lists)

    def _store(self, subject: str, gate: str, position: int, check: Json, token_lists: Collection[str]) -> None:
        options = self.config.gates[gate].checks[position].options
        about_tokens = any(row["name"] in token_lists for row in check["inputs"].values())
        for name, row in check["inputs"].items():
            use = options.known[options_of(options.cls)[name].field]
            uses = self.resolver.uses(use.members)
            may_grow = about_tokens and any(isinstance(marker, Tried) for marker in markers_of(options.cls, name))
            if not row.get("values") or uses is None or may_grow:
                continue
            if ITEM in uses:
                self._with_rules_by_item.add((subject, gate))
            else:
                self.resolver.stored[use, subject if uses else None] = row

    def covers(self, key: ResultKey) -> bool:
        """Whether a result is run with all its old rules, and each of its old globs still leads to files."""
        sources = (source for row in inputs_of([self._bases[key]]) for source in row["sources"])
        globs = (Glob(pattern) for source in sources for pattern in source.get("files", ()))
        return key not in self._with_rules_by_item and all(self.workspace.matches(glob).paths for glob in globs)

    def scope(self, subject: Subject) -> Scope:
        return self._old_subjects.scope(subject)

    def hidden(self, task: Task, reported: list[Json], *, is_weakened: bool) -> Iterator[Change]:
        """What the old rules find and the new ones have not `reported`."""
        found = [finding_json(finding) for finding in self.result(task).outcome.findings]
        found, reported = unmatched(found, reported, lambda one: (place_of(one), one["message"]))
        found, reported = unmatched(found, reported, lambda one: (one["path"], one["message"]))
        found, _ = unmatched(found, reported, place_of)
        rule_files = self._files_of_rules(task) if found else set()
        for finding in found:
            in_rules = finding["path"] in rule_files
            # A fault of the old rules themselves, such as a stale exclusion, is rightly mended by changing them.
            if is_weakened or not in_rules:
                place = Location(finding["path"]) if in_rules else place_of(finding)
                yield weaker(
                    "finding-hidden", Message("hidden by this change: {message}", message=finding["message"]), place
                )

    def _files_of_rules(self, task: Task) -> set[str]:
        """The files that hold old rules of this gate, and none of its content."""
        rules: set[str] = set()
        content: set[str] = set()
        for planned in self.plan(task).checks:
            for field, given in planned.inputs.items():
                is_rule = self.resolver.row(planned.check.options.known[field], task.subject)
                (rules if is_rule else content).update(part.document.path for part in given.parts)
        return rules - content
