"""The one matcher that every gate uses."""

from workbench.matching.folding import fold
from workbench.matching.haystack import Haystack
from workbench.matching.matcher import Hit, Matcher, PatternMatcher, TokenMatcher
from workbench.matching.rules import Exemption, MatchRules, Regex
from workbench.matching.tokens import Details, Token, details_of

__all__ = [
    "Details",
    "Exemption",
    "Haystack",
    "Hit",
    "MatchRules",
    "Matcher",
    "PatternMatcher",
    "Regex",
    "Token",
    "TokenMatcher",
    "details_of",
    "fold",
]
