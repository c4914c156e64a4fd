"""Gives out our ids, clear of any that the lock has had or the spec has written."""

import re
from collections import Counter
from collections.abc import Sequence

from workbench.spec.lock import Lock
from workbench.spec.slices import Spec, SpecRule

_WRITTEN = re.compile(r"R-\d+\.\d+")
_LEADING = re.compile(r"\[?(R-\d+\.\d+)(?![\w.]?\d)\]?[:.]? ")


def written_id(text: str) -> str | None:
    """The id of our form that a rule's text begins with."""
    return found[1] if (found := _LEADING.match(text)) else None


class Numbering:
    def __init__(self, lock: Lock, specs: Sequence[Spec]) -> None:
        self._last: Counter[str] = Counter()
        self._used = {*lock.retired, *(s.id for s in lock.sections), *(r.id for r in lock.rules)}
        self._written = {name for spec in specs for name in _WRITTEN.findall(spec.source.text)}
        self._own = {rule.id for spec in specs for rule in spec.slices.rules if rule.has_own_id}
        for name in self._used:
            for numbered in (re.fullmatch(r"(R-)(\d{1,9})(?:\..*)?", name), re.fullmatch(r"(.*\.)(\d{1,9})", name)):
                if numbered:
                    self._last[numbered[1]] = max(self._last[numbered[1]], int(numbered[2]))

    def _next(self, prefix: str) -> str:
        while True:
            self._last[prefix] += 1
            name = f"{prefix}{self._last[prefix]}"
            if name not in self._written and name not in self._own:
                return name

    def section(self, *, is_preamble: bool) -> str:
        if is_preamble and "R-0" not in self._used:
            self._used.add("R-0")
            return "R-0"
        return self._next("R-")

    def rule(self, rule: SpecRule, section: str) -> str:
        """The id of a rule that is not in the lock."""
        if rule.has_own_id:
            return rule.id
        if (name := written_id(rule.text)) and name not in self._used and name not in self._own:
            self._used.add(name)
            return name
        return self._next(f"{section}.")
