"""Subtitles: SubRip, WebVTT and SubStation Alpha. Each cue is a paragraph, whose key is the time at which it starts."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.edits import Planted, plant_at
from workbench.sources.formats.text import MarkedUpFormat
from workbench.sources.paragraph_builder import ParagraphBuilder
from workbench.sources.paragraphs import Paragraph
from workbench.sources.sizes import check_count
from workbench.sources.source import Source

_TIME = r"-?(?:\d+:)?\d+:\d+(?:[.,:]\d+)?"
_TIMING = re.compile(rf"^[ \t]*({_TIME})[ \t]*-->[ \t]*{_TIME}.*", re.MULTILINE)
_LIKE_TIMING = re.compile(r"^[ \t]*\d+:\d+.{0,20}(?:->|[-–—] *>)|^[ \t]*\d+[ \t]*\n[ \t]*\d+:\d+:\d+[.,]", re.MULTILINE)
_BLOCK = re.compile(r"^[^\S\n]*\S.*(?:\n.+)*", re.MULTILINE)
_NO_CUE = re.compile(r"\s*(?:WEBVTT|NOTE|STYLE|REGION)(?!\S)")
_CUE_NUMBER = re.compile(r"\n[ \t\ufeff]*\d+[ \t]*\n\n?\Z")
_DIALOGUE = re.compile(r"^[ \t]*Dialogue:(?:[^,\n]*,([^,\n]*),(?:[^,\n]*,){7}(.*))?", re.MULTILINE)
_SUBSTATION = re.compile(r"^\[(?:Script Info|Events)\]", re.MULTILINE | re.IGNORECASE)
_MARK = re.compile(r"[\n<{&]")
_MARKUP = re.compile(
    r"<rt>(?P<apart>[^<]*)(?:</rt>)?|<v(?:\.[^\s<>]*)? +(?P<voice>[^<>\n]*)>|(?P<wrap>\\[Nn]|<br ?/?>)|(?P<space>\\h)"
    r"|(?P<entity>&#?\w{1,8};)|</?(?:[biusc]|v|font|ruby|rt|lang|span|em|strong)(?:[ .][^<>\n]*)?>|<\d[\d:.]*>"
    r"|\{(?:\\[^{}\n]*|/?[biu]|[yY]:[^{}\n]*)\}|<!--[^<>]*-->",
    re.IGNORECASE,
)
_SUBSTATION_MARKUP = re.compile(r"(?P<wrap>\\[Nn])|(?P<space>\\h)|(?P<brace>\\\{)|\{[^{}\n]*\}")
_MEANINGS = {"wrap": "\n", "space": " ", "brace": "{"}


class _Cue(NamedTuple):
    time: str
    start: int
    end: int


class SubtitlesFormat(MarkedUpFormat):
    suffixes = ("srt", "vtt", "ass", "ssa")
    has_syntax = True
    stray = "\nDialogue:\n0:01 -> 0:02\n"
    inline_markup = ("<c.loud>", "</c>")

    def paragraphs(self, source: Source) -> list[Paragraph]:
        check_count(source, _MARK, Message("lines and tags"))
        markup = _SUBSTATION_MARKUP if _is_substation(source) else _MARKUP
        return [paragraph for cue in _cues(source) for paragraph in _cue_paragraphs(source, cue, markup)]

    def escape_character(self, character: str) -> str:
        return f"&#{ord(character)};" if character in "&<{\\" else character

    def plant_paragraphs(self, source: Source, phrases: Sequence[str], before: str, after: str) -> Planted:
        """In new cues at the end."""
        timing, stored = "\n\n1\n09:00:00.000 --> 09:00:01.000\n", self.stored
        if _is_substation(source):
            timing, stored = "\nDialogue: 0,9:00:00.00,9:00:01.00,Default,,0,0,0,,", _SubStation(self.name).stored
        around = (timing + before, after + timing + before, f"{after}\n")
        return plant_at(source, (len(source.text),) * 2, phrases, around, stored)


class _SubStation(MarkedUpFormat):
    """How SubStation Alpha stores a phrase."""

    inline_markup = ("{\\i1}", "{\\i0}")
    wrap = "\\N"

    def escape_character(self, character: str) -> str:
        return {"{": "\\{", "\\": "\\\u2060"}.get(character, character)


def _is_substation(source: Source) -> bool:
    return source.text.lstrip().startswith(("[", ";")) and _SUBSTATION.search(source.text) is not None


def _malformed(source: Source, at: int, detail: str) -> Blocked:
    return Blocked(Cause.MALFORMED, Message("not valid subtitles: {detail}", detail=detail), source.locate(at, at))


def _cues(source: Source) -> Iterator[_Cue]:
    if _is_substation(source):
        return _substation_cues(source)
    return _webvtt_cues(source) if source.text.lstrip().startswith("WEBVTT") else _subrip_cues(source)


def _substation_cues(source: Source) -> Iterator[_Cue]:
    for line in _DIALOGUE.finditer(source.text):
        if line[2] is None:
            raise _malformed(source, line.start(), Message("this Dialogue line has fewer than ten fields"))
        yield _Cue(line[1].strip(), *line.span(2))


def _subrip_cues(source: Source) -> Iterator[_Cue]:
    """Players show all that lies between two timings, so a blank line ends no cue."""
    timings = list(_TIMING.finditer(source.text))
    head = source.text[: timings[0].start()] if timings else source.text
    if head.strip() and not (timings and head.strip().isdigit()):
        raise _malformed(
            source, len(head) - len(head.lstrip()), Message("this text has no START --> END line above it")
        )
    yield from _cues_between(source, timings, len(source.text))


def _webvtt_cues(source: Source) -> Iterator[_Cue]:
    for block in _BLOCK.finditer(source.text):
        if timings := list(_TIMING.finditer(source.text, *block.span())):
            yield from _cues_between(source, timings, block.end())
        elif not _NO_CUE.match(block[0]):
            raise _malformed(source, block.start(), Message("this text has no START --> END line above it"))


def _cues_between(source: Source, timings: list[re.Match[str]], last_end: int) -> Iterator[_Cue]:
    ends = [*(timing.start() for timing in timings[1:]), last_end]
    for timing, following in zip(timings, ends, strict=False):
        number = following < last_end and _CUE_NUMBER.search(source.text, timing.end(), following)
        end = number.start() if number else following
        if broken := _LIKE_TIMING.search(source.text, timing.end(), end):
            raise _malformed(
                source, broken.end(), Message("this line is not START --> END, as in 00:01:02,500 --> 00:01:04,000")
            )
        yield _Cue(timing[1], min(timing.end() + 1, end), end)


def _cue_paragraphs(source: Source, cue: _Cue, markup: re.Pattern[str]) -> list[Paragraph]:
    text, at = ParagraphBuilder(source), cue.start
    end = cue.start + len(source.text[cue.start : cue.end].rstrip())
    for match in markup.finditer(source.text, at, end):
        text.copy(at, match.start())
        at = match.end()
        if match.lastgroup in ("apart", "voice"):
            text.add_attribute(*match.span(match.lastgroup))
        elif match.lastgroup:
            text.add(_MEANINGS.get(match.lastgroup) or html.unescape(match[0]), *match.span())
    text.copy(at, end)
    paragraphs = text.finish()
    for paragraph in paragraphs:
        paragraph.string_key = cue.time
    return paragraphs
