"""The tokens, cases, rules and exclusions that an input holds."""

from workbench.engine.plan import PlannedCheck
from workbench.files.globs import nfc
from workbench.gates.inputs import Content, Entries, Input, Sentences
from workbench.gates.kinds.enforced import Enforced
from workbench.gates.kinds.examples import pair_of
from workbench.gates.kinds.pinned import Pins
from workbench.model import Blocked
from workbench.review.diff.values import canonical


def entries_in(one: Input, field: str, bound: PlannedCheck) -> dict[str, list[str]]:
    """Each group of entries, sorted. Content that is only searched has none."""
    try:
        return {group: sorted(set(texts)) for group, texts in _groups(one, field, bound).items()}
    except Blocked:  # The gate is BLOCKED for the same reason, and the comparison reports that.
        return {}


def _groups(one: Input, field: str, bound: PlannedCheck) -> dict[str, list[str]]:
    place = bound.check.kind, field
    if isinstance(one, Entries):
        return {"entry": one.texts}
    if isinstance(one, Sentences):
        return {group: [nfc(entry.text) for entry in entries] for group, entries in one.groups.items()}
    if isinstance(one, Pins):
        return {"pin": [f"{pin.key}: {canonical(pin.data)}" for pin in one.values]}
    if bound.check.kind == "coverage":
        return _of_coverage(one, field, bound)
    if not isinstance(one, Content):
        return {}
    if place == ("examples", "examples"):
        pairs = filter(None, map(pair_of, one.items))
        return {"example": [f"{token.strip()} | {example.strip()}" for token, example in pairs]}
    if place == ("enforced", "rules") and isinstance(gate := bound.gate, Enforced):
        rules = [(gate.name_of(rule), gate.tokens_of(rule)) for rule in one.items]
        return {
            "rule": [name for name, _ in rules],
            "rule token": [f"{name}: {token.text}" for name, tokens in rules for token in tokens],
        }
    return {}


def _of_coverage(one: Input, field: str, bound: PlannedCheck) -> dict[str, list[str]]:
    # Imported here, so that a project with no coverage gate never loads the case readers.
    from workbench.gates.spec_inputs import CaseFiles, Frozen
    from workbench.sources.cases import CaseFile, read_cases
    from workbench.spec.links import exclusions_in_file

    if isinstance(one, Frozen):
        return {"rule": [rule.id for rule in one.lock.rules] if one.parts else []}
    if isinstance(one, CaseFiles):
        columns = bound.check.options.option("columns", bound.scope)
        files = [
            part.document.derived((CaseFile, columns), lambda part=part: read_cases(part.document, columns))  # type: ignore[misc]
            for part in one.parts
        ]
        return {"case": [case.id for file in files for case in file.cases]}
    if isinstance(one, Content) and field == "exclusions":
        found = exclusions_in_file(one.nodes)
        return {"exclusion": [f"section {each.target}" if each.by_section else each.target for each in found]}
    return {}
