"""The choice of a language for the app and for text output."""

import os

import click

from workbench.model.message import Language

LANGUAGES = ("en", "ko")

language_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), help="Default: `language` in the settings, else the locale's."
)


def use_language(asked: str | None) -> None:
    language = asked or _in_settings() or _of_locale()
    if language != "en":
        from workbench.files.catalogue import translations

        Language.translate = translations(language).gettext


def _in_settings() -> str | None:
    from workbench.tui.settings import load_settings

    return load_settings([]).language  # The app says what is wrong with them.


def _of_locale() -> str:
    """As gettext chooses: LANGUAGE lists preferences, and counts unless the locale is C."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "C")
    if locale in ("C", "POSIX"):
        return "en"
    preferred = (name[:2] for name in (*os.environ.get("LANGUAGE", "").split(":"), locale) if name[2:3] in "_.@")
    return next((name for name in preferred if name in LANGUAGES), "en")
