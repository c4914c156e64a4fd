"""Changes to a file's text, so that a mutant goes through the same reader as a real edit would."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from workbench.gates.inputs import Entries, Entry, Input
from workbench.gates.mutation import Expected, Mutant, Mutation, NewTexts
from workbench.matching import Hit, MatchRules, TokenMatcher
from workbench.model.wording import quoted
from workbench.sources import nodes
from workbench.sources.document import Document
from workbench.sources.nodes import Node, Scalar
from workbench.sources.source import Passage, Source

JUNK = "⌁⌁⌁"
"""Text that no token, name or key of a project is."""
REMOVE: Any = object()
"""In place of a node's new data: take the node out."""

_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_TREES = ("yaml", "json")

Changes = Mapping[Any, Any]
"""New plain data for some nodes, or REMOVE."""


def literal(data: Any) -> str:
    """Data as JSON, which is YAML too."""
    return _UNPRINTABLE.sub(lambda char: f"\\u{ord(char[0]):04x}", json.dumps(data, ensure_ascii=False))


def spliced(source: Source, edits: Iterable[tuple[int, int, str]]) -> str:
    """The text with ranges replaced. Of two that overlap, the first stands."""
    pieces: list[str] = []
    at = 0
    for start, end, text in sorted(edits):
        if start >= at:
            pieces += source.text[at:start], text
        at = max(at, end)
    return "".join(pieces) + source.text[at:]


def is_quotable(document: Document, node: Node) -> bool:
    """Whether the node is a whole YAML or JSON value, rather than a line, a cell or a piece of a text."""
    return document.format in (*_TREES, "fenced-yaml") and not isinstance(node.parent, Scalar)


def span_of(node: Node) -> tuple[int, int]:
    return node.start, node.start + len(node.source.text[node.start : node.end].rstrip())


def changed(of: Input, changes: Changes) -> NewTexts:
    """The new text of each of an input's files that the changes touch."""
    files: dict[str, str | None] = {}
    for part in of.parts:
        document = part.document
        if own := {node: data for node, data in changes.items() if node.source.path == document.path}:
            whole = document.format in _TREES and all(is_quotable(document, node) for node in own)
            files[document.path] = rewritten(document, own) if whole else _patched(document, own)
    return files


def rewritten(document: Document, changes: Changes) -> str:
    """The tree written out afresh, one line a document. Aliases are spelled out and comments are gone."""

    def write(node: Node) -> str:
        if node in changes:
            return literal(changes[node])
        kept = [child for child in node.children if changes.get(child) is not REMOVE]
        if isinstance(node, nodes.Mapping):
            return "{" + ", ".join(f"{literal(child.key)}: {write(child)}" for child in kept) + "}"
        if isinstance(node, Scalar):
            return literal(node.text) if isinstance(node.data, str) else node.text or "null"
        return "[" + ", ".join(map(write, kept)) + "]"

    return "\n---\n".join(write(root) for root in document.roots if changes.get(root) is not REMOVE) + "\n"


def _patched(document: Document, changes: Changes) -> str:
    def edit(node: Node, data: Any) -> tuple[int, int, str]:
        start, end = span_of(node)
        if data is REMOVE and isinstance(node.parent, Scalar):
            following = node.source.text[end : end + 1]
            return start, end + (not following.isspace()), ""
        if data is REMOVE:
            return node.source.line_span(node.key_location.line)[0], end, ""
        if is_quotable(document, node):
            return start, end, literal(data)
        return start, end, "\n".join(map(str, data)) if isinstance(data, list) else str(data)

    return spliced(document.source, (edit(node, data) for node, data in changes.items()))


def erased(hits: Iterable[tuple[Passage, Hit]]) -> NewTexts:
    """The files with these matches written over."""
    edits: defaultdict[Source, list[tuple[int, int, str]]] = defaultdict(list)
    for passage, hit in hits:
        source, at = passage.source, passage.locate(hit.start, hit.end)
        edits[source].append((source.offset(at.line, at.column), source.offset(at.end_line, at.end_column), JUNK))
    return {source.path: spliced(source, ranges) for source, ranges in edits.items()}


def uncaught(tokens: Entries, sentence: Entry, rules: MatchRules) -> Mutation:
    """The mutation that drops every token that catches a sentence."""
    catching = {rules.fold(hit.token) for hit in TokenMatcher(tokens.texts, rules).caught(sentence.text)}
    dropped = {entry.node: JUNK for entry in tokens if rules.fold(entry.text) in catching}
    mutant = Mutant(changed(tokens, dropped), [Expected(sentence.location.path, quoted(sentence.text))])
    return Mutation(f"drop the tokens that catch {quoted(sentence.text)}", [mutant])
