"""The reasons for which slicing skips a line, as they are shown. In slices and in JSON they are plain names."""

from workbench.model.message import Message

_REASONS = (
    Message("code"),
    Message("front-matter"),
    Message("metadata"),
    Message("label"),
    Message("title"),
    Message("header-or-footer"),
    Message("comment"),
    Message("image"),
    Message("drawing"),
    Message("deleted"),
    Message("hidden-sheet"),
    Message("unsaved-formula"),
    Message("include"),
    Message("toc"),
    Message("header-row"),
    Message("repeated-header"),
    Message("empty-row"),
    Message("history"),
    Message("link-definition"),
    Message("markup"),
    Message("unnumbered"),
    Message("part-of-an-earlier-rule"),
)


def worded(reason: str) -> str:
    """The reason as a message that can be translated."""
    return next((one for one in _REASONS if one == reason), reason)
