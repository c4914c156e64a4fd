import threading

import pytest

from workbench.files import watcher

inotify = pytest.importorskip("workbench.files.inotify", reason="inotify is Linux's")
flags = inotify.flags
SOURCES = [inotify.batches, watcher._library_batches]


def written(path, *first):
    return [{path: mask} for mask in (*first, flags.MODIFY, flags.CLOSE_WRITE)]


SAVES = {
    "in place": written("a", flags.MODIFY),
    "by renaming": [*written("a.tmp", flags.CREATE), {"a.tmp": flags.MOVED_FROM, "a": flags.MOVED_TO}],
    "with a backup": [{"a": flags.MOVED_FROM, "a~": flags.MOVED_TO}, *written("a", flags.CREATE)],
    "after deleting": [{"a": flags.DELETE}, *written("a", flags.CREATE)],
}


@pytest.mark.parametrize("calls", SAVES.values(), ids=list(SAVES))
def test_a_save_is_unfinished_until_its_last_call(calls):
    batch, unfinished = inotify.Batch(), []
    for events in calls:
        for path, mask in events.items():
            batch.add(path, mask)
        unfinished.append(batch.is_unfinished)
    assert unfinished == [True] * (len(calls) - 1) + [False]


@pytest.mark.parametrize("source", SOURCES)
def test_each_source_of_events_names_what_was_touched_and_what_moved(tmp_path, source):
    edited, new, stop = tmp_path / "edited.md", tmp_path / "새 파일.md", threading.Event()
    edited.write_text("a")
    batches = source([str(tmp_path)], stop, 50)
    assert next(batches) == (set(), set())
    edited.write_text("b")
    new.write_text("c")
    touched, moved = set(), set()
    for _, batch in zip(range(600), batches, strict=False):
        touched |= batch[0]
        moved |= batch[1]
        if len(touched) == 2:
            stop.set()
    assert (touched, moved) == ({str(edited), str(new)}, {str(new)})
    assert next(batches, None) is None


@pytest.mark.parametrize("source", SOURCES)
def test_a_folder_that_is_not_there_cannot_be_watched(tmp_path, source):
    with pytest.raises(FileNotFoundError):
        next(source([str(tmp_path / "gone")], threading.Event(), 50))
