"""The text of the configuration."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from workbench.config.model import VERSION
from workbench.spec.decisions import record_path
from workbench.starter.candidates import Candidate
from workbench.starter.content import SCRIPTS, WITH_SYNTAX, input_of
from workbench.starter.matching import match_options
from workbench.starter.patterns import Patterns, escaped, folder_patterns, patterns_for
from workbench.starter.specs import FoundSpec
from workbench.starter.summary import summary
from workbench.starter.survey import EMPTY, Survey

_ONLY_ADVISES = re.compile(r"^level:\s*['\"]?(?:warning|suggestion)", re.MULTILINE)
_MOST_NAMED = 3
"""Up to this many specs, cases or rule files are named one by one."""


def configuration(found: Survey, own_paths: Sequence[str]) -> str:
    """`own_paths` holds the configuration's path, if it lies under the root."""
    writer = _Writer(found, own_paths)
    writer.add_gates()
    lines = [
        "# Written by `workbench init` from names and headers. Check that each input is what it looks like.",
        *(f"# {_printable(line)}" for line in summary(found)),
        f"version: {VERSION}",
        *(["", "inputs:", *writer.inputs] if writer.inputs else []),
        "",
        "gates:",
        "\n\n".join(writer.gates),
    ]
    return "\n".join(lines) + "\n"


