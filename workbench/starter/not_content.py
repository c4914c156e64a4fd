"""Which files nobody would call content, and why."""

import re

from workbench.model import Blocked
from workbench.starter.candidates import Candidate
from workbench.starter.content import is_among_translations

TEST_DATA = "tests and their data"
BUILT = "build output"
TOOLS = "tool configuration"

_TEST_FOLDER = re.compile(r"tests?|__tests__|(?:__)?(?:fixtures|snapshots|mocks)(?:__)?|test[-_]?data|androidtest|e2e")
_BUILT_FOLDER = re.compile(r"_build|_site|htmlcov|pods|deriveddata|obj|test-results|.*\.(?:egg-info|xcodeproj)")
_TOOL_FOLDER = re.compile(r"gradle|meta-inf|projectsettings|.*\.(?:xcassets|xcworkspace)")
_MANUAL_FOLDER = re.compile(r"docs?|documentation|content")
_BY_NAME = {
    "lock files": r".*[-.]lock(?:\.json|\.ya?ml)?|npm-shrinkwrap\.json|go\.sum|.*\.links\.jsonl",
    "licences": r"(?:licen[cs]es?|copying|ofl|(?:third[-_]party[-_])?notice)(?:-(?:mit|apache|bsd))?(?:\.txt|\.md)?",
    TOOLS: r"""
        (?:package|composer|bower|deno|lerna|nx|turbo|angular|biome|renovate|vercel|firebase|typedoc|cspell|global
          |google-services|launchsettings|nest-cli|(?:[tj]sconfig|appsettings)(?:\..+)?)\.json
        |(?:(?:docker-)?compose(?:\..+)?|mkdocs|_config|pubspec|analysis_options|l10n|crowdin|codecov|environment
          |pnpm-workspace|azure-pipelines|appveyor|chart|netlify|buf|lefthook|detekt|workbench)\.ya?ml
        |(?:application|bootstrap)(?:-.+)?\.(?:ya?ml|properties)
        |(?:gradle.*|local|log4j.*|logging|sonar-project|project|build|keystore|hibernate|crowdin)\.properties
        |(?:(?:dev-|test-)?(?:requirements|constraints)(?:[-_](?:dev|tests?|docs|ci|lock))?|cmakelists|robots|runtime)\.txt
        |.*\.(?:config|schema)\.(?:json|ya?ml)|.*\.(?:toml|ini|cfg|conf|gradle|plist)|makefile|dockerfile|gemfile
    """,
}
_NAMES = {reason: re.compile(pattern, re.VERBOSE) for reason, pattern in _BY_NAME.items()}
_TOOL_TEXT = {
    "yaml": re.compile(r"^(?:apiVersion|AWSTemplateFormatVersion|jobs):", re.MULTILINE),
    "json": re.compile(r'"compilerOptions"|"\$schema":\s*"https?://json-schema\.org'),
    "xml": re.compile(
        r"schemas\.android\.com|maven\.apache\.org|<!DOCTYPE\s+(?:module|mapper|plist)|<(?:beans|web-app|configuration"
        r"|Configuration|ruleset|lint|Project|phpunit|urlset|testsuites?|paths|network-security-config|FindBugsFilter)\b"
    ),
}
_FREEMARKER = re.compile(r"<[#@][a-z-]|\[#[a-z]+\b|\$\{\w|(?i:<!doctype|<html)")
_PINNED_PACKAGE = re.compile(r"^[\w.\[\]-]+\s*(?:[=~<>]=|$)|^[-#]", re.MULTILINE)
_LEGAL_WORDS = re.compile(r"(?i)licen[cs]e|copyright|©")
_ANDROID_TEXT = re.compile(r"<(?:string|plurals|array)\b")


def reason_by_path(file: Candidate) -> str:
    """Why the file's name or folder rules it out, or nothing."""
    if file.name.name.startswith("~$"):  # An office program keeps one beside each open document.
        return "lock files"
    folders = file.name.parent.parts
    if any(map(_BUILT_FOLDER.fullmatch, folders)):
        return BUILT
    for folder in folders:
        if _MANUAL_FOLDER.fullmatch(folder):  # A manual may have a chapter on tests or on Gradle.
            break
        if _TEST_FOLDER.fullmatch(folder):
            return TEST_DATA
        if _TOOL_FOLDER.fullmatch(folder):
            return TOOLS
    if is_among_translations(file) and file.name.name not in ("package.json", "package-lock.json", "tsconfig.json"):
        return ""
    if file.name.name == "requirements.txt" and not _PINNED_PACKAGE.match(file.text or ""):
        return ""
    if file.name.stem == "notice" and not _LEGAL_WORDS.search(file.text or ""):
        return ""
    return next((reason for reason, pattern in _NAMES.items() if pattern.fullmatch(file.name.name)), "")


def reason_by_text(file: Candidate) -> str:
    """Why what the file holds rules it out, or nothing."""
    if file.text is None:
        return ""
    # An empty strings.xml is a translation that has not begun. Excluded now, it would never be read.
    if file.format == "android" and not (_ANDROID_TEXT.search(file.text) or "string" in file.name.name):
        return "Android resources without strings"
    if file.format == "fluent" and _FREEMARKER.search(file.text) and not can_be_read(file):
        return "FreeMarker templates"
    if file.format == "json" and file.text.startswith('{"inkVersion"'):
        return BUILT
    pattern = None if is_among_translations(file) else _TOOL_TEXT.get(file.format)
    return TOOLS if pattern and pattern.search(file.text) else ""


def can_be_read(file: Candidate) -> bool:
    try:
        file.document()
    except Blocked:
        return False
    return True
