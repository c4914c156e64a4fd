"""From a spec's files to their rules."""

from collections.abc import Sequence

from workbench.matching import Regex
from workbench.model import Blocked, Cause
from workbench.sources.document import Document
from workbench.sources.source import Source
from workbench.spec.slices import Slices, Spec
from workbench.spec.slicing.collector import Draft
from workbench.spec.slicing.markdown import markdown_draft
from workbench.spec.slicing.own_ids import with_own_ids


def slice_spec(source: Source) -> Slices:
    """The rules of Markdown. Each line with a letter or digit ends up in a heading, a rule or a skipped entry."""
    return markdown_draft(source, None).slices()


def slice_document(document: Document) -> Slices:
    """The rules of a spec in any format that can hold one. Raises `Blocked` for another."""
    return document.derived(Slices, lambda: draft_of(document, None).slices())


def slice_documents(documents: Sequence[Document], own_ids: Regex | None = None) -> list[Spec]:
    """The files of one spec. An own id is defined once in all of them."""
    if own_ids is None:
        return [Spec(draft_of(document, None).source, slice_document(document)) for document in documents]
    drafts = with_own_ids([draft_of(document, own_ids) for document in documents], own_ids)
    return [Spec(draft.source, draft.slices()) for draft in drafts]


def draft_of(document: Document, own_ids: Regex | None) -> Draft:
    return document.derived((Draft, own_ids), lambda: _read(document, own_ids))


def _read(document: Document, own_ids: Regex | None) -> Draft:
    if not document.is_prose:
        raise Blocked(Cause.MALFORMED, f"a spec is Markdown, not {document.format.name}", document.location)
    return markdown_draft(document.source, own_ids)
