import html
import re

from hypothesis import given
from hypothesis import strategies as st

from tests.sources.places import ranges
from workbench.formats import BinarySource, Scalar, Source, TextBuilder, row_of
from workbench.sources.nodes import text_node

MARKUP = re.compile(r"&#?\w+;|</?g>")


@given(st.lists(st.sampled_from(["a", "가", "😀", "&amp;", "&#xAC00;", "<g>", "</g>"]), min_size=1), st.data())
def test_each_character_of_a_value_and_of_its_slices_is_traced_to_what_was_typed(typed, data):
    source = Source("a", f"k={''.join(typed)}z;")
    builder = TextBuilder(source)
    builder.unescape(2, len(source.text) - 1, MARKUP, lambda match: "" if "<" in match[0] else html.unescape(match[0]))
    value = builder.build(Scalar)
    assert [source.text[start:end] for start, end in ranges(value)] == [one for one in typed if "<" not in one] + ["z"]
    at = data.draw(st.integers(0, len(value.text) - 1))
    assert ranges(value.slice(at, len(value.text))) == ranges(value)[at:]


def test_no_cell_is_lost_to_a_blank_repeated_or_missing_name():
    source = Source("a", "wxyz")
    row = row_of(["ko", "", "ko"], [text_node(source, at, at + 1) for at in range(4)])
    assert row.data == {"ko": "w", "column 2": "x", "ko, column 3": "y", "column 4": "z"}


def test_a_row_of_a_binary_file_is_one_line_whatever_its_cells_hold():
    source = BinarySource("a", b"")
    spans = source.lay_out([["a\nb", "c"], [], ["", "d"]])
    assert [[source.position(start) for start, _ in row] for row in spans] == [[(1, 1), (1, 5)], [], [(3, 1), (3, 2)]]
