"""Kinds by name: the built-in ones, and those that installed packages add."""

from importlib import import_module
from pkgutil import iter_modules

from workbench.gates import kinds
from workbench.gates.base import Gate
from workbench.model.message import Message
from workbench.model.wording import quoted, suggestion
from workbench.sources.plug_ins import load_plug_in, plug_ins

ENTRY_POINT_GROUP = "workbench.gates"

# The kind `name` is the class `Name` in `kinds/name.py`, imported when a project first uses it.
BUILT_IN = tuple(module.name for module in iter_modules(kinds.__path__))


def kind_names() -> list[str]:
    return sorted({*BUILT_IN, *plug_ins(ENTRY_POINT_GROUP)})


def kind_named(name: str) -> type[Gate]:
    """The class of a kind, or `ValueError`. A plug-in cannot take the name of a built-in kind."""
    if name in BUILT_IN:
        kind: type[Gate] = getattr(import_module(f"workbench.gates.kinds.{name}"), name.capitalize())
        return kind
    if name not in plug_ins(ENTRY_POINT_GROUP):
        raise ValueError(
            Message("Unknown kind {name}. {suggestion}", name=quoted(name), suggestion=suggestion(name, kind_names()))
        )
    return load_plug_in(ENTRY_POINT_GROUP, name, Gate, "kind")
