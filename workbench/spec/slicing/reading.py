"""From a spec's files to their rules."""

import re
from collections.abc import Collection, Sequence

from workbench.matching import Regex
from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.document import Document
from workbench.sources.outlines.blocks import Outline
from workbench.sources.outlines.plain import plain_outline
from workbench.sources.source import Source
from workbench.spec.slices import MAY_BE_MARKDOWN, Slices, Spec
from workbench.spec.slicing.collector import Draft
from workbench.spec.slicing.markdown import ParsedMarkdown, markdown_draft, parse_markdown
from workbench.spec.slicing.outlined import account_for_markup, outline_draft
from workbench.spec.slicing.own_ids import with_own_ids

_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)


def slice_spec(source: Source) -> Slices:
    """The rules of Markdown. Each line with a letter or digit ends up in a heading, a rule or a skipped entry."""
    return markdown_draft(parse_markdown(source), None).slices()


def slice_document(document: Document, *, as_markdown: bool = False) -> Slices:
    """The rules of a spec in any format that can hold one. Raises `Blocked` for another."""
    return document.derived((Slices, as_markdown), lambda: draft_of(document, None, as_markdown=as_markdown).slices())


def slice_documents(
    documents: Sequence[Document], own_ids: Regex | None = None, markdown: Collection[str] = ()
) -> list[Spec]:
    """The files of one spec, of which `markdown` are read as Markdown. An own id is defined once in all of them."""
    drafts = [draft_of(document, own_ids, as_markdown=document.path in markdown) for document in documents]
    if own_ids is not None:
        return [Spec(draft.source, draft.slices()) for draft in with_own_ids(drafts, own_ids)]
    slices = (slice_document(document, as_markdown=document.path in markdown) for document in documents)
    return [Spec(draft.source, one) for draft, one in zip(drafts, slices, strict=True)]


def draft_of(document: Document, own_ids: Regex | None, *, as_markdown: bool = False) -> Draft:
    return document.derived((Draft, own_ids, as_markdown), lambda: _read(document, own_ids, as_markdown=as_markdown))


def _read(document: Document, own_ids: Regex | None, *, as_markdown: bool) -> Draft:
    if as_markdown or _is_markdown(document):
        return markdown_draft(document.derived(ParsedMarkdown, lambda: parse_markdown(document.source)), own_ids)
    outline = document.derived(Outline, lambda: _outline(document))
    draft = outline_draft(document.source, outline, own_ids)
    return account_for_markup(draft) if document.is_prose else draft


def _is_markdown(document: Document) -> bool:
    """By its format, or as a text file with Markdown's headings."""
    if document.format.name in ("markdown", "mdx"):
        return True
    is_text = document.format.name == "text" and bool(MAY_BE_MARKDOWN.search(document.path))
    return is_text and bool(_MARKDOWN_HEADING.search(document.source.text))


def _outline(document: Document) -> Outline:
    """Each reader is imported only for its own format. Reading the passages first holds a file to its limits."""
    name = document.format.name
    if name in ("docx", "hwpx"):
        from workbench.sources.formats.office import OfficeParagraphs

        [paragraphs] = document.roots
        assert isinstance(paragraphs, OfficeParagraphs)
        return paragraphs.outline
    if name in ("csv", "workbook"):
        from workbench.sources.outlines.sheets import sheets_outline
        from workbench.sources.tables.nodes import Rows

        [rows] = document.roots
        assert isinstance(rows, Rows)
        return sheets_outline(rows)
    if name == "html":
        from workbench.sources.outlines.html import html_outline

        return html_outline(document.source) if document.passages else []
    if name == "rst":
        from workbench.sources.outlines.rst import rst_outline

        return rst_outline(document.source) if document.passages else []
    if name in ("text", "lines") and document.has_reader:
        return plain_outline(document.passages)
    detail = Message(
        "a spec is Markdown, docx, HWPX, xlsx, CSV, HTML, reStructuredText or plain text, and this is "
        "none of them. Convert it, or name its `format:` in the input."
    )
    raise Blocked(Cause.MALFORMED, detail, document.location)
