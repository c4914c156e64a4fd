"""Two kinds that use every attribute that the release promised to plug-ins."""

from workbench.gates import Content, Entries, Expected, Finding, Gate, Mutant, Mutation, judged


class Short(Gate):
    """No entry is longer than a limit."""

    limit = "Length is counted in characters."

    items: Entries
    at_most: int = 40

    def check(self):
        assert list(self.items.texts) == [item.text for item in self.items]
        message = f"too long for {self.items.name}"
        findings = [Finding(item.location, message) for item in self.items if len(item.text) > self.at_most]
        return judged(findings, claim=f"{self.items.location.path} is short", checked={"entries": len(self.items)})

    def mutations(self):
        node = next(iter(self.items)).node
        path, text = node.location.path, node.source.text
        longer = text[: node.start] + "x" * (self.at_most + 1) + text[node.end :]
        yield Mutation("lengthen an entry", [Mutant({path: longer}, [Expected(path, "too long")])])


class OneWord(Gate):
    """No value has a space."""

    values: Content

    def check(self):
        nodes = self.values.nodes
        findings = [Finding(node.location, f"{node.data!r} is not one word") for node in nodes if " " in node.data]
        claim = f"{self.values.name} in {self.values.location.path} are single words"
        return judged(findings, claim=claim, checked={"values": len(nodes)})
