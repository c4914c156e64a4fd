"""Flutter's application resource bundles: JSON whose `@` keys describe the messages."""

from typing import ClassVar

from workbench.model.message import Message
from workbench.sources.formats.json import JsonFormat
from workbench.sources.icu import with_readings
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.readings import ReadingWriter
from workbench.sources.source import Source


class ArbFormat(JsonFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("arb",)
    searches_keys = False

    def read(self, source: Source) -> list[Node]:
        roots, writer = super().read(source), ReadingWriter(source)
        for root in (one for one in roots if isinstance(one, Mapping)):
            for name, value in list(root.values.items()):
                if name.startswith("@"):
                    value.unsearched = Message("descriptions")
                elif isinstance(value, Scalar):
                    message = with_readings(value, writer)
                    message.string_key, message.comment = name, _description(root, name)
                    root.add(root.keys[name], message)
        return roots


def _description(root: Mapping, name: str) -> str:
    about = root.get(f"@{name}")
    description = about.get("description") if about else None
    return description.text if isinstance(description, Scalar) else ""
