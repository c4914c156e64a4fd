"""Source code without its comments. Pygments knows where they are."""

from functools import lru_cache
from typing import Any

from workbench.sources.paragraphs import Paragraph, paragraph_at
from workbench.sources.source import Source


@lru_cache(maxsize=64)
def _lexer(suffix: str) -> Any:
    from pygments.lexers import find_lexer_class_for_filename

    found = find_lexer_class_for_filename(f"file.{suffix}")
    return found and found()


def read_code(source: Source) -> list[Paragraph] | None:
    """Each stretch between comments and docstrings, or None if the file's name is of no known language."""
    suffix = source.path.rpartition(".")[2].lower()
    if suffix == "txt" or (lexer := _lexer(suffix)) is None:
        return None
    from pygments.token import Comment, String

    text, at, spans = source.text, 0, []
    # A last line break, since some lexers know a comment only by the one that ends it.
    for start, kind, value in lexer.get_tokens_unprocessed(text + "\n"):
        is_comment = kind in Comment and kind not in Comment.Preproc and kind not in Comment.PreprocFile
        if is_comment or kind in String.Doc:
            spans.append((at, start))
            at = start + len(value)
    spans.append((at, len(text)))
    return [paragraph_at(source, start, end) for start, end in spans if text[start:end].strip()]
