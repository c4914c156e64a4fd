"""Mutations for `count`: go just past each bound."""

import posixpath
import re
from collections.abc import Iterator
from functools import reduce
from typing import cast

from workbench.gates import Expected, Mutant, Mutation
from workbench.gates.inputs import entries_of, is_filled
from workbench.gates.kinds.count import Count
from workbench.matching import fold
from workbench.review.proving.edits import JUNK, REMOVE, changed, rewritten
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.scalars import typed
from workbench.sources.selector import Selector

Files = dict[str, str | None]


def count(gate: Count) -> Iterator[Mutation]:
    bounds = {"at_least": (gate.at_least, (-1,)), "at_most": (gate.at_most, (1,)), "equals": (gate.equals, (-1, 1))}
    for name, (bound, steps) in bounds.items():
        if bound is not None:
            ways = (files for step in steps if bound + step >= 0 for files in _with_number(gate, bound + step))
            mutants = (Mutant(files, [Expected(says="; expected ")]) for files in ways)
            yield Mutation(f"make the count of {gate.of} in {gate.in_.name} miss {name}: {bound}", mutants)


def _with_number(gate: Count, number: int) -> Iterator[Files]:
    document = gate.in_.parts[-1].document
    if gate.of == "files":
        yield from _files(gate, number)
    elif gate.of == "lines":
        lines = document.source.text.removesuffix("\n").split("\n")
        yield {document.path: "\n".join((lines + [""] * number)[:number]) + "\n"}
        if not document.is_prose:
            yield {document.path: rewritten(document, {})}
    elif gate.of == "characters":
        yield changed(gate.in_, {entries_of(gate.items(), itemised=True)[0].node: "x" * number})
    else:
        yield from _entries(gate, number)


def _files(gate: Count, number: int) -> Iterator[Files]:
    parts = gate.in_.parts
    if number < len(parts):
        yield dict.fromkeys(part.document.path for part in parts[number:])
        return
    stem, suffix = posixpath.splitext(parts[-1].document.path)
    folder, name = posixpath.split(stem)
    for shape in (f"{name}{{}}", f"{{}}{name}", re.sub(r"\d+", "{}", name, count=1)):
        names = (
            posixpath.join(folder, shape.replace("{}", str(9000 + n))) + suffix for n in range(number - len(parts))
        )
        yield dict.fromkeys(names, parts[-1].document.source.text)


def _entries(gate: Count, number: int) -> Iterator[Files]:
    items = [item for item in gate.items() if is_filled(item)]
    groups: dict[object, list[Node]] = {}
    for item in items:
        groups.setdefault(fold(item.text) if gate.of == "distinct" and isinstance(item, Scalar) else item, []).append(
            item
        )
    if number < len(groups):
        yield changed(gate.in_, {item: REMOVE for group in list(groups.values())[number:] for item in group})
        return
    fresh = [f"{JUNK}{n}" for n in range(number - len(groups))]
    if items and (holder := items[-1].parent) and isinstance(holder.data, list):
        yield changed(
            gate.in_, {holder: [*holder.data, *([items[-1].data] * len(fresh) if items[-1].children else fresh)]}
        )
    elif items and isinstance(holder := items[-1].parent, Scalar):
        separator = holder.source.text[items[-1].start - 1 : items[-1].start].strip() or ","
        yield changed(gate.in_, {items[-1]: separator.join([items[-1].data, *fresh])})
    yield from _by_selector(gate, fresh)
    root = gate.in_.nodes[0]
    names = re.findall(r"[^\W\d]\w*", str(gate.select or ""))
    if isinstance(root, Mapping) and names:
        yield changed(gate.in_, {root: {**root.data, names[-1]: fresh}})
        yield changed(gate.in_, {root: {**root.data, **{key: {names[-1]: key} for key in fresh}}})


def _by_selector(gate: Count, fresh: list[str]) -> Iterator[Files]:
    """Add to the list in `$.list[*].key` or `$.list[?@.key == 'value']` entries that the selector will find."""
    shape = re.fullmatch(r"(.*?)\[(\*|\?.*)\]((?:\.\w+)*)", str(gate.select or ""))
    if shape is None or shape[1].endswith(".."):
        return
    tests = re.findall(r"""@\.(\w+)(?:\s*==\s*(?:'([^']*)'|"([^"]*)"|([\w.-]+)))?""", shape[2])
    wanted = {key: typed(word) if word else single or double or JUNK for key, single, double, word in tests}

    def entry(text: str) -> object:
        nested: object = reduce(
            lambda inner, key: {key: inner}, reversed(shape[3].split(".")[1:]), cast("object", text)
        )
        return {**(nested if isinstance(nested, dict) else {}), **wanted} or text

    for part in gate.in_.parts:
        for holder in part.find(Selector(shape[1])):
            if isinstance(holder.data, list):
                yield changed(gate.in_, {holder: [*holder.data, *map(entry, fresh)]})
