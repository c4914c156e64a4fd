"""Keeps compiled patterns from one hook process to the next, as Python keeps bytecode.

Compiling the patterns that find claims takes a third of a Stop hook's time. `re` cannot store a compiled pattern, so
this notes what `re` hands to its engine, and hands the same over again. A cache serves one build of Python only.
"""

import re
import sys
import zlib
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from workbench.files import state_home
from workbench.files.journal import Journal

Compiled = dict[str, list[Any]]
"""The engine's arguments for each pattern that has no flags beside those in its text."""


@contextmanager
def cached_patterns() -> Iterator[None]:
    """Only for code whose patterns are constants, since the cache is neither redacted nor pruned."""
    cache = Journal(f"{state_home()}/patterns-{zlib.crc32(sys.version.encode()):08x}.jsonl", private=True)
    kept: Compiled = {}
    with suppress(Exception):  # Without its cache a hook is only slower.
        kept = {record["compiled"][0]: record["compiled"] for record in cache.read()[0]}
    with _compiling_from(kept) as new:
        yield
    if new:
        with suppress(Exception):
            cache.append(*({"compiled": arguments} for arguments in new.values()))


@contextmanager
def _compiling_from(kept: Compiled) -> Iterator[Compiled]:
    compiler: Any = vars(re)["_compiler"]
    engine: Any = sys.modules["_sre"]
    compile_text, build = compiler.compile, engine.compile
    built: Compiled = {}
    new: Compiled = {}

    def build_and_note(pattern: str, flags: int, code: list[int], *groups: Any) -> Any:
        built[pattern] = [pattern, flags, zlib.compress(array("I", code)).hex(), *groups]
        return build(pattern, flags, code, *groups)

    def compile_or_reuse(pattern: str, flags: int = 0) -> Any:
        if not flags and pattern in kept:
            with suppress(Exception):  # A damaged entry is compiled anew.
                _, own_flags, packed, count, numbers, names = kept[pattern]
                code = array("I", zlib.decompress(bytes.fromhex(packed))).tolist()
                return build(pattern, own_flags, code, count, numbers, tuple(names))
        compiled = compile_text(pattern, flags)
        if not flags and isinstance(pattern, str):
            new[pattern] = built[pattern]
        return compiled

    compiler.compile, engine.compile = compile_or_reuse, build_and_note
    try:
        yield new
    finally:
        compiler.compile, engine.compile = compile_text, build
