"""What a version 1 lock lacks is taken from the spec, so that the upgrade alone changes no rule."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.spec.lock import LockedRule
from workbench.spec.slices import Spec, SpecRule


class OldReading:
    """Version 1 read `10<sup>3</sup>` as `103`, and did not see text that a style strikes out."""

    def __init__(self, specs: Sequence[Spec]) -> None:
        self._unmarked = {marked: plain for spec in specs for marked, plain in spec.slices.unmarked.items()}

    def of(self, text: str) -> str:
        return self._unmarked.get(text, text)

    def has_same_wording(self, before: LockedRule, now: LockedRule) -> bool:
        return (before.text, before.context) == (self.of(now.text), self.of(now.context))

    def has_same_headings(self, before: str, now: str) -> bool:
        return before in (now, " › ".join(map(self._of_heading, now.split(" › "))))

    def _of_heading(self, heading: str) -> str:
        """It may have lost its outline number."""
        whole = next((marked for marked in self._unmarked if f" {marked}".endswith(f" {heading}")), heading)
        return self.of(whole)[len(whole) - len(heading) :]


def upgraded(before: LockedRule, now: LockedRule, *, has_same_wording: bool, has_same_headings: bool) -> LockedRule:
    """A rule of a version 1 lock as version 2 would have held it."""
    rule = replace(
        before, lead_in=now.lead_in, mark=now.mark, formula=now.formula, title=now.title, targets=now.targets
    )
    if rule.was and rule.was == now.wording:  # The old wording is back, and version 1 stored no more of it.
        rule = replace(rule, was=replace(now, headings=rule.headings).meaning)
    if has_same_headings:
        rule = replace(rule, headings=now.headings)
    if has_same_wording:
        rule = replace(rule, text=now.text, context=now.context)
    if rule.version_1_digest == before.version_1_digest:
        return rule
    return replace(rule, earlier=(*rule.earlier, before.version_1_digest))


def is_cut_from(before: LockedRule, rule: SpecRule, reading: OldReading) -> bool:
    """Whether the old text is all still there, and the new rule is one of the bullets in it."""
    if not rule.cut_from:
        return False
    whole, text, context = map(reading.of, (rule.cut_from, rule.text, rule.context))
    return before.text in whole and text in before.text and context.startswith(before.context)
