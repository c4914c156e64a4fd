"""What the text around a statement adds to it: its parents, its lead-in, and the formula that follows."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, groupby, pairwise
from operator import attrgetter

from workbench.spec.slices import Section
from workbench.spec.slicing import non_rules
from workbench.spec.slicing.fragments import bullet_kind
from workbench.spec.slicing.language import is_sentence, prescribes
from workbench.spec.slicing.statements import Exhibit, Statement, shortened

_POINTS_AHEAD = re.compile(r"(?i:\b(?:follow(?:s|ing)|below|these)\b)|다음|아래|하기")
_ADMONITION = re.compile(r"""(?:!!!|\?\?\?\+?|===|:{3,}) ?\{?[\w-]*\}?(?P<title>.*)""")
_LABEL_WORDS = 3
_PLACE = attrgetter("section", "block")


def bare_headings(sections: Sequence[Section], statements: Sequence[Statement], with_body: set[int]) -> list[Statement]:
    """A heading with no text and no subsection says all that there is to say, so it is a rule. A lone title is not."""
    filled = with_body | {one.section for one in statements}
    found = []
    for number, section in enumerate(sections if len(sections) > 1 or statements else (), 1):
        has_subsection = number < len(sections) and sections[number].level > section.level
        is_furniture = non_rules.names_contents(section.heading) or non_rules.names_history(section.heading)
        if section.heading and not (number in filled or has_subsection or is_furniture):
            found.append(Statement(section.heading, "", "prose", section.line, section.line, number, is_heading=True))
    return found


def nest_typed_bullets(statements: Sequence[Statement]) -> None:
    """Typed bullets nest by their shape: a new shape is a level down, and an earlier one returns to its level."""
    parents: list[Statement] = []
    place, base = None, 0
    for one in statements:
        here = (one.section, (one.block, one.context) if one.row else None)
        if here != place or not (one.bullet or one.depth > base):
            parents = []
        place = here
        if not one.bullet:
            one.lead_in = " > ".join(parent.text for parent in parents)
            one.depth += len(parents)
            continue
        if parents and parents[-1].block == one.block and not one.row:  # A later sentence under the same bullet.
            one.context, one.mark, one.depth = parents[-1].context, parents[-1].mark, parents[-1].depth
            continue
        if not parents:
            base = one.depth
        kinds = [bullet_kind(parent.bullet) for parent in parents]
        if (kind := bullet_kind(one.bullet)) in kinds:
            del parents[kinds.index(kind) :]
        one.context = " > ".join(filter(None, (one.context, *(parent.text for parent in parents))))
        one.mark = " ".join(filter(None, (parents[-1].mark if parents else "", one.mark)))
        parents.append(one)
        one.depth = base + len(parents)


def attach_code(statements: Sequence[Statement], blocks: Sequence[Exhibit]) -> None:
    """Code belongs to the statement before it or, at the start of a section, to the one after it."""
    kept = sorted((one for one in statements if not one.skipped_as), key=_PLACE)
    for code in blocks:
        at = bisect_left(kept, _PLACE(code), key=_PLACE)
        near = (one for one in kept[max(at - 1, 0) : at + 1] if one.section == code.section)
        if (owner := next(near, None)) and owner.text != code.text:
            owner.formula = f"{owner.formula} {shortened(code.text)}".strip()


def attach_unnumbered(statements: Sequence[Statement]) -> None:
    """A row with no id goes on with the row above it. Text after a section's last id is what "below" means there."""
    for _, in_section in groupby(statements, attrgetter("section")):
        rules: list[Statement] = []
        after: list[str] = []
        for one in in_section:
            if one.own_id and not one.skipped_as:
                rules.append(one)
                after = []
            elif rules and one.skipped_as == "unnumbered":
                last = rules[-1]
                if one.row and last.row and one.row.table == last.row.table:
                    last.formula = shortened(f"{last.formula} {one.text}".strip())
                else:
                    after.append(one.text)
        for rule in rules if after else ():
            if _POINTS_AHEAD.search(rule.text):
                rule.formula = f"{rule.formula} {shortened(' '.join(after))}".strip()


def attach_images(statements: Sequence[Statement], images: Sequence[Exhibit]) -> None:
    """An image belongs to the paragraphs on both sides of it, as either may be the one that speaks of it."""
    blocks = [list(block) for _, block in groupby(sorted(statements, key=_PLACE), _PLACE)] if images else []
    for image in images:
        at = bisect_left(blocks, _PLACE(image), key=lambda block: _PLACE(block[0]))
        for one in chain.from_iterable(blocks[max(at - 1, 0) : at + 1]):
            if one.section == image.section:
                one.targets += (image.text,)


def attach_lead_ins(statements: Sequence[Statement]) -> None:
    """A label or a bold title holds until the next one. Any other lead-in holds for what directly follows it."""
    kept = [one for one in statements if not one.skipped_as]
    for one, following in pairwise(kept):
        if _is_label(one, following):
            one.skipped_as = "label"
    label: Statement | None = None
    title: Statement | None = None
    leads: dict[int, Statement] = {}
    before: Statement | None = None
    for one in kept:
        if before and before.section != one.section:
            label, title, leads = None, None, {}
        if _is_bold_title(one):
            title = None
        if label and (one.depth < label.depth or (one.depth == label.depth and one.origin == "list" and not one.row)):
            label = None
        if not one.row:
            leads = {depth: lead for depth, lead in leads.items() if _reaches(lead, one, before)}
        if one.skipped_as:
            label, leads = one, {}
        else:
            texts = list(dict.fromkeys(lead.text for lead in (title, label, *leads.values()) if lead))
            one.lead_in = " > ".join(filter(None, (*texts, one.lead_in)))
            if one.is_paragraph and _introduces(one.text):
                leads[one.depth] = one
            if _is_bold_title(one):
                title = one
        before = one


def _is_bold_title(one: Statement) -> bool:
    """Whether it is a heading in all but its markup."""
    return one.is_paragraph and one.is_bold and not one.depth and not is_sentence(one.text)


def _reaches(lead: Statement, one: Statement, before: Statement | None) -> bool:
    """Whether a lead-in still holds. After a colon it holds for a paragraph too."""
    is_next_paragraph = one.is_paragraph and before is not None and (before is lead or before.block == one.block)
    return lead.depth < one.depth or (is_next_paragraph and _announces(lead.text))


def _announces(text: str) -> bool:
    return text.endswith((":", "：")) or bool(_ADMONITION.match(text))


def _introduces(text: str) -> bool:
    return _announces(text) or not text.endswith((".", "!", "?", "。")) or bool(_POINTS_AHEAD.search(text))


def _is_label(one: Statement, following: Statement) -> bool:
    """A few words that only name what follows. They are no rule, but part of the meaning of what they name."""
    if not one.is_paragraph or one.formula or following.section != one.section or following.block == one.block:
        return False
    if admonition := _ADMONITION.fullmatch(one.text):
        return not admonition["title"]
    if len(one.text.split()) > _LABEL_WORDS or re.search(r"\d", one.text) or prescribes(one.text):
        return False
    is_followed = not following.is_paragraph or not (following.is_bold or _announces(following.text))
    names_a_list = one.is_bold and not following.is_paragraph and not is_sentence(one.text)
    return is_followed and (_announces(one.text) or names_a_list)
