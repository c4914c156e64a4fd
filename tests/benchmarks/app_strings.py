"""App strings against second readers. On real files: `python -m tests.benchmarks.app_strings FOLDER`."""

import html
import json
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import polib

from tests.benchmarks.measure import WORKBENCH, Figure, paired, process
from tests.sources.second_readers import READERS
from tests.support import Sandbox
from workbench.sources.decoding import decode
from workbench.sources.formats import format_of

PHRASE = re.compile(r"[^\W\d_]{2,}(?: [^\W\d_]+){0,2}")
MARKUP = re.compile(r"<[^<>]*>|&\w+;|\{[^{}]*\}|^\s*@\w+/\w+")


def configuration(name, tokens):
    gate = {"id": "phrases", "kind": "forbid", "tokens": {"files": "tokens.json"}, "in": {"files": name}}
    return {"workbench.yml": json.dumps({"version": 2, "gates": [gate]}), "tokens.json": json.dumps(tokens)}


def run(folder):
    catalog = polib.POFile()
    catalog.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for number in range(50_000):
        text = f"{number}번 주문의 결제가 끝났습니다. 영수증은 등록하신 주소로 보내 드리니 확인해 주세요."
        source = f"Order {number} is paid. A receipt is on its way."
        catalog.append(polib.POEntry(msgid=source, msgstr=text, occurrences=[("shop/pay.py", str(number))]))
    Sandbox(folder).write({"ko.po": str(catalog).encode(), **configuration("ko.po", ["무조건 환불"])})
    ours, theirs, ratio = paired(
        lambda: process([*WORKBENCH, "check", "--root", folder]),
        lambda: process([sys.executable, "-c", f"import polib; polib.pofile({str(folder / 'ko.po')!r})"]),
        3,
    )
    yield Figure(
        f"check of {(folder / 'ko.po').stat().st_size / 1e6:.0f} MB of PO",
        f"{ours:.1f} s, {ratio:.1f} times polib's {theirs:.1f} s",
        "Whole processes on 50,000 entries, the median of 3 pairs; polib only loads the file",
    )


def letters(typed):
    """The letters in a range of a file, without its escapes and markup."""
    text = re.sub(r"\\[uU]([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), typed)
    return re.findall(r"[^\W\d_]", MARKUP.sub("", html.unescape(re.sub(r"\\[nt]", " ", text))))


def compare(path, source, name):
    """How many strings give a phrase, and the phrases not found as often at places that show them."""
    phrases = (PHRASE.findall(MARKUP.sub("|", text)) for text in READERS[name](path))
    wanted = Counter(max(found, key=len) for found in phrases if found)
    shown, tokens = Counter(), list(wanted)
    for first in range(0, len(tokens), 2000):  # A file may have only so many matches at once.
        with tempfile.TemporaryDirectory() as folder:
            files = {f"a{path.suffix}": path.read_bytes(), **configuration("a.*", tokens[first : first + 2000])}
            outcome = Sandbox(Path(folder)).write(files).outcome()
        assert not outcome.missing, f"{path}: {outcome.reason}"
        for finding in outcome.findings:
            at, phrase = finding.location, finding.message.split('"')[1]
            typed = source.text[source.offset(at.line, at.column) : source.offset(at.end_line, at.end_column)]
            shown[phrase] += letters(typed) == letters(phrase)
    return wanted.total(), wanted - shown


def main(folder):
    totals = defaultdict(Counter)
    for path in sorted(one for one in folder.rglob("*") if one.is_file()):
        name = format_of(path.name, lambda path=path: decode(path.name, path.read_bytes()).text).name
        if name in READERS:
            phrases, missed = compare(path, decode(path.name, path.read_bytes()), name)
            totals[name].update(files=1, phrases=phrases, found=phrases - missed.total())
            if missed:
                print(f"{path}: missed {list(missed)[:5]}", flush=True)
    for name, total in sorted(totals.items()):
        assert total["phrases"], f"the second reader of {name} gave nothing"
        print(f"{name}: {total['found']:,} of {total['phrases']:,} phrases in {total['files']} files")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
