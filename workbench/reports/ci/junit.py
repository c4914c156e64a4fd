"""JUnit XML. A FAIL is a failure; BLOCKED and UNPROVEN are errors, since a skip shows as green."""

from collections.abc import Iterable
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from workbench.model import Report, Result, Verdict
from workbench.model.wording import printable
from workbench.reports.ci.remarks import NOTHING_RAN, Checkout, headline, near_miss_line, remarks


def render(report: Report, checkout: Checkout) -> str:
    root = Element("testsuites", name="workbench")
    closing = _lines([headline(report), *report.notices, *map(near_miss_line, report.near_misses)])
    for subject, results in groupby(report.results, lambda result: result.subject):
        SubElement(root, "testsuite", name=_text(subject)).extend([_case(result, checkout) for result in results])
    if not report.results:
        case = SubElement(SubElement(root, "testsuite", name="project"), "testcase", classname="project", name="gates")
        SubElement(case, "error", type=Verdict.BLOCKED.value, message=NOTHING_RAN)
    SubElement(root[0], "system-out").text = closing
    for group in (root, *root):
        for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            group.set(attribute, str(len(list(group.iter(tag)))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _case(result: Result, checkout: Checkout) -> Element:
    outcome = result.outcome
    case = Element("testcase", classname=_text(result.subject), name=_text(result.gate))
    said = [f"{one.location}: {one.label}: {one.message}" for one in remarks(result, checkout)]
    if result.verdict is Verdict.PASS:
        SubElement(case, "system-out").text = _lines(filter(None, (outcome.claim, outcome.limit, *said)))
    else:
        tag = "failure" if result.verdict is Verdict.FAIL else "error"
        problem = SubElement(case, tag, type=result.verdict.value, message=_text(f"{result.verdict}: {outcome.reason}"))
        problem.text = _lines(said)
    return case


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(map(_text, lines))


def _text(text: str) -> str:
    """XML cannot hold control characters, surrogates or these two, even as references."""
    return printable(text).replace("\ufffe", "<U+FFFE>").replace("\uffff", "<U+FFFF>")
