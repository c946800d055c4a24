"""A job's log that was given twice, under another name or in another encoding."""

import re
from collections.abc import Iterable, Mapping, Sequence

from diagnose.model.events import Event
from diagnose.parse.job.attempts import Attempt

# What browsers and file managers add to the name of a copy.
_COPY_NUMBER = r"(?i)\((?:\d+|\w+ copy)\)|copy \d+"

_Events = Mapping[object, Sequence[Event]]


def without_copies(files: Iterable[Sequence[Attempt]], events: _Events) -> list[Attempt]:
    """The attempts of each file. Of copies, the one with the shortest name is taken for the original."""
    originals: dict[object, Sequence[Attempt]] = {}
    for attempts in files:
        key = _identity(attempts, events)
        first = originals.setdefault(key, attempts)
        if first[0].name and attempts[0].name not in (None, first[0].name):
            originals[key, attempts[0].name] = attempts  # the scheduler ran the same thing again
        elif len(attempts[0].file) < len(first[0].file):
            originals[key] = attempts
    return [attempt for attempts in originals.values() for attempt in attempts]


def _identity(attempts: Sequence[Attempt], events: _Events) -> object:
    """Ranks can say exactly the same. If their lines do not tell who wrote them, their files' numbers do."""
    writers = frozenset(writer for attempt in attempts for writer in attempt.writers)
    is_signed = any(writer.rank is not None or writer.host for writer in writers)
    numbers = () if is_signed else tuple(re.findall(r"\d+", re.sub(_COPY_NUMBER, "", attempts[0].file)))
    return writers, numbers, *(_content(attempt, events.get(attempt, ())) for attempt in attempts)


def _content(attempt: Attempt, events: Sequence[Event]) -> object:
    return (
        attempt.number,
        len(attempt.members),
        len(attempt.calls),
        len(attempt.progress),
        *((event.symptom, event.count, event.spans[0].line, event.spans[0].text) for event in events),
        *(statement.text for statement in attempt.statements),
    )
