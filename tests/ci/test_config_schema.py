import jsonschema_rs
import pytest

from tests.support import SAMPLES, cli
from tests.test_docs import CONFIGURATIONS, section, yaml_blocks
from workbench.config.load import load_config
from workbench.gates.registry import BUILT_IN
from workbench.model import ConfigError
from workbench.sources.options import read_mapping
from workbench.sources.source import Source

GATE = "version: 1\ngates:\n- {id: a, %s}"
LOOP = "version: 1\nloop: {items: a, output: b, generator: {command: c}, verify: [{id: a, %s}]}"


@pytest.fixture(scope="module")
def errors():
    validator = jsonschema_rs.validator_for(cli("schema").json)
    return lambda text: [error.message for error in validator.iter_errors(read_mapping(Source("a.yml", text)).data)]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*/workbench.yml")), ids=lambda path: path.parent.name)
def test_every_sample_validates(errors, path):
    assert errors(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize("text", CONFIGURATIONS)
def test_every_configuration_in_the_docs_validates(errors, text):
    assert errors(text) == []


@pytest.mark.parametrize("kind", BUILT_IN)
def test_the_example_of_each_kind_validates(errors, kind):
    assert errors("version: 1\ngates:\n" + yaml_blocks(section(kind))[0]) == []


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (GATE % "kind: parses, in: x" + "\nshared: 1", "shared", "shard"),
        (GATE % "kind: parses, in: x", "version: 1", "version: 3"),
        (GATE % "kind: parses, in: x", "parses", "parsed"),
        (GATE % "kind: parses, in: x, title: t", "title", "titel"),
        (GATE % "kind: parses, in: {files: x, exclude: y}", "exclude", "exlude"),
        (GATE % "kind: parses, in: x, defer: {reason: r, unless: y}", "unless", "unles"),
        (GATE % "all: [{kind: forbid, in: x, tokens: y}]", ", tokens: y", ""),
        (GATE % "kind: forbid, in: x, tokens: y, match: {whole_words: true}", "whole_words", "whole_word"),
        (
            GATE % "kind: parses, in: {files: x, at_least: '${subject.n}'}" + "\nsubjects: {files: s}",
            "${subject.n}",
            "n",
        ),
        (LOOP % "command: c, timeout_seconds: 1", "timeout_seconds", "timeout"),
        (LOOP % "kind: forbid, tokens: y", "tokens", "token"),
    ],
)
def test_the_schema_and_the_loader_refuse_the_same_mistake(errors, text, right, wrong):
    load_config(Source("workbench.yml", text))
    assert errors(text) == []
    with pytest.raises(ConfigError):
        load_config(Source("workbench.yml", text.replace(right, wrong)))
    assert errors(text.replace(right, wrong))
