"""The kind `enforced`: declared rules that must name how they are enforced."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Content, Entry, Input, is_filled, is_text
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import changed
from workbench.gates.roles import Declaration, UsesTokens
from workbench.gates.strictness import AnyOrder, Checked, MoreIsStricter
from workbench.gates.word_lists.entries import entry_in
from workbench.matching import details_of
from workbench.model import Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import listed, plural, quoted
from workbench.sources.edits import REMOVE
from workbench.sources.nodes import Node, Scalar, Sequence
from workbench.sources.selector import Condition


@dataclass(frozen=True, kw_only=True)
class OtherMeans:
    """Rules for which `when` holds are enforced by these keys instead of by tokens."""

    when: Condition
    needs: tuple[str, ...]


class Enforced(Gate, UsesTokens):
    """Each declared rule has tokens, or names the check that enforces it."""

    limit = Message("That the tokens or checks are good enough, or are run, is not checked.")

    rules: Annotated[Content, Checked, MoreIsStricter(noun="rule")]
    tokens: str = "tokens"
    name: str = "id"
    instead: Annotated[tuple[OtherMeans, ...], AnyOrder] = ()

    def can_use_part_of(self, field: str) -> bool:
        return True

    def compared_entries(self, given: Input) -> dict[str, list[str]]:
        rules = self.rules.items
        return {
            "rule": [self.name_of(rule) for rule in rules],
            "rule token": [f"{self.name_of(rule)}: {token.text}" for rule in rules for token in self.tokens_of(rule)],
        }

    def check(self) -> Outcome:
        rules = self.rules.items
        findings = [
            Finding(
                rule.location,
                Message(
                    "the rule {name} is declared but not enforced: {fault}",
                    name=quoted(self.name_of(rule)),
                    fault=fault,
                ),
            )
            for rule in rules
            if (fault := self._fault(rule))
        ]
        return judged(
            findings,
            claim=Message("each of {rules} names its enforcement", rules=plural(len(rules), "declared rule")),
            checked={Message("rules"): len(rules)},
        )

    def name_of(self, rule: Node) -> str:
        name = rule if isinstance(rule, Scalar) else rule.get(self.name)
        return name.text if isinstance(name, Scalar) else str(rule.key)

    def tokens_of(self, rule: Node) -> list[Entry]:
        tokens = rule.get(self.tokens)
        items = tokens.items if isinstance(tokens, Sequence) else []
        plain = [Entry(item.text, item) for item in items if isinstance(item, Scalar) and is_text(item)]
        detailed = [entry_in(item) for item in items if item.get("token") or item.get("pattern")]
        return plain + [entry for entry in detailed if details_of(entry.text).level == "error"]

    def other_means(self, rule: Node) -> list[str]:
        """The keys that this rule needs in place of tokens."""
        return list(dict.fromkeys(key for way in self.instead if way.when.holds(rule.data) for key in way.needs))

    def _fault(self, rule: Node) -> str | None:
        if needed := self.other_means(rule):
            values = {key: rule.get(key) for key in needed}
            empty = [key for key, value in values.items() if not is_filled(value) or (value and value.data is False)]
            return Message("it has no {keys}", keys=listed(empty)) if empty else None
        return None if self.tokens_of(rule) else Message("it has no list of {tokens}", tokens=self.tokens)

    def declarations(self) -> Iterator[Declaration]:
        for rule in self.rules.items:
            yield Declaration(self.name_of(rule), rule.location, self.tokens_of(rule), self.other_means(rule))

    def mutations(self) -> Iterator[Mutation]:
        by_key = {key: rule for rule in self.rules.items for key in self.other_means(rule) or [self.tokens]}
        for key, rule in by_key.items():
            name = quoted(self.name_of(rule))
            files = changed(self.rules, {value: REMOVE for value in rule.children if value.key == key})
            yield Mutation(
                Message("remove {key} from the rule {name}", key=key, name=name),
                [Mutant(files, [Expected(rule.source.path, name)])],
            )
