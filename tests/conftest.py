import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support import SHARED, Sandbox
from workbench.model.message import Language

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl+C, and so would each program that a test starts and then interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def temporary_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real home, its settings or its state."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for name in list(os.environ):
        if name.startswith(("XDG_", "GIT_", "CODEX_", "CLAUDE_", "LANGUAGE", "LC_")) or name in (
            "EDITOR",
            "VISUAL",
            "NO_COLOR",
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setattr(Language, "translate", None)
    monkeypatch.setenv("WORKBENCH_DEBUG", "1")
    return home


@pytest.fixture
def project(tmp_path):
    return Sandbox(tmp_path / "project")


@pytest.fixture(scope="session")
def corpora():
    """The third-party files that lie beside the checkout."""
    folder = SHARED / "corpora"
    if not folder.is_dir():
        reason = "the corpora are not at ../shared/corpora"
        (pytest.fail if os.environ.get("WORKBENCH_REQUIRE_CORPORA") else pytest.skip)(reason)
    return folder
