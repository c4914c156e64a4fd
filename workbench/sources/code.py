"""Source code: its syntax tree, and its text without comments. It is parsed, never run."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from workbench.sources.paragraphs import Paragraph, paragraph_at
from workbench.sources.source import ByteOffsets, Source

if TYPE_CHECKING:
    import tree_sitter

GRAMMARS = {
    "py": "python",
    "java": "java",
    **dict.fromkeys(("kt", "kts"), "kotlin"),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs"), "javascript"),
    **dict.fromkeys(("ts", "mts", "cts"), "typescript"),
    "tsx": "tsx",
}
"""By suffix."""

# In JSX, a lexer cannot tell a comment from text.
_NEEDS_A_PARSER = ("javascript", "typescript", "tsx")


def grammar_of(path: str) -> str | None:
    return GRAMMARS.get(path.rpartition(".")[2].lower())


@cache
def _language(grammar: str) -> "tree_sitter.Language":
    from tree_sitter import Language

    if grammar in ("typescript", "tsx"):
        return Language(getattr(import_module("tree_sitter_typescript"), f"language_{grammar}")())
    return Language(import_module(f"tree_sitter_{grammar}").language())


def syntax_tree(source: Source, grammar: str) -> "tree_sitter.Node":
    """The root. Its offsets count UTF-8 bytes."""
    from tree_sitter import Parser

    return Parser(_language(grammar)).parse(source.text.encode() + b"\n").root_node


def walk(node: "tree_sitter.Node") -> Iterator["tree_sitter.Node"]:
    """The node and each named node below it, in order."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.named_children)


def comments_under(node: "tree_sitter.Node") -> list["tree_sitter.Node"]:
    return [one for one in walk(node) if one.type.endswith("comment")]


@lru_cache(maxsize=64)
def _lexer(suffix: str) -> Any:
    from pygments.lexers import find_lexer_class_for_filename

    found = find_lexer_class_for_filename(f"file.{suffix}")
    return found and found()


def read_code(source: Source) -> list[Paragraph] | None:
    """Each stretch between comments and docstrings, or None if the file's name is of no known language."""
    suffix = source.path.rpartition(".")[2].lower()
    if (grammar := GRAMMARS.get(suffix, "")) in _NEEDS_A_PARSER:
        comments = _parsed_comments(source, grammar)
    elif suffix != "txt" and (lexer := _lexer(suffix)):
        comments = _lexed_comments(source, lexer)
    else:
        return None
    text, at, spans = source.text, 0, []
    for start, end in comments:
        spans.append((at, start))
        at = end
    spans.append((at, len(text)))
    return [paragraph_at(source, start, end) for start, end in spans if text[start:end].strip()]


def _parsed_comments(source: Source, grammar: str) -> Iterator[tuple[int, int]]:
    offsets = ByteOffsets(source.text)
    for comment in comments_under(syntax_tree(source, grammar)):
        yield offsets.character(comment.start_byte), offsets.character(comment.end_byte)


def _lexed_comments(source: Source, lexer: Any) -> Iterator[tuple[int, int]]:
    from pygments.token import Comment, String

    # A last line break, since some lexers know a comment only by the one that ends it.
    for start, kind, value in lexer.get_tokens_unprocessed(source.text + "\n"):
        is_comment = kind in Comment and kind not in Comment.Preproc and kind not in Comment.PreprocFile
        if is_comment or kind in String.Doc:
            yield start, start + len(value)
