"""What version 1 of the configuration guesses about a file, and the notices that say so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from workbench.model.message import Message
from workbench.model.wording import listed


class Guess(NamedTuple):
    path: str
    encoding: str = ""
    """The encoding that was guessed. Without one, the guess is that the file is plain text."""


def notices_of(guesses: Iterable[Guess]) -> Iterator[str]:
    paths = defaultdict(list)
    for guess in sorted(guesses):
        paths[guess.encoding].append(guess.path)
    if plain := paths.pop("", None):
        yield (
            Message(
                "Read as plain text, because no reader has the suffix: {paths}. Escapes and markup there can hide"
                " a phrase. Name the `format:`.",
                paths=listed(plain),
            )
        )
    for encoding, named in paths.items():
        yield Message(
            "The encoding {encoding} is a guess for {paths}. Name the `encoding:`.",
            encoding=encoding,
            paths=listed(named),
        )
