"""Every action of the app, and the keys that call it. None of them can change a verdict."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.keys import KEY_ALIASES, Keys

from workbench.model.wording import suggestion


class Action(NamedTuple):
    """The app or a tab offers it by having the method `do_<id>`."""

    id: str
    keys: tuple[str, ...]
    about: str


TABS = ("gates", "missing", "coverage", "tokens", "changes", "evidence", "loop")

# Each action has a key that is not a letter, for input methods that hold letters back.
ACTIONS = (
    Action("down", ("j", "down"), "Move down"),
    Action("up", ("k", "up"), "Move up"),
    Action("left", ("h", "left"), "Fold, or move left"),
    Action("right", ("l", "right"), "Unfold, or move right"),
    Action("page_down", ("pagedown", "ctrl+d"), "Page down"),
    Action("page_up", ("pageup", "ctrl+u"), "Page up"),
    Action("page_left", ("<", "ctrl+left"), "Page left"),
    Action("page_right", (">", "ctrl+right"), "Page right"),
    Action("top", ("g", "home"), "Go to the top"),
    Action("bottom", ("G", "end"), "Go to the bottom"),
    Action("enter", ("enter",), "Fold a group, or go into the details or to a linked case"),
    Action("switch", ("tab",), "Switch between the list and the details, or to the next grid"),
    Action("back", ("escape",), "Go back, or clear the search and the filter"),
    Action("next", ("n", "]"), "Next thing that needs attention"),
    Action("previous", ("N", "["), "Previous thing that needs attention"),
    Action("search", ("/",), "Search"),
    Action("filter", ("f", "f3"), "Next filter"),
    Action("fold_all", ("z", "-"), "Fold or unfold every group"),
    Action("edit", ("e", "f4"), "Open the editor at the line"),
    Action("copy", ("y", "ctrl+y"), "Copy the details"),
    Action("view", ("v", "="), "Switch the compact view, or in Tokens the exemptions, on and off"),
    Action("confirm", ("c", "f2"), "Confirm the suspect links of this rule or cell"),
    Action("confirm_all", ("C", "f12"), "Confirm every suspect link"),
    Action("export", ("x", "f10"), "Export the grid as CSV, Markdown and HTML"),
    Action("note", ("a", "+"), "Add a note to this result, or to the marked finding"),
    Action("try_sentence", ("i", "insert"), "Type a sentence to try"),
    Action("try_token", ("t", "f2"), "Try a new or narrowed token, without saving"),
    Action("baseline", ("b", "f2"), "Compare with HEAD, or with when the app opened"),
    Action("run", ("r", "f2"), "Show the commands of this contract or loop, and run them if you agree"),
    Action("halt_review", ("H", "f8"), "Open the halt review"),
    Action("send_back", ("s", "f7"), "Send the design back with a note"),
    Action("pause", ("p", "f6"), "Pause or resume the reruns"),
    Action("rerun", ("f5",), "Read everything again and rerun"),
    *(Action(f"tab_{name}", (str(number),), f"Show the {name.title()} tab") for number, name in enumerate(TABS, 1)),
    Action("theme", ("T", "f9"), "Next theme"),
    Action("palette", ("ctrl+p",), "Command palette"),
    Action("help", ("?", "f1"), "Help"),
    Action("quit", ("q", "ctrl+c"), "Quit"),
)
MOVEMENTS = [action.id for action in ACTIONS].index("search")
"""How many actions at the top only move about. The palette lists them last."""

# With a Korean input method on, the key q arrives as ㅂ.
_JAMO = dict(
    zip(
        "qwertyuiopasdfghjklzxcvbnmQWERTOP",
        "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ",
        strict=True,
    )
)
_NAMES = frozenset({key.value for key in Keys} | KEY_ALIASES.keys())


class KeyMap:
    """The default keys with a person's changes. A key that they assign leaves its default action."""

    def __init__(self, changes: Mapping[str, tuple[str, ...]], errors: list[str]) -> None:
        defaults = {action.id: action.keys for action in ACTIONS}
        own = {}
        for name, keys in changes.items():
            if name not in defaults:
                errors.append(f'settings.yml: there is no action "{name}". {suggestion(name, defaults)}')
            elif bad := [key for key in keys if len(key) > 1 and key not in _NAMES and not key.startswith("alt+")]:
                errors.append(f'settings.yml: "{bad[0]}" is not a key. {suggestion(bad[0], sorted(_NAMES))}')
            else:
                own[name] = keys
        taken = {key for keys in own.values() for key in keys}
        self.keys = {name: own.get(name) or tuple(k for k in keys if k not in taken) for name, keys in defaults.items()}
        self._actions: dict[str, list[str]] = {}
        for name, keys in self.keys.items():
            for key in (*keys, *(_JAMO[key] for key in keys if key in _JAMO)):
                self._actions.setdefault(key, []).append(name)

    def actions(self, key: str, character: str | None) -> list[str]:
        """What a key press may mean. Tabs can give one key different meanings."""
        return self._actions.get(key) or self._actions.get(character or "", [])

    def first(self, action: str) -> str:
        return next(iter(self.keys[action]), "(no key)")
