"""The WebSquare recipe on real screens: `python -m tests.benchmarks.websquare grouped|flat FOLDER`.

It needs the recipe's packages, which `make recipe` installs.
"""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measure import WORKBENCH, process
from tests.websquare.recipe import PACKAGES

CONFIGURATIONS = {"grouped": "workbench.yml", "flat": "flat.yml"}


def main(root, adapter, screens):
    subprocess.run([*WORKBENCH, "demo", "websquare", "--to", root], check=True, capture_output=True)
    (root / "node_modules").symlink_to(PACKAGES)
    shutil.rmtree(root / "screens" / adapter)
    shutil.copytree(screens, root / "screens" / adapter)
    command = [*WORKBENCH, "loop", "run", "--jobs", "2", "--format", "json", "--config", root / CONFIGURATIONS[adapter]]
    began = time.perf_counter()
    items = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["items"]
    seconds, usage = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    passed = [item for item in items if item["verdict"] == "PASS"]
    for item in items:
        if item not in passed:
            print(f"{item['verdict']} {item['item']}: {' '.join(item['reason'].split())[:300]}")
    unmarked = sum(not item["manual_marks"] for item in passed)
    print(f"{len(passed)} of {len(items)} pass every layer, {unmarked} of them with no TODO(manual)")
    print(f"First run, --jobs 2: {seconds:.0f} s, and {usage.ru_utime + usage.ru_stime:.0f} s of CPU time")
    print(f"With nothing changed: {process(command, codes=(0, 1)).seconds:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "recipe"), sys.argv[1], Path(sys.argv[2]))
