"""Options that are read as far as they can be on loading, and completed for each subject."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_args, get_origin

from workbench.config.references import MissingValue, Scope, has_reference, reference_faults
from workbench.model import Blocked, Cause
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.options import UNREAD, OptionReader, alternatives, options_of
from workbench.sources.schema import JsonSchema, refuse_unknown_keywords

T = TypeVar("T")


@dataclass(frozen=True)
class Pending(Generic[T]):
    cls: type[T]
    node: Mapping
    known: dict[str, Any]
    waiting: dict[str, tuple[Any, Node]]
    """The type and the node of each option that has a reference in it."""

    def option(self, field: str, scope: Scope) -> Any:
        """One option for this scope, or `MissingValue`."""
        if field not in self.waiting:
            return self.known.get(field, getattr(self.cls, field, None))
        annotation, node = self.waiting[field]
        reader = _Completer(scope)
        value = reader.read(annotation, node)
        if reader.problems:
            where, message = reader.problems[0]
            raise MissingValue(str(node.key), Blocked(Cause.MALFORMED, message, where))
        return value

    def complete(self, scope: Scope, **given: Any) -> T:
        values = {**self.known, **{field: self.option(field, scope) for field in self.waiting}, **given}
        try:
            return self.cls(**values)
        except ValueError as error:
            raise Blocked(Cause.MALFORMED, str(error), self.node.location) from None


class PendingReader(OptionReader):
    """Checks everything that does not depend on a reference."""

    def read(self, annotation: Any, node: Node) -> Any:
        if isinstance(node, Scalar) or alternatives(annotation)[0] in (JsonSchema, Node):
            texts = [below for below in node.walk() if isinstance(below, Scalar) and "${" in below.text]
            for scalar in texts:
                for fault in reference_faults(scalar.text):
                    self.complain(scalar, fault)
            if texts:
                if JsonSchema in alternatives(annotation):
                    self.build(node, lambda: refuse_unknown_keywords(node.data))
                return UNREAD
        return super().read(annotation, node)

    def read_pending(self, cls: type[T], node: Node, shared: tuple[str, ...] = ()) -> Pending[T] | None:
        before = len(self.problems)
        values = self.read_fields(cls, node, shared)
        if len(self.problems) > before or not isinstance(node, Mapping):
            return None
        self.build(node, lambda: cls(**values))
        waiting = {
            option.field: (option.type, node.values[name])
            for name, option in options_of(cls).items()
            if values.get(option.field) is UNREAD and has_reference(node.values[name])
        }
        return Pending(cls, node, {field: v for field, v in values.items() if field not in waiting}, waiting)


class _Completer(OptionReader):
    def __init__(self, scope: Scope) -> None:
        super().__init__()
        self.scope = scope

    def read(self, annotation: Any, node: Node) -> Any:
        kind = alternatives(annotation)[0]
        if not (isinstance(node, Scalar) or kind in (JsonSchema, Node)):
            return super().read(annotation, node)
        leaf = get_args(kind)[0] if get_origin(kind) is tuple else kind
        expanded = self.scope.expand(node, getattr(leaf, "escape", str))
        expanded.key = node.key
        # A plain reader from here on: text that came from a subject's file is never a reference.
        plain = OptionReader()
        value = plain.read(annotation, expanded)
        self.problems += plain.problems
        return value

    def read_list(self, kind: Any, node: Node) -> Any:
        if isinstance(node, Mapping):
            return super().read_list(kind, node)
        lists = [self.read(tuple[kind, ...] if isinstance(item, Scalar) else kind, item) for item in node.children]
        if any(one is UNREAD for one in lists):
            return UNREAD
        return tuple(value for one in lists for value in (one if isinstance(one, tuple) else (one,)))
