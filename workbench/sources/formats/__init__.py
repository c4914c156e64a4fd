"""Formats by name and by suffix: the built-in ones, and those that installed packages add."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.model.wording import quoted, suggestion
from workbench.sources.formats.base import Format
from workbench.sources.plug_ins import load_plug_in, plug_ins

ENTRY_POINT_GROUP = "workbench.formats"

# The format `some-name` is the class `SomeNameFormat` in `some_name.py`. Its suffixes are repeated here, so that
# its module is imported only for a file that may be its own.
BUILT_IN: dict[str, tuple[str, ...]] = {
    "android": ("xml",),
    "arb": ("arb",),
    "csv": ("csv", "tsv"),
    "docx": ("docx",),
    "fenced-yaml": (),
    "fluent": ("ftl",),
    "html": ("html", "htm", "xhtml"),
    "hwpx": ("hwpx",),
    "json": ("json",),
    "jsonl": ("jsonl", "ndjson"),
    "lines": (),
    "markdown": ("md", "markdown"),
    "mdx": ("mdx",),
    "notebook": ("ipynb",),
    "po": ("po", "pot"),
    "properties": ("properties",),
    "prh": (),
    "rst": ("rst", "rest"),
    "sections": (),
    "strings": ("strings",),
    "subtitles": ("srt", "vtt", "ass", "ssa"),
    "text": ("txt",),
    "vale": (),
    "workbook": ("xlsx", "xlsm"),
    "xcstrings": ("xcstrings",),
    "xliff": ("xlf", "xliff", "xml"),
    "xml": ("xml", "xlf", "xliff", "resx", "resw", "stringsdict"),
    "yaml": ("yml", "yaml"),
}


def format_names() -> list[str]:
    return sorted({*BUILT_IN, *plug_ins(ENTRY_POINT_GROUP)})


@cache
def format_named(name: str, columns: tuple[str, ...] = ()) -> Format:
    """The format of this name, or `ValueError`."""
    if name in BUILT_IN:
        module = import_module(f"{__name__}.{name.replace('-', '_')}")
        built_in: type[Format] = getattr(module, f"{name.title().replace('-', '')}Format")
        return built_in(name, columns)
    if name not in plug_ins(ENTRY_POINT_GROUP):
        raise ValueError(
            Message('"format" cannot be {name}. {advice}', name=quoted(name), advice=suggestion(name, format_names()))
        )
    return load_plug_in(ENTRY_POINT_GROUP, name, Format, Message("format"))(name, columns)


def formats_for(path: str) -> list[Format]:
    """The formats that have this file's suffix, the built-in ones first."""
    name = path.rpartition("/")[2]
    try:
        return _with_suffix(name.rpartition(".")[2].lower())
    except ValueError as error:  # The file may be that plug-in's, and would pass if it were read as plain text.
        raise Blocked(
            Cause.UNREADABLE, Message("{error}. Mend it, or name a `format:`.", error=error), Location(path)
        ) from None


@cache
def _with_suffix(suffix: str) -> list[Format]:
    found = [format_named(name) for name, suffixes in BUILT_IN.items() if suffix in suffixes]
    if not found or any(one.root_elements for one in found):
        added = sorted(plug_ins(ENTRY_POINT_GROUP).keys() - BUILT_IN)
        found += [one for one in map(format_named, added) if suffix in one.suffixes]
    return found


def format_of(path: str, text: Callable[[], str]) -> Format:
    """The file's own format, else plain text."""
    return own_format(path, text) or format_named("text")


def own_format(path: str, text: Callable[[], str]) -> Format | None:
    """The format for a file's suffix and root element. `text` is called only for the root."""
    candidates = formats_for(path)
    if any(one.root_elements for one in candidates):
        root = _root_element(text())
        by_root = [one for one in candidates if root in one.root_elements]
        candidates = by_root or [one for one in candidates if not one.root_elements]
    return candidates[0] if candidates else None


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
