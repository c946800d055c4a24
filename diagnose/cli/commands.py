"""The commands of `diagnose`. Each imports what it needs when it runs, so that help is quick."""

from typing import Annotated

import typer

from diagnose import __version__
from diagnose.cli import analyze, collect, explain, facts, fleet, probes, rules, run, support
from diagnose.cli.progress import progress_on_terminal

app = typer.Typer(
    name="diagnose",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(run.run)
app.command()(analyze.analyze)
app.command()(collect.collect)
app.command()(collect.export_collector)
app.command()(facts.facts)
app.command()(explain.explain)
probes.register(app)
support.register(app)
fleet.register(app)
app.add_typer(rules.app, name="rules")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"diagnose {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Name the root cause of a GPU server's crash, hang or slowdown.

    \b
    Examples:
      sudo diagnose run                 this machine, after a crash
      diagnose run --saw hang job.log   a job hung, and this is its log
      diagnose analyze logs/            saved logs from any machine

    Exit status: 0 clean, 1 something was found, 2 wrong usage or nothing readable.
    """
    context.with_resource(progress_on_terminal())
