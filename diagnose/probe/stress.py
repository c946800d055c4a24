"""Runs the stress worker, and adds its results and the machine's state under load to a collection."""

import contextlib
import json
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from diagnose.collect import stress_marker
from diagnose.collect.archive import write_bundle
from diagnose.collect.capture import Capture
from diagnose.collect.machine import Machine
from diagnose.collect.output import replacing
from diagnose.collect.runner import COLLECTORS, Collection, collect
from diagnose.collect.stress_marker import SOURCE
from diagnose.errors import DiagnoseError
from diagnose.probe import sampler
from diagnose.probe.launch import Finished, run_worker, unwinding_on_signals

Tell = Callable[[str], None]

# What a run can change, and so is read again after it.
_READ_AGAIN = ("kernel-log", "gpu-health", "error-counters")
_SAMPLE_S = 0.5
_PAST_DEADLINE_S = 45.0


@dataclass(frozen=True, slots=True)
class Settings:
    python: str
    backend: str | None = None
    ranks: int | None = None
    seconds: float = 30.0
    timeout: float = 45.0
    deadline: float = 600.0
    min_busbw: float | None = None
    force: bool = False
    local: bool = False

    def arguments(self) -> list[str]:
        valued = ("backend", "ranks", "seconds", "timeout", "deadline", "min_busbw")
        given = [(name.replace("_", "-"), getattr(self, name)) for name in valued]
        flags = [f"--{name}" for name in ("force", "local") if getattr(self, name)]
        return [*(f"--{name}={value}" for name, value in given if value is not None), *flags]


def run_ranks(settings: Settings, tell: Tell) -> Finished:
    """Raises DiagnoseError if the run could not start."""

    def show(line: str) -> None:
        if match := re.match(r"diagnose-stress ((?:start|trial): .*)", line):
            tell(f"stress {match[1]}")

    with unwinding_on_signals():
        limit_s = settings.deadline + _PAST_DEADLINE_S
        done = run_worker(settings.python, "stress", settings.arguments(), limit_s, show)
    if refusal := re.search(r"(?m)^diagnose-stress refused: (.*)", done.text):
        raise DiagnoseError(f"no stress run: {refusal[1]}")
    return done


def with_stress(collection: Collection, settings: Settings, tell: Tell, patience: float = 1.0) -> Collection:
    machine = Machine()
    with marked(collection, tell), tempfile.TemporaryFile() as samples:
        with sampler.sampling(samples, _SAMPLE_S, machine):
            done = run_ranks(settings, tell)
        samples.seek(0)
        loaded = sampler.busiest(samples.read().decode(errors="replace"))
    text = done.text
    if "diagnose-stress result: " not in text:
        how = "passed its deadline" if done.status is None else f"ended with status {done.status}"
        if "diagnose-stress start: " not in text:
            raise DiagnoseError(f"no stress run: {settings.python} {how}. {done.last_error}".strip())
        outcome = "hang" if done.status is None else "crash"
        text += f"diagnose-stress finding: reading=unexplained outcome={outcome} backend=none - it {how}\n"

    later = collect(machine, [entry for entry in COLLECTORS if entry.source in _READ_AGAIN], patience)
    captures = {capture.name: capture for capture in collection.captures}
    captures |= {c.name: c for c in later.captures if c.data or c.name not in captures}
    added = [Capture("stress.txt", SOURCE, text.encode())]
    if loaded:
        added.append(Capture("gpus-under-load.csv", "gpu-health", loaded.encode()))
    return replace(collection, collected_at=later.collected_at, captures=(*captures.values(), *added))


def skipped(collection: Collection, why: str) -> Collection:
    # This status keeps the command in the report, which `missing` would drop.
    gap = Capture("stress.txt", SOURCE, status="missing-tool", detail=why)
    return replace(collection, captures=(*collection.captures, gap))


@contextlib.contextmanager
def marked(collection: Collection, tell: Tell) -> Iterator[None]:
    """Puts the evidence so far and a marker on disk, in case the run takes the host down."""
    folder = stress_marker.state_folder()
    marker = os.path.join(folder, stress_marker.marker_name(collection.host))
    evidence = os.path.join(folder, f"{collection.host}-before-stress.tar.gz")
    began = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    note = {"began": began, "boot_id": collection.boot_id, "pid": os.getpid(), "evidence": evidence}
    try:
        os.makedirs(folder, exist_ok=True)
        with replacing(evidence) as file:
            write_bundle(file, collection)
        with replacing(marker, 0o644) as file:
            file.write(json.dumps(note).encode())
        # The new names are not safe from a lockup until their folder is on the disk too.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        tell(f"if this run locks the host up, no record of it will be left: {error}")
    try:
        yield
    finally:
        for path in (marker, evidence):
            with contextlib.suppress(OSError):
                os.unlink(path)


def has_idle_gpus(collection: Collection) -> bool:
    """Whether a run is worth offering. The worker checks again, on the GPUs that it can see."""
    text = b"\n".join(capture.data for capture in collection.captures if capture.source == "gpu-health")
    loads = re.findall(rb"(?:utilization\.gpu|gpu_busy_percent)\W+(\d+)", text)
    return bool(loads) and all(int(load) <= 20 for load in loads)
