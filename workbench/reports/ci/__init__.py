"""A run in the formats that CI systems read. In none does BLOCKED or UNPROVEN look like a pass or a skip."""

from workbench.reports.ci import github, junit, markdown, sarif
from workbench.reports.ci.remarks import Checkout

__all__ = ["FORMATS", "Checkout"]

FORMATS = {"sarif": sarif.render, "junit": junit.render, "github": github.render, "markdown": markdown.render}
