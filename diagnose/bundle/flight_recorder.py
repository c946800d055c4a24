"""PyTorch's flight-recorder dumps, as lines of text that the scanner can read and a report can quote."""

import io
import json
import pickle
import re
from collections.abc import Iterator
from typing import Any, ClassVar

from diagnose.bundle.sources import UnreadableError
from diagnose.bundle.streams import Blocks, peek
from diagnose.model.jobs import rank_ranges

_LONGEST_DUMP_BYTES = 256 * 1024 * 1024

# One byte of a pickle can make an object of sixty. A dump of 20,000 collectives has about a million.
_MOST_CONTAINERS = 10_000_000

# Enough of each group's work to find where the ranks parted.
_KEPT_ENTRIES = 64

_KEYS = rb"(?:pg_config|pg_status|entries|comm_lib_version|nccl_version|nccl_comm_state|version)"
_PICKLE = re.compile(rb"\x80[\x02-\x05].{0,16}?\}.{0,16}?" + _KEYS, re.DOTALL)
_JSON = re.compile(rb'\s*\{\s*"' + _KEYS + rb'"')

_DATA_OPCODES = re.findall(
    r"\w+",
    """PROTO FRAME STOP MARK NONE NEWTRUE NEWFALSE BININT BININT1 BININT2 LONG1 BINFLOAT BINUNICODE
    SHORT_BINUNICODE EMPTY_DICT EMPTY_LIST EMPTY_TUPLE TUPLE TUPLE1 TUPLE2 TUPLE3 APPEND APPENDS BINPUT
    LONG_BINPUT BINGET LONG_BINGET MEMOIZE""",
)


def _set_items(loader: Any, items: list[Any]) -> None:
    # Hashing a tuple that holds itself many times over would never end.
    if not all(isinstance(key, str | int) for key in items[::2]):
        raise pickle.UnpicklingError("a key is neither text nor a number")
    loader.stack[-1].update(zip(items[::2], items[1::2], strict=True))


class _DataLoader(pickle._Unpickler):
    """Knows only the opcodes for plain data. Those that import, call or build objects do not exist here."""

    dispatch: ClassVar[dict[int, Any]] = {
        **{
            code: pickle._Unpickler.dispatch[code] for name in _DATA_OPCODES for code in getattr(pickle, name)
        },
        pickle.SETITEMS[0]: lambda loader: _set_items(loader, loader.pop_mark()),
        pickle.SETITEM[0]: lambda loader: _set_items(loader, [loader.stack.pop(-2), loader.stack.pop()]),
    }


def as_lines(name: str, head: bytes, blocks: Blocks) -> tuple[bool, Blocks]:
    """Whether the stream is a dump; and its lines if so, or else the stream as it was."""
    is_pickle = _PICKLE.match(head) is not None
    if not is_pickle and not _JSON.match(head):
        return False, blocks
    content, blocks = peek(blocks, _LONGEST_DUMP_BYTES)
    if b"pg_config" not in content and b"profiling_name" not in content:
        return False, blocks
    try:
        if sum(map(content.count, (b"]", b"}", b"("))) > _MOST_CONTAINERS:
            raise ValueError("too many lists and mappings")
        dump = _DataLoader(io.BytesIO(content)).load() if is_pickle else json.loads(content)
        lines = list(_lines(dump))
    except Exception as error:  # a damaged pickle can raise anything
        if not is_pickle:
            return False, blocks
        raise UnreadableError(
            "it is a flight-recorder dump that is damaged, or holds more than plain data"
        ) from error
    # The dump itself does not say whose it is.
    rank = re.search(r"(\d{1,7})(?:\.[a-z]+)*$", name) or re.search(r"\brank[-_]?(\d{1,7})/[^/]*$", name)
    return True, _rendered(lines, rank[1] if rank else None)


def _rendered(lines: list[str], rank: str | None) -> Blocks:
    yield "".join(f"flight-recorder: rank={rank or '?'} {line}\n" for line in lines).encode(errors="replace")
    if rank is None:
        raise UnreadableError("a dump of an unknown rank cannot be compared; end its name with the rank")


def _lines(dump: dict[str, Any]) -> Iterator[str]:
    by_group: dict[str, list[dict[str, Any]]] = {}
    for entry in dump.get("entries", []):
        by_group.setdefault(_word(entry["process_group"][0]) or "0", []).append(entry)
    yield f"entries={sum(map(len, by_group.values()))}"
    for name, config in dump.get("pg_config", {}).items():
        ranks = [int(rank) for rank in re.findall(r"\d{1,7}", _text(config.get("ranks", "")))]
        if len(ranks) > 1:
            yield f"group={_word(name) or '0'} members={rank_ranges(ranks)}"
    for group, entries in by_group.items():
        collectives = [entry for entry in entries if not entry.get("is_p2p")]
        status = dump.get("pg_status", {}).get(_word(entries[-1].get("pg_id", "")), {})
        unfinished = [entry for entry in entries if _is_unfinished(entry)]
        if collectives:
            enqueued = _sequence(collectives[-1])
            open_ = [_sequence(entry) for entry in collectives if _is_unfinished(entry)]
            completed = min(open_) - 1 if open_ else enqueued
            # Where sends and receives share the group, its own counters count those too.
            if open_ and int(status.get("last_enqueued_collective", -1)) == enqueued:
                completed = min(completed, max(0, int(status["last_completed_collective"])))
            yield f"group={group} enqueued={enqueued} completed={completed}"
        for entry in collectives[-_KEPT_ENTRIES:]:
            yield f"group={group} sequence={_sequence(entry)} call={_operation(entry)} sizes={_sizes(entry)}"
        if unfinished:
            yield f"group={group} waits in {_operation(unfinished[0])}{_caller(unfinished[0])}"


def _is_unfinished(entry: dict[str, Any]) -> bool:
    # Gloo never marks its work completed. NCCL retires work that has timed out.
    if _text(entry["profiling_name"]).startswith("gloo"):
        return not entry.get("retired", True)
    return bool(entry.get("state") != "completed")


def _sequence(entry: dict[str, Any]) -> int:
    return int(entry.get("collective_seq_id", entry.get("seq_id", 0)))


def _operation(entry: dict[str, Any]) -> str:
    return _word(_text(entry["profiling_name"]).rpartition(":")[2].partition(" ")[0])


def _sizes(entry: dict[str, Any]) -> str:
    return (
        "+".join("x".join(map(_word, shape[:8])) or "1" for shape in entry.get("input_sizes", [])[:8])
        or "none"
    )


def _caller(entry: dict[str, Any]) -> str:
    frames = (frame for frame in entry.get("frames") or [] if "/torch/" not in _text(frame["filename"]))
    frame = next(frames, None)
    return f" from {_word(frame['filename'])}:{_word(frame['line'])}" if frame else ""


def _text(value: object) -> str:
    """Only scalars are ever turned into text: a small pickle can hold a list of astronomic size."""
    return str(value) if isinstance(value, str | int) else ""


def _word(value: object) -> str:
    return re.sub(r"\s", "_", _text(value)[-200:])
