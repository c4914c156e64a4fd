"""Cases in YAML or JSON: a list of them, a map of id to case, or either under a key such as `cases`."""

from collections import Counter
from collections.abc import Iterator

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.cases.header import IDS, fold, read_header, score
from workbench.sources.cases.model import CaseColumns, CaseFile
from workbench.sources.cases.table import case_of
from workbench.sources.document import Document
from workbench.sources.limits import CASE_COLUMNS, WORKBOOK_CELLS
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence

_GROUPS = frozenset(("cases", "testcases", "tests", "scenarios", "sections", "suites", "케이스", "테스트케이스"))

Record = tuple[Node, dict[str, str]]


def read_tree(document: Document, columns: CaseColumns) -> CaseFile:
    skipped: Counter[str] = Counter()
    records = [record for root in document.roots for record in _records(root, columns, skipped)]
    if not records:
        return CaseFile((), dict(+skipped))
    labels: dict[str, str] = {}
    for _, fields in records:
        for name in fields:
            labels.setdefault(fold(name), name)
    if len(labels) > CASE_COLUMNS or len(labels) * len(records) > WORKBOOK_CELLS:
        raise Blocked(
            Cause.TOO_LARGE, Message("the cases have {count:,} different keys", count=len(labels)), document.location
        )
    body = []
    for node, fields in records:
        folded = {fold(name): value for name, value in fields.items()}
        if len(folded) < len(fields):
            detail = Message("two keys of this case differ only in letter case or punctuation. Remove one.")
            raise Blocked(Cause.MALFORMED, detail, node.key_location)
        body.append([folded.get(name, "") for name in labels])
    header = read_header(list(labels.values()), body, columns, records[0][0].key_location)
    cases = [case_of(header, cells, node.key_location) for (node, _), cells in zip(records, body, strict=True)]
    for case in cases:
        if not case.id:
            detail = Message("this case has no id or title. Add one, or name its key with `columns: {{id: …}}`.")
            raise Blocked(Cause.NO_KEY, detail, case.location)
    return CaseFile(tuple(cases), dict(+skipped))


def _records(node: Node, columns: CaseColumns, skipped: Counter[str], *, listed: bool = False) -> Iterator[Record]:
    if node.is_empty:
        skipped[Message("blank entries")] += listed
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _records(item, columns, skipped, listed=True)
    elif not isinstance(node, Mapping):
        raise Blocked(Cause.MALFORMED, Message("a case needs keys, such as `id` and `rules`."), node.location)
    elif groups := _groups(node, columns, listed):
        skipped[Message("keys beside the cases")] += len(node.values) - len(groups)
        for group in groups:
            yield from _records(group, columns, skipped)
    elif listed or score([name for name, value in node.values.items() if isinstance(value, Scalar)], columns):
        yield node, _fields(node)
    elif all(isinstance(value, Mapping) for value in node.children):
        for name, value in node.values.items():
            assert isinstance(value, Mapping)
            if _groups(value, columns, True):
                yield from _records(value, columns, skipped)
            else:
                fields = _fields(value)
                has_id = any(fold(key) in IDS[0] or key == columns.id for key in fields)
                yield value, fields if has_id else {columns.id or "id": name, **fields}
    else:
        detail = Message(
            "no list of cases was found. Put it under `cases:`, or name its key with `columns: {{sheet: …}}`."
        )
        raise Blocked(Cause.NO_KEY, detail, node.location)


def _groups(node: Mapping, columns: CaseColumns, listed: bool) -> list[Node]:
    """The values that hold cases, if this is a wrapper or a section rather than a case."""
    holders = {
        name: value
        for name, value in node.values.items()
        if not isinstance(value, Scalar) and any(isinstance(child, Mapping) for child in value.children)
    }
    if columns.sheet in holders:
        return [holders[columns.sheet]]
    return [
        value
        for name, value in node.values.items()
        if fold(name) in _GROUPS and (name in holders or (not listed and value.is_empty))
    ]


def _fields(node: Mapping) -> dict[str, str]:
    return {name: _text(value) for name, value in node.values.items()}


def _text(node: Node) -> str:
    if isinstance(node, Scalar):
        return "" if node.data is None else node.text.strip()
    if isinstance(node, Mapping):
        return "\n".join(f"{name}: {text}" for name, text in _fields(node).items() if text)
    return "\n".join(filter(None, map(_text, node.children)))
