"""Real tables against independent readers: `python -m tests.benchmarks.tables FOLDER`."""

import csv
import io
import sys
from collections import Counter
from pathlib import Path

import openpyxl

from workbench.model import Blocked
from workbench.sources.decoding import source_of
from workbench.sources.document import Document
from workbench.sources.formats import format_named
from workbench.sources.source import BinarySource


def independent_texts(path):
    """Each line of each text cell. The separator is the one that the most lines have."""
    if path.suffix == ".xlsx":
        rows = [row for sheet in openpyxl.load_workbook(path, data_only=True) for row in sheet.values]
    else:
        text = path.read_text(encoding="utf-8-sig")
        separator = max(",;\t", key=lambda one: sum(one in line for line in text.splitlines()))
        separator = "\t" if path.suffix == ".tsv" else separator
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    cells = (cell for row in rows for cell in row if isinstance(cell, str))
    return Counter(line.strip() for cell in cells for line in cell.splitlines() if line.strip())


def shown_texts(path):
    """What stands in the file at the place that we give for each line of each cell."""
    if path.suffix == ".xlsx":
        document = Document(BinarySource(path.name, path.read_bytes()), format_named("workbook"))
    else:
        document = Document(source_of(path.name, path.read_text(encoding="utf-8-sig")), format_named("csv"))
    shown = Counter()
    for cell in document.passages:
        for line in filter(None, map(str.strip, cell.text.splitlines())):
            start, end = cell.places.file_range(at := cell.text.index(line), at + len(line))
            shown[line] += document.source.text[start:end] in (line, line.replace('"', '""'))
    return shown


def main(folder):
    totals = {".csv": Counter(), ".tsv": Counter(), ".xlsx": Counter()}
    for path in sorted(path for path in Path(folder).rglob("*") if path.suffix in totals):
        try:
            shown, expected = shown_texts(path), independent_texts(path)
        except (Blocked, UnicodeError, IndexError) as error:  # The last is openpyxl's, on a missing style.
            print(f"{path.name}: {error!r}")
            totals[path.suffix]["refused"] += 1
            continue
        totals[path.suffix].update(files=1, texts=expected.total(), found=(expected & shown).total())
        if missed := expected - shown:
            print(f"{path.name}: {missed.total()} missed, such as {next(iter(missed))[:60]!r}")
    print({suffix: dict(counts) for suffix, counts in totals.items()})


if __name__ == "__main__":
    main(sys.argv[1])
