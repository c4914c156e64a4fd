"""Key bindings: the ones that several screens share, and a person's changes to any of them."""

from collections.abc import Iterable, Mapping
from functools import cache

from textual.binding import Binding
from textual.keys import KEY_ALIASES, Keys

from workbench.model.message import Message
from workbench.model.wording import suggestion

# With a Korean input method on, the key q arrives as ㅂ.
_LETTERS = "qwertyuiopasdfghjklzxcvbnmQWERTOP"
_JAMO = dict(zip(_LETTERS, "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ", strict=True))
_NAMES = frozenset({key.value for key in Keys} | KEY_ALIASES.keys())
_SEPARATORS = {",": "comma", " ": "space"}
_NO_KEY = "(no key)"


def _with_jamo(keys: list[str]) -> str:
    jamo = [_JAMO[key] for key in keys if key in _JAMO]
    return ",".join(_SEPARATORS.get(key, key) for key in keys + jamo)


def bind(id: str, keys: str, description: str, action: str = "") -> Binding:
    """Keys that call `action_<id>`, or `action`. One of them must not be a letter: input methods hold letters back.

    The binding has priority, so that Textual runs it before it looks at the next key.
    """
    description = description if isinstance(description, Message) else Message(description)
    return Binding(_with_jamo(keys.split()), action or id, description, id=id, priority=True, key_display=keys)


MOVES = [
    bind("down", "j down", "Move down", "move(1)"),
    bind("up", "k up", "Move up", "move(-1)"),
    bind("page_down", "pagedown ctrl+d", "Page down", "page(1)"),
    bind("page_up", "pageup ctrl+u", "Page up", "page(-1)"),
    bind("top", "g home", "Go to the top", "move(-1_000_000_000)"),
    bind("bottom", "G end", "Go to the bottom", "move(1_000_000_000)"),
]
ENTER = bind("enter", "enter", "Fold a group, or go into the details or to a linked case")
SWITCH = bind("switch", "tab", "Switch between the list and the details, or to the next grid")
BACK = bind("back", "escape", "Go back, or clear the search and the filter")
JUMPS = [
    bind("next", "n ]", "Next thing that needs attention", "jump(1)"),
    bind("previous", "N [", "Previous thing that needs attention", "jump(-1)"),
]
HELP = bind("help", "? f1", "Help")
QUIT = bind("quit", "q ctrl+c", "Quit")
_MOVING = {*(binding.id for binding in (*MOVES, ENTER, SWITCH, BACK)), "left", "right"}


def actions_first(bindings: Iterable[Binding]) -> list[Binding]:
    """The bindings that only move about come last."""
    return sorted(bindings, key=lambda binding: binding.id in _MOVING)


@cache
def bindings_of(cls: type) -> dict[str, Binding]:
    """The bindings that a screen or tab declares or inherits, by id, those of its base classes first."""
    declared = (binding for base in reversed(cls.__mro__) for binding in vars(base).get("BINDINGS", ()))
    return {binding.id: binding for binding in declared if isinstance(binding, Binding) and binding.id}


class KeyMap:
    """A person's changes to the default keys. A key that they assign leaves its default action."""

    def __init__(self, changes: Mapping[str, tuple[str, ...]], bindings: Iterable[Binding], errors: list[str]) -> None:
        defaults = {str(binding.id): str(binding.key_display).split() for binding in bindings}
        self._changed: dict[str, list[str]] = {}
        for name, keys in changes.items():
            unknown = [key for key in keys if len(key) != 1 and key not in _NAMES and not key.startswith("alt+")]
            if name not in defaults:
                errors.append(
                    Message(
                        'settings.yml: there is no action "{name}". {advice}',
                        name=name,
                        advice=suggestion(name, defaults),
                    )
                )
            elif unknown:
                errors.append(
                    Message(
                        'settings.yml: "{key}" is not a key. {advice}',
                        key=unknown[0],
                        advice=suggestion(unknown[0], sorted(_NAMES)),
                    )
                )
            elif keys:
                self._changed[name] = list(keys)
        taken = {key for keys in self._changed.values() for key in keys}
        for name, usual in defaults.items():
            if taken.intersection(usual):
                self._changed.setdefault(name, [key for key in usual if key not in taken] or [_NO_KEY])

    def for_textual(self) -> dict[str, str]:
        return {name: _with_jamo(keys) for name, keys in self._changed.items()}

    def of(self, binding: Binding) -> list[str]:
        """The keys of a binding, as the help spells them."""
        return self._changed.get(str(binding.id)) or str(binding.key_display).split()
