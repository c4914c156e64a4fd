"""What a `.vale.ini` says: where the styles are, and which rules are on for which files."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase

from workbench.files.globs import Glob
from workbench.starter.candidates import Candidate

NAMES = (".vale.ini", "_vale.ini", "vale.ini")
_LINE = re.compile(
    r"^[ \t]*(?:\[(?P<section>.+)\][ \t]*(?:[#;].*)?$"
    r"|(?P<key>[\w.][^=:\n]*?)[ \t]*[=:](?P<value>(?:.*[,\\][ \t]*\n(?![ \t]*\[|.*=))*.*))",
    re.MULTILINE,
)
_REMARK = re.compile(r"(?:^|\s)[#;].*")
_NOT_FILES = ("formats", "asciidoctor")
_CARRIED_OVER = ("stylespath", "basedonstyles", "packages", "vocab")
_SWITCH_VALUES = ("yes", "no", "suggestion", "warning", "error")


class ValeSettings:
    """Names of styles and rules are compared in lower case."""

    def __init__(self, file: Candidate) -> None:
        self.path = file.path
        self._sections: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """Keys and values, by the glob of their section."""
        section = ""
        for line in _LINE.finditer(file.text or ""):
            if line["section"]:
                section = line["section"]
            else:
                self._sections[section].append((line["key"], _REMARK.sub("", line["value"]).strip().strip("\"'")))

    @property
    def styles_folder(self) -> str | None:
        """None if it is not named, or lies outside the root."""
        for named in self._values("", "stylespath"):
            folder = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), named))
            return None if folder.startswith(("..", "/")) else folder
        return None

    @property
    def styles(self) -> list[str]:
        """Those that are on, in whole or in part, as they are written."""
        based_on = [style for section in self._sections for style in self._based_on(section)]
        keys = [key for key, value in self._entries() if _is_switch(key, value) and value.lower() != "no"]
        return list(dict.fromkeys([*based_on, *(key.partition(".")[0] for key in keys)]))

    @property
    def globs(self) -> list[str]:
        return [section for section in self._sections if section and section not in _NOT_FILES]

    @property
    def other_keys(self) -> list[str]:
        """The settings that the workbench has nothing for."""
        keys = (key for key, value in self._entries() if not _is_switch(key, value))
        return list(dict.fromkeys(key for key in keys if key.lower() not in _CARRIED_OVER))

    def style_of(self, rule: Candidate) -> str:
        inside = posixpath.relpath(rule.path, self.styles_folder or "/")
        is_inside = self.styles_folder is not None and not inside.startswith("..")
        return inside.partition("/")[0].lower() if is_inside else rule.name.parent.name

    def turns_on(self, rule: Candidate) -> bool:
        """For any file."""
        for section in self._sections:
            if switches := self.switches(rule, section):
                if set(switches) != {"no"}:
                    return True
            elif self.style_of(rule) in map(str.lower, self._based_on(section)):
                return True
        return False

    def switches(self, rule: Candidate, section: str | None = None) -> list[str]:
        """Each `yes`, `no` or level that a section, or any, gives the rule or its whole style."""
        style = self.style_of(rule)
        sections = self._sections if section is None else [section]
        keys = (f"{style}.{rule.name.stem}", style)
        return [value.lower() for one in sections for key in keys for value in self._values(one, key)]

    def covers(self, path: str) -> bool:
        """Whether a section that turns something on is for this file. In Vale's globs, `*` also matches `/`."""
        folder = posixpath.dirname(self.path)
        if folder and not path.startswith(f"{folder}/"):
            return False
        inside = path.removeprefix(f"{folder}/")
        return any(_fits(glob, inside) for glob in self.globs if self._turns_anything_on(glob))

    def _turns_anything_on(self, section: str) -> bool:
        values = (value.lower() for key, value in self._sections[section] if _is_switch(key, value))
        return bool(self._based_on(section)) or any(value != "no" for value in values)

    def _based_on(self, section: str) -> list[str]:
        return re.findall(r"[\w.-]+", " ".join(self._values(section, "basedonstyles")))

    def _values(self, section: str, key: str) -> list[str]:
        return [value for name, value in self._sections.get(section, ()) if name.lower() == key]

    def _entries(self) -> Iterator[tuple[str, str]]:
        return (entry for section in ("", *self.globs) for entry in self._sections.get(section, ()))


def _is_switch(key: str, value: str) -> bool:
    return key.lower() != "minalertlevel" and value.lower() in _SWITCH_VALUES


def _fits(glob: str, path: str) -> bool:
    with suppress(ValueError):
        return any(fnmatchcase(path, one.replace("**/", "*")) for one in Glob(glob).alternatives)
    return False
