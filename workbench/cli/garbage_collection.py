"""Tunes the garbage collector for the workbench's own processes. The Python API leaves its caller's alone.

A project is read into many small, long-lived objects, which the default thresholds would walk again and again.
"""

import gc

_DUE_FROM = 30_000
"""The growth, in objects, after which a collection is worth its pause: what a few saves leave behind."""


def tune_for_one_run() -> None:
    gc.set_threshold(200_000, 5, 100)


class LiveCollector:
    """Has the collections of the app and the language server fall just after a run, when nobody waits."""

    def __init__(self) -> None:
        """Within a run, few collections, but also full ones: a large project lets go of parsed files as it goes."""
        gc.set_threshold(200_000, 2, 2)
        self._is_loaded = False

    def after_run(self) -> None:
        """Call it once the results are shown."""
        if not self._is_loaded:
            self._is_loaded = True
            gc.freeze()  # With the loaded project exempt, a full collection takes only what has been made since.
        elif (counts := gc.get_count())[0] >= _DUE_FROM or any(counts[1:]):
            gc.collect()


def skip_last_collection() -> None:
    """Walking the objects of a process that is ending would only delay its exit."""
    gc.freeze()
