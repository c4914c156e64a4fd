"""Ways to ask a reader of documents what it sees."""

from tests.support import places
from workbench.sources.formats import format_named
from workbench.sources.source import Source


def seen(format, text):
    """The text of each paragraph, on one line."""
    return [" ".join(one.text.split()) for one in format_named(format).paragraphs(Source("a", text))]


def labels(format, text, word):
    """What each occurrence of a word is, if it is no prose."""
    found = [(one, one.text.find(word)) for one in format_named(format).paragraphs(Source("a", text))]
    return [one.not_prose(at, at + len(word)) for one, at in found if at >= 0 and one.counts(at, at + len(word))]


def with_gate(project, name, text, gate="kind: forbid, tokens: {files: t.txt}", tokens="get over it", options=""):
    config = f"version: 1\ngates:\n  - {{id: g, {gate}, in: {{files: {name}, {options}}}}}\n"
    return project.write({"workbench.yml": config, "t.txt": tokens.encode(), name: text.encode()})


def found(project, name, text, **options):
    """Where the forbidden phrase is found, as `line:column`."""
    outcome = with_gate(project, name, text, **options).outcome()
    assert outcome.verdict != "BLOCKED", outcome.reason
    return [place.partition(":")[2] for place in places(outcome)]


def place_of(text, written):
    return "{}:{}".format(*Source("a", text).position(text.index(written)))


def blocked(project, name, text, **options):
    """The cause and the line."""
    (missing,) = with_gate(project, name, text, **options).outcome().missing
    return missing.cause, missing.location.line
