"""The `workbench` command."""

import gc


def main() -> None:
    # A project is read into many small, long-lived objects, which the default thresholds walk again and again.
    gc.set_threshold(50_000, 20, 100)
    from workbench.cli.main import run

    try:
        run()
    finally:
        gc.freeze()  # The process is ending: walking its objects once more would only delay the exit.


if __name__ == "__main__":
    main()
