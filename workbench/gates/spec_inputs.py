"""The inputs of the coverage gate."""

from functools import partial

from workbench.gates.inputs import Input
from workbench.matching import Regex
from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.selection import Part, Selection
from workbench.spec.decisions import Decisions, read_decisions, record_path
from workbench.spec.lock import Lock, read_lock
from workbench.spec.reconciliation import Reconciliation, reconcile
from workbench.spec.slices import MAY_BE_MARKDOWN, Spec, has_own_ids, require_own_ids


class WholeFiles(Input):
    """Files that are read as they are, so that no `select` can quietly narrow them."""

    def take(self, part: Part) -> None:
        if part.selected is not None:
            raise Blocked(
                Cause.MALFORMED, Message("this input takes whole files: remove its select"), part.document.location
            )


class Specs(WholeFiles):
    expected = Message("one or more documents or sheets with rules in them")

    def __init__(self, selection: Selection) -> None:
        self._sliced: dict[tuple[Regex | None, tuple[str, ...]], list[Spec]] = {}
        self._reconciled: tuple[list[Spec], Reconciliation] | None = None
        super().__init__(selection)

    def take(self, part: Part) -> None:
        from workbench.spec.slicing import slice_document

        super().take(part)
        # Whether a text file with no reader of its own can be read is for its lock to say.
        as_markdown = not part.document.has_reader and bool(MAY_BE_MARKDOWN.search(part.document.path))
        if not slice_document(part.document, as_markdown=as_markdown).rules:
            raise Blocked(Cause.EMPTY, Message("the spec has no rules"), part.document.location)

    def sliced(self, own_ids: Regex | None, markdown: tuple[str, ...] = ()) -> list[Spec]:
        from workbench.spec.slicing import slice_documents

        if (key := (own_ids, markdown)) not in self._sliced:
            self._sliced[key] = slice_documents([part.document for part in self.parts], own_ids, markdown)
        return self._sliced[key]

    def for_lock(self, lock: Lock, own_ids: Regex | None, rule_pattern: Regex | None) -> list[Spec]:
        """The rules under the spec's own ids, if it has them.

        A `rule_pattern` that the spec's ids fit stands for `own_ids`, unless the lock's ids are ours and fit it too.
        """
        sliced = partial(self.sliced, markdown=lock.markdown)
        if own_ids:
            require_own_ids(sliced(own_ids), own_ids)
            return sliced(own_ids)
        is_own = any(rule.has_own_id for rule in lock.rules)
        may_stand = rule_pattern and (is_own or not rule_pattern.matching([rule.id for rule in lock.rules]))
        return sliced(rule_pattern if may_stand and has_own_ids(sliced(rule_pattern)) else None)

    def reconciled(self, lock: Lock, specs: list[Spec]) -> Reconciliation:
        """The last one is kept, since a new link or a saved sheet changes neither the lock nor the spec."""
        if self._reconciled is None or self._reconciled[0] is not specs or self._reconciled[1].old is not lock:
            self._reconciled = specs, reconcile(lock, specs)
        return self._reconciled[1]


class Frozen(WholeFiles):
    expected = Message("the lock file that `workbench freeze` writes")

    lock: Lock
    decisions = Decisions("")

    def take(self, part: Part) -> None:
        super().take(part)
        if self.parts:
            raise Blocked(Cause.MALFORMED, Message("a gate has one lock, and this is a second"), part.document.location)
        self.lock = part.document.derived(Lock, lambda: read_lock(part.document.source))
        path = record_path(part.document.path)
        record = self.selection.read_record(path) if self.selection.read_record else None
        self.decisions = read_decisions(record) if record else Decisions(path)

    def compared_entries(self) -> dict[str, list[str]]:
        return {"rule": [rule.id for rule in self.lock.rules] if self.parts else []}


class CaseFiles(WholeFiles):
    expected = Message("test cases as CSV, TSV, xlsx, a Markdown table, YAML, Gherkin, JUnit XML or test code")
    any_suffix = True


class Reports(WholeFiles):
    expected = Message("one or more JUnit XML reports, or sheets with an id and a result column")
    any_suffix = True
