"""A stream of bytes as windows to scan, and the lines in them. Only lines that are asked for exist."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from diagnose.bundle.sources import UnreadableError
from diagnose.model.logic import Span
from diagnose.parse.cleaning import cleaned, has_only_returns
from diagnose.parse.prefix import Prefix, split_prefix
from diagnose.parse.printed import printed

WINDOW_BYTES = 4 * 1024 * 1024

# What a line may see of its neighbours in the next or the previous window.
CONTEXT_BYTES = 64 * 1024

# Patterns can take quadratic time, so a longer line is read only at its start and around each match.
_LONGEST_LINE_BYTES = 16 * 1024
_PART_BYTES = _LONGEST_LINE_BYTES // 4
_LONGEST_QUOTE = 2000

LINE_END = re.compile(rb"[\r\n]")


@dataclass(frozen=True, slots=True)
class Window:
    """`data[start:end]` is whole lines to scan; the rest is context."""

    file: str
    data: bytes
    start: int
    end: int
    first_line: int
    is_last: bool = True  # of its file


class Line:
    """A line, or a part of one that ends in a carriage return. Only line feeds count for its number."""

    __slots__ = ("_prefix", "end", "number", "read_to", "start", "text", "window")

    def __init__(self, window: Window, end: int, number: int, around: int | None = None) -> None:
        data = window.data
        start = data.rfind(b"\n", 0, end) + 1 if end < _LONGEST_LINE_BYTES else _start_of(window, end)
        self.start = start = data.rfind(b"\r", start, end) + 1 or start
        self.end = self.read_to = end
        self.window = window
        self.number = number
        self._prefix: Prefix | None = None
        if end - start <= _LONGEST_LINE_BYTES:
            raw = data[start:end]
        else:
            raw = self._part(end if around is None else around)
        self.text = raw.decode(errors="replace").rstrip()

    def _part(self, around: int) -> bytes:
        """Its start, which has its prefix, and the text on each side of an offset."""
        data, head_end = self.window.data, self.start + _PART_BYTES
        first, last = around - 2 * _PART_BYTES, min(around + 2 * _PART_BYTES, self.end)
        if last < self.end:
            self.read_to = last - _PART_BYTES  # a match needs text after its end too
        head = data[self.start : last] if first <= head_end else data[self.start : head_end] + b" ... "
        return head + (data[first:last] if first > head_end else b"") + (b" ..." if last < self.end else b"")

    @property
    def prefix(self) -> Prefix:
        if self._prefix is None:
            self._prefix = split_prefix(self.text)
        return self._prefix

    @property
    def message(self) -> str:
        return self.prefix.message

    @property
    def printed(self) -> str:
        """What a reader of a tool's output matches: the text, less a runtime's or the journal's stamp."""
        return printed(self.text)

    @property
    def span(self) -> Span:
        quoted = self.text[:_LONGEST_QUOTE], self.message.strip()[:_LONGEST_QUOTE]
        return Span(self.window.file, self.number, *quoted)

    def following(self) -> Iterator["Line"]:
        line, data = self, self.window.data
        while end := LINE_END.search(data, line.end + 1):
            line = Line(self.window, end.start(), line.number + (data[line.end] == 0x0A))
            yield line

    def preceding(self) -> Iterator["Line"]:
        line, data = self, self.window.data
        while line.start > 0:
            end = line.start - 1
            line = Line(self.window, end, line.number - (data[end] == 0x0A))
            yield line


def _start_of(window: Window, end: int) -> int:
    """Look nearby first: a progress bar can put megabytes of carriage returns between two line feeds."""
    near = end - _LONGEST_LINE_BYTES
    start = window.data.rfind(b"\n", near, end) + 1 or window.data.rfind(b"\r", near, end) + 1
    return start or window.data.rfind(b"\n", 0, end) + 1


def first_line(window: Window) -> Line:
    end = LINE_END.search(window.data, window.start)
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
                data = b"".join((before, current, upcoming[: upcoming.rfind(b"\n", 0, CONTEXT_BYTES) + 1]))
                yield Window(file, data, len(before), len(before) + len(current), number, is_last=False)
                # `replace` finds bytes with memchr, and so is three times quicker than `count`.
                number += len(current) - len(current.replace(b"\n", b""))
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
    counts_returns = None
    for piece in _pieces(blocks):
        if counts_returns is None:
            counts_returns = has_only_returns(piece)
        yield cleaned(piece, counts_returns)


def _pieces(blocks: Iterable[bytes]) -> Iterator[bytes]:
    pending: list[bytes] = []
    size = 0
    try:
        for block in blocks:
            pending.append(block)
            size += len(block)
            if size >= WINDOW_BYTES:
                text = b"".join(pending)
                cut = text.rfind(b"\n") + 1 or text.rfind(b"\r") + 1
                # Where a line has to be cut, a message may lie across the cut, so the two sides overlap.
                rest = text[cut or size - min(_LONGEST_QUOTE, size // 8) :]
                pending, size = [rest], len(rest)
                yield text[: cut or None]
    except UnreadableError:
        if size:
            yield b"".join(pending)
        raise
    if size:
        yield b"".join(pending)
