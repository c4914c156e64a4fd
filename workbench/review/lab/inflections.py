"""Honorific and conjugated forms of a Korean token, from kiwipiepy.

The analyser runs as a process of its own, since loading its model would stall every thread of the app.
"""

import threading
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

from workbench.files.answering import AnsweringProcess, NoAnswer, answer_with
from workbench.model.message import Message

_PREDICATES = ("VV", "VA", "VX", "XSV", "XSA")
_HONORIFIC = ("으시", "EP")
_ENDINGS = (
    [("어", "EF")],
    [("어요", "EF")],
    [("어라", "EF")],
    [("습니다", "EF")],
    [("었", "EP"), ("어요", "EF")],
    [("어야", "EC")],
    [("으세요", "EF")],
    [_HONORIFIC, ("어야", "EC")],
    [_HONORIFIC, ("ᆸ시오", "EF")],
)
_COMMANDS = ("어라", "ᆸ시오")
_turn = threading.Lock()


class Unavailable(Exception):
    pass


def is_installed() -> bool:
    return find_spec("kiwipiepy") is not None


def forms_of(token: str) -> list[str]:
    """Nothing, unless the token ends in a verb or an adjective."""
    if not is_installed():
        raise Unavailable(Message("install the korean extra (kiwipiepy)."))
    with _turn:
        try:
            forms: list[str] = _analyser().ask(str(token))
        except (OSError, NoAnswer):
            _analyser.cache_clear()
            raise Unavailable(Message("kiwipiepy stopped without an answer. Reinstall the korean extra.")) from None
    return forms


@cache
def _analyser() -> AnsweringProcess:
    return AnsweringProcess(__name__)


def _inflect(kiwi: Any, token: str) -> list[str]:
    morphemes = kiwi.tokenize(token)
    while morphemes and (morphemes[-1].tag.startswith("E") or morphemes[-1].form == "요"):
        morphemes.pop()
    if not morphemes or not morphemes[-1].tag.startswith(_PREDICATES):
        return []
    word = token.rfind(" ", 0, morphemes[-1].start) + 1
    stem = [(one.form, one.tag) for one in morphemes if one.start >= word]
    is_adjective = morphemes[-1].tag.startswith(("VA", "XSA"))
    endings = [ending for ending in _ENDINGS if not (is_adjective and ending[-1][0] in _COMMANDS)]
    return list(dict.fromkeys(token[:word] + kiwi.join([*stem, *ending]) for ending in endings))


def _serve() -> None:
    from kiwipiepy import Kiwi

    answer_with(partial(_inflect, Kiwi(load_multi_dict=False)))


if __name__ == "__main__":
    _serve()
