"""Gherkin features. A scenario is a case, and so is each id in the examples of an outline."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from gherkin.errors import CompositeParserException, ParserError
from gherkin.parser import Parser
from gherkin.token_matcher import TokenMatcher

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message, joined
from workbench.sources.cases.header import IDS, RULES, fold, words
from workbench.sources.cases.model import Case, CaseColumns, CaseFile
from workbench.sources.source import Source

_FEATURE = re.compile(r"^[ \t]*(기능|Feature|Business Need|Ability):", re.MULTILINE)
_INACTIVE = frozenset(
    ("wip", "todo", "pending", "skip", "skipped", "ignore", "ignored", "disabled", "deprecated", "xfail")
)
_TAG = re.compile(r"@(?:([^=:(]+)[=:(])?(.*)")
_BARE_ID = re.compile(r"C\d+|TC[-_]?\d[\w.-]*")
_PLACEHOLDER = re.compile(r"<([^<>]*)>")


def read_feature(source: Source, columns: CaseColumns) -> CaseFile:
    feature = _FEATURE.search(source.text)
    dialect = "ko" if feature and feature[1] == "기능" else "en"
    try:
        # The parser opens a text that happens to name a file; the line end rules that out.
        document: Any = Parser().parse(source.text + "\n", TokenMatcher(dialect))
    except ParserError as error:
        first = error.errors[0] if isinstance(error, CompositeParserException) else error
        line = min(getattr(first, "location", {}).get("line", 1), source.line_count)
        detail = Message("not valid Gherkin: {error}", error=str(first).partition("): ")[2] or first)
        raise Blocked(Cause.MALFORMED, detail, Location.of_line(source.path, line)) from None
    reader = _FeatureReader(source.path, columns)
    cases = tuple(reader.under(document["feature"], [])) if document.get("feature") else ()
    return CaseFile(cases, dict(+reader.skipped))


def _tags(node: Any) -> list[tuple[str, str]]:
    """Each tag's folded key, which may be blank, and value."""
    matches = filter(None, (_TAG.match(tag["name"]) for tag in node["tags"]))
    return [(fold(match[1] or ""), value) for match in matches for value in words(match[2])]


def _filled(text: str, values: dict[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), text)


class _FeatureReader:
    def __init__(self, path: str, columns: CaseColumns) -> None:
        self.path = path
        self.id_names = {fold(columns.id)} if columns.id else IDS[0] - {"key"}
        # In examples, a plain `id` is as likely to be the test's data as its name.
        self.id_columns = self.id_names if columns.id else self.id_names - {"id", "아이디"}
        self.rule_columns = set(map(fold, columns.rules)) or RULES
        self.skipped: Counter[str] = Counter()

    def at(self, node: Any) -> Location:
        return Location.of_line(self.path, node["location"]["line"])

    def under(self, parent: Any, inherited: list[str]) -> Iterator[Case]:
        tags = inherited + [value for _, value in _tags(parent)]
        for child in parent["children"]:
            if "rule" in child:
                yield from self.under(child["rule"], tags)
            elif "scenario" in child:
                yield from self.scenario(child["scenario"], tags)

    def only(self, ids: list[str], node: Any) -> str:
        if len(set(ids)) > 1:
            detail = Message(
                "{tags} could each be the id of this case. Choose with `columns: {{id: …}}`.",
                tags=joined(Message(" and "), ids),
            )
            raise Blocked(Cause.MALFORMED, detail, self.at(node))
        return ids[0] if ids else ""

    def scenario(self, node: Any, inherited: list[str]) -> Iterator[Case]:
        tags, name = _tags(node), node["name"]
        keyed = [value for key, value in tags if key in self.id_names]
        own = self.only(keyed or [value for key, value in tags if not key and _BARE_ID.fullmatch(value)], node)
        references = inherited + [value for _, value in tags]
        steps = "\n".join(step["keyword"] + step["text"] for step in node["steps"])
        # By id, where blank stands for the scenario itself: its place, its placeholders and its further references.
        found: dict[str, tuple[Any, dict[str, str], list[str]]] = {} if node["examples"] else {"": (node, {}, [])}
        for examples in node["examples"]:
            for row in examples["tableBody"]:
                names = [cell["value"] for cell in examples["tableHeader"]["cells"]]
                cells = list(zip(names, (cell["value"] for cell in row["cells"]), strict=True))
                id = self.only([value for key, value in cells if value and fold(key) in self.id_columns], row)
                self.skipped[Message("further examples of a case")] += id in found
                more = found.setdefault(id, (row, dict(cells), []) if id else (node, {}, []))[2]
                more += [value for _, value in _tags(examples)]
                more += [word for key, value in cells if fold(key) in self.rule_columns for word in words(value)]
        self.skipped[Message("outlines with no examples")] += not found
        for id, (place, values, more) in found.items():
            if not (id or own or name):
                raise Blocked(
                    Cause.MALFORMED, Message("this scenario has no name. Give it one, or an @id= tag."), self.at(node)
                )
            title = _filled(name, values)
            pairs = (("Description", node["description"].strip()), ("Steps", _filled(steps, values)), *values.items())
            details = tuple(pair for pair in pairs if pair[1])
            named = tuple(dict.fromkeys(references + more))
            inactive = "" if _INACTIVE.isdisjoint(map(fold, references)) else Message("skipped or unfinished scenarios")
            yield Case(id or own or title, title, self.at(place), named, details, inactive)
