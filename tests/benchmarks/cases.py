"""Real case files against a plain search: `python -m tests.benchmarks.cases FOLDER GLOB TAG`.

TAG is a regex that finds the ids of rules. Each distinct id in a file should be a link of one of its cases.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from workbench.engine.workspace import Workspace
from workbench.files.disk import Disk
from workbench.model import Blocked
from workbench.sources.cases import CaseColumns, read_cases

TEST = re.compile(r"^\s*(?:@(?:Parameterized)?Test\b|(?:async )?def test|(?:it|test)[.(])", re.MULTILINE)


def main(folder, glob, tag):
    totals, workspace = Counter(), Workspace(Disk(Path(folder)))
    for path in sorted(Path(folder).glob(glob)):
        totals["files"] += 1
        try:
            document = workspace.document(path.relative_to(folder).as_posix())
            cases = read_cases(document, CaseColumns()).cases
        except Blocked as error:
            print(f"{path}: {error.detail}")
            totals["blocked"] += 1
            continue
        ids = set(re.findall(tag, document.source.text))
        linked = ids.intersection(reference for case in cases for reference in case.references)
        totals.update({"cases": len(cases), "tests by search": len(TEST.findall(document.source.text))})
        totals.update({"ids": len(ids), "linked": len(linked), "ids in files with no case": 0 if cases else len(ids)})
    print(dict(totals))


if __name__ == "__main__":
    main(*sys.argv[1:])
