"""Changes to a file's text, so that a mutant goes through the same reader as a real edit would."""

from collections import defaultdict
from collections.abc import Iterable

from workbench.gates.inputs import Entries, Entry, Input
from workbench.gates.mutation import Expected, Mutant, Mutation, NewTexts
from workbench.matching import Hit, MatchRules, TokenMatcher
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.edits import REMOVE, Changes, spliced
from workbench.sources.nodes import Scalar
from workbench.sources.source import BinarySource, Source

JUNK = "⌁⌁⌁"
"""Text that no token, name or key of a project is."""


def changed(of: Input, changes: Changes) -> NewTexts:
    """The new text of each of an input's files that the changes touch."""
    files, changes = {}, _with_whole_texts(changes)
    for part in of.parts:
        document = part.document
        if own := {node: data for node, data in changes.items() if node.source.path == document.path}:
            files[document.path] = document.edited(own)
    return files


def _with_whole_texts(changes: Changes) -> Changes:
    """New data for pieces of a split text becomes new data for that text, which its format can then quote."""
    shortened = {node.parent for node, data in changes.items() if data is REMOVE}
    pieces = [node for node in changes if node.is_slice and node.parent not in shortened]
    merged = dict(changes)
    for piece in sorted(pieces, key=lambda one: -one.key):
        whole = piece.parent
        text, start = merged.get(whole, whole.text), piece.places.shift - whole.places.shift
        merged[whole] = f"{text[:start]}{merged.pop(piece)}{text[start + len(piece.text) :]}"
    return merged


def erased(of: Input, hits: Iterable[tuple[Scalar, Hit]]) -> NewTexts:
    """The input's files with these matches written over. In a binary file, the whole value goes."""
    edits: defaultdict[Source, list[tuple[int, int, str]]] = defaultdict(list)
    whole_values = {}
    for value, hit in hits:
        if isinstance(value.source, BinarySource):
            whole_values[value] = JUNK
        else:
            edits[value.source].append((*value.places.file_range(hit.start, hit.end), JUNK))
    return {**changed(of, whole_values), **{source.path: spliced(source, spans) for source, spans in edits.items()}}


def uncaught(tokens: Entries, sentence: Entry, rules: MatchRules) -> Mutation:
    """The mutation that drops every token that catches a sentence."""
    catching = {rules.fold(hit.token) for hit in TokenMatcher(tokens.texts, rules).caught(sentence.text)}
    dropped = {entry.node: JUNK for entry in tokens if rules.fold(entry.text) in catching}
    mutant = Mutant(changed(tokens, dropped), [Expected(sentence.location.path, quoted(sentence.text))])
    return Mutation(Message("drop the tokens that catch {sentence}", sentence=quoted(sentence.text)), [mutant])
