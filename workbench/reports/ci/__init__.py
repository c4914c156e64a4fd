"""A run in the formats that CI systems read. In none does BLOCKED or UNPROVEN look like a pass or a skip."""

from collections.abc import Callable
from importlib import import_module

from workbench.model import Report
from workbench.reports.ci.remarks import Checkout

__all__ = ["FORMATS", "Checkout"]


def _on_first_use(name: str) -> Callable[..., str]:
    def render(report: Report, checkout: Checkout | None = None) -> str:
        text: str = import_module(f"{__name__}.{name}").render(report, checkout or Checkout())
        return text

    return render


FORMATS = {name: _on_first_use(name) for name in ("sarif", "junit", "github", "markdown")}
