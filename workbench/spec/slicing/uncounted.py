"""Items that a spec with ids of its own leaves out as unnumbered, though they look like rules."""

from collections.abc import Iterator, Sequence

from workbench.matching import Regex
from workbench.model.wording import quoted
from workbench.spec.slicing.definitions import Passage
from workbench.spec.slicing.statements import Statement
from workbench.spec.slicing.written_ids import ANY_ID, continues, leading_id, only_ids, series_of

_ID_OR_NAME = Regex(rf"{ANY_ID}|[A-Z]{{2,}}(?:-[A-Z]+)+(?=:)")
_SHOWN = 30


def uncounted_items(
    passages: Sequence[Passage], statements: Sequence[Statement], pattern: Regex
) -> Iterator[tuple[str, int]]:
    """The name and line of each that has an id of another series, or has none and stands among items that do."""
    rules = [one for one in statements if not one.skipped_as]
    sections = {one.section for one in rules}
    left_out = {one.block for one in statements if one.skipped_as == "unnumbered"} - {one.block for one in rules}
    numbered_lists = {_list_of(one) for one in rules if one.own_id and (one.row or one.depth)}
    # An id in the first heading names the document, as a ticket does, and its series names other documents.
    ticket = _id_of(passages[0]) if passages and passages[0].heading else ""
    for passage in passages:
        first = passage.first
        is_left_out = first.section not in sections if passage.heading else first.block in left_out
        name = _id_of(passage) if is_left_out else ""
        if name and not only_ids(name, pattern) and series_of(name) != series_of(ticket):
            yield name, first.line
        elif is_left_out and not (name or passage.heading) and _list_of(first) in numbered_lists:
            yield quoted(passage.text, _SHOWN), first.line


def _list_of(statement: Statement) -> tuple[int, int | None, int, str]:
    """What the items of one list, or the rows of one table, have in common."""
    return (
        statement.section,
        statement.row.table if statement.row else None,
        statement.depth,
        "" if statement.row else statement.lead_in,
    )


def _id_of(passage: Passage) -> str:
    texts = [cell.text for cell in passage.row.cells[:2]] if passage.row else [passage.text]
    found = (leading_id(text, _ID_OR_NAME, in_heading=bool(passage.heading)) for text in texts)
    return next((one.id for one in found if one and not continues(one.rest)), "")
