"""Where the recipe's files lie."""

import json
import os
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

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


@cache
def _screens(adapter: str) -> list[PurePosixPath]:
    return [PurePosixPath(path.relative_to(ROOT)) for path in (ROOT / "screens" / adapter).rglob("*.xml")]
