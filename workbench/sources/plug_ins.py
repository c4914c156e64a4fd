"""The kinds and formats that installed packages add, through entry points."""

from functools import cache
from typing import Any, TypeVar

from workbench.model.message import Message
from workbench.model.wording import quoted

T = TypeVar("T")


@cache
def plug_ins(group: str) -> dict[str, Any]:
    """The entry points of a group, by name."""
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=group)}


def load_plug_in(group: str, name: str, base: type[T], noun: str) -> type[T]:
    """The class of a plug-in, or `ValueError`. A group is named for the module that offers its `base`."""
    try:
        loaded = plug_ins(group)[name].load()
    except Exception as error:
        raise ValueError(
            Message("The plug-in {noun} {name} does not load: {error}", noun=noun, name=quoted(name), error=repr(error))
        ) from error
    if not (isinstance(loaded, type) and issubclass(loaded, base)):
        raise ValueError(
            Message(
                "The plug-in {noun} {name} is not a subclass of {group}.{base}",
                noun=noun,
                name=quoted(name),
                group=group,
                base=base.__name__,
            )
        )
    return loaded
