"""Formats by name and by suffix: the built-in ones, and those that installed packages add."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from workbench.model import Blocked, Cause, Location
from workbench.model.wording import quoted, suggestion
from workbench.sources.formats.base import Format

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "workbench.formats"

# The format `some-name` is the class `SomeNameFormat` in `some_name.py`. Its suffixes are repeated here, so that
# its module is imported only for a file that may be its own.
BUILT_IN: dict[str, tuple[str, ...]] = {
    "fenced-yaml": (),
    "json": ("json",),
    "lines": (),
    "markdown": ("md", "markdown", "mdx"),
    "sections": (),
    "text": ("txt",),
    "workbook": ("xlsx", "xlsm"),
    "yaml": ("yml", "yaml"),
}


@cache
def _plug_ins() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP) if point.name not in BUILT_IN}


def format_names() -> list[str]:
    return sorted({*BUILT_IN, *_plug_ins()})


@cache
def format_named(name: str, columns: tuple[str, ...] = ()) -> Format:
    """The format of this name, or `ValueError`."""
    if name in BUILT_IN:
        module = import_module(f"{__name__}.{name.replace('-', '_')}")
        built_in: type[Format] = getattr(module, f"{name.title().replace('-', '')}Format")
        return built_in(name, columns)
    if name not in _plug_ins():
        raise ValueError(f'"format" cannot be {quoted(name)}. {suggestion(name, format_names())}')
    try:
        loaded = _plug_ins()[name].load()
    except Exception as error:
        raise ValueError(f"The plug-in format {quoted(name)} does not load: {error!r}") from error
    if not (isinstance(loaded, type) and issubclass(loaded, Format)):
        raise ValueError(f"The plug-in format {quoted(name)} is not a subclass of workbench.formats.Format")
    return loaded(name, columns)


def formats_for(path: str) -> list[Format]:
    """The formats that have this file's suffix, the built-in ones first."""
    name = path.rpartition("/")[2]
    try:
        return _with_suffix(name.rpartition(".")[2].lower())
    except ValueError as error:  # The file may be that plug-in's, and would pass if it were read as plain text.
        raise Blocked(Cause.UNREADABLE, f"{error}. Mend it, or name a `format:`.", Location(path)) from None


@cache
def _with_suffix(suffix: str) -> list[Format]:
    found = [format_named(name) for name, suffixes in BUILT_IN.items() if suffix in suffixes]
    if not found or any(one.root_elements for one in found):
        found += [one for one in map(format_named, sorted(_plug_ins())) if suffix in one.suffixes]
    return found


def format_of(path: str, text: Callable[[], str]) -> Format:
    """The format for a file's suffix and root element, else plain text. `text` is called only for the root."""
    candidates = formats_for(path)
    if any(one.root_elements for one in candidates):
        root = _root_element(text())
        by_root = [one for one in candidates if root in one.root_elements]
        candidates = by_root or [one for one in candidates if not one.root_elements]
    return candidates[0] if candidates else format_named("text")


def _root_element(text: str) -> str:
    from xml.parsers import expat

    names = []

    def stop(name: str, _attributes: object) -> None:
        names.append(name.rpartition(":")[2])
        raise expat.ExpatError

    parser = expat.ParserCreate()
    parser.StartElementHandler = stop
    with suppress(expat.ExpatError):
        parser.Parse(text.lstrip(), True)
    return names[0] if names else ""
