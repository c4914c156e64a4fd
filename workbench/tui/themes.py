"""Themes: the bundled ones and the user's. One bad theme spoils no other."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from rich.style import Style
from textual.color import Color, rgb_to_lab
from textual.theme import Theme as TextualTheme

from workbench.bundled import bundled
from workbench.files import names_in
from workbench.model.message import Message
from workbench.tui.settings import read_user_file, user_folder

DEFAULT = "dark"
_LEAST_DIFFERENCE = 25
"""In CIE76 units, where about 2 is just noticeable."""


class Colour(str):
    def __new__(cls, text: str) -> "Colour":
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
            raise ValueError(Message('{text} is not a colour. Write it as "#rrggbb", in quotes', text=text))
        return super().__new__(cls, text)

    def looks_like(self, other: "Colour") -> bool:
        return math.dist(rgb_to_lab(Color.parse(self)), rgb_to_lab(Color.parse(other))) < _LEAST_DIFFERENCE


@dataclass(frozen=True, kw_only=True)
class Colours:
    background: Colour
    panel: Colour
    cursor: Colour
    text: Colour
    muted: Colour
    accent: Colour
    pass_: Colour
    fail: Colour
    blocked: Colour
    unproven: Colour

    def __post_init__(self) -> None:
        for name, colour in (("blocked", self.blocked), ("fail", self.fail), ("unproven", self.unproven)):
            if colour.looks_like(self.pass_):
                raise ValueError(
                    Message(
                        "{name} ({colour}) looks like pass ({pass_colour}). {verdict} is not PASS",
                        name=name,
                        colour=colour,
                        pass_colour=self.pass_,
                        verdict=name.upper(),
                    )
                )
            if colour.looks_like(self.background):
                raise ValueError(
                    Message(
                        "{name} ({colour}) cannot be seen on the background ({background})",
                        name=name,
                        colour=colour,
                        background=self.background,
                    )
                )


@dataclass(frozen=True, kw_only=True)
class Theme:
    version: Literal[1]
    dark: bool = True
    colours: Colours

    @cached_property
    def styles(self) -> dict[str, Style]:
        """A style for each role of a span."""
        colours = self.colours
        return {
            "": Style(color=colours.text),
            "pass": Style(color=colours.pass_),
            "fail": Style(color=colours.fail, bold=True),
            "blocked": Style(color=colours.blocked),
            "unproven": Style(color=colours.unproven),
            "muted": Style(color=colours.muted),
            "strong": Style(color=colours.text, bold=True),
            "accent": Style(color=colours.accent),
            "match": Style(color=colours.background, bgcolor=colours.fail, bold=True),
            "added": Style(color=colours.accent, underline=True, bold=True),
            "removed": Style(color=colours.fail, strike=True),
        }

    def for_textual(self, name: str) -> TextualTheme:
        colours = self.colours
        return TextualTheme(
            name=name,
            dark=self.dark,
            primary=colours.accent,
            accent=colours.accent,
            foreground=colours.text,
            background=colours.background,
            surface=colours.panel,
            panel=colours.panel,
            success=colours.pass_,
            warning=colours.blocked,
            error=colours.fail,
            variables={
                "scrollbar": colours.cursor,
                "scrollbar-background": colours.background,
                "block-cursor-background": colours.cursor,
                "block-cursor-foreground": colours.text,
            },
        )


def load_themes(errors: list[str]) -> dict[str, Theme]:
    """Each theme under its file's name. What is wrong with the others is added to `errors`."""
    themes = {}
    for folder in (bundled("themes"), user_folder() / "themes"):
        for path in sorted(_theme_files(folder)):
            if theme := read_user_file(Theme, path, errors):
                themes[path.stem] = theme
    return themes


def _theme_files(folder: Path) -> list[Path]:
    try:
        return [folder / name for name in names_in(folder) if name.endswith((".yml", ".yaml"))]
    except OSError:
        return []
