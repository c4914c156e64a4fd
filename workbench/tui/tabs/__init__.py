"""The tabs. Each name in `TABS` is a module here with a class `<Name>Tab`."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.config.model import Config, EvidenceOptions
from workbench.gates.roles import CoversSpec, UsesTokens
from workbench.gates.scanning import Scan
from workbench.model.message import Message


class TabTitle(NamedTuple):
    text: str
    is_configured: Callable[[Config], object]
    file: str = ""
    """A file in the root that sets the tab up, too."""


def _has_tokens(config: Config) -> bool:
    return any(gate.has_role(UsesTokens) for gate in config.gates.values())


def _has_grid(config: Config) -> bool:
    """A search for tokens has no rules or sentences to set them against."""
    kinds = (check.options.cls for gate in config.gates.values() for check in gate.checks)
    return any(issubclass(kind, CoversSpec | UsesTokens) and not issubclass(kind, Scan) for kind in kinds)


TABS = {
    "gates": TabTitle(Message("Gates"), lambda config: config.gates),
    "missing": TabTitle(Message("Missing"), lambda config: config.gates),
    "coverage": TabTitle(Message("Coverage"), _has_grid),
    "tokens": TabTitle(Message("Tokens"), _has_tokens),
    "changes": TabTitle(Message("Changes"), lambda config: config.gates),
    "evidence": TabTitle(
        Message("Evidence"), lambda config: config.evidence != EvidenceOptions(), "completion-verifier.yml"
    ),
    "loop": TabTitle(Message("Loop"), lambda config: config.loop),
}
