"""Tells a display, if the program has set one up, how far the reading has come. With none it is free."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Protocol


class Display(Protocol):
    def is_due(self) -> bool: ...

    def show(self, verb: str, name: str, done_bytes: int, total_bytes: int | None) -> None: ...

    def erase(self) -> None: ...


DISPLAY: ContextVar[Display | None] = ContextVar("display", default=None)


class Meter:
    """One pass over some input. Its sizes are asked for only when a line is due."""

    def __init__(self, display: Display | None, verb: str, total_bytes: Callable[[], int | None]) -> None:
        self.done_bytes = 0  # of the files that are finished
        self._display = display
        self._verb = verb
        self._total_bytes = cache(total_bytes)

    def watching(self, name: str, blocks: Iterator[bytes], position: Callable[[], int]) -> Iterator[bytes]:
        """For blocks that come out of a file, in which `position` says how far the reading is."""
        return blocks if self._display is None else self._watched(name, blocks, position)

    def counting(self, name: str, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            self.done_bytes += len(block)
            self.tick(name)
            yield block

    def tick(self, name: str, position: Callable[[], int] = int) -> None:
        if self._display is not None and self._display.is_due():
            self._display.show(self._verb, name, self.done_bytes + position(), self._total_bytes())

    def _watched(self, name: str, blocks: Iterator[bytes], position: Callable[[], int]) -> Iterator[bytes]:
        for block in blocks:
            self.tick(name, position)
            yield block


@contextmanager
def metering(verb: str, total_bytes: Callable[[], int | None], is_shown: bool = True) -> Iterator[Meter]:
    display = DISPLAY.get() if is_shown else None
    try:
        yield Meter(display, verb, total_bytes)
    finally:
        if display is not None:
            display.erase()
