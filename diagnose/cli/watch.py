"""`diagnose watch`."""

import os
from typing import Annotated

import typer

from diagnose.cli import options
from diagnose.cli.output import warn
from diagnose.errors import DiagnoseError


def watch(
    command: Annotated[list[str], typer.Argument(metavar="-- COMMAND...", help="The job.")],
    folder: Annotated[
        str, typer.Option("--dir", metavar="DIR", help="Where to keep evidence; every node should see it.")
    ] = ".",
    stall: Annotated[
        float, typer.Option(min=0, metavar="S", help="No output for this long is a stall; 0 for never.")
    ] = 600,
    kill_on_stall: Annotated[
        bool, typer.Option("--kill-on-stall", help="End a stalled job once it is diagnosed.")
    ] = False,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep the GPU samples, in nvidia-smi's CSV form.")
    ] = None,
    interval: Annotated[float, typer.Option(min=0.1, metavar="S", help="Between GPU samples.")] = 5,
    output: options.FormatOption = options.Format.text,
    redact: options.RedactOption = options.Redact.none,
    rules: options.RulesOption = None,
) -> None:
    """Run a job, and diagnose it if it fails, stalls or gets SIGTERM.

    Its output, signals and exit status pass through. The diagnosis goes to standard error.

    \b
    Examples:
      diagnose watch -- torchrun --nproc-per-node=8 train.py
      diagnose watch --stall 1800 --kill-on-stall -- srun python train.py
      diagnose watch --csv gpus.csv -- python train.py
    """
    from diagnose.probe import watch as watcher
    from diagnose.probe.job import exit_as

    if not command[0]:
        raise DiagnoseError("the command is empty")
    if kill_on_stall and not stall:
        raise DiagnoseError("--kill-on-stall needs a --stall above 0")
    if csv and _holds_something_else(csv):
        raise DiagnoseError(f"--csv {csv}: it exists and does not hold GPU samples, so it is not overwritten")
    arguments = [f"--format={output.value}", f"--redact={redact.value}"]
    arguments += [f"--rules={os.path.abspath(path)}" for path in rules or ()]
    exit_as(
        watcher.watch(command, watcher.Settings(folder, stall, kill_on_stall, interval, csv, arguments), warn)
    )


def _holds_something_else(path: str) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        header = file.readline(4096)
    return bool(header) and not header.startswith(b"timestamp, index, ")
