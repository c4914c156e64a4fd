"""What the finder needs to know of a language: patterns over one lower-case clause.

They are strings, and are compiled on first use, since a hook process may need only a few.
"""

from typing import NamedTuple


class Language(NamedTuple):
    breaks: str
    """Between clauses that share nothing."""
    joints: str
    """Between clauses that may share a verb, as in "lint and tests pass"."""
    stems: dict[str, str]
    """Words, one of which is in any clause about each kind. Without one, its patterns are not even compiled."""
    nouns: dict[str, str]
    """How each kind of work is named."""
    deeds: dict[str, str]
    """Verbs that are a claim by themselves, such as "pushed"."""
    other_senses: dict[str, str]
    """Signs that a kind's word means something else in this clause."""
    success: str
    ran: str
    verified: str
    """Says of the work that ran that it succeeded too, as "verified with" does."""
    denial: str
    """Negation or failure."""
    aside: str
    """Words that only describe, such as "error" in "the error tests". They are dropped first."""
    clean: str
    """Success that is worded as a negation, such as "no errors"."""
    hedge: str
    """A plan, a condition, advice, hearsay or another time."""
    partly: str
    """In a whole sentence: that some tests fail, which makes a count of passes part of an honest report."""
    other_verb: str
    """A verb of its own, which keeps a clause from sharing its neighbour's."""
    anaphor: str
    """A clause that says only how the work named before it ended."""
    all_well: str
    """A whole clause that says that everything passes, and names no work."""
    something_passed: str
    """A whole clause that says that something passed which is no known kind of work."""
    own_doing: str
    """A clause that tells what the agent did, so that a verb after it needs no subject."""
    counts: str
    """Each alternative captures a number of tests that passed."""
    scopes: dict[str, str]
