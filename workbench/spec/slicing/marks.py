"""Marks of structure inside a text. They are white space to `str.split`, and the source is cleared of them."""

BLOCK, ITEM, BREAK, HEADING = "\x1c", "\x1d", "\x0b", "\x0c"
OPEN_LIST, OPEN_STEPS, CLOSE_LIST = "\x1e", "\x85", "\x1f"
MARKS = BLOCK + ITEM + BREAK + HEADING + OPEN_LIST + OPEN_STEPS + CLOSE_LIST
