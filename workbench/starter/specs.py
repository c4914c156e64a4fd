"""Finds specs, and the cases that go with each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from workbench.matching import Regex
from workbench.model import Blocked
from workbench.sources.cases import Case, CaseColumns, read_cases
from workbench.sources.code import grammar_of
from workbench.spec.slicing import slice_document
from workbench.spec.slicing.proposal import propose_own_ids
from workbench.starter.candidates import Candidate

_SPEC_FORMATS = ("markdown", "docx", "hwpx", "workbook", "csv", "html", "rst", "text")
_SPEC_NAME = re.compile(r"(?<![a-z])(?:spec(?:ification)?s?|requirements?|reqs?|srs|prd)(?![a-z])|기획|요구|명세|사양")
_MAY_BE_SPEC = re.compile(rf"{_SPEC_NAME.pattern}|design|rules|설계|정책|규칙")
_CASES_NAME = re.compile(r"(?<![a-z])(?:test(?:case|plan)?s?|cases|tcs?|qa)(?![a-z])|테스트|케이스")
_ABOUT_THEM = re.compile(r"result|report|review|matrix|template|결과|보고")
_TEST_CODE = re.compile(r"(?:^|/)(?:tests?|__tests__|e2e)/|/test_[^/]*$|^test_|[._](?:test|spec)\.\w+$")
_LEADING_ZERO = re.compile(r"(?<!\d)0(?=\d)")

Cases = dict[Candidate, Sequence[Case]]


@dataclass
class FoundSpec:
    files: list[Candidate]
    cases: list[Candidate]
    own_ids: str | None

    @property
    def lock(self) -> str:
        """Where `freeze` will write its rules."""
        return str(PurePosixPath(self.files[0].path).with_suffix(".rules.lock.json"))


def find_specs(content: Sequence[Candidate], everything: Sequence[Candidate]) -> Iterator[FoundSpec]:
    """A spec takes the case sheets in its own folder if there are any, and else all others and the tests in code."""
    sheets = {file: cases for file in everything if _may_be_sheet(file) and (cases := _cases_in(file))}
    by_folder: defaultdict[PurePosixPath | None, list[Candidate]] = defaultdict(list)
    sheet_folders = {file.name.parent for file in sheets}
    for file in content:
        if file not in sheets and _may_be_spec(file):
            by_folder[file.name.parent if file.name.parent in sheet_folders else None].append(file)
    for folder, specs in by_folder.items():
        if folder:
            yield from _paired(specs, {file: cases for file, cases in sheets.items() if file.name.parent == folder})
        else:
            others = {file: cases for file, cases in sheets.items() if file.name.parent not in by_folder}
            yield from _paired(specs, others | _tests_in_code(specs, everything))


def _may_be_sheet(file: Candidate) -> bool:
    if file.name.suffix == ".feature":
        return True
    is_table = file.name.suffix in (".csv", ".tsv", ".xlsx")
    name = f"{file.name.parent.name}/{file.name.stem}" if is_table else file.name.stem
    is_readable = is_table or file.name.suffix in (".md", ".yml", ".yaml")
    is_ruled_out = _ABOUT_THEM.search(file.name.stem) or name.startswith("~$") or "resources" in file.name.parts
    return is_readable and bool(_CASES_NAME.search(name)) and not is_ruled_out


def _may_be_spec(file: Candidate) -> bool:
    is_named = _MAY_BE_SPEC.search(file.name.stem) or _SPEC_NAME.search(file.name.parent.name)
    is_other = _ABOUT_THEM.search(file.name.stem) or _CASES_NAME.search(file.name.stem)
    if file.format in _SPEC_FORMATS and is_named and not is_other:
        with suppress(Blocked):
            return bool(slice_document(file.document()).rules)
    return False


def _cases_in(file: Candidate) -> Sequence[Case] | None:
    try:
        return read_cases(file.document(), CaseColumns()).cases
    except Blocked:
        return None


def _tests_in_code(specs: Sequence[Candidate], everything: Sequence[Candidate]) -> Cases:
    """All that can be parsed, if any of them names an id of these specs."""
    patterns = [Regex(ids) for spec in specs if (ids := propose_own_ids([spec.document()]))]
    tests = [file for file in everything if grammar_of(file.path) and _TEST_CODE.search(str(file.name))]
    if not any(any(pattern.spans((file.text or "").replace("_", "-"))) for pattern in patterns for file in tests):
        return {}
    return {file: cases for file in tests if (cases := _cases_in(file)) is not None}


def _paired(specs: Sequence[Candidate], cases: Cases) -> Iterator[FoundSpec]:
    """Files with the same sort of ids are one spec. One whose ids no case names must be plainly named as a spec."""
    references = sorted({word for found in cases.values() for case in found for word in case.references})
    # Cases that write BR-001 for BR-01 still show which series is meant. The gate reports the difference.
    references += [_LEADING_ZERO.sub("", word) for word in references]
    has_sheet = any(file.format != "yaml" and not grammar_of(file.path) for file in cases)
    proposed = {spec: propose_own_ids([spec.document()], references) for spec in specs if cases}
    linked = [spec for spec, ids in proposed.items() if ids and any(Regex(ids).spans(" ".join(references)))]
    by_ids: defaultdict[str | None, list[Candidate]] = defaultdict(list)
    for spec, ids in proposed.items():
        is_named = _SPEC_NAME.search(spec.name.stem) and (ids if linked else has_sheet or references)
        is_only_one = len(specs) == 1 and ids and has_sheet
        if spec in linked or is_named or is_only_one:
            by_ids[ids].append(spec)
    return (FoundSpec(files, list(cases), ids) for ids, files in by_ids.items())
