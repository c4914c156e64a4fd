"""What the walks over Markdown and over other formats share: list items, headings and paragraphs."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.sources.outlines.formatting import Target
from workbench.spec.slices import Origin
from workbench.spec.slicing import non_rules
from workbench.spec.slicing.collector import Collector
from workbench.spec.slicing.fragments import fragments
from workbench.spec.slicing.inline import VisibleText
from workbench.spec.slicing.language import is_normative, tidy
from workbench.spec.slicing.targets import share_out
from workbench.spec.slicing.written_ids import cut_at_ids


@dataclass(slots=True)
class OpenItem:
    context: str
    text: str = ""
    is_history: bool = False


class Walk:
    def __init__(self, collector: Collector) -> None:
        self.collector = collector
        self.items: list[OpenItem] = []
        self.in_contents = self.in_history = False

    @property
    def context(self) -> str:
        return " > ".join(filter(None, (self.items[-1].context, self.items[-1].text))) if self.items else ""

    @property
    def starts_item(self) -> bool:
        """Whether the next paragraph is the first of a list item."""
        return bool(self.items) and not self.items[-1].text

    def open_item(self, mark: str) -> None:
        self.items.append(OpenItem(self.context, is_history=bool(self.items) and self.items[-1].is_history))
        self.collector.marks.append(mark)

    def close_item(self) -> None:
        self.items.pop()
        self.collector.marks.pop()

    def heading(
        self, text: str, level: int, line: int, end_line: int, targets: Sequence[Target], *, is_rule: bool
    ) -> None:
        self.collector.section(text, level, line, end_line)
        self.collector.link_heading(targets)
        self.in_contents, self.in_history = non_rules.names_contents(text), non_rules.names_history(text)
        if is_rule or is_normative(text):
            self.collector.next_block()
            self.collector.rule(text, self.context, "prose", line, end_line).is_heading = True

    def skip_history(self, text: str, line: int, end_line: int) -> bool:
        """Skip the first paragraph of an item if it is an entry of a change log."""
        if not (self.starts_item and non_rules.is_history_entry(text, self.items[-1].is_history)):
            return False
        self.items[-1].text, self.items[-1].is_history = text, True
        self.collector.skip("history", line, end_line)
        return True

    def text(
        self, visible: VisibleText, line: int, *, listed: bool = False, loose: bool = False, is_bold: bool = False
    ) -> None:
        text, slack, outer = visible.text, visible.slack, self.context
        statements = []
        parts = list(fragments(cut_at_ids(text, self.collector.own_ids), line, listed=listed, loose=loose))
        cut_from = tidy(text) if any(part.bullet for part in parts) else ""
        for part in parts:
            context = " > ".join(filter(None, (outer, *part.parents))) if part.parents else outer
            self.collector.next_block()
            for words, first, last in part.statements():
                if part.level:
                    targets = [target for target in visible.targets if tidy(target.label) in words]
                    self.heading(words, part.level, first, last + slack, targets, is_rule=last + slack > first)
                    continue
                origin: Origin = "list" if part.listed else "prose"
                found = self.collector.rule(words, context, origin, first, last + slack, part.mark)
                found.bullet, found.cut_from, found.is_bold = part.bullet, cut_from, is_bold and part is parts[0]
                found.depth += len(part.parents) + (part.listed and not part.bullet and not listed)
                statements.append(found)
                if listed and self.starts_item:
                    self.items[-1].text = words
        share_out(visible.targets, statements)
        if not parts:
            self.collector.images(visible.targets)
