"""The language of `check` is chosen by the flag, the settings or the locale, and never reaches its data."""

import pytest

from tests.support import SAMPLES, cli
from workbench.cli.language import use_language
from workbench.model.message import Language
from workbench.tui.settings import user_folder

IN_ENGLISH = '"simply" is forbidden here'
IN_KOREAN = "여기에 쓸 수 없습니다"


@pytest.fixture
def check(project):
    config = """
        version: 2
        gates:
          - {id: plain, kind: forbid, in: {files: page.md}, tokens: {values: [simply]}}
        """
    project.write({"workbench.yml": config, "page.md": "You simply press it.\n"})
    return lambda *flags: cli("check", "--root", project.root, *flags).out


@pytest.mark.parametrize(
    ("flag", "setting", "environment", "is_korean"),
    [
        (None, None, {}, False),
        ("ko", None, {}, True),
        (None, "ko", {}, True),
        (None, None, {"LANG": "ko_KR.UTF-8"}, True),
        (None, None, {"LANG": "kok_IN.UTF-8"}, False),
        (None, None, {"LANG": "ko_KR.UTF-8", "LC_ALL": "C"}, False),
        (None, None, {"LANG": "en_US.UTF-8", "LANGUAGE": "fr:ko"}, True),
        ("en", "ko", {"LANG": "ko_KR.UTF-8"}, False),
        (None, "en", {"LANG": "ko_KR.UTF-8"}, False),
    ],
)
def test_the_flag_then_the_settings_then_the_locale_choose(check, monkeypatch, flag, setting, environment, is_korean):
    if setting:
        user_folder().mkdir(parents=True)
        (user_folder() / "settings.yml").write_text(f"language: {setting}\n")
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    text = check("--lang", flag) if flag else check()
    assert (IN_KOREAN in text, IN_ENGLISH in text) == (is_korean, not is_korean)


@pytest.mark.parametrize(("format_", "fingerprint"), [("json", '"fingerprint"'), ("sarif", "Fingerprints")])
def test_data_and_fingerprints_are_the_same_in_korean(monkeypatch, format_, fingerprint):
    def output(*flags):
        return cli("check", "--root", SAMPLES / "korean", "--format", format_, *flags).out

    english = output()
    assert fingerprint in english
    assert output("--lang", "ko") == english
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert output() == english

    # As in the app, which makes fingerprints for its notes while it speaks Korean.
    use_language(None)
    assert Language.translate is not None
    assert output() == english
