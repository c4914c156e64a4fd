"""How much the readers accept. Past a limit, an input is BLOCKED as too large."""

FILE_BYTES = 16 * 1024 * 1024
DEPTH = 90
ALIAS_NODES = 200_000
"""Values that aliases may add to one YAML file."""
TOKENS = 100_000
REGEX_SECONDS = 1.0
"""For one configured regex on one text."""
