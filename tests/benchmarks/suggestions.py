"""How often a true case is among the first five suggestions, on public projects whose links are known.

Run it as `python -m tests.benchmarks.suggestions FOLDER`. The folder holds these, each under its own name:
huiAlex/TRIAD at 524929e892, strictdoc-project/strictdoc at 860b491211 and jongik-sv/mes-poc at 900889dd2e.
The files are read here and not by the product, so that only the ranking is measured. Ids are taken out of all texts.
"""

import csv
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from workbench.spec.suggestions import SuggestionIndex

FIRST = 5


class Dataset(NamedTuple):
    rules: dict[str, str]
    cases: dict[str, str]
    links: dict[str, set[str]]


def read(path):
    return path.read_text(encoding="utf-8", errors="replace")


def ebt(folder):
    def texts(name):
        (path,) = (root / "unprocessed" / name).glob("*.csv")
        return {row["id"]: re.sub(r"\([\d.?]+\)", "", row["text"]) for row in csv.DictReader(read(path).splitlines())}

    root, links = folder / "TRIAD/dataset/ebt", defaultdict(set)
    for rule, case in re.findall(r"(\d+) (\d+)", read(root / "trace_matrices/req-tc.txt")):
        links[rule].add(case)
    yield Dataset(texts("req"), texts("test_case"), links)


def strictdoc(folder):
    """A rule is its title and statement. A case is the path of its folder."""
    root, rules, cases, links = folder / "strictdoc", {}, {}, defaultdict(set)
    for block in read(root / "docs/strictdoc_21_l2_high_level_requirements.sdoc").split("[REQUIREMENT]")[1:]:
        if found := re.search(r"^UID: (\S+).*?^TITLE: (.*?)$.*?^STATEMENT: >>>(.*?)<<<", block, re.S | re.M):
            rules[found[1]] = found[2] + found[3]
    for path in sorted([*root.glob("tests/**/test.itest"), *root.glob("tests/**/test_case.py")]):
        name = path.parent.relative_to(root / "tests").as_posix()
        cases[name] = name
        for rule in re.findall(r"SDOC-SRS-\d+", " ".join(re.findall(r"@relation\((.*?)\)", read(path)))):
            links[rule].add(name)
    yield Dataset(rules, cases, links)


def mes_poc(folder):
    """Task by task. A rule or a case is the first table row that begins with its id."""

    def rows(path, id):
        found = re.findall(rf"^\| *({id}) *\|(.*)", read(path), re.M)
        return {name: next(text for other, text in found if other == name) for name, _ in found}

    def without_ids(texts):
        return {name: re.sub(r"\b[A-Z][A-Z0-9]*(-[A-Z]+)*-\d+", "", text) for name, text in texts.items()}

    for sheet in sorted(folder.glob("mes-poc/.orchay/projects/*/tasks/*/026-test-specification.md")):
        if (design := sheet.with_name("010-design.md")).exists():
            cases, links = rows(sheet, r"(?:UT|E2E|TC|IT)-[\w-]+"), defaultdict(set)
            for case, text in cases.items():
                for number in re.findall(r"BR-(\d+)", text):
                    links[int(number)].add(case)
            # The design writes BR-01 where the cases often write BR-001.
            rules = {int(name[3:]): text for name, text in rows(design, r"BR-\d+").items()}
            yield Dataset(without_ids(rules), without_ids(cases), links)


def hits(dataset):
    """For each rule that has a link, whether one of its cases is suggested."""
    index, names = SuggestionIndex(dataset.cases.values(), dataset.rules.values()), list(dataset.cases)
    for rule, text in dataset.rules.items():
        if true := dataset.links.get(rule):
            yield any(names[one.case] in true for one in index.closest(text, FIRST))


def main(folder):
    for project in (ebt, strictdoc, mes_poc):
        datasets = [one for one in project(folder) if one.rules.keys() & one.links.keys()]
        found = [hit for dataset in datasets for hit in hits(dataset)]
        cases = sum(len(dataset.cases) for dataset in datasets)
        print(f"{project.__name__}: {sum(found) / len(found):.2f} ({sum(found)} of {len(found)} rules, {cases} cases)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
