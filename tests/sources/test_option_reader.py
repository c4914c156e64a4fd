from dataclasses import dataclass
from typing import Literal

import pytest

from workbench.matching import Regex
from workbench.model import ConfigError
from workbench.sources.options import Positive, read_options
from workbench.sources.schema import JsonSchema
from workbench.sources.source import Source


@dataclass(frozen=True)
class Options:
    in_: tuple[str, ...]
    count: Positive = 1
    strict: bool = False
    mode: Literal["each", "last"] = "each"
    weights: dict[str, float] | None = None
    pattern: Regex | None = None
    schema: JsonSchema | None = None


def read(text):
    return read_options(Options, Source("o.yml", text))


def problems(text):
    with pytest.raises(ConfigError) as caught:
        read(text)
    return caught.value.problems


def test_options_are_read_by_their_annotations():
    expected = Options(("007",), 2, True, "last", {"a": 1}, Regex("a+"))
    assert read("{in: 007, count: 2, strict: true, mode: last, weights: {a: 1}, pattern: a+}") == expected


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("cuont: 1", 1, '"count"'),
        ("count: 0", 8, "at least 1"),
        ("count: true", 8, "a whole number"),
        ("count:", 1, "has no value"),
        ("strict: yes", 9, "true or false"),
        ("mode: lats", 7, '"last"'),
        ("mode: [last]", 7, "a single value"),
        ("weights: 1", 10, "a mapping"),
        ("pattern: (", 10, "not a valid regex"),
        ("pattern: (?V0)(?V1)a", 10, "not a valid regex"),
        ("schema: {title: a}", 9, "could never fail"),
        ("schema: {requierd: [a]}", 9, '"required"'),
        ("in: b", 1, "repeated"),
    ],
)
def test_wrong_option_is_named_at_its_place(line, column, words):
    (problem,) = problems(f"in: a\n{line}")
    assert str(problem.location) == f"o.yml:2:{column}"
    assert words in problem.message


def test_every_problem_is_reported_at_once():
    assert [problem.location.line for problem in problems("in: []\ncount: a\nother: 1")] == [1, 2, 3]


@pytest.mark.parametrize(("text", "words"), [("", "one YAML"), ("- a", "one YAML"), ("count: 1", '"in" is required')])
def test_file_of_the_wrong_shape_is_refused(text, words):
    assert words in problems(text)[0].message
