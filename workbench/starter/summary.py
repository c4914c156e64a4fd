"""The account of what is read and what is left out, for the terminal and for the configuration's comments."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.model.wording import listed, plural, printable, quoted
from workbench.starter.candidates import Candidate
from workbench.starter.linter_rules import linter_of
from workbench.starter.not_content import TEST_DATA
from workbench.starter.survey import NO_READER, Survey
from workbench.starter.vale_settings import ValeSettings

_NAMED = 3
_NAMED_FOLDERS = 6
_NAMES_WIDTH = 70
_NOT_ASCII = re.compile(r"[^\0-\x7f].{0,19}")


def summary(found: Survey) -> list[str]:
    lines = []
    parts = [("Reads:", list(_read(found))), ("Leaves out:", list(_left_out(found)))]
    parts += [("In no coverage gate:", [f"{_names(files)}: {why}" for why, files in found.without_gate.items()])]
    parts += [(f"Not carried over from {one.path}:", list(_not_carried_over(found, one))) for one in _used_vale(found)]
    for heading, rows in parts:
        if rows:
            lines += [heading, *(f"  {row}" for row in rows)]
    return [printable(line) for line in (*lines, *_encodings(found))]


def _read(found: Survey) -> Iterator[str]:
    for name, files in found.content.items():
        yield f"{name}: {_counts([file.format or name for file in files])}"
    if not found.content:
        yield "content: not found, so the gates that need it are BLOCKED"
    if found.phrases:
        yield f"phrases: {listed(map(quoted, found.phrases))}"
    for format in dict.fromkeys(one.format for one in found.lists):
        label = f"{format} rules" if format else "word lists"
        yield f"{label}: {_names(found.rules_of(format))}"
    if not (found.phrases or found.lists):
        yield "word lists: not found. To start one, delete the configuration and run init with --forbid PHRASE"
    if found.sentences:
        yield f"sentences: {_names(found.sentences)}"
    for spec in found.specs[:_NAMED]:
        ids = f", with ids like {spec.own_ids}" if spec.own_ids else ""
        yield f"spec: {_names(spec.files)}{ids}; its cases: {_names([*spec.cases, *spec.links])}"
    if others := found.specs[_NAMED:]:
        yield f"other specs, each with a gate: {_names([spec.files[0] for spec in others])}"


def _left_out(found: Survey) -> Iterator[str]:
    for reason, files in found.left_out.items():
        if files:
            counts = _suffixes(files)
            yield f"{reason}: {counts}" if reason == NO_READER else f"{reason}: {counts} ({_names(files)})"
    if found.foreign_folders:
        yield f"vendored, built or linked folders: {listed(found.foreign_folders, _NAMED_FOLDERS)}"
    if found.hidden:
        yield f"hidden: {listed(found.hidden, _NAMED_FOLDERS)}. To read such a folder, run init inside it"


def _used_vale(found: Survey) -> list[ValeSettings]:
    """Less the settings that stand among test data."""
    test_data = {posixpath.dirname(file.path) for file in found.left_out.get(TEST_DATA, ())}
    return [one for one in found.vale if posixpath.dirname(one.path) not in test_data]


def _not_carried_over(found: Survey, settings: ValeSettings) -> Iterator[str]:
    rules = found.rules_of("vale")
    present = {settings.style_of(file) for file in found.files if linter_of(file) == "vale"}
    if absent := [style for style in settings.styles if style.lower() not in present | {"vale"}]:
        yield f"styles that are not here: {listed(absent, len(absent))}. Run `vale sync` before init to get them"
    if "Vale" in settings.styles:
        yield "Vale's own checks of spelling and repetition"
    if not rules:
        return
    linted = {file for name in found.linted for file in found.content[name]}
    styles = f"{settings.styles_folder}/"
    covered = (file for file in found.files if settings.covers(file.path) and not file.path.startswith(styles))
    if unread := [file for file in covered if file not in linted]:
        which = f"{_suffixes(unread)} ({_names(unread)})"
        yield f"files that Vale is set to check, and the vale gate does not read: {which}"
    if settings.globs and settings.globs != ["*"]:
        sections = listed(f"[{glob}]" for glob in settings.globs)
        yield f"the sections {sections}: a rule that is on for any file is tried on all {listed(found.linted)}"
    if softened := [rule for rule in rules if {"no", "warning", "suggestion"} & set(settings.switches(rule))]:
        yield f"rules that it turns down, or off for some files, which keep their own level: {_names(softened)}"
    if settings.other_keys:
        yield f"settings: {listed(settings.other_keys, len(settings.other_keys))}"


def _encodings(found: Survey) -> Iterator[str]:
    """Each guess comes with text that it gives, since only a person can tell that it is right."""
    used = [*(file for files in found.content.values() for file in files), *(one.file for one in found.lists)]
    for encoding in dict.fromkeys(file.encoding for file in used if file.encoding):
        files = [file for file in used if file.encoding == encoding]
        sample = _NOT_ASCII.search(files[0].text or "")
        text = sample[0] if sample else (files[0].text or "")[:20]
        yield (
            f"Guessed {encoding} for {plural(len(files), 'file')}."
            f" If {files[0].path} does not say {quoted(text)}, change `encoding`."
        )


def _counts(kinds: Sequence[str]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in Counter(kinds).most_common())


def _suffixes(files: Sequence[Candidate]) -> str:
    return _counts([file.name.suffix or "without a suffix" for file in files])


def _names(files: Sequence[Candidate]) -> str:
    paths = list(dict.fromkeys(file.path for file in files))
    is_short = sum(map(len, paths[:_NAMED])) <= _NAMES_WIDTH
    return listed(paths, _NAMED if is_short else 1)
