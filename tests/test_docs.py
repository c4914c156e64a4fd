"""The reference pages keep up with the code."""

import re

import pytest

from tests.support import REPOSITORY, SAMPLES, cli
from workbench.cli.main import COMMANDS
from workbench.config.load import load_config
from workbench.config.model import GateOptions, InputOptions, Sections
from workbench.gates.registry import BUILT_IN, kind_named
from workbench.matching.rules import Exemption, MatchRules
from workbench.model import Cause
from workbench.sources.options import options_of
from workbench.sources.source import Source

PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [*REPOSITORY.glob("README*.md"), *REPOSITORY.glob("docs/*.md")]
}


def yaml_blocks(text):
    return re.findall(r"^```ya?ml\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def section(kind):
    found = re.search(rf"^## {kind}\n(.*?)(?=^## |\Z)", PAGES["gates.md"], re.MULTILINE | re.DOTALL)
    assert found, f"docs/gates.md has no section for {kind}"
    return found[1]


def first_column(text):
    cells = re.findall(r"^\|([^|]*)\|", text, re.MULTILINE)
    return {name for cell in cells for name in re.findall(r"`([^`]+)`", cell)}


CONFIGURATIONS = [
    pytest.param(block, id=f"{name}-{number}")
    for name, text in sorted(PAGES.items())
    for number, block in enumerate(yaml_blocks(text))
    if re.search("^version:", block, re.MULTILINE) and re.search("^gates:", block, re.MULTILINE)
]


@pytest.mark.parametrize("kind", BUILT_IN)
def test_each_kind_lists_exactly_its_options(kind):
    options = options_of(kind_named(kind))
    assert first_column(section(kind)) == set(options)
    required = {name for name, option in options.items() if option.required}
    assert set(re.findall(r"\*\*`(\w+)`\*\*", section(kind))) == required
    assert "PASS does not claim" in section(kind)


@pytest.mark.parametrize("kind", BUILT_IN)
def test_each_kind_has_an_example_that_loads(kind):
    config = load_config(Source("gates.md", "version: 1\ngates:\n" + yaml_blocks(section(kind))[0]))
    assert [gate.kind for gate in config.gates.values()] == [kind]


@pytest.mark.parametrize("text", CONFIGURATIONS)
def test_complete_configurations_load(text):
    assert load_config(Source("example.yml", text)).gates


def test_every_key_and_cause_is_in_the_configuration_page():
    keys = {key for cls in (Sections, InputOptions, GateOptions, MatchRules, Exemption) for key in options_of(cls)}
    assert {*keys, *Cause} - first_column(PAGES["configuration.md"]) == set()


def test_every_command_is_listed():
    assert [name for name in COMMANDS if f"`workbench {name}" not in PAGES["commands.md"]] == []


def test_every_field_of_the_report_is_listed():
    report = cli("check", "--format", "json", "--root", SAMPLES / "english").json
    assert {*report, *report["results"][0]} - first_column(PAGES["commands.md"]) == set()
