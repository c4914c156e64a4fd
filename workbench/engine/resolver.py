"""Gives a gate each input that it names, resolved once for all the gates that share it."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from workbench.config.model import ITEM, Config, InputSpec, InputUse
from workbench.config.references import Scope, Subject
from workbench.engine.pools import Pools
from workbench.engine.resolution import Resolution
from workbench.engine.workspace import Workspace
from workbench.gates.inputs import Input
from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.model.wording import listed, nearest
from workbench.sources.nodes import Node
from workbench.sources.selection import Selection

T = TypeVar("T")
Form = TypeVar("Form", bound=Input)


class InputOf(NamedTuple):
    members: tuple[str | InputSpec, ...]
    form: type[Input] | None
    """None for the selection itself, before it is put in a form."""
    subject: Subject | None
    """None if all subjects share it."""
    any_suffix: bool = False
    tag: str = "input"


class Resolver:
    def __init__(self, config: Config, workspace: Workspace) -> None:
        self.config = config
        self.workspace = workspace
        self.pools = Pools(config, workspace)
        self._uses: dict[tuple[str | InputSpec, ...], frozenset[str] | None] = {}

    def input(self, form: type[Form], use: InputUse, scope: Scope) -> Form:
        """An input in the form that a gate takes it in."""

        def build() -> Form:
            selections = [self.member(member, scope, use.node, form.any_suffix) for member in use.members]
            return form(selections[0] if len(selections) == 1 else _joined(selections))

        return self._remembered(use.members, form, scope, build)

    def member(self, member: str | InputSpec, scope: Scope, site: Node, any_suffix: bool = False) -> Selection:
        if member == ITEM and scope.item_part:
            return Selection(ITEM, (scope.item_part,))
        spec = self.config.input(member)
        if spec is None:
            near = tuple(nearest(str(member), self.config.inputs))
            detail = Message('no input "{name}" is declared under inputs', name=member)
            if near:
                detail += Message("; nearest is {name}", name=f'"{near[0]}"')
            missing_input = Blocked(Cause.UNDECLARED, detail, site.location, near).missing(str(member))
            return Selection(str(member), missing=(missing_input,))

        def resolve() -> Selection:
            parent = partial(self.member, scope=scope, site=spec.options.node, any_suffix=any_suffix)
            return Resolution(spec, self.workspace, self.pools, parent, any_suffix).run(scope)

        return self._remembered((spec,), None, scope, resolve, any_suffix)

    def _remembered(
        self,
        members: tuple[str | InputSpec, ...],
        form: type[Input] | None,
        scope: Scope,
        build: Callable[[], T],
        any_suffix: bool = False,
    ) -> T:
        uses = self.uses(members)
        if uses is None or ITEM in uses:
            return build()
        key = InputOf(members, form, scope.subject if uses else None, any_suffix)
        return self.workspace.tracker.get(key, build, bulky=key.subject is not None)

    def uses(self, members: tuple[str | InputSpec, ...]) -> frozenset[str] | None:
        """Which of `subject` and `item` these inputs depend on; None if one is not declared."""
        if members not in self._uses:
            specs = [self.config.input(member) for member in members]
            found = frozenset(name for spec in specs if spec for name in self.config.uses(spec))
            self._uses[members] = found if all(specs) else None
        return self._uses[members]


def _joined(selections: list[Selection]) -> Selection:
    skipped: Counter[str] = Counter()
    for selection in selections:
        skipped.update(selection.skipped)
    return Selection(
        listed(selection.name for selection in selections),
        tuple(dict.fromkeys(part for selection in selections for part in selection.parts)),
        tuple(one for selection in selections for one in selection.missing),
        tuple(step for selection in selections for step in selection.trace),
        skipped,
        tuple(near for selection in selections for near in selection.near_misses),
        next(filter(None, (selection.fingerprint for selection in selections)), None),
        read_record=next(filter(None, (selection.read_record for selection in selections)), None),
    )
