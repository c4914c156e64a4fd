"""The kind `subset`: one list held against another."""

from collections.abc import Iterator
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Entry
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import JUNK, changed
from workbench.gates.roles import UsesTokens
from workbench.gates.strictness import AnyOrder, Checked, MoreIsStricter, Tried
from workbench.gates.word_lists.inputs import WordList
from workbench.matching import MatchRules, fold
from workbench.model import Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import plural, quoted


class Subset(Gate, UsesTokens):
    """Every item is also in the other list."""

    limit = Message("That the other list is itself applied anywhere is not checked.")
    contains = ("of", "items")

    items: Annotated[WordList, Checked, MoreIsStricter]
    of: Annotated[WordList, Tried]
    match: Annotated[MatchRules, AnyOrder] = MatchRules()

    def can_use_part_of(self, field: str) -> bool:
        return field == "items"

    def check(self) -> Outcome:
        known = self.of.forms(self.match)
        findings = [
            Finding(item.location, Message("{item} is not in {of}", item=quoted(item.text), of=self.of.name))
            for item in self.items
            if known.isdisjoint(self.spellings(item))
        ]
        return judged(
            findings,
            claim=Message(
                "each of {items} is among the {count} of {of}",
                items=plural(len(self.items), "item"),
                count=len(self.of),
                of=self.of.name,
            ),
            checked={Message("items"): len(self.items), Message("known"): len(self.of)},
        )

    def spellings(self, item: Entry) -> set[str]:
        """A runtime list is taken literally, but an item counts as a reader sees it, too."""
        return {self.match.fold(item.text), fold(item.text, None, self.match.ignore_case)}

    def mutations(self) -> Iterator[Mutation]:
        item = next(iter(self.items))
        spellings = self.spellings(item)
        same = {entry.node: JUNK for entry in self.of if self.match.fold(entry.text) in spellings}
        mutant = Mutant(changed(self.of, same), [Expected(item.location.path, quoted(item.text))])
        yield Mutation(Message("drop {item} from {of}", item=quoted(item.text), of=self.of.name), [mutant])
