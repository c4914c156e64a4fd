"""Each command still gives the release's exit code and JSON: fields, verdicts, places and fingerprints."""

import pytest

from tests.release import stored
from tests.release.calls import CALLS
from tests.support import cli

WORDING = {
    *("message", "reason", "claim", "limit", "detail", "trace", "near", "expected", "notices", "notes"),
    *("description", "observed", "feedback", "history", "against", "lines", "trouble"),
}
"""Fields that hold sentences. Their type is promised, and their words are not."""
OF_THE_RUN = {
    "started_at",
    "finished_at",
    "observed_at",
    "modified_at",
    "duration_ms",
    "command_sha256",
    "output_sha256",
}
SAME_LENGTH = {"results", "findings", "exempted", "notes", "items", "rules", "claims", "checks"}
"""Any other list may gain entries."""


def differences(released, now, path="$", field=""):
    """Where `now` does not hold what was released. It may hold more."""
    if released is None:
        return []
    if type(now) is not type(released):
        return [f"{path} was {released!r}, and is {now!r}"]
    if field == "basis":  # What is inside is held by comparing with a stored report.
        return [f"{path}.{key} is gone" for key in released if key not in now]
    if isinstance(released, dict):
        found = [f"{path}.{key} is gone" for key in released if key not in now]
        for key in released.keys() & now.keys():
            found += differences(released[key], now[key], f"{path}.{key}", key)
        return found
    if field in WORDING | OF_THE_RUN and not _is_list_of_objects(released):
        return []
    if isinstance(released, list):
        return _list_differences(released, now, path, field)
    return [] if now == released else [f"{path} was {released!r}, and is {now!r}"]


def _is_list_of_objects(value):
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _list_differences(released, now, path, field):
    if field not in SAME_LENGTH:
        lost = [item for item in released if all(differences(item, other) for other in now)]
        return [f"{path} lacks {item!r}, and is {now!r}" for item in lost]
    if len(now) != len(released):
        return [f"{path} had {len(released)} entries, and is {now!r}"]
    pairs = enumerate(zip(released, now, strict=True))
    return [line for number, (old, new) in pairs for line in differences(old, new, f"{path}[{number}]")]


@pytest.mark.parametrize("name", CALLS)
def test_a_command_answers_as_the_release_did(project, monkeypatch, name):
    arguments = stored.prepare(project, CALLS[name])
    monkeypatch.chdir(project.root)
    run = cli(*arguments)
    released = stored.recorded_json(f"answers/{name}.json", project.root)
    assert run.code == released["exit_code"], run.err
    assert differences(released["json"], run.json) == []


def test_the_answers_hold_a_pass_a_fingerprint_and_a_block_of_all_17_kinds():
    results = stored.recorded_json("answers/check-kinds.json")["json"]["results"]
    assert len({result["kind"] for result in results if result["findings"]}) == 17
    assert len({(result["kind"], result["verdict"]) for result in results}) == 17 * 3


def test_every_released_command_that_prints_json_is_called():
    commands = stored.recorded_json("interface.json")["commands"]
    with_json = [name for name, flags in commands.items() if "--format" in flags]
    lines = [f"workbench {call.line}" for call in CALLS.values()]
    assert [name for name in with_json if not any(line.startswith(name) for line in lines)] == []


@pytest.mark.parametrize(
    ("now", "holds"),
    [
        ({"findings": [{"line": 1, "message": "Reworded", "key": "new"}], "near_misses": [3, 2], "new": 1}, True),
        ({"findings": [{"line": 2, "message": "Old"}], "near_misses": [2]}, False),
        ({"findings": [{"line": 1, "message": ["Old"]}], "near_misses": [2]}, False),
        ({"findings": [{"line": 1}], "near_misses": [2]}, False),
        ({"findings": [{"line": 1, "message": "Old"}] * 2, "near_misses": [2]}, False),
        ({"findings": [{"line": 1, "message": "Old"}], "near_misses": []}, False),
    ],
)
def test_only_additions_and_rewording_pass_the_comparison(now, holds):
    released = {"findings": [{"line": 1, "message": "Old"}], "near_misses": [2]}
    assert (differences(released, now) == []) is holds
