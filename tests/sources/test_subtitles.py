import pytest

from tests.sources.documents import blocked, found, place_of, seen

SRT = "1\n00:00:01,000 --> 00:00:02,000\n"
VTT = "WEBVTT\n\nSTYLE\n::cue {}\n\nfirst\n00:01.000 --> 00:02.000 line:0\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.srt", SRT + '{\\an8}<font color="red">get</font> over\nit'),
        ("a.srt", SRT + "Hi\n\nget over it"),
        ("a.vtt", VTT + "<v Mina>get <00:01.500><c.a>over</c>&nbsp;it"),
        ("a.vtt", VTT + "<ruby>get<rt>a</rt></ruby> over it"),
        ("a.ass", "[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,D,,0,0,0,,a, get{a note}\\Nover it"),
    ],
)
def test_a_phrase_on_the_screen_is_found_where_it_begins(project, name, text):
    assert found(project, name, text) == [place_of(text, "get")]


def test_numbers_names_and_times_of_cues_are_no_text():
    assert seen("subtitles", f"{SRT}42\n\n{SRT}a <b\n{SRT}c") == ["42", "a <b", "c"]
    assert seen("subtitles", VTT + "Hi") == ["Hi"]


@pytest.mark.parametrize(
    ("text", "line"), [("Hi", 1), (f"{SRT}a\n\n2\n00:00:03,000 -> 00:00:04,000\nb", 6), (f"{VTT}a\n\nb", 10)]
)
def test_text_with_no_timing_blocks_at_its_line(project, text, line):
    assert blocked(project, "a.srt", text) == ("malformed", line)
