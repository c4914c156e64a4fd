"""The inputs of the coverage gate."""

from workbench.gates.inputs import Input
from workbench.model import Blocked, Cause
from workbench.sources.selection import Part, Selection
from workbench.spec.decisions import Decisions, read_decisions, record_path
from workbench.spec.lock import Lock, read_lock
from workbench.spec.reconciliation import Spec
from workbench.spec.slices import Slices


class WholeFiles(Input):
    """Files that are read as they are, so that no `select` can quietly narrow them."""

    def take(self, part: Part) -> None:
        if part.selected is not None:
            raise Blocked(Cause.MALFORMED, "this input takes whole files: remove its select", part.document.location)


class Specs(WholeFiles):
    expected = "one or more Markdown documents with rules in them"

    def __init__(self, selection: Selection) -> None:
        self.specs: list[Spec] = []
        super().__init__(selection)

    def take(self, part: Part) -> None:
        from workbench.spec.slicing import slice_spec

        super().take(part)
        document = part.document
        if not document.is_prose:
            raise Blocked(Cause.MALFORMED, f"a spec is Markdown, not {document.format.name}", document.location)
        slices = document.derived(Slices, lambda: slice_spec(document.source))
        if not slices.rules:
            raise Blocked(Cause.EMPTY, "the spec has no rules", document.location)
        self.specs.append(Spec(document.source, slices))


class Frozen(WholeFiles):
    expected = "the lock file that `workbench freeze` writes"

    lock: Lock
    decisions = Decisions("")

    def take(self, part: Part) -> None:
        super().take(part)
        if self.parts:
            raise Blocked(Cause.MALFORMED, "a gate has one lock, and this is a second", part.document.location)
        self.lock = part.document.derived(Lock, lambda: read_lock(part.document.source))
        path = record_path(part.document.path)
        record = self.selection.read_record(path) if self.selection.read_record else None
        self.decisions = read_decisions(record) if record else Decisions(path)

    def compared_entries(self) -> dict[str, list[str]]:
        return {"rule": [rule.id for rule in self.lock.rules] if self.parts else []}


class CaseFiles(WholeFiles):
    expected = "test cases as CSV, TSV, xlsx, a Markdown table, YAML, Gherkin or JUnit XML"
    any_suffix = True


class Reports(WholeFiles):
    expected = "one or more JUnit XML reports"
    any_suffix = True
