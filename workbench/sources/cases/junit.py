"""JUnit XML. expat parses it, because it gives line numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from xml.parsers import expat

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.cases.header import IDS, RULES, fold, words
from workbench.sources.cases.model import Case, CaseFile, CaseRun, RunStatus
from workbench.sources.document import Document
from workbench.sources.sizes import check_count
from workbench.sources.source import Source

_ID = r"(?:C\d+|TC[-_]?\d+(?:[-.]\d+)*)"
_ELEMENT = re.compile(r"<[^/!?]")
_BRACKETED = re.compile(rf"\[\s*({_ID}(?:[\s,;]+{_ID})*)\s*\]")
_AT_AN_END = re.compile(rf"^(?:test_)?(?:{_ID}(?:[_\s:,]+|$))+|[_\s]{_ID}(?:\(\))?$")
_ID_PROPERTIES = IDS[0] - {"key"} | {fold("test_ids"), fold("case_ids"), fold("testrail_case_id")}
_FAILED = ("failure", "error", "failed", "fail", "errored", "broken", "timeout", "timedout")
_PASSED = ("", "passed", "pass", "run", "completed", "success", "successful", "ok")


def read_runs(document: Document) -> list[CaseRun]:
    """Each `testcase` of a JUnit report."""
    check_count(document.source, _ELEMENT, Message("XML elements"))
    return _ReportReader(document.source).read()


def cases_of_runs(runs: Sequence[CaseRun]) -> CaseFile:
    """Each `testcase` is one case. It goes by its id if it alone has that id, else by its full name."""
    owners = Counter(id for run in runs for id in run.case_ids)
    cases = []
    for run in runs:
        alone = len(run.case_ids) == 1 and owners[run.case_ids[0]] == 1
        id = run.case_ids[0] if alone else ".".join(filter(None, (run.classname, run.name)))
        details = (("Class", run.classname), ("Ids", ", ".join(run.case_ids)), ("Message", run.message))
        cases.append(Case(id, run.name, run.location, run.references, tuple(pair for pair in details if pair[1])))
    return CaseFile(tuple(cases))


def _ids_in(name: str) -> list[str]:
    return re.findall(_ID, " ".join(_BRACKETED.findall(name) + _AT_AN_END.findall(name)))


def _time_of(timestamp: str) -> datetime | None:
    """Runners that name no zone mostly write UTC."""
    try:
        time = datetime.fromisoformat(timestamp.strip())
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


@dataclass
class _Suite:
    when: datetime | None
    stated: str
    """Its `tests` attribute."""
    found: int = 0
    instant: list[int] = field(default_factory=list)
    """The positions of its runs that passed in no time."""


class _ReportReader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.parser = expat.ParserCreate("utf-8")
        self.runs: list[CaseRun] = []
        self.case: CaseRun | None = None
        self.ids: list[str] = []
        self.references: list[str] = []
        self.rooted = False
        self.suites = [_Suite(None, "")]
        self.is_instant = False
        self.text: list[str] = []
        self.property = ""
        # Blank lines before the declaration are not XML, but a shell script's report often has them.
        self.body = source.text.lstrip()
        self.offset = source.text.count("\n", 0, len(source.text) - len(self.body))

    def read(self) -> list[CaseRun]:
        parser = self.parser
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.text.append
        parser.EntityDeclHandler = self.entity
        try:
            parser.Parse(self.body.encode(), True)
        except expat.ExpatError as error:
            detail = Message("not valid XML: {error}. Write the report again.", error=expat.ErrorString(error.code))
            at = Location.of_line(self.source.path, error.lineno + self.offset)
            raise Blocked(Cause.MALFORMED, detail, at) from None
        return self.runs

    def here(self) -> Location:
        return Location.of_line(self.source.path, self.parser.CurrentLineNumber + self.offset)

    def entity(self, *_: object) -> None:
        raise Blocked(Cause.MALFORMED, Message("the report declares an entity. Remove its DOCTYPE."), self.here())

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, case = tag.rpartition(":")[2], self.case
        self.text.clear()
        if not self.rooted and tag not in ("testsuites", "testsuite"):
            detail = Message("not a JUnit report: it starts with <{tag}>, not <testsuites> or <testsuite>.", tag=tag)
            raise Blocked(Cause.MALFORMED, detail, self.here())
        self.rooted = True
        message = attributes.get("message", "")
        when = _time_of(attributes["timestamp"]) if "timestamp" in attributes else self.suites[-1].when
        if tag in ("testsuites", "testsuite"):
            self.suites.append(_Suite(when, attributes.get("tests", "")))
        elif tag == "testcase":
            self.is_instant = not attributes.get("time", "").strip("0.")
            name = attributes.get("name", "").strip()
            if case or not name:
                detail = (
                    Message("a <testcase> lies inside another.")
                    if case
                    else Message("a <testcase> has no name. Give it one.")
                )
                raise Blocked(Cause.MALFORMED, detail, self.here())
            said = {fold(attributes.get(key, "")) for key in ("status", "result")}
            # A status that is not known to be a pass, such as notrun or disabled, proves nothing.
            status: RunStatus = "passed" if said.issubset(_PASSED) else "skipped"
            status = status if said.isdisjoint(_FAILED) else "failed"
            classname = attributes.get("classname", "").strip()
            self.case = CaseRun(name, classname, status, self.here(), when=when)
            self.ids, self.references = _ids_in(name), []
        elif case is None:
            if tag in ("failure", "error"):  # Of a whole suite, as when its set-up or tear-down breaks.
                self.runs.append(CaseRun(f"<{tag}> of a suite", "", "failed", self.here(), message=message))
        elif tag in ("failure", "error"):
            self.case = replace(case, status="failed", message=message)
        elif tag in ("skipped", "disabled") and case.status != "failed":
            self.case = replace(case, status="skipped", message=message)
        elif tag == "property":
            self.property = fold(attributes.get("name", ""))
            self.note(attributes.get("value", ""))
            if self.property in ("fail", "fixme") and case.status == "passed":  # Playwright's `test.fail()`.
                self.case = replace(case, status="skipped", message="expected to fail")

    def note(self, value: str) -> None:
        if self.property in _ID_PROPERTIES:
            self.ids += words(value)
        elif self.property in RULES:
            self.references += words(value)

    def end(self, tag: str) -> None:
        tag, case = tag.rpartition(":")[2], self.case
        if tag in ("testsuites", "testsuite"):
            self.end_suite(self.suites.pop())
        if case is None:
            return
        if tag == "property":
            self.note("".join(self.text))
        elif tag in ("failure", "error", "skipped") and not case.message:
            self.case = replace(case, message="".join(self.text).strip().partition("\n")[0])
        elif tag == "testcase":
            ids, references = tuple(dict.fromkeys(self.ids)), tuple(dict.fromkeys(self.references))
            self.suites[-1].found += 1
            if self.is_instant and case.status == "passed":
                self.suites[-1].instant.append(len(self.runs))
            self.runs.append(replace(case, case_ids=ids, references=references))
            self.case = None

    def end_suite(self, suite: _Suite) -> None:
        """jest-junit writes a `test.todo` like a pass that took no time, but leaves it out of the suite's count."""
        uncounted = suite.found - int(suite.stated) if re.fullmatch(r"[0-9]{1,9}", suite.stated) else 0
        for index in suite.instant if 0 < uncounted <= len(suite.instant) else ():
            message = "its suite counts fewer tests than it lists, so this may be a test.todo"
            self.runs[index] = replace(self.runs[index], status="skipped", message=message)
