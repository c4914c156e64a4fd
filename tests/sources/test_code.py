import pytest

from workbench.sources.code import read_code
from workbench.sources.source import Source


@pytest.mark.parametrize("name", ["a.tsx", "a.jsx", "a.js"])
@pytest.mark.parametrize(
    ("code", "is_used"),
    [
        ("const a = <p>Don't 가 {/* save */}</p>", False),
        ("const a = <p /* save */ id='x' />", False),
        ("const a = b < c // save", False),
        ("const a = <p>See https://example.org {save}</p>", True),
        ("const a = <p>src/* {save} */</p>", True),
    ],
)
def test_comments_are_told_from_text_in_jsx(name, code, is_used):
    assert any("save" in one.text for one in read_code(Source(name, code))) is is_used
