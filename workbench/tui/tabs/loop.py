"""Verified items apart from the manual queue, with each attempt."""

import shlex
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from workbench.config.loop import GeneratorOptions
from workbench.config.loop_layers import CommandLayer
from workbench.config.model import Config
from workbench.evidence.redaction import redact_arguments
from workbench.loop.report import ItemStatus, LoopReport
from workbench.loop.running import run_loop
from workbench.loop.status import LoopView
from workbench.model import Verdict, WorkbenchError
from workbench.model.message import Message, joined
from workbench.model.wording import plural
from workbench.reports.explain import field
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.reports.loop import MAKERS, cause_lines, figure_lines, groups, item_lines
from workbench.tui.tabs.polling import PollingTab
from workbench.tui.widgets.rows import ListRow, RowText


class LoopTab(PollingTab[LoopReport | None]):
    HINTS: ClassVar = {"run": Message("run"), "next": Message("next"), "edit": Message("edit")}

    def gather(self, config: Config) -> LoopReport | None:
        try:
            return LoopView(self.session.project, config).report() if config.loop else None
        except WorkbenchError as error:
            return LoopReport((), str(error))

    def rows(self) -> Iterator[ListRow]:
        if (report := self.gathered) is not None:
            yield ListRow("Summary", report)
            for name, items in groups(report).items():
                yield ListRow(name, items)
                shown = (one for one in items if self.matches_search(one.item.path, one.verdict))
                yield from (ListRow(one.item, one, name, name != "Verified") for one in shown)

    def row_text(self, row: ListRow) -> RowText:
        if isinstance(row.item, ItemStatus):
            one = row.item
            maker = one.made_by if one.verdict is Verdict.PASS or one.made_by == "hand" else None
            tries = "" if maker in ("rules", "hand") else f"{len(one.record.attempts)}×"
            skipped = [Span(" " + Message("{count} skipped", count=len(one.skipped)), "blocked")] if one.skipped else []
            facts = muted(" " + joined(" ", filter(None, (maker and MAKERS[maker], tries))))
            name = Span(" " + one.item.path.rpartition("/")[2])
            right = [*skipped, facts] if self.is_roomy else skipped
            return RowText([Span("  "), self.verdict_mark(one.verdict, 8), name], right)
        if isinstance(row.item, LoopReport):
            state = Span(Message("running"), "accent") if self.is_busy else badge(row.item.verdict)
            return RowText([strong(" " + Message("Summary"))], [state])
        return RowText([self.fold_mark(row), strong(str(row.key))], [muted(str(len(row.item)))])

    def details(self, row: ListRow) -> Iterator[Line]:
        if isinstance(row.item, ItemStatus):
            title, *rest = item_lines(row.item, attempts=True)
            yield from (title, *self._to_do(row.item), *rest)
        elif isinstance(row.item, LoopReport):
            yield from (*figure_lines(row.item), BLANK, *self.progress(), *cause_lines(row.item))
        else:
            yield from (text for one in row.item[:100] for text in item_lines(one, attempts=False))

    def _to_do(self, one: ItemStatus) -> Iterator[Line]:
        if one.verdict is Verdict.BLOCKED:
            to_do = Message("It could not be checked. Mend the cause below, then run the loop again.")
        elif one.verdict is Verdict.FAIL:
            to_do = Message(
                "It did not pass. Write {output} by hand, then run `workbench loop accept {item}`.",
                output=one.item.output,
                item=one.item.path,
            )
        elif one.needs_a_person:
            to_do = Message(
                "Finish {output} by hand, then run `workbench loop accept {item}`.",
                output=one.item.output,
                item=one.item.path,
            )
        else:
            yield from [] if one.verdict is Verdict.PASS or one.made_by == "hand" else [self.how_to_run]
            return
        yield line(Span(to_do, "accent"))

    def nothing(self) -> Iterator[Line]:
        yield line(Message("This tab shows what a generator made, and which of it is verified."))
        yield line(muted(Message("Set it up with `loop:` in workbench.yml.")))

    def action_run(self) -> None:
        config, report = self.snapshot.config, self.gathered
        if config is None or config.loop is None or report is None or self.snapshot.problems:
            raise WorkbenchError(Message("There is no usable loop to run."))
        draft, generator, prepare = config.loop.draft, config.loop.generator, config.loop.prepare
        commands: list[tuple[str, tuple[str, ...]]] = [(Message("draft"), draft.command)] if draft else []
        commands += [(Message("generator"), _described(generator))] if generator else []
        commands += (
            [(Message("prepare"), prepare if isinstance(prepare, tuple) else prepare.command)] if prepare else []
        )
        commands += [(layer.id, layer.command) for layer in config.layers if isinstance(layer, CommandLayer)]
        waiting = sum(one.verdict is not Verdict.PASS for one in report.items)
        question = line(strong(Message("Run the loop on {items}?", items=plural(waiting, "item"))))
        shown = (field(name + " ", shlex.join(redact_arguments(words))) for name, words in commands)
        self.ask_to_run(question, shown, partial(run_loop, self.session.project, config))


def _described(generator: GeneratorOptions) -> tuple[str, ...]:
    """Where the prompt goes. For a server, also the variable whose value is sent to it."""
    if chat := generator.openai:
        return tuple(filter(None, (chat.base_url, chat.model, chat.api_key_env)))
    return generator.command or (str(generator.preset),)
