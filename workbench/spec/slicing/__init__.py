"""Cutting a spec into rules. Text that is in doubt is a rule."""

from workbench.spec.slicing.proposal import propose_own_ids
from workbench.spec.slicing.reading import slice_document, slice_documents, slice_spec

__all__ = ["propose_own_ids", "slice_document", "slice_documents", "slice_spec"]
