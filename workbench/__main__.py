"""The `workbench` command."""

import os
import sys

from workbench.cli import garbage_collection


def main() -> None:
    garbage_collection.tune_for_one_run()
    try:
        if sys.argv[1:] in (["hook", "codex"], ["hook", "claude"]):
            # A hook runs after each of an agent's commands, and cannot wait for the command line to load.
            from workbench.evidence.hooks.handler import serve

            code = serve(sys.argv[2])
            sys.stdout.flush()
            os._exit(code)  # Every file is closed, and tearing the interpreter down takes a tenth of the time.
        from workbench.cli.main import run

        run()
    finally:
        garbage_collection.skip_last_collection()


if __name__ == "__main__":
    main()
