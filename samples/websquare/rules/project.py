"""Where the recipe's files lie."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree import ElementTree

ROOT = Path(__file__).parents[1]


@cache
def adapter_settings(adapter: str) -> dict[str, Any]:
    settings: dict[str, Any] = json.loads((ROOT / "adapters" / adapter / "adapter.json").read_bytes())
    return settings


def has_capture(screen: PurePosixPath) -> bool:
    return (ROOT / "captures" / screen.parts[1] / f"{screen.stem}.yml").is_file()


def find_screen(address: str, source: PurePosixPath) -> PurePosixPath | None:
    """The screen that an address in `source` means: the one beside it, or the one whose path ends most like it."""
    address = address.partition("?")[0]
    screens = _screens(source.parts[1])
    beside = PurePosixPath(os.path.normpath(source.parent / address))
    if beside in screens:
        return beside
    parts = PurePosixPath(address).parts
    for start in range(len(parts)):
        if found := [screen for screen in screens if screen.parts[start - len(parts) :] == parts[start:]]:
            return found[0] if len(found) == 1 else None
    return None


def screens_naming(screen: PurePosixPath) -> Iterator[ElementTree.Element]:
    """The other screens that have this one's address in an attribute or a script."""
    quoted = re.compile(rf"""["']([^"'\s]*{re.escape(screen.name)})""")
    for other in sorted(set(_screens(screen.parts[1])) - {screen}):
        # A file that cannot be read fails as an item of its own.
        with suppress(OSError, ValueError, LookupError, ElementTree.ParseError):
            document = ElementTree.parse(ROOT / other).getroot()
            addresses = [one.get("src", "") for one in document.iter()]
            addresses += quoted.findall("".join(one.text or "" for one in document.iterfind(".//{*}script")))
            if any(find_screen(one, other) == screen for one in addresses if screen.name in one):
                yield document


@cache
def _screens(adapter: str) -> list[PurePosixPath]:
    return [PurePosixPath(path.relative_to(ROOT)) for path in (ROOT / "screens" / adapter).rglob("*.xml")]
