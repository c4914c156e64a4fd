"""Cutting a Markdown spec into rules. Text that is in doubt is a rule."""

from workbench.spec.slicing.document import slice_spec

__all__ = ["slice_spec"]