class _Writer:
    def __init__(self, found: Survey, own_paths: Sequence[str]) -> None:
        self.found = found
        self.inputs: list[str] = []
        self.gates: list[str] = []
        self.uses: Counter[str] = Counter()
        self.cases: dict[tuple[Candidate, ...], list[str]] = {}
        empty = set(found.left_out.get(EMPTY, ()))  # They are not excluded, so they are read once they are written.
        records = [path for spec in found.specs for path in (spec.lock, record_path(spec.lock))]
        self.paths = [*(file.path for file in found.files if file not in empty), *own_paths, *records]
        self.paths += found.hidden  # No wildcard takes them in, but `check` would call them near misses.

    def add_gates(self) -> None:
        content = {name: self._content(name, files) for name, files in self.found.content.items()}
        everything = [one for names in content.values() for one in names]
        if with_syntax := [one for name in WITH_SYNTAX for one in content.get(name, ())]:
            self._gate("parses", "Syntax of each file", "parses", _use("in", with_syntax))
        self._word_lists(everything)
        for linter in ("vale", "prh"):
            self._linter(linter, [one for name in self.found.linted for one in content[name]])
        for spec in self.found.specs:
            self._coverage(spec)

    def _content(self, name: str, files: Sequence[Candidate]) -> list[str]:
        script = SCRIPTS.get(name)
        keys = [f"format: {script.format}", *_list("markup", script.markup)] if script else []
        # An empty file joins others like it, since an input of nothing else would be BLOCKED.
        suffixes = {file.name.suffix for file in files if not file.encoding}
        empty = self.found.left_out.get(EMPTY, ())
        unwritten = [file for file in empty if file.name.suffix in suffixes and input_of(file) == name]
        return self._declare(name, [*files, *unwritten], keys, most_named=0)

    def _word_lists(self, content: Sequence[str]) -> None:
        found = self.found
        lists = [one for one in found.lists if not one.format]
        if not (found.phrases or lists or found.sentences) and (found.lists or found.specs):
            return
        names = [self._input("phrases", _list("values", map(_literal, found.phrases)))] if found.phrases else []
        for one in lists:
            names += self._declare("tokens", [one.file], [f"select: {_quoted(one.select)}"] if one.select else [])
        tokens = _use("tokens", names, "tokens")
        match = f"match: {match_options(found.phrases, lists)}"
        options = [tokens, _use("in", content, "content"), "scope: prose # Leaves out code, keys and URLs.", match]
        if inline := dict.fromkeys(one.select for one in lists if not one.is_whole_file and self._is_content(one.file)):
            options += ["# The word lists themselves, where they stand among the content.", *_list("skip", inline)]
        if not names:
            options.append('# To start a list, put `tokens: {values: ["a phrase"]}` here.')
        self._gate("forbidden", "Forbidden phrases in the content", "forbid", *options)
        if found.sentences:
            cases = _use("cases", self._declare("sentences", found.sentences))
            self._gate("sentences", "Sentences to block and to allow", "cases", tokens, cases, match)

    def _is_content(self, file: Candidate) -> bool:
        return any(file in files for files in self.found.content.values())

    def _linter(self, linter: str, content: Sequence[str]) -> None:
        files = self.found.rules_of(linter)
        raised = [file for file in files if _ONLY_ADVISES.search(file.text or "") and self._is_raised(file)]
        if others := [file for file in files if file not in raised]:
            only_advise = all(_ONLY_ADVISES.search(file.text or "") for file in others)
            why = "Every rule is a warning or a suggestion, so nothing else could fail." if only_advise else ""
            self._rules_gate(linter, f"The {linter} rules that the workbench can check", others, content, why)
        if raised:
            why = "Their own files give them a lower level."
            self._rules_gate(linter, "The vale rules that its settings make errors", raised, content, why)

    def _is_raised(self, rule: Candidate) -> bool:
        return any("error" in settings.switches(rule) for settings in self.found.vale)

    def _rules_gate(
        self, linter: str, title: str, files: Sequence[Candidate], content: Sequence[str], why_advice_fails: str
    ) -> None:
        # Whole folders of styles, so that a rule that is added later is read too.
        inputs = self._declare(f"{linter}_rules", files, [f"format: {linter}"], by_folder=linter == "vale")
        options = [_use("tokens", inputs), _use("in", content, "content"), "scope: prose"]
        if why_advice_fails:
            options.append(f"fail_on: advice # {why_advice_fails}")
        self._gate(self._new_name(linter, "-"), title, "forbid", *options)

    def _coverage(self, spec: FoundSpec) -> None:
        if (cases := tuple(spec.cases)) not in self.cases:
            self.cases[cases] = self._declare("cases", cases)
        options = [
            _use("spec", self._declare("spec", spec.files)),
            _use("cases", self.cases[cases]),
            *([_use("links", self._declare("links", spec.links))] if spec.links else []),
            f"rules: {{files: {_quoted(escaped(spec.lock))}}} # BLOCKED until `workbench freeze` writes it.",
            *([f"own_ids: {_quoted(spec.own_ids)}"] if spec.own_ids else []),
        ]
        name = _literal(spec.files[0].path)
        self._gate(self._new_name("covered", "-"), _quoted(f"Cases for the rules of {name}"), "coverage", *options)

    def _declare(
        self,
        name: str,
        files: Sequence[Candidate],
        keys: Sequence[str] = (),
        most_named: int = _MOST_NAMED,
        *,
        by_folder: bool = False,
    ) -> list[str]:
        """One input for each encoding. Returns their names."""
        by_encoding = defaultdict(list)
        for file in files:
            by_encoding[file.encoding].append(file.path)
        names = []
        for encoding, paths in by_encoding.items():
            is_hidden = any("/." in f"/{path}" for path in paths)
            wanted = set(paths)
            unwanted = [path for path in self.paths if path not in wanted]
            if by_folder:
                patterns = folder_patterns(paths, unwanted)
            elif len(paths) <= (_MOST_NAMED if encoding else most_named) or is_hidden:
                patterns = Patterns(list(map(escaped, paths)), [])
            else:
                patterns = patterns_for(paths, unwanted, self.found.foreign_folders)
            lines = [*_list("files", patterns.files), *_list("exclude", patterns.exclude), *keys]
            lines += [f"encoding: {encoding}"] if encoding else []
            names.append(self._input(f"{name}_{encoding}" if encoding else name, lines))
        return names

    def _input(self, name: str, lines: Iterable[str]) -> str:
        name = self._new_name(name, "_")
        self.inputs += [f"  {name}:", *(f"    {line}" for line in lines)]
        return name

    def _gate(self, id_: str, title: str, kind: str, *options: str) -> None:
        self.gates.append("\n    ".join([f"  - id: {id_}", f"title: {title}", f"kind: {kind}", *options]))

    def _new_name(self, name: str, joint: str) -> str:
        self.uses[name] += 1
        return name if self.uses[name] == 1 else f"{name}{joint}{self.uses[name]}"


def _use(key: str, names: Sequence[str], if_none: str = "") -> str:
    if not names:
        return f"{key}: {if_none} # BLOCKED until `{if_none}` is declared under inputs."
    return f"{key}: {names[0]}" if len(names) == 1 else f"{key}: [{', '.join(names)}]"


def _literal(text: str) -> str:
    """So that it is not taken for a reference."""
    return text.replace("${", "$${")


def _list(key: str, texts: Iterable[str]) -> list[str]:
    items = [f"  - {_quoted(text)}" for text in texts]
    return [f"{key}:", *items] if items else []


def _quoted(text: str) -> str:
    if "\\" in text and text.isprintable():  # A regex is easier to edit without doubled backslashes.
        return "'{}'".format(text.replace("'", "''"))
    return _printable(json.dumps(text, ensure_ascii=False))


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)
