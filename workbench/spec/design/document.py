"""Every defect of a design document, at once."""

import re

from workbench.model.message import Message
from workbench.model.wording import nearest, quoted
from workbench.sources.sizes import check_markdown
from workbench.sources.source import Source
from workbench.spec.design.allotment import check_allotment
from workbench.spec.design.audit import Audit
from workbench.spec.design.parts import DesignPart, cut
from workbench.spec.design.profile import DesignProfile
from workbench.spec.design.tables import read_table
from workbench.spec.design.tree import CategoryTreeReader


def audit_design(source: Source, profile: DesignProfile) -> Audit:
    check_markdown(source)
    audit, parts = Audit(source, profile), cut(source, profile.headings)
    audit.skipped.update(
        {Message("lines in other sections"): parts.outside, Message("lines in code fences or comments"): parts.hidden}
    )
    others = {row.text: row.number for row in parts.other_headings}
    for name, title in vars(profile.headings).items():
        if name not in parts.found:
            close = nearest(title, others)
            advice = (
                Message("Is {close} meant to be it?", close=quoted(close[0]))
                if close
                else Message("Add it under that heading.")
            )
            audit.defect(
                others[close[0]] if close else 1,
                Message("the part {title} is missing. {advice}", title=quoted(title), advice=advice),
            )
    if basics := parts.found.get("basics"):
        _check_basics(audit, basics)
    subs = CategoryTreeReader(audit).read(parts.found["tree"]) if "tree" in parts.found else None
    if allotment := parts.found.get("allotment"):
        names = profile.columns
        columns = (names.major, names.middle, names.sub, names.risk, *profile.stages, names.subtotal)
        check_allotment(audit, read_table(audit, allotment, profile.headings.allotment, columns), subs)
    return audit


def _check_basics(audit: Audit, part: DesignPart) -> None:
    profile, names = audit.profile, audit.profile.columns
    normal = profile.stages[0]
    columns = (names.middle, names.sub, names.stage, names.check)
    for line, cells in read_table(audit, part, profile.headings.basics, columns):
        audit.checked[Message("basic rows")] += 1
        for level in filter(cells.__contains__, (names.middle, names.sub)):
            audit.category(line, level, cells[level])
        if names.stage in cells:
            stage = audit.one_of(line, Message("stage"), cells[names.stage], profile.stages)
            if stage not in (None, normal):
                audit.defect(
                    line,
                    Message(
                        "a basic-function row is {normal}, not {stage}. Move this check to the tree.",
                        normal=normal,
                        stage=stage,
                    ),
                )
        if not re.search(r"\w", re.sub(r"<br\s*/?>", "", cells.get(names.check, "absent"))):
            audit.defect(line, Message("{check} is empty. Say what to check.", check=names.check))
        else:
            audit.written(line, cells.get(names.check, ""))
