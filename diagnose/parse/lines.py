"""A stream of bytes as windows to scan, and the lines in them. Only lines that are asked for exist."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from diagnose.bundle.sources import UnreadableError
from diagnose.model.logic import Span
from diagnose.parse.cleaning import cleaned
from diagnose.parse.prefix import Prefix, split_prefix

WINDOW_BYTES = 4 * 1024 * 1024

# What a line may see of its neighbours in the next or the previous window.
CONTEXT_BYTES = 64 * 1024

# Patterns can take quadratic time, so only the two ends of a longer line are read.
_LONGEST_LINE_BYTES = 16 * 1024
_LONGEST_QUOTE = 2000

_LINE_END = re.compile(rb"[\r\n]")


@dataclass(frozen=True, slots=True)
class Window:
    """`data[start:end]` is whole lines to scan; the rest is context."""

    file: str
    data: bytes
    start: int
    end: int
    first_line: int


class Line:
    """A line, or a part of one that ends in a carriage return. Only line feeds count for its number."""

    __slots__ = ("_end", "_prefix", "_start", "_window", "number", "text")

    def __init__(self, window: Window, end: int, number: int) -> None:
        self._window = window
        self._end = end
        self._prefix: Prefix | None = None
        start = window.data.rfind(b"\n", 0, end) + 1 if end < _LONGEST_LINE_BYTES else _start_of(window, end)
        self._start = window.data.rfind(b"\r", start, end) + 1 or start
        self.number = number
        raw = window.data[self._start : end]
        if len(raw) > _LONGEST_LINE_BYTES:
            raw = raw[: _LONGEST_LINE_BYTES // 2] + b" ... " + raw[-_LONGEST_LINE_BYTES // 2 :]
        self.text = raw.decode(errors="replace").rstrip()

    @property
    def prefix(self) -> Prefix:
        if self._prefix is None:
            self._prefix = split_prefix(self.text)
        return self._prefix

    @property
    def message(self) -> str:
        return self.prefix.message

    @property
    def span(self) -> Span:
        quoted = self.text[:_LONGEST_QUOTE], self.message.strip()[:_LONGEST_QUOTE]
        return Span(self._window.file, self.number, *quoted)

    def following(self) -> Iterator["Line"]:
        line, data = self, self._window.data
        while end := _LINE_END.search(data, line._end + 1):
            line = Line(self._window, end.start(), line.number + (data[line._end] == 0x0A))
            yield line

    def preceding(self) -> Iterator["Line"]:
        line, data = self, self._window.data
        while line._start > 0:
            end = line._start - 1
            line = Line(self._window, end, line.number - (data[end] == 0x0A))
            yield line


def _start_of(window: Window, end: int) -> int:
    """Look nearby first: a progress bar can put megabytes of carriage returns between two line feeds."""
    near = end - _LONGEST_LINE_BYTES
    start = window.data.rfind(b"\n", near, end) + 1 or window.data.rfind(b"\r", near, end) + 1
    return start or window.data.rfind(b"\n", 0, end) + 1


def first_line(window: Window) -> Line:
    end = _LINE_END.search(window.data, window.start)
    return Line(window, end.start() if end else window.end - 1, window.first_line)


def last_line(window: Window) -> Line:
    number = window.first_line + window.data.count(b"\n", window.start, window.end - 1)
    return Line(window, window.end - 1, number)


def windows(file: str, blocks: Iterable[bytes]) -> Iterator[Window]:
    """Cut a stream into windows. If it breaks off, what came before is given before the error is raised."""
    before, current, number = b"", b"", 1
    failure = None
    try:
        for upcoming in _chunks(blocks):
            if current:
                after = upcoming[: upcoming.rfind(b"\n", 0, CONTEXT_BYTES) + 1]
                yield Window(file, before + current + after, len(before), len(before) + len(current), number)
                number += current.count(b"\n")
                before = current[current.find(b"\n", -CONTEXT_BYTES) + 1 :][-CONTEXT_BYTES:]
            current = upcoming
    except UnreadableError as error:
        failure = error
    if current:
        yield Window(file, before + current, len(before), len(before) + len(current), number)
    if failure:
        raise failure


def _chunks(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Cleaned text, each piece ending with a line."""
    pending = bytearray()
    try:
        for block in blocks:
            pending += block
            if len(pending) >= WINDOW_BYTES:
                cut = pending.rfind(b"\n") + 1 or pending.rfind(b"\r") + 1 or len(pending)
                yield cleaned(bytes(pending[:cut]))
                del pending[:cut]
    except UnreadableError:
        if pending:
            yield cleaned(bytes(pending))
        raise
    if pending:
        yield cleaned(bytes(pending))
