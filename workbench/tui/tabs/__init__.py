"""The tabs. Each name in `TABS` is a module here with a class `<Name>Tab`."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.config.model import Config, EvidenceOptions
from workbench.gates.roles import CoversSpec, UsesTokens
from workbench.model.message import Message


class TabTitle(NamedTuple):
    text: str
    is_configured: Callable[[Config], object]
    file: str = ""
    """A file in the root that sets the tab up, too."""


def _has_role(*roles: type) -> Callable[[Config], bool]:
    return lambda config: any(gate.has_role(role) for gate in config.gates.values() for role in roles)


TABS = {
    "gates": TabTitle(Message("Gates"), lambda config: config.gates),
    "missing": TabTitle(Message("Missing"), lambda config: config.gates),
    "coverage": TabTitle(Message("Coverage"), _has_role(CoversSpec, UsesTokens)),
    "tokens": TabTitle(Message("Tokens"), _has_role(UsesTokens)),
    "changes": TabTitle(Message("Changes"), lambda config: config.gates),
    "evidence": TabTitle(
        Message("Evidence"), lambda config: config.evidence != EvidenceOptions(), "completion-verifier.yml"
    ),
    "loop": TabTitle(Message("Loop"), lambda config: config.loop),
}
