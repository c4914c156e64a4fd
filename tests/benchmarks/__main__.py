import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

BENCHMARKS = ("content", "authoring", "app_strings", "word_lists", "coverage", "evidence", "loop", "bad_input", "scale")


def main(names):
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name in names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            # As after an ordinary install, modules are compiled once. Nothing touches the real home.
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
            os.environ |= {"HOME": folder, "XDG_STATE_HOME": f"{folder}/state", "XDG_CONFIG_HOME": f"{folder}/config"}
            print(f"\n{name}")
            for figure in importlib.import_module(f"tests.benchmarks.{name}").run(Path(folder)):
                print(f"  {figure.name}: {figure.value}\n    Method: {figure.method}", flush=True)


main(sys.argv[1:])
