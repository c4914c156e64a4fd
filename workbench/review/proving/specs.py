"""Mutations for coverage and design."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from workbench.gates import Expected, Mutant, Mutation
from workbench.gates.kinds.coverage import Coverage
from workbench.gates.kinds.design import Design
from workbench.review.proving.edits import JUNK
from workbench.spec.coverage import Matrix


def coverage(gate: Coverage) -> Iterator[Mutation]:
    matrix = gate.check().detail
    assert isinstance(matrix, Matrix)
    line = next(line for line in matrix.lines.values() if line.state == "covered" and line.placed)
    name, path = line.rule.id, line.placed.source.path if line.placed else None

    def ways() -> Iterator[Mutant]:
        spelling = re.compile(re.sub(r"\\[-.]", "[-._]", re.escape(name)) + r"(?!\d)", re.IGNORECASE)
        linking = (part.document for one in (gate.cases, gate.links) if one for part in one.parts)
        files = {one.path: spelling.sub("unlinked", one.source.text) for one in linking if one.format != "workbook"}
        yield Mutant(files, [Expected(path, f"no case covers {name} ")])
        # A workbook is not text to edit, so there the rule gets an id that no case names.
        lock = gate.rules.lock
        rules = tuple(replace(rule, id=JUNK) if rule.id == name else rule for rule in lock.rules)
        yield Mutant(
            {gate.rules.location.path: replace(lock, rules=rules).dumps()}, [Expected(path, f"no case covers {JUNK}")]
        )

    yield Mutation(f"unlink {name} from its cases", ways())


def design(gate: Design) -> Iterator[Mutation]:
    source = gate.in_.parts[0].document.source
    ends = (leaf.end() for leaf in re.finditer(r"^[ \t*+-]*→.*", source.text, re.MULTILINE))
    texts = (f"{source.text[:end]} [{JUNK}]{source.text[end:]}" for end in ends)
    ways = (Mutant({source.path: text}, [Expected(source.path, JUNK)]) for text in texts)
    yield Mutation(f"give a leaf of {source.path} an unknown tag", ways)


MUTATIONS: dict[str, Callable[[Any], Iterable[Mutation]]] = {"coverage": coverage, "design": design}
