"""How much the readers accept. Past a limit, an input is BLOCKED as too large."""

FILE_BYTES = 16 * 1024 * 1024
VALUES = 250_000
"""In one file: keys and values, paragraphs, entries, rows, or lines and Markdown marks."""
DEPTH = 90
ALIAS_NODES = 200_000
"""Values that aliases may add to one YAML file."""
RST_LINES = 50_000
RST_PARAGRAPH = 20_000_000
"""Inline marks times characters in one paragraph of reStructuredText, which is what docutils' time grows with."""
MDX_TRIES = 30
"""Places that are tried as the end of one piece of JavaScript."""
MDX_SCRIPT = 2_000_000
"""Characters that those tries may parse in one file, beyond twice its length."""
CHOICE_LEAD = 200
"""Characters before a `choice` group of `markup` that are read with it."""
TOKENS = 100_000
MATCHES = 50_000
"""Of tokens, in one file."""
REGEX_SECONDS = 1.0
"""For one configured regex on one text, and for what it takes beyond the two allowances below over many."""
REGEX_SECONDS_A_TEXT = 20e-6
REGEX_SECONDS_A_CHARACTER = 2e-6
REGEX_REPEATS = 100_000
WORKBOOK_BYTES = 48 * 1024 * 1024
"""What a workbook unpacks to, and also the text of all its cells."""
WORKBOOK_PARTS = 5_000
WORKBOOK_CELLS = 2_000_000
"""Rows times columns, from A1 to the last value, over all sheets. Blank cells take memory too."""
DOCUMENT_TAGS = 1_000_000
"""In a docx or HWPX document, which may unpack to as much as a workbook."""
CASE_COLUMNS = 1_000
TEST_CODE_CHARACTERS = 1_000_000
READING_RUNS = 1_000_000
"""Runs of text in one file, once each combination of a message's variants is written out."""
