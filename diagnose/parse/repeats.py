"""Folds a storm: of the lines that say the same in the same surroundings, two are read and all are counted.

The first opens the event and the last closes it. Those between would change only its count.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from diagnose.model.clock import Stamp
from diagnose.parse.bursts import BURST_GAP_S, ONCE, Repeat
from diagnose.parse.lines import Line, Window
from diagnose.parse.records import LONGEST_RECORD_S
from diagnose.parse.rows import DISORDER_S, Rows
from diagnose.parse.scanner import Hit, Scanner

Counted = tuple[Line, list[int], Repeat]

_FEWEST_ROWS = 12
_MOST_ROWS = 50_000  # at once, for memory's sake


class Reach(NamedTuple):
    """How many lines on each side of a match take part in reading it."""

    before: int = 0
    after: int = 0


# For the index of a pattern, and whether the line is the kernel's. None if each such line must be read.
ReachOf = Callable[[int, bool], Reach | None]


def each_once(hits: Iterable[Hit]) -> Iterator[Counted]:
    return ((line, indexes, ONCE) for line, indexes in hits)


def folded(window: Window, scanner: Scanner, reach_of: ReachOf) -> Iterator[Counted]:
    data, start, end = window.data, window.start, window.end
    cut = data.rfind(b"\n", start, end) + 1
    if cut == end and data.count(b"\n", start, end) <= _MOST_ROWS:
        rows = Rows(window)
        unread = 0  # short stretches are scanned together
        for stretch in (stretch for stretch in rows.stretches() if len(stretch) >= _FEWEST_ROWS):
            yield from each_once(scanner.hits(rows.window(unread, stretch.start)))
            yield from _Stretch(rows, stretch, scanner, reach_of).hits()
            unread = stretch.stop
        yield from each_once(scanner.hits(rows.window(unread, len(rows.times))))
    elif cut:
        # What follows the last line feed goes apart, and too many lines go in halves.
        cut = cut if cut < end else data.find(b"\n", start, end) + 1
        cut = max(cut, data.rfind(b"\n", start, (start + end) // 2) + 1)
        number = window.first_line + data.count(b"\n", start, cut)
        yield from folded(replace(window, end=cut), scanner, reach_of)
        yield from folded(replace(window, start=cut, first_line=number), scanner, reach_of)
    else:
        yield from each_once(scanner.hits(window))


class _Stretch:
    def __init__(self, rows: Rows, places: range, scanner: Scanner, reach_of: ReachOf) -> None:
        self._rows = rows
        self._places = places
        self._scanner = scanner
        self._reach_of = reach_of
        self._barriers: list[int] = []  # lines that may change what later ones mean, such as a reboot's

    def hits(self) -> Iterator[Counted]:
        rows, places = self._rows, self._places
        alike: dict[bytes, list[int]] = defaultdict(list)
        for place, message in enumerate(rows.messages[places.start : places.stop], places.start):
            alike[message].append(place)
        if len(alike) * 3 > len(places):
            yield from self._unfolded(places.start, places.stop)
            return

        groups = list(self._foldable(alike))
        self._barriers.sort()
        wanted: list[tuple[int, list[int] | None, Repeat]] = [(at, None, ONCE) for at in self._barriers]
        for group, indexes, reach in groups:
            for run in (run for part in self._by_context(group, reach) for run in self._without_pauses(part)):
                wanted.append((run[0], indexes, Repeat(1, lines_on=run[-1] - run[0])))
                wanted += [(run[-1], indexes, Repeat(len(run) - 1))] if len(run) > 1 else []
        for place, known, repeat in sorted(wanted):
            yield from [(rows.line(place), known, repeat)] if known else self._unfolded(place, place + 1)

    def _unfolded(self, first: int, stop: int) -> Iterator[Counted]:
        return each_once(self._scanner.hits(self._rows.window(first, stop)))

    def _foldable(self, alike: dict[bytes, list[int]]) -> Iterator[tuple[list[int], list[int], Reach]]:
        """Of the groups that hit a pattern. The rest of those become barriers."""
        has_stamps = not self._rows.unstamped.issuperset(self._places)
        for message, group in alike.items():
            for line, indexes, _ in self._unfolded(group[0], group[0] + 1):
                reaches = [reach for index in indexes if (reach := self._reach_of(index, has_stamps))]
                if len(reaches) == len(indexes) and _is_all_in(message, line, has_stamps):
                    yield group, indexes, Reach(*map(max, zip(*reaches, strict=True)))
                else:
                    self._barriers += group
                break

    def _by_context(self, group: list[int], reach: Reach) -> Iterable[list[int]]:
        if reach == Reach() and not self._barriers:
            return [group]
        messages, times, barriers = self._rows.messages, self._rows.times, self._barriers
        start, stop, (before, after) = self._places.start, self._places.stop, reach
        parts: dict[object, list[int]] = defaultdict(list)
        briefly_s = LONGEST_RECORD_S - 3 * DISORDER_S
        for place in group:
            first, last = place - before, place + after
            if first < start or last >= stop:
                parts[place].append(place)
                continue
            key: object = tuple(messages[first : last + 1])
            if barriers:
                key = key, bisect_left(barriers, place)
            if times[last] - times[first] > briefly_s:
                key = key, *[abs(time - times[place]) > LONGEST_RECORD_S for time in times[first : last + 1]]
            parts[key].append(place)
        return parts.values()

    def _without_pauses(self, run: list[int]) -> Iterator[list[int]]:
        """Cut wherever a burst might end."""
        time_of = self._rows.times.__getitem__
        start = at = 0
        while at < len(run) - 1:
            reached = bisect_left(run, time_of(run[at]) + BURST_GAP_S - 3 * DISORDER_S, at + 1, key=time_of)
            if reached == at + 1:
                yield run[start:reached]
                start = reached
            at = max(reached - 1, at + 1)
        yield run[start:]


def _is_all_in(message: bytes, line: Line, has_stamps: bool) -> bool:
    """Whether the row's message and time are all that reading the line depends on."""
    prefix, text = line.prefix, message.decode(errors="replace").rstrip()
    if has_stamps:
        return prefix.origin == "kernel" and prefix.message == text and not prefix.in_last_minute
    # An indented line takes the stamp of one above it.
    is_plain = prefix.stamp == Stamp() and not prefix.in_last_minute and not line.text[:1].isspace()
    return is_plain and text == f"\n{line.text}"
