"""The `workbench` command."""

import os
import sys

from workbench.cli import garbage_collection

_HOOKS = [["hook", host, *policy] for host in ("codex", "claude") for policy in ([], ["--notices"])]


def main() -> None:
    if sys.platform == "win32":
        sys.stderr.write("workbench does not run on native Windows. Install and run it inside WSL (`wsl --install`).\n")
        # To an agent, a hook that exits with 2 blocks the turn; one that exits with 1 has failed.
        sys.exit(1 if sys.argv[1:] in _HOOKS else 2)
    garbage_collection.tune_for_one_run()
    try:
        if sys.argv[1:] in _HOOKS:
            # A hook runs after each of an agent's commands, and cannot wait for the command line to load.
            from workbench.evidence.hooks.handler import serve

            code = serve(sys.argv[2], strict="--notices" not in sys.argv)
            sys.stdout.flush()
            os._exit(code)  # Every file is closed, and tearing the interpreter down takes a tenth of the time.
        from workbench.cli.main import run

        run()
    finally:
        garbage_collection.skip_last_collection()


if __name__ == "__main__":
    main()
