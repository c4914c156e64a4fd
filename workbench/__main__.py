"""The `workbench` command."""

import gc
import os
import sys


def main() -> None:
    # A project is read into many small, long-lived objects, which the default thresholds walk again and again.
    gc.set_threshold(200_000, 5, 100)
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
        gc.freeze()  # The process is ending: walking its objects once more would only delay the exit.


if __name__ == "__main__":
    main()
