"""Remembers computed values with what each was computed from, so that a change undoes only what it touches."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any, TypeVar
from weakref import ref

T = TypeVar("T")
K = TypeVar("K")
Key = tuple[Any, ...] | Enum
"""Each kind of cell has a `NamedTuple` of its own, with a `tag` that keeps it unequal to those of other kinds."""


class _Cell:
    __slots__ = ("needs", "probe", "readers", "value")

    def __init__(self, value: Any, needs: set[Key], probe: Callable[[], Any] | None) -> None:
        self.value = value
        self.needs = needs
        self.probe = probe
        self.readers: set[Key] = set()


class _Released(ref[Any]):
    """Stands in a cell for a value that is kept only while something else holds it."""


class Tracker:
    """A *probe* is a cell that looks at the outside world. It is asked again on `recheck`, and what
    was computed from it is forgotten only if the answer differs."""

    def __init__(self) -> None:
        self._cells: dict[Key, _Cell] = {}
        self._reading: list[set[Key]] = []
        self._unread: set[Key] = set()
        self._bulky: OrderedDict[Key, None] = OrderedDict()
        """The cells whose values may be released, the one used last at the end."""
        self._spared: set[Key] = set()
        self._dropped: dict[Key, _Cell] = {}
        """Each is unlinked and freed when it is computed again, or else by the sweep, so that a change that drops
        many is not slow. Until then, their links can only make a change undo more than it has to."""

    def __contains__(self, key: Key) -> bool:
        return key in self._cells

    def keys(self, *kinds: type[K]) -> list[K]:
        return [key for key in self._cells if isinstance(key, kinds)]

    def get(self, key: Key, compute: Callable[[], T], *, probe: bool = False, bulky: bool = False) -> T:
        """A `bulky` value may be released, and is then computed again when it is asked for."""
        cell = self._cells.get(key)
        if cell is None:
            value, needs = self._compute(compute)
            cell = self._cells[key] = _Cell(value, needs, compute if probe else None)
            self._link(key, needs)
            self._unread.add(key)
            if old := self._dropped.pop(key, None):
                self._unlink(key, old.needs - needs)
        elif type(cell.value) is _Released:
            self._restore(key, cell, compute)
        if bulky:
            self._bulky[key] = None
            self._bulky.move_to_end(key)
        if self._reading:
            self._reading[-1].add(key)
        result: T = cell.value
        return result

    def _restore(self, key: Key, cell: _Cell, compute: Callable[[], object]) -> None:
        value = cell.value()
        if value is None:
            value, needs = self._compute(compute)
            self._link(key, needs)
            cell.needs |= needs
        cell.value = value

    def release(self, keep: int) -> list[Any]:
        """Let go of all bulky values but those used last, and return them. What depends on what is still known."""
        released = []
        while len(self._bulky) > keep:
            key, _ = self._bulky.popitem(last=False)
            if key not in self._spared and (cell := self._cells.get(key)):
                released.append(cell.value)
                cell.value = _Released(cell.value)
        return released

    def spare_recent(self) -> None:
        """Have `release` pass over the bulky values that are now kept, in place of those that it spared before."""
        earlier, self._spared = self._spared, set(self._bulky)
        for key in earlier - self._spared:
            if key in self._cells and type(self._cells[key].value) is not _Released:
                self._bulky[key] = None
                self._bulky.move_to_end(key, last=False)

    @contextmanager
    def untracked(self) -> Iterator[None]:
        """What is read in here does not count as needed by the cell that is being computed."""
        self._reading.append(set())
        try:
            yield
        finally:
            self._reading.pop()

    def recheck(self, keys: Iterable[Key]) -> list[Key]:
        """Ask these probes again, and return the keys of all cells that changed or were forgotten."""
        changed: list[Key] = []
        probes = set(keys)
        while probes:
            readers: set[Key] = set()
            for key in probes:
                cell = self._cells.get(key)
                if cell is None or cell.probe is None:
                    continue
                value, needs = self._compute(cell.probe)
                self._unlink(key, cell.needs - needs)
                self._link(key, needs)
                cell.needs = needs
                if value != cell.value:
                    cell.value = value
                    changed.append(key)
                    readers |= cell.readers
            probes = {key for key in readers if key in self._cells and self._cells[key].probe}
            changed += self.forget(readers - probes)
        return changed

    def forget(self, keys: Iterable[Key]) -> list[Key]:
        """Drop these cells and all that was computed from them."""
        dropped, waiting = [], list(keys)
        while waiting:
            key = waiting.pop()
            if cell := self._cells.pop(key, None):
                dropped.append(key)
                self._bulky.pop(key, None)
                self._dropped[key] = cell
                waiting += cell.readers
        return dropped

    def sweep(self, keep: Callable[[Key], bool]) -> None:
        """Drop the cells that nothing reads any more, so that memory follows the project as it is now."""
        while self._dropped or self._unread:
            if self._dropped:
                key, old = self._dropped.popitem()
                self._unlink(key, old.needs)
                continue
            key = self._unread.pop()
            if key in self._cells and not self._cells[key].readers and not keep(key):
                self.forget([key])

    def sources(self, key: Key, *, past_probes: bool = True) -> Iterator[Key]:
        """Every cell that this one was computed from, directly or not."""
        seen, waiting = {key}, [key]
        while waiting:
            cell = self._cells.get(waiting.pop())
            fresh = cell.needs - seen if cell and (past_probes or cell.probe is None) else set()
            seen |= fresh
            waiting += fresh
            yield from fresh

    def _compute(self, compute: Callable[[], T]) -> tuple[T, set[Key]]:
        needs: set[Key] = set()
        self._reading.append(needs)
        try:
            return compute(), needs
        except BaseException:
            # Whoever handles the error depends on what led to it.
            if len(self._reading) > 1:
                self._reading[-2] |= needs
            raise
        finally:
            self._reading.pop()

    def _link(self, key: Key, needs: set[Key]) -> None:
        for need in needs:
            self._cells[need].readers.add(key)

    def _unlink(self, key: Key, needs: set[Key]) -> None:
        for need in needs:
            if cell := self._cells.get(need):
                cell.readers.discard(key)
                if not cell.readers:
                    self._unread.add(need)
