"""Finds specs, and the cases that go with each."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from workbench.files.globs import nfc
from workbench.matching import Regex
from workbench.model import Blocked, Cause
from workbench.sources.cases import Case, CaseColumns, read_cases, read_traces
from workbench.sources.cases.header import RESULTS, STEPS, fold
from workbench.sources.code import grammar_of
from workbench.spec.near_ids import NearIds
from workbench.spec.slicing import slice_document, slice_documents
from workbench.spec.slicing.proposal import propose_own_ids
from workbench.starter.candidates import Candidate

_SPEC_FORMATS = ("markdown", "docx", "hwpx", "workbook", "csv", "html", "rst", "text")
_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm")
_NO_READER = (".pdf", ".doc", ".hwp", ".odt", ".rtf", ".pptx", ".xls", ".ods")
_SPEC_NAME = re.compile(
    r"(?<![a-z])(?:spec(?:ification)?s?|reqs?|[sfu]rs|[pbfs]rd|[rf]sd|user.?stories)(?![a-z])|requirement"
    r"|기획|요구|명세|사양|기능.?정의"
)
_MAY_BE_SPEC = re.compile(rf"{_SPEC_NAME.pattern}|design|rules|설계|정책|규칙")
_CASES_NAME = re.compile(r"(?<![a-z])(?:test(?:case|plan|ing)?s?|(?<!use.)cases|tcs?|qa|uat)(?![a-z])|테스트|케이스")
_TEST_DATA_NAME = re.compile(r"test.?(?:data|accounts?|env)|테스트.?(?:데이터|계정|환경)")
_TRACE_NAME = re.compile(r"matrix|traceab|(?<![a-z])rtm(?![a-z])|추적")
_RESULTS_NAME = re.compile(r"(?<![a-z])(?:result|report|execution)|결과|보고")
_RESULTS_TITLE = re.compile(
    r"#.*(?:test (?:results?|report|(?:run|execution|summary|log)\b)"
    r"|(?:테스트|시험) ?(?:수행 ?|실행 ?)?(?:결과|보고서)).*",
    re.IGNORECASE,
)
_SCREENS_NAME = re.compile(r"(?<![a-z])u[ix](?![a-z])|화면")
_ABOUT_THEM = re.compile(rf"(?<![a-z])(?:review|template)|{_RESULTS_NAME.pattern}|{_TRACE_NAME.pattern}")
_TEST_CODE = re.compile(r"(?:^|/)(?:tests?|__tests__|e2e)/|/test_[^/]*$|^test_|[._](?:test|spec)\.\w+$")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_MOST_TRIED = 30
"""Documents whose names say nothing are opened up to this number."""

Cases = dict[Candidate, Sequence[Case]]


@dataclass
class FoundSpec:
    files: list[Candidate]
    cases: list[Candidate]
    own_ids: str | None
    links: list[Candidate]
    """Traceability tables that name its cases."""

    @property
    def lock(self) -> str:
        """Where `freeze` will write its rules."""
        return str(PurePosixPath(self.files[0].path).with_suffix(".rules.lock.json"))


class SpecSearch:
    def __init__(self, content: Sequence[Candidate], everything: Sequence[Candidate]) -> None:
        self._everything = everything
        self._unread: dict[Candidate, str] = {}
        self._sheets: Cases = {}
        for file in filter(_may_be_sheet, everything):
            self._add_sheet(file)
        self._reports = _reports_among(self._sheets)
        self._sheets = {file: cases for file, cases in self._sheets.items() if file not in self._reports}
        self._documents = [file for file in content if file not in self._sheets and _is_document(file)]
        self._named = [file for file in self._documents if _is_named_as_spec(file) and self._has_rules(file)]
        self.specs = list(self._specs())

    def _add_sheet(self, file: Candidate) -> None:
        """One that cannot be read is still a sheet, so that its gate is BLOCKED and says why."""
        try:
            cases = read_cases(file.document(), CaseColumns()).cases
            if cases and not _is_only_a_plan(file, cases):
                self._sheets[file] = cases
        except Blocked as error:
            is_table = file.name.suffix in _TABLES or (file.format == "markdown" and error.cause != Cause.NO_KEY)
            if is_table and _CASES_NAME.search(_words(file)):
                self._sheets[file] = ()

    def _has_rules(self, file: Candidate) -> bool:
        try:
            return bool(slice_document(file.document()).rules)
        except Blocked as error:
            self._unread[file] = error.detail
            return False

    def _specs(self) -> Iterator[FoundSpec]:
        """A spec beside a sheet takes those in and under its folder. Any other takes the rest and the tests in code."""
        by_folder: defaultdict[PurePosixPath | None, list[Candidate]] = defaultdict(list)
        sheet_folders = {file.name.parent for file in self._sheets}
        for file in self._named or self._defining():
            by_folder[file.name.parent if file.name.parent in sheet_folders else None].append(file)
        for folder, specs in by_folder.items():
            cases = {file: found for file, found in self._sheets.items() if _owner(file, by_folder) == folder}
            if folder is None:
                cases |= _tests_in_code(specs, self._everything)
            links = [
                file for file in self._everything if folder in (None, _owner(file, by_folder)) and _traces(file, cases)
            ]
            for ids, files in _paired(specs, cases, is_beside=folder is not None).items():
                yield FoundSpec(files, list(cases), ids, links)

    def _defining(self) -> list[Candidate]:
        """Whatever their names, the documents that define ids which the cases name."""
        references = _references(self._sheets)
        tried = (file for file in self._documents[: _MOST_TRIED if references else 0] if self._has_rules(file))
        return [file for file in tried if _is_linked(file, propose_own_ids([file.document()], references), references)]

    def passed_over(self) -> dict[str, list[Candidate]]:
        """By the reason, the files that look like a spec or its cases and are in no gate."""
        used = {file for spec in self.specs for file in (*spec.files, *spec.cases)}
        sheets = [file for file in self._sheets if file not in used]
        specs = [file for file in self._named if file not in used and (self._sheets or _is_plainly_a_spec(file))]
        results = [
            file for file in self._everything if self.specs and (file in self._reports or _is_like_results(file))
        ]
        others = [file for file in self._everything if file.name.suffix in _NO_READER]
        why_not = "no case names its ids" if self._sheets else "no sheet named like test, cases or 테스트 has cases"
        found = {
            f"like a spec, but {why_not}": specs,
            "cases, with no document named like spec, requirements or 기획 to go with them": sheets,
            "like results, which count once the gate's `results` names them": results,
            "like a spec or cases, but save it as docx, HWPX or xlsx first": [
                file for file in others if _SPEC_NAME.search(_words(file)) or _CASES_NAME.search(_words(file))
            ],
            **{f"like a spec, but {why}": [file] for file, why in self._unread.items() if _is_named_as_spec(file)},
        }
        return {reason: files for reason, files in found.items() if files}


def _owner(file: Candidate, folders: Collection[PurePosixPath | None]) -> PurePosixPath | None:
    """The nearest of the folders that it lies in."""
    return next((folder for folder in file.name.parents if folder in folders), None)


def _words(file: Candidate) -> str:
    """Its name in lower case, with `TestCases` as `test cases`."""
    return _WORD_START.sub(" ", PurePosixPath(nfc(file.path)).stem).lower()


def _folder_words(file: Candidate) -> str:
    return _WORD_START.sub(" ", PurePosixPath(nfc(file.path)).parent.name).lower()


def _may_be_sheet(file: Candidate) -> bool:
    if file.name.suffix == ".feature":
        return True
    is_table = file.name.suffix in _TABLES
    if not (is_table or file.name.suffix in (".md", ".yml", ".yaml")):
        return False
    is_named = _CASES_NAME.search(_words(file)) or (is_table and _CASES_NAME.search(_folder_words(file)))
    is_ruled_out = _ABOUT_THEM.search(_words(file)) or file.name.name.startswith("~$") or "resources" in file.name.parts
    return bool(is_named) and not (is_ruled_out or _TEST_DATA_NAME.search(_words(file)) or _is_like_results(file))


def _is_like_results(file: Candidate) -> bool:
    """By its name or, for Markdown, its first line."""
    if file.name.suffix not in (*_TABLES, ".md") or not _CASES_NAME.search(_words(file)):
        return False
    title = (file.text or "").partition("\n")[0] if file.name.suffix == ".md" else ""
    return bool(_RESULTS_NAME.search(_words(file)) or _RESULTS_TITLE.fullmatch(title.strip()))


def _reports_among(sheets: Cases) -> list[Candidate]:
    """Whatever their names, those that only add results to the cases of a fuller sheet."""
    reports, fullness = [], {file: _fullness(cases) for file, cases in sheets.items()}
    for file, cases in sheets.items():
        if any(case.runs for case in cases):
            known = {
                (case.id, title)
                for other in sheets
                if fullness[other] > fullness[file]
                for case in sheets[other]
                for title in (case.title, "")
            }
            if all((case.id, case.title) in known for case in cases):
                reports.append(file)
    return reports


def _fullness(cases: Sequence[Case]) -> tuple[bool, bool, bool]:
    """Whether they have links, steps and titles."""
    has_steps = any(fold(label) in STEPS - RESULTS for case in cases for label, _ in case.details)
    return any(case.references for case in cases), has_steps, any(case.title for case in cases)


def _is_only_a_plan(file: Candidate, cases: Sequence[Case]) -> bool:
    """A test plan's tables of risks and dates have descriptions too, but no cases' ids, links or results."""
    return "plan" in _words(file) and not any(case.id != case.title or case.references or case.runs for case in cases)


def _is_document(file: Candidate) -> bool:
    return file.format in _SPEC_FORMATS and not (_ABOUT_THEM.search(_words(file)) or _CASES_NAME.search(_words(file)))


def _is_named_as_spec(file: Candidate) -> bool:
    return bool(_MAY_BE_SPEC.search(_words(file)) or _SPEC_NAME.search(_folder_words(file)))


def _is_plainly_a_spec(file: Candidate) -> bool:
    return bool(_SPEC_NAME.search(f"{_folder_words(file)} {_words(file)}"))


def _traces(file: Candidate, cases: Cases) -> bool:
    """Whether it is a traceability table that names any of the cases."""
    if file.name.suffix in (*_TABLES, ".md") and _TRACE_NAME.search(_words(file)):
        ids = NearIds([case.id for found in cases.values() for case in found])
        with suppress(Blocked):
            cells = (cell for trace in read_traces(file.document(), CaseColumns()) for cell in trace.cells)
            return any(ids.near(cell.column) or ids.near(cell.row) for cell in cells)
    return False


def _tests_in_code(specs: Sequence[Candidate], everything: Sequence[Candidate]) -> Cases:
    """All that can be parsed, if any of them names an id of these specs."""
    patterns = [Regex(ids) for spec in specs if (ids := propose_own_ids([spec.document()]))]
    tests = [file for file in everything if grammar_of(file.path) and _TEST_CODE.search(str(file.name))]
    found: Cases = {}
    if any(any(pattern.spans((file.text or "").replace("_", "-"))) for pattern in patterns for file in tests):
        for file in tests:
            with suppress(Blocked):
                found[file] = read_cases(file.document(), CaseColumns()).cases
    return found


def _references(cases: Cases) -> list[str]:
    return sorted({word for found in cases.values() for case in found for word in case.references})


def _is_linked(spec: Candidate, ids: str | None, references: Sequence[str]) -> bool:
    """Whether the cases name any id that the spec defines, in any spelling."""
    if not (ids and references):
        return False
    [sliced] = slice_documents([spec.document()], Regex(ids))
    own = NearIds([rule.id for rule in sliced.slices.rules if rule.has_own_id])
    text = " ".join(references)
    return any(map(own.near, (*references, *(text[start:end] for start, end in Regex(ids).spans(text)))))


def _paired(specs: Sequence[Candidate], cases: Cases, *, is_beside: bool) -> dict[str | None, list[Candidate]]:
    """Files with the same sort of ids are one spec.

    One whose ids no case names must be plainly named as a spec, or be the best that there is beside a sheet.
    """
    references = _references(cases)
    has_sheet = any(file.format != "yaml" and not grammar_of(file.path) for file in cases)
    proposed = {spec: propose_own_ids([spec.document()], references) for spec in specs if cases}
    linked = [spec for spec, ids in proposed.items() if _is_linked(spec, ids, references)]
    chosen = [
        spec
        for spec, ids in proposed.items()
        if spec in linked or (_SPEC_NAME.search(_words(spec)) and (ids if linked else has_sheet or references))
    ]
    if not chosen and has_sheet:
        best = min(specs, key=lambda spec: (bool(_SCREENS_NAME.search(_words(spec))), not proposed[spec]))
        chosen = [best] if is_beside or (len(specs) == 1 and proposed[best]) else []
    by_ids: defaultdict[str | None, list[Candidate]] = defaultdict(list)
    for spec in chosen:
        by_ids[proposed[spec]].append(spec)
    return by_ids
