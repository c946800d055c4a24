"""One transient line on standard error that says how far long reading has come.

The reader draws it between blocks. A thread to do so would keep the parser from forking its workers.
"""

import os
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from diagnose.render.layout import printable

_QUIET_S = 0.5
_REDRAW_S = 0.1
_BAR_COLUMNS = 20
_NARROWEST_WITH_BAR = 70
_USUAL_COLUMNS = 80
_ERASE = "\r\x1b[K"


class ProgressLine:
    def __init__(self) -> None:
        self._due_at: float | None = None
        self._is_drawn = False

    def is_due(self) -> bool:
        now = time.monotonic()
        if self._due_at is None:
            self._due_at = now + _QUIET_S
        return now >= self._due_at

    def show(self, verb: str, name: str, done_bytes: int, total_bytes: int | None) -> None:
        self._due_at, self._is_drawn = time.monotonic() + _REDRAW_S, True
        with suppress(OSError):  # the terminal may have gone
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or _USUAL_COLUMNS
            _draw(progress_text(verb, name, done_bytes, total_bytes, columns - 1))

    def erase(self) -> None:
        if self._is_drawn:
            with suppress(OSError):
                _draw("")
            self._is_drawn = False


@contextmanager
def progress_on_terminal() -> Iterator[None]:
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield
        return
    from diagnose.bundle.progress import DISPLAY

    token = DISPLAY.set(line := ProgressLine())
    try:
        yield
    finally:
        DISPLAY.reset(token)
        line.erase()


def progress_text(verb: str, name: str, done_bytes: int, total_bytes: int | None, columns: int) -> str:
    """Never wider than `columns`: a line that wraps cannot be erased."""
    amount = _size(done_bytes)
    # A log that is still being written outgrows its total.
    if total_bytes and done_bytes <= total_bytes:
        filled = "#" * (_BAR_COLUMNS * done_bytes // total_bytes)
        bar = f"[{filled:.<{_BAR_COLUMNS}}] " if columns >= _NARROWEST_WITH_BAR else ""
        amount = f"{bar}{100 * done_bytes // total_bytes}% {amount} of {_size(total_bytes)}"
    start = f"{verb} {amount}  "[:columns]
    encoding = sys.stderr.encoding or "ascii"
    shown = printable(name).encode(encoding, errors="backslashreplace").decode(encoding)
    return start + _end_of(shown, columns - len(start))


def _end_of(name: str, columns: int) -> str:
    widths = [1 + (unicodedata.east_asian_width(char) in "WF") for char in name[-columns - 1 :]]
    if sum(widths) <= columns:
        return name
    while widths and sum(widths) > columns - len("..."):
        del widths[0]
    return f"...{name[-len(widths) :]}" if widths else ""


def _size(size_bytes: int) -> str:
    return f"{size_bytes / 1e9:.2f} GB" if size_bytes >= 1e9 else f"{size_bytes / 1e6:.1f} MB"


def _draw(text: str) -> None:
    sys.stderr.write(_ERASE + text)
    sys.stderr.flush()
