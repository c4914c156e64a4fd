"""JSON Schema over located nodes."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from workbench.model import Blocked, Cause, Finding
from workbench.model.message import Message
from workbench.model.wording import quoted, suggestion
from workbench.sources.expression import Expression
from workbench.sources.nodes import Mapping, Node
from workbench.sources.regex_timer import RegexTimer, TooSlow

_BACKTRACKS = re.compile(r"\(\?<?[=!>]|\\[1-9k]")
_ANNOTATIONS = frozenset({"title", "description", "default", "examples", "deprecated", "format"})
_SCHEMA_LISTS = ("allOf", "anyOf", "oneOf", "prefixItems")
_SCHEMA_MAPS = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_SCHEMAS = (
    *("if", "then", "else", "not", "items", "contains", "propertyNames"),
    *("additionalProperties", "unevaluatedProperties", "unevaluatedItems"),
)
_ASSERTIONS = (
    *("type", "enum", "const", "required", "dependentRequired", "pattern", "multipleOf", "uniqueItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength"),
    *("minItems", "maxItems", "minContains", "maxContains", "minProperties", "maxProperties", "$ref"),
)
_CORE = ("$schema", "$id", "$comment", "$anchor")
_KEYWORDS = _ANNOTATIONS.union(_SCHEMA_LISTS, _SCHEMA_MAPS, _SCHEMAS, _ASSERTIONS, _CORE)


class JsonSchema(Expression):
    """A JSON Schema (2020-12) written in place. It never fetches a reference."""

    def __init__(self, data: Any) -> None:
        if not isinstance(data, dict) or not any(key[:1] != "$" or key == "$ref" for key in data.keys() - _ANNOTATIONS):
            raise ValueError(Message("the schema asserts nothing, so it could never fail"))
        refuse_unknown_keywords(data)
        super().__init__(json.dumps(data, ensure_ascii=False))
        self.data = data
        self._validator = _validator(self.text)
        self._backtracking = [RegexTimer(one) for one in dict.fromkeys(_patterns(data)) if _BACKTRACKS.search(one)]

    @property
    def outline(self) -> str:
        """The schema in a line: its description, or what it asks of each key."""
        if description := self.data.get("description"):
            return str(description)
        keys = {**dict.fromkeys(self.data.get("required", ())), **self.data.get("properties", {})}
        choices = {key: rule.get("enum", "…") if isinstance(rule, dict) else "…" for key, rule in keys.items()}
        fields = ", ".join(f"{key}: {' | '.join(map(str, values))}" for key, values in choices.items())
        return f"{{{fields}}}" if fields else self.text

    def violations(self, node: Node) -> Iterator[Finding]:
        for timer in self._backtracking:
            _try_pattern(timer, node)
        for error in self._validator.iter_errors(node.data):
            at = node
            for key in error.instance_path:
                at = at.get(key) or at.get(str(key)) or at
            message = error.message if len(error.message) <= 200 else f"…{error.message[-199:]}"
            yield Finding(at.key_location, f"{at.path}: {message}")

    def accepts(self, data: Any) -> bool:
        return bool(self._validator.is_valid(data))


def _schemas_in(schema: Any) -> Iterator[dict[str, Any]]:
    """The schema and each one inside it, at any depth."""
    if not isinstance(schema, dict):
        return
    yield schema
    for key, value in schema.items():
        if key in _SCHEMAS:
            yield from _schemas_in(value)
        elif (key in _SCHEMA_LISTS and isinstance(value, list)) or (key in _SCHEMA_MAPS and isinstance(value, dict)):
            for inner in value.values() if isinstance(value, dict) else value:
                yield from _schemas_in(inner)


def _patterns(schema: Any) -> Iterator[str]:
    for inner in _schemas_in(schema):
        yield from inner.get("patternProperties", ())
        if "pattern" in inner:
            yield inner["pattern"]


def _try_pattern(timer: RegexTimer, top: Node) -> None:
    """Run a pattern on each text alone: the validator cannot be stopped, and may take giving up for no match."""
    validator = _validator(json.dumps({"pattern": timer.pattern}))
    for node in top.walk():
        texts = node.keys if isinstance(node, Mapping) else [node.data]
        for text in (one for one in texts if isinstance(one, str)):
            try:
                errors = timer.run(partial(_messages, validator, text), text)
            except TooSlow as error:
                raise error.at(node.location) from None
            if any(message.startswith("Error executing regex") for message in errors):
                detail = Message("the regex {pattern} backtracks too much. Simplify it.", pattern=quoted(timer.pattern))
                raise Blocked(Cause.TOO_LARGE, detail, node.location)


def _messages(validator: Any, text: str) -> list[str]:
    return [error.message for error in validator.iter_errors(text)]


def refuse_unknown_keywords(schema: Any) -> None:
    """JSON Schema ignores a misspelt keyword, which would leave a check that cannot fail."""
    for inner in _schemas_in(schema):
        for key in inner:
            if key not in _KEYWORDS:
                raise ValueError(
                    Message(
                        '"{key}" is not a JSON Schema keyword. {advice}',
                        key=key,
                        advice=suggestion(key, sorted(_KEYWORDS)),
                    )
                )


@lru_cache(maxsize=256)
def _validator(text: str) -> Any:
    import jsonschema_rs

    try:
        return jsonschema_rs.validator_for(json.loads(text), offline=True, validate_formats=True)
    except (ValueError, jsonschema_rs.ReferencingError) as error:
        raise ValueError(Message("not a valid JSON Schema: {error}", error=str(error).splitlines()[0])) from None
