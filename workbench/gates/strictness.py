"""Markers with which a kind says, field by field, which changes to a gate are harmless.

`at_most: Annotated[int, MoreIsLooser]` says that lowering `at_most` is. `workbench diff` reports every change that
no marker allows, so a field without a marker is weaker on any change.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar, cast

from workbench.gates.inputs import Content, Input
from workbench.sources.options import alternatives, options_of

Function = TypeVar("Function", bound=Callable[..., Any])
Options = Mapping[str, Any]
"""A check's options as plain values. Those of a nested option have dotted names, such as `match.exempt`."""


@dataclass(frozen=True)
class Marker:
    weakening: str = ""
    """The `kind` under which `diff` reports a change that is not allowed, in place of the usual one."""
    when: Callable[[Options], object] = field(default=lambda options: True, kw_only=True)
    """The marker counts only if this holds for the new options."""

    def allows(self, old: Any, new: Any) -> bool:
        """Whether an option may go from one plain value to another."""
        return False


class Checked(Marker):
    """The input is what the gate checks. Any other input is part of the rules."""


class Searched(Checked):
    """Like `Checked`, and a finding marks text that must go. It is not mended while that text is in the file."""


class CheckedAndCounted(Checked):
    """Like `Checked`, and no count of what the gate checked may fall."""


@dataclass(frozen=True)
class MoreIsStricter(Marker):
    """A list may gain entries, a number may rise, and a switch may be turned on."""

    noun: str = "token"
    """What an entry of an input is called."""

    def allows(self, old: Any, new: Any) -> bool:
        return _is_at_most(old, new)


class MoreIsLooser(Marker):
    """A list may lose entries, a number may fall, and a switch may be turned off."""

    def allows(self, old: Any, new: Any) -> bool:
        return _is_at_most(new, old)


class Tried(Marker):
    """An input may gain entries, unless a new one lets through what the old ones did not.

    Where another gate needs more of the same list, it is a token list and no allowlist, and may always grow.
    """


class ShorterIsStricter(Marker):
    """An entry of an input may give way to a part of itself."""


class SetIsStricter(Marker):
    """An option that had no value may be given one."""

    def allows(self, old: Any, new: Any) -> bool:
        return old is None


class UnsetIsStricter(Marker):
    """An option may be taken away."""

    def allows(self, old: Any, new: Any) -> bool:
        return new is None


@dataclass(frozen=True)
class Ranked(Marker):
    """An option may take a later value of `loosest_first`, and an entry of an input may move to a later group."""

    loosest_first: tuple[object, ...] = field(kw_only=True)

    def allows(self, old: Any, new: Any) -> bool:
        ranks = self.loosest_first
        return old in ranks and new in ranks[ranks.index(old) :]


class AnyOrder(Marker):
    """The entries of a list may be reordered. Every other marker allows that too."""


class NoEffect(Marker):
    """The option has no effect on a verdict."""

    def allows(self, old: Any, new: Any) -> bool:
        return True


@dataclass(frozen=True)
class Fields(Marker):
    """The markers of a nested option's own fields, where they depend on the kind."""

    markers: Mapping[str, Marker] = field(kw_only=True)


def _cached(function: Function) -> Function:
    """`functools.cache`, whose own signature does not take a class as an argument."""
    return cast(Function, cache(function))


def _is_at_most(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return set(one) <= set(other)
    return isinstance(one, int | float) and isinstance(other, int | float) and one <= other


@_cached
def markers_of(kind: type, name: str) -> list[Marker]:
    """The markers of a kind's field. The name is its key in configuration, dotted for a nested option."""
    head, _, rest = name.partition(".")
    if (option := options_of(kind).get(head)) is None:
        return []
    notes = (note() if isinstance(note, type) and issubclass(note, Marker) else note for note in option.notes)
    markers = [note for note in notes if isinstance(note, Marker)]
    if not rest:
        return markers
    given = [one.markers[rest] for one in markers if isinstance(one, Fields) and rest in one.markers]
    nested = alternatives(option.type)[0]
    return given or (markers_of(nested, rest) if hasattr(nested, "__dataclass_fields__") else [])


@_cached
def marked_as_checked(kind: type) -> dict[str, Checked]:
    """The inputs that a kind marks as `Checked`, with that marker."""
    return {name: one for name in options_of(kind) for one in markers_of(kind, name) if isinstance(one, Checked)}


@_cached
def checked_inputs(kind: type) -> list[str]:
    """The inputs that a kind checks. If it marks none: its only input, or else its only `Content`."""
    forms = {name: alternatives(option.type)[0] for name, option in options_of(kind).items()}
    inputs = [name for name, form in forms.items() if isinstance(form, type) and issubclass(form, Input)]
    contents = [name for name in inputs if issubclass(forms[name], Content) and not markers_of(kind, name)]
    return list(marked_as_checked(kind)) or next((names for names in (inputs, contents) if len(names) == 1), [])


EXEMPTIONS = Fields(markers={"exempt": MoreIsLooser("exemption-widened")})
"""For the `match` of a kind whose tokens must catch something."""

WIDER_TOKENS = ShorterIsStricter(when=lambda options: not (options["match.whole_words"] or options["match.exempt"]))
"""A shorter token catches all that a longer one does, unless word edges or exemptions look at the match."""
