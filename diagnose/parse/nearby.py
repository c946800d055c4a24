"""Finds the nearest matches of a symptom's `before` and `after` around a line."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice

from diagnose.lang.schema import Symptom
from diagnose.parse.lines import Line, Window
from diagnose.parse.records import is_of_another_host, neighbours

Nearby = tuple[Line, re.Match[str]]

# Up to this reach, looking at each neighbour again is quicker than remembering them.
_SHORT_REACH = 6


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


class Surroundings:
    """When rank after rank reports one error, their surroundings overlap. Each line is then tried once."""

    def __init__(self) -> None:
        self._stretches: dict[tuple[str, int], _Stretch] = {}
        self._window: Window | None = None
        self._lines: dict[int, Line] = {}
        self._counted = self._returns = 0

    def matches(self, symptom: Symptom, line: Line) -> Iterator[Nearby]:
        """Those before it and then those after, nearest first. The line itself is the nearest of all."""
        # The neighbours of a kernel's line end at a pause, which only a walk from that line can find.
        is_timed = line.prefix.origin == "kernel" or line.prefix.stamp.uptime_s is not None
        for patterns, direction in ((symptom.before, -1), (symptom.after, 1)):
            if not patterns:
                continue
            if is_timed or symptom.reach <= _SHORT_REACH:
                others = line.preceding() if direction < 0 else line.following()
                yield from _first_matches(patterns, chain([line], neighbours(line, others, symptom.reach)))
                continue
            place = self._place_of(line)
            if (key := (symptom.id, direction)) not in self._stretches:
                self._stretches[key] = _Stretch(patterns, direction * symptom.reach, self._lines)
            yield from self._stretches[key].nearest(line, place)

    def _place_of(self, line: Line) -> int:
        """Like its number, but carriage returns count too, as they do for a reach."""
        if line.window is not self._window or line.end < self._counted:
            self._window, self._counted, self._returns = line.window, 0, 0
            self._stretches, self._lines = {}, {}
        self._returns += line.window.data.count(b"\r", self._counted, line.end)
        self._counted = line.end
        return line.number + self._returns


def _first_matches(patterns: Sequence[str], lines: Iterable[Line]) -> Iterator[Nearby]:
    waiting = list(patterns)
    for line in lines:
        message = line.message.strip()
        for pattern in list(waiting):
            if match := compiled(pattern).search(message):
                waiting.remove(pattern)
                yield line, match
        if not waiting:
            return


class _Stretch:
    """The matches in a run of lines that moves forward through a window."""

    def __init__(self, patterns: Sequence[str], reach: int, lines: dict[int, Line]) -> None:
        self._patterns = [compiled(pattern) for pattern in patterns]
        self._reach = reach  # negative for `before`
        self._lines = lines  # by place, shared so that each line's prefix is split once
        self._places: list[list[int]] = [[] for _ in patterns]
        self._tried_to: int | None = None

    def nearest(self, line: Line, place: int) -> Iterator[Nearby]:
        first, last = sorted((place, place + self._reach))
        self._try_lines(line, place, first, last)
        found = []
        for order, places in enumerate(self._places):
            within = range(bisect_left(places, first), bisect_right(places, last))
            for index in reversed(within) if self._reach < 0 else within:
                if not is_of_another_host(line, self._lines[places[index]]):
                    found.append((abs(places[index] - place), order, places[index]))
                    break
        for _, order, at in sorted(found):
            if match := self._patterns[order].search(self._lines[at].message.strip()):
                yield self._lines[at], match

    def _try_lines(self, line: Line, place: int, first: int, last: int) -> None:
        lines = self._lines
        lines.setdefault(place, line)
        if self._tried_to is not None and self._tried_to >= first - 1:
            first = self._tried_to + 1
        elif first not in lines:
            for back, other in enumerate(islice(line.preceding(), place - first), 1):
                lines.setdefault(place - back, other)
            first = next(at for at in range(first, place + 1) if at in lines)
        for at in range(first, last + 1):
            if at not in lines:
                if (following := next(lines[at - 1].following(), None)) is None:
                    break
                lines[at] = following
            message = lines[at].message.strip()
            for pattern, places in zip(self._patterns, self._places, strict=True):
                if pattern.search(message):
                    places.append(at)
            self._tried_to = at
