"""The gettext catalogues in `workbench/locale/`, one for each package."""

import gettext
import io
from functools import cache
from pathlib import Path

import polib

LOCALES = Path(__file__).parent.parent / "locale"


@cache
def translations(language: str) -> gettext.GNUTranslations:
    """They are compiled on loading, so that no compiled copy can fall behind its source."""
    merged = polib.POFile()
    merged.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for path in sorted((LOCALES / language).glob("*.po")):
        merged += polib.pofile(str(path), encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(merged.to_binary()))
