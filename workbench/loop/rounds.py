"""Works on items side by side, in an order that lets outputs use each other.

An item pauses when its candidate uses an output that is still being worked on. Where items wait for each other in a
circle, each is verified beside the others' candidates, and they are kept only if all of them pass.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from workbench.loop.attempts import ItemResult, Steps, Wait
from workbench.loop.context import RunContext
from workbench.loop.items import Item
from workbench.loop.outputs import Outputs


def work_through(
    context: RunContext, work: dict[Item, Steps[ItemResult]], jobs: int, finish: Callable[[Item, ItemResult], None]
) -> None:
    waiting: dict[Item, Wait] = {}

    def advance(item: Item) -> None:
        with context.lock:
            if context.cancel.is_set():
                raise KeyboardInterrupt
            try:
                waiting[item] = next(work[item])
            except StopIteration as end:
                waiting.pop(item, None)
                finish(item, end.value)

    ready = list(work)
    with ThreadPoolExecutor(jobs) as pool:
        try:
            while ready:
                list(pool.map(advance, ready))
                ready = _ready({item: waiting[item] for item in work if item in waiting}, context.outputs)
        except KeyboardInterrupt:
            context.cancel.set()
            raise


def _ready(waiting: dict[Item, Wait], outputs: Outputs) -> list[Item]:
    """The items to go on with: those that passed together, else those that wait no longer, else a circle."""

    def is_outdated(wait: Wait) -> bool:
        return any(outputs.content(path) != content for path, content in wait.uses.items())

    def awaited(wait: Wait) -> set[str]:
        return {path for path in wait.uses if path in outputs.unfinished}

    passed = {item.output: wait for item, wait in waiting.items() if wait.has_passed and not is_outdated(wait)}
    together = set(passed)
    while unsupported := {path for path in together if not awaited(passed[path]) <= together}:
        together -= unsupported
    return (
        [item for item in waiting if item.output in together]
        or [item for item, wait in waiting.items() if not awaited(wait)]
        or [item for item in waiting if item.output not in passed]
    )
