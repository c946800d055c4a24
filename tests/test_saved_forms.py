"""Files as people save them give the diagnosis of the clean file, and no bytes trip a reader."""

import gzip
import json
import re

import pytest
from conftest import CORPORA, EPYC
from hypothesis import given, settings
from hypothesis import strategies as st

from diagnose.api import analyze, analyze_bundle
from diagnose.bundle import saved
from diagnose.bundle.sources import Source
from diagnose.errors import DiagnoseError

LOG = (EPYC / "dmesg.txt").read_text()
LINES = LOG.splitlines()
INPUTS = sorted(path for path in CORPORA.glob("*/input/*") if path.is_file() and path.stat().st_size < 6000)


def journal_json(line):
    uptime, message = re.fullmatch(r"\[ *([\d.]+)\] (.*)", line).groups()
    stamp = str(int((1.7e9 + float(uptime)) * 1e6))
    return json.dumps(
        {"__REALTIME_TIMESTAMP": stamp, "_TRANSPORT": "kernel", "_HOSTNAME": "n7", "MESSAGE": message}
    )


FORMS = {
    "lone CR": LOG.replace("\n", "\r"),
    "colour inside a message": LOG.replace("soft lockup", "\x1b[1;31msoft\x1b[0m lockup"),
    "web spaces": LOG.replace(" ", "\xa0"),
    "quoted e-mail": "".join(f"> > {line}\n" for line in LINES),
    "Markdown": f"```text\n{LOG}```\n",
    "Docker JSON": "\n".join(json.dumps({"log": line + "\n", "stream": "stdout"}) for line in LINES),
    "journal JSON": "\n".join(map(journal_json, LINES)),
    "CRI": "".join(f"2026-01-02T10:00:00.123456789Z stdout F {line}\n" for line in LINES),
    "cut at both ends": LOG[9:-9],
    "a crash's hole": LOG.replace("[171840", "\0" * 5000 + "[171840"),
    "a 6 MB progress bar": "42%|##|\r" * 750_000 + "\n" + LOG,
}


def findings(report):
    return [(found.cause, found.confidence, found.devices, found.count) for found in report.diagnoses]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_changes_nothing(report_of, form):
    assert findings(report_of(FORMS[form])) == findings(report_of(LOG))


def test_overlapping_rotations_copies_and_odd_names(tmp_path, report_of):
    (tmp_path / "kern é.log.1").write_text("\n".join(LINES[:30]))
    (tmp_path / "kern é.log").write_text("\n".join(LINES[15:]))
    (tmp_path / "loop").symlink_to(tmp_path)
    report = analyze([tmp_path, tmp_path / "kern é.log"])
    assert [each[:3] for each in findings(report)] == [each[:3] for each in findings(report_of(LOG))]


def test_a_bomb_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(saved, "_ALWAYS_ALLOWED_BYTES", 1000)
    (tmp_path / "bomb").write_bytes(gzip.compress(gzip.compress(b"\0" * 50_000_000)))
    with pytest.raises(DiagnoseError, match="expands more than"):
        analyze([tmp_path])


def test_a_reader_that_fails_costs_only_its_file(parser, monkeypatch):
    def broken():
        yield b"x\n"
        raise KeyError("a bug")

    monkeypatch.delenv("DIAGNOSE_TRACEBACK")
    report = analyze_bundle([Source("bad", broken()), Source("good", [LOG.encode()])], parser)
    assert report.verdict == "diagnosed"
    assert [entry.title for entry in report.coverage if "a reader failed" in (entry.detail or "")] == ["bad"]


@given(st.data())
def test_no_damage_trips_the_analysis(parser, data):
    text = bytearray(data.draw(st.sampled_from(INPUTS)).read_bytes())
    for _ in range(data.draw(st.integers(1, 6))):
        start = data.draw(st.integers(0, len(text)))
        filler = st.sampled_from([b"", b"\n", b"9" * 30, b"-", b" ", b"."]) | st.binary(max_size=4)
        text[start : start + data.draw(st.integers(0, 12))] = data.draw(filler)
    assert analyze_bundle([Source("log", [bytes(text)])], parser).model_dump_json()


@settings(max_examples=25)
@given(st.sampled_from(INPUTS))
def test_healthy_lines_change_no_cause(report_of, path):
    text = path.read_text(errors="replace")
    padded = "Loading shards: done\n" * 30 + text + "\nSaved the tokenizer\n" * 30
    assert {found.cause for found in report_of(padded).diagnoses} == {
        found.cause for found in report_of(text).diagnoses
    }


def test_the_order_of_files_and_copies_change_nothing(report_of):
    files = {name: (EPYC / name).read_text() for name in ("dmesg.txt", "lspci.txt")}
    assert findings(report_of(dict(reversed(files.items())) | {"copy": LOG})) == findings(report_of(files))


def test_leaving_out_a_file_never_passes_a_check(report_of):
    files = {path.name: path.read_text() for path in (CORPORA / "qemu-healthy-iommu-acs/input").iterdir()}

    def checked(kept):
        return {entry.source for entry in report_of(kept).coverage if entry.status == "checked"}

    for name in files:
        assert checked({other: text for other, text in files.items() if other != name}) <= checked(files)
