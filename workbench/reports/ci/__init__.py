"""A run in the formats that CI systems read. In none does BLOCKED or UNPROVEN look like a pass or a skip."""

from collections.abc import Callable
from importlib import import_module

from workbench.model import Report


def _on_first_use(name: str) -> Callable[[Report], str]:
    def render(report: Report) -> str:
        text: str = import_module(f"{__name__}.{name}").render(report)
        return text

    return render


FORMATS: dict[str, Callable[[Report], str]] = {
    name: _on_first_use(name) for name in ("sarif", "junit", "github", "markdown")
}
