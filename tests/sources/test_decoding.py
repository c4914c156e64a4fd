import pytest

from workbench.model import Blocked, Cause
from workbench.sources.decoding import Encoding, decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp949"])
def test_decoding_gives_one_text_with_plain_line_ends(encoding):
    assert decode("a", "안녕\r\n하세요\r".encode(encoding)).text == "안녕\n하세요\n"


@pytest.mark.parametrize("text", ["", "x: ©", "é", "plain"])
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode("a", text.encode()).text == text


@pytest.mark.parametrize("name", ["base64", "rot13", "utf-9"])
def test_a_codec_that_is_not_for_text_is_no_encoding(name):
    with pytest.raises(ValueError, match="not an encoding"):
        Encoding(name)


def test_doubled_byte_order_mark_is_dropped():
    assert decode("a", "\ufeffa".encode("utf-8-sig")).text == "a"


@pytest.mark.parametrize(("text", "named"), [("menu: 치킨", "cp949"), ("你好, 快来赌博吧", "gbk")])
def test_named_encoding_is_used_though_the_bytes_fit_another(text, named):
    assert decode("a", text.encode(named), named).text == text


@pytest.mark.parametrize("saved", ["utf-8-sig", "utf-16", "utf-32"])
def test_byte_order_mark_comes_before_the_named_encoding(saved):
    assert decode("a", "안녕".encode(saved), "cp949").text == "안녕"


@pytest.mark.parametrize("named", ["utf-16-le", "utf-16-be", "shift_jis", "iso2022_jp"])
def test_named_encoding_is_used(named):
    assert decode("a", "a: 急いで".encode(named), named).text == "a: 急いで"


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ("a\nGrüße".encode("latin-1"), None),
        ("a\rGrüße".encode("latin-1"), None),
        ("a\n急いでください".encode("shift_jis"), None),
        ("上上\n".encode("utf-16") + b"\x00\xd8a\x00", None),
        ("a\nPlease don’t hurry, there is time".encode("cp1252"), None),
        (b"a\n+2AA-", "utf-7"),
        ("a\n안녕".encode(), "cp949"),
        (b"a\n\x81", "cp1252"),
    ],
)
def test_undecodable_bytes_are_blocked_at_their_line(data, named):
    with pytest.raises(Blocked) as caught:
        decode("a", data, named)
    assert (caught.value.cause, caught.value.location.line) == (Cause.UNREADABLE, 2)
