"""Work done by a program that is not known. It can support a claim, and never proves one."""

import re

from workbench.evidence.claims.actions import Action
from workbench.evidence.claims.model import Claim
from workbench.evidence.claims.outputs import not_echoed, shows_passed_tests
from workbench.evidence.claims.summaries import summary_of
from workbench.evidence.claims.tools import ONLY_PRINT, is_known_program

_ONLY_LOOK_OR_TIDY = """tail head sed awk jq tee find diff git gh wc sort cd pwd mkdir rm mv cp chmod touch sleep kill
    pkill true date ps lsof stat set export source open nl tr cut uniq xargs test [ Read Select-String"""
_RUN_ANYTHING = ("docker", "podman", "kubectl", "node", "deno")
_BY_HAND = r"(?i)\b(?:smoke|manual|scratch|direct|sanity|e2e|end-to-end)\W(?:\w+ )?(?:test|check)"
"""Tests and checks that have no runner: any command may be one."""
_ASKS_FOR = {
    "build": r"(?i)build|compile",
    "lint": r"(?i)lint",
    "install": r"(?i)install",
    "deploy": r"(?i)deploy|publish|\b(?:apply|switch)\b",
}
_PLACES_FOR_PROGRAMS = r"/Applications\b|/s?bin\b"


def may_do_the_work(claim: Claim, action: Action) -> bool:
    text = action.step.text
    if claim.kind == "install" and action.program in ("cp", "ln", "install", "ditto"):
        return bool(re.search(_PLACES_FOR_PROGRAMS, text))
    if claim.kind == "install" and "--version" in action.step.words:
        return action.program in claim.text
    if claim.kind == "deploy" and action.program == "gh":
        return "deployments" in text and '"success"' in action.output
    is_known = is_known_program(action.program) and action.program not in _RUN_ANYTHING
    reads_a_log = re.search(r"\.(?:log|out|output|txt)\b", text)
    only_shows = reads_a_log or action.program in ("", *ONLY_PRINT, *_ONLY_LOOK_OR_TIDY.split())
    if action.invocation.kinds or is_known or only_shows or claim.tool:
        return False
    if claim.kind in ("tests", "checks"):
        is_general = claim.kind == "checks" and re.search(r"(?i)\b(?:valid|verific)ation\b", claim.text)
        return bool(is_general or re.search(_BY_HAND, claim.text)) or _runs_tests(action)
    is_named = re.search(rf"\b(?:via|with|using) `?{re.escape(action.program)}\b", claim.text)
    return bool(is_named or re.search(_ASKS_FOR.get(claim.kind, "(?!)"), text[:200]))


def _runs_tests(action: Action) -> bool:
    """Whether it was asked for tests, and printed their summary."""
    printed = not_echoed(action)
    has_summary = summary_of(printed) is not None or shows_passed_tests(printed)
    return action.program != "curl" and bool(re.search("(?i)test|spec", action.step.text)) and has_summary
