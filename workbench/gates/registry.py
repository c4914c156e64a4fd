"""Kinds by name: the built-in ones, and those that installed packages add."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from workbench.gates.base import Gate
from workbench.model.wording import quoted, suggestion

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "workbench.gates"

# The kind `name` is the class `Name` in `kinds/name.py`, imported when a project first uses it.
BUILT_IN = (
    "cases",
    "caught",
    "confined",
    "count",
    "coverage",
    "design",
    "enforced",
    "examples",
    "forbid",
    "mentions",
    "parses",
    "pattern",
    "pinned",
    "receipt",
    "require",
    "schema",
    "subset",
)


@cache
def _plug_ins() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP)}


def kind_names() -> list[str]:
    return sorted({*BUILT_IN, *_plug_ins()})


def kind_named(name: str) -> type[Gate]:
    """The class of a kind, or `ValueError`. A plug-in cannot take the name of a built-in kind."""
    if name in BUILT_IN:
        kind: type[Gate] = getattr(import_module(f"workbench.gates.kinds.{name}"), name.capitalize())
        return kind
    if name not in _plug_ins():
        raise ValueError(f"Unknown kind {quoted(name)}. {suggestion(name, kind_names())}")
    try:
        loaded = _plug_ins()[name].load()
    except Exception as error:
        raise ValueError(f"The plug-in kind {quoted(name)} does not load: {error!r}") from error
    if not (isinstance(loaded, type) and issubclass(loaded, Gate)):
        raise ValueError(f"The plug-in kind {quoted(name)} is not a subclass of workbench.gates.Gate")
    return loaded
