from workbench.gates.base import Gate
from workbench.gates.inputs import Content
from workbench.model import Finding, Outcome, judged
from workbench.model.wording import plural
from workbench.sources import schema as json_schema


class Schema(Gate):
    """Each document or selected value fits a JSON Schema."""

    limit = "Whatever the schema leaves open is not checked."

    in_: Content
    schema: json_schema.Schema

    def can_use_part_of(self, field: str) -> bool:
        return True

    def check(self) -> Outcome:
        nodes = self.in_.nodes
        findings = [finding for node in nodes for finding in self.schema.violations(node)]
        findings += [
            Finding(part.document.location, "the file is empty, which the schema does not allow")
            for part in self.in_.parts
            if not part.nodes and not self.schema.accepts(None)
        ]
        return judged(
            findings,
            claim=f"the schema holds for {plural(len(nodes), 'value')}",
            checked={"files": len(self.in_.parts), "values": len(nodes)},
        )
