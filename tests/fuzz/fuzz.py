"""Fuzzes one target with atheris: fuzz.py TARGET FOLDER [libFuzzer's options, or saved inputs to replay].

It goes on after an exception, and saves the first input for each place that raised in FOLDER/findings.
"""

import os
import random
import re
import sys
import traceback
from pathlib import Path

import atheris

os.environ["DIAGNOSE_TRACEBACK"] = "1"  # or a reader that fails would only be noted under coverage

with atheris.instrument_imports(include=["diagnose", "tarfile", "zipfile"]):
    from fuzz_targets import LONGEST_INPUT_BYTES, TARGETS

    from diagnose.faults import PartError

_TOKEN = re.compile(rb"\d+(?:\.\d+)?|[A-Za-z_][\w.-]*")
_ODD_TOKENS = [
    *b"0 00 -1 1 13 60 99 1.2.3 . , 1e999 nan inf N/A 0x ffffffffffffffff 4294967296 [] {} ''".split(),
    *(b"9" * digits for digits in (4, 20, 400, 5000)),
    *(text.encode() for text in ("", " ", "\f", "\u00b2", "\u0663", "\u2028")),
]


def mutator(target):
    """Changes real text a piece at a time, so that most of it still matches."""
    pool = [piece for seed in target.seeds() for piece in re.findall(target.piece, seed)]

    def mutate(data, most_bytes, seed):
        chance = random.Random(seed)
        if chance.random() < 0.2:
            odd, share = chance.choice(_ODD_TOKENS), chance.choice([0.02, 0.1, 0.3])
            data = re.sub(rb"\d+", lambda number: odd if chance.random() < share else number[0], data)
        pieces = re.findall(target.piece, data) or [b""]
        for _ in range(chance.choice([1, 1, 2, 4, 16])):
            at, other, way = chance.randrange(len(pieces)), chance.choice(pool), chance.randrange(11)
            tokens = list(_TOKEN.finditer(pieces[at]))
            if way < 5 and tokens:
                token = chance.choice(
                    [each for each in tokens if way < 3 and each[0][:1].isdigit()] or tokens
                )
                new = chance.choice(_ODD_TOKENS if way < 4 else _TOKEN.findall(other) or [b""])
                pieces[at] = pieces[at][: token.start()] + new + pieces[at][token.end() :]
            elif way == 5:
                pieces.insert(at, chance.choice([other, chance.choice(pieces)]))
            elif way == 6:
                pieces[at] = chance.choice([b"", other])
            elif way == 7:
                pieces[at] = pieces[at][: chance.randrange(len(pieces[at]) + 1)] + pieces[at][-1:]
            elif way == 8 and chance.random() < 0.2:
                pieces[at:at] = pieces[at : at + chance.choice([1, 2, 3])] * chance.choice([3, 70, 400, 900])
            elif way > 8:
                pieces[at] = atheris.Mutate(pieces[at] or b" ", len(pieces[at]) + 16)
        return b"".join(pieces)[:most_bytes]

    return mutate


def surviving(run, findings):
    def attempt(data):
        try:
            run(data)
        except Exception as error:
            error = error.__cause__ if isinstance(error, PartError) else error
            frames = traceback.extract_tb(error.__traceback__)
            frame = [each for each in frames if "/diagnose/" in each.filename or each is frames[1]][-1]
            path = findings / f"{Path(frame.filename).stem}-{frame.lineno}-{type(error).__name__}"
            if not path.exists():
                path.write_bytes(data)
                print(f"{path}: {error!r:.200}", flush=True)

    return attempt


def main(name, folder, *options):
    target, corpus, findings = TARGETS[name], Path(folder, name), Path(folder, "findings")
    if any(not option.startswith("-") for option in options):
        for path in options:
            target.run(Path(path).read_bytes())
        return
    for each in (corpus, findings):
        each.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    limits = [f"-max_len={LONGEST_INPUT_BYTES}", "-timeout=30", f"-artifact_prefix={findings}/{name}-"]
    atheris.Setup(
        [sys.argv[0], str(corpus), *limits, "-verbosity=0", "-print_final_stats=1", *options],
        surviving(target.run, findings),
        **{"custom_mutator": mutator(target)} if target.piece else {},
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
