import re
from pathlib import Path

import pytest

from workbench.evidence.claims.finding import claims_in
from workbench.evidence.hooks.pattern_cache import cached_patterns
from workbench.files import state_home

ANSWER = "12/12 tests pass, and lint is clean. Committed as a1b2c3d.\n빌드도 통과했습니다."


def found_as_a_new_process_would():
    re.purge()
    with cached_patterns():
        return claims_in(ANSWER)


def test_the_second_process_parses_no_pattern_and_finds_the_same(monkeypatch):
    first = found_as_a_new_process_would()
    monkeypatch.setattr(re._parser, "parse", None)
    second = found_as_a_new_process_would()
    monkeypatch.undo()
    assert [claim.kind for claim in first] == ["tests", "lint", "commit", "build"]
    assert second == first


@pytest.mark.parametrize(
    "spoil", [lambda text: text[:500], lambda text: text.replace('"789c', '"00'), lambda text: '{"version": 9}\n']
)
def test_a_damaged_cache_changes_nothing(spoil):
    first = found_as_a_new_process_would()
    (cache,) = Path(state_home()).glob("patterns-*")
    text = cache.read_text()
    assert spoil(text) != text
    cache.write_text(spoil(text))
    assert found_as_a_new_process_would() == first
