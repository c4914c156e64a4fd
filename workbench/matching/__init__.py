"""The one matcher that every gate uses."""

from workbench.matching.folding import fold
from workbench.matching.haystack import Haystack
from workbench.matching.matcher import Hit, Matcher, PatternMatcher, TokenMatcher
from workbench.matching.rules import Exemption, MatchRules, Regex

__all__ = [
    "Exemption",
    "Haystack",
    "Hit",
    "MatchRules",
    "Matcher",
    "PatternMatcher",
    "Regex",
    "TokenMatcher",
    "fold",
]
