"""Tunes the garbage collector for the workbench's own processes. The Python API leaves its caller's alone.

A project is read into many small, long-lived objects, which the default thresholds would walk again and again.
"""

import gc


def tune_for_one_run() -> None:
    gc.set_threshold(200_000, 5, 100)


def tune_for_app_start() -> None:
    """Few collections, but also full ones: a large project lets go of parsed files all through its first run."""
    gc.set_threshold(200_000, 2, 2)


def tune_for_loaded_app() -> None:
    """With the loaded project exempt, a full collection is short at any size, and can run often."""
    gc.freeze()
    gc.set_threshold(10_000, 3, 3)


def skip_last_collection() -> None:
    """Walking the objects of a process that is ending would only delay its exit."""
    gc.freeze()
