"""One rule or step that raises must not cost the others. It is noted, and reported under coverage."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

_STRICT = "DIAGNOSE_TRACEBACK"

# What failed, as `rule gpu.left-the-bus`, and how.
Faults = dict[str, str]


class PartError(Exception):
    """An exception, with the name of the part in which it arose."""

    def __init__(self, part: str, error: Exception) -> None:
        super().__init__(f"{part} failed: {error!r}")
        self.part = part
        self.detail = f"it failed with {repr(error)[:200]}; please report this"


def is_strict() -> bool:
    """Whether a fault ends the run."""
    return bool(os.environ.get(_STRICT))


@contextmanager
def strictly() -> Iterator[None]:
    """For tests of rules, which must not pass with a rule left out."""
    usual = os.environ.get(_STRICT, "")
    os.environ[_STRICT] = "1"
    try:
        yield
    finally:
        os.environ[_STRICT] = usual


@contextmanager
def blamed_on(part: str) -> Iterator[None]:
    try:
        yield
    except (PartError, MemoryError):
        raise
    except Exception as error:
        raise PartError(part, error) from error


@contextmanager
def isolated(part: str, faults: Faults) -> Iterator[None]:
    """Goes on after the block if it raises."""
    try:
        with blamed_on(part):
            yield
    except PartError as error:
        if is_strict():
            raise
        faults.setdefault(error.part, error.detail)


def rule_part(rule_id: str) -> str:
    return f"rule {rule_id}"
