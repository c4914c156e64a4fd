"""How the files behind a result were read: in which formats, and on which guesses."""

from collections import Counter
from collections.abc import Iterable

from workbench.gates.inputs import Input
from workbench.gates.token_index import Share
from workbench.model.guesses import Guess
from workbench.sources.document import InPlace


def how_read(inputs: Iterable[Input]) -> tuple[dict[str, int], frozenset[Guess]]:
    """The number of files in each format, and the guesses. A file that several inputs share counts once."""
    distinct = list(dict.fromkeys(inputs))
    # A pool has counted its files already, for all subjects.
    share = next((one.selection for one in distinct if isinstance(one.selection, Share)), None)
    readers: dict[tuple[str, str], None] = {}
    guesses: set[Guess] = set()
    for one in distinct:
        for part in () if one.selection is share else one.selection.parts:
            document = part.document
            if not (isinstance(document, InPlace) or (share and share.holds(document))):
                readers[document.path, one.read_as(document)] = None
                guesses.update(guess for guess in document.guesses if guess.encoding or not one.any_suffix)
    counts = Counter(name for _, name in readers)
    if share is None:
        return dict(sorted(counts.items())), frozenset(guesses)
    counts += share.pool.read_as - Counter(part.document.format.name for part in share.left_out)
    return dict(sorted(counts.items())), share.pool.guesses | guesses if guesses else share.pool.guesses
