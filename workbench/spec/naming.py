"""Which rule or case a written id means, and what to say where it means none."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from workbench.model import Finding
from workbench.model.message import Message
from workbench.model.wording import listed, plural, quoted
from workbench.sources.cases.model import Case
from workbench.spec.near_ids import CaseIds, NearIds, Respelling
from workbench.spec.reconciliation import Reconciliation


class Naming:
    def __init__(self, reconciliation: Reconciliation, cases: Sequence[Case]) -> None:
        self._lock, self._placed, self._cases = reconciliation.old, reconciliation.placed, cases
        self._own = {rule.id for rule in self._lock.rules if rule.has_own_id}

    @cached_property
    def _rule_ids(self) -> dict[str, None]:
        """A removed rule and one that is not frozen yet keep their ids, so no other rule is taken for them."""
        return dict.fromkeys((*(rule.id for rule in self._lock.rules), *self._placed, *self._lock.retired))

    @cached_property
    def _near_rules(self) -> NearIds:
        return NearIds(self._rule_ids)

    @cached_property
    def _near_cases(self) -> CaseIds:
        return CaseIds([case.id for case in self._cases])

    def rule(self, written: str) -> str:
        """The spec's own id of which this is another spelling, or else the id as it is written."""
        if not self._own or written in self._rule_ids:
            return written
        meant = self._near_rules.meant_by(written)
        return meant if meant and meant in self._own else written

    def case(self, written: str) -> str:
        return self._near_cases.meant_by(written) or written

    def own_ids_near(self, written: str) -> list[str]:
        return [name for name in self._near_rules.near(written) if name in self._own] if self._own else []

    def unknown_rule(self, written: str) -> Message:
        if written in self._lock.retired:
            return Message("the removed rule {rule}", rule=written)
        if written in self._rule_ids or not (near := self.own_ids_near(written)):
            return Message("the unknown rule {rule}", rule=written)
        advice = self._near_rules.how_to_mend(written)
        return Message(
            "the unknown rule {rule}. The spec has {own}: {advice}", rule=written, own=listed(near), advice=advice
        )


def respelled(
    links: Sequence[Respelling], exclusions: Sequence[Respelling], results: Sequence[Respelling]
) -> Iterator[Finding]:
    """One remark for each sort of thing that was matched by another spelling, at the first of them."""
    for things, found in (
        (plural(len(links), "link"), links),
        (plural(len(exclusions), "exclusion"), exclusions),
        (plural(len(results), "result"), results),
    ):
        if found:
            written, meant, location = found[0]
            message = Message(
                "{things} matched despite other zeros, letter case or dashes, such as {written} for {meant}",
                things=things,
                written=quoted(written),
                meant=meant,
            )
            yield Finding(location, message)
