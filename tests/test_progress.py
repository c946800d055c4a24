"""The progress line, on a real terminal."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
import zipfile

import pytest
from conftest import EPYC

from diagnose import api
from diagnose.bundle.progress import DISPLAY
from diagnose.cli.progress import progress_text

ERASE = b"\r\x1b[K"
FILLER = b"step 1 loss 0.5\n" * 4096
LOG = (EPYC / "dmesg.txt").read_bytes()


@pytest.fixture
def slow_run(tmp_path, parser):
    """Feeds a command through a pipe until it shows progress, ends the input, and gives all that it wrote."""

    def run(*arguments, first=LOG, interrupt=False, term="xterm", feed_s=60.0):
        os.mkfifo(pipe := tmp_path / "job\x1b[31m.log")
        screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 50, 0, 0))
        process = subprocess.Popen(
            [sys.executable, "-m", "diagnose", *(str(word).replace("IN", str(pipe)) for word in arguments)],
            stdin=subprocess.DEVNULL,
            stdout=terminal,
            stderr=terminal,
            env=os.environ | {"TERM": term, "NO_COLOR": "1"},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(terminal)
        with open(pipe, "wb", buffering=0) as file:
            file.write(first)
            until = time.monotonic() + feed_s
            while time.monotonic() < until and not select.select([screen], [], [], 0.05)[0]:
                file.write(FILLER if first.strip(b"\0") else first)
            if interrupt:
                process.send_signal(signal.SIGINT)
        with open(screen, "rb", buffering=0) as output:
            written = b"".join(iter(lambda: _read(output), b""))
        return process.wait(60), written

    return run


def _read(screen):
    try:
        return screen.read(4096)
    except OSError:  # the terminal's other end has closed
        return b""


@pytest.mark.parametrize(
    "command",
    ["analyze IN", "facts IN", f"diff IN {EPYC}", "explain pcie.p2p-blocked IN", "ticket IN -o IN.tar.gz"],
)
def test_it_is_shown_and_erased_before_the_report(slow_run, command):
    _, written = slow_run(*command.split())
    before, *lines, report = written.split(ERASE)
    assert re.fullmatch(rb"Reading \d+\.\d MB  \.\.\..*job\\x1b\[31m\.log", lines[0])
    assert (before, [line for line in lines if len(line) >= 50 or b"\n" in line]) == (b"", [])
    assert report.strip()
    assert not report.startswith((b"Reading", b"Redacting"))


def test_it_is_erased_before_an_error(slow_run):
    status, written = slow_run("analyze", "IN", first=bytes(65536))
    assert (status, b"Reading" in written) == (2, True)
    assert written.rpartition(ERASE)[2].startswith(b"diagnose: ")


def test_it_is_erased_on_ctrl_c(slow_run):
    status, written = slow_run("analyze", "IN", interrupt=True)
    assert (status, written.endswith(ERASE)) == (130, True)


def test_a_dumb_terminal_gets_none(slow_run):
    assert b"Reading" not in slow_run("analyze", "IN", term="dumb", feed_s=0.8)[1]


def test_a_pipe_gets_none(tmp_path, parser):
    command = [sys.executable, "-m", "diagnose", "analyze", tmp_path / "pipe"]
    os.mkfifo(tmp_path / "pipe")
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    with open(tmp_path / "pipe", "wb", buffering=0) as file:
        for _ in range(3):
            file.write(FILLER)
            time.sleep(0.4)
    assert process.communicate()[1] == b""


class _Recorder(list):
    def is_due(self):
        return True

    def show(self, verb, name, done_bytes, total_bytes):
        self.append((name, done_bytes, total_bytes))

    def erase(self):
        pass


def test_the_share_is_of_the_files_as_stored(tmp_path):
    assert DISPLAY.get() is None
    (tmp_path / "a").write_bytes(FILLER * 4)
    with zipfile.ZipFile(tmp_path / "b", "w") as archive:
        archive.writestr("log", FILLER * 4)
    token = DISPLAY.set(shown := _Recorder())
    try:
        api.analyze([tmp_path])
    finally:
        DISPLAY.reset(token)
    names, done, totals = zip(*shown, strict=True)
    assert (names[0], names[-1]) == ("a", "b!log")
    assert set(totals) == {sum(path.stat().st_size for path in tmp_path.iterdir())}
    assert list(done) == sorted(done)
    assert 0.99 < done[-1] / totals[0] <= 1


def test_the_line():
    assert progress_text("Reading", "a.log", 250_000_000, 10**9, 79) == (
        "Reading [#####...............] 25% 250.0 MB of 1.00 GB  a.log"
    )
    for columns in range(100):
        text = progress_text("Reading", "\u65e5\u672c/" * 40, 5, 10, columns)
        assert len(text) + sum(char > "\u3000" for char in text) <= columns
