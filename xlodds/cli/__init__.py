"""The `xlodds` command. Commands import slow libraries only when they run."""

import gc
import io
import logging
import sys

import typer

from xlodds.cli import addins, equity, histories, tournament, workbooks
from xlodds.cli.progress_bar import progress_bar
from xlodds.cli.terminal import printable
from xlodds.errors import OddsError

app = typer.Typer(
    help="Poker odds, in a spreadsheet or without one.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in equity, workbooks, histories, addins, tournament:
    app.add_typer(module.commands)


def main() -> None:
    """Bad input or a broken installation gives one line on standard error."""
    gc.set_threshold(50_000, 1000)  # numba and imported hands are many objects, but no garbage
    # On Windows a pipe or a file gets the local code page, which has no suit symbols.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    for each in logging.getLogger("xlodds"), logging.lastResort:  # a long solve says how it goes
        if each:
            each.setLevel(logging.INFO)
    arguments = sys.argv[1:] or ["--help"]
    try:
        with progress_bar():
            sys.exit(app(arguments, "xlodds", standalone_mode=False) or 0)
    except (OddsError, OSError, ImportError) as error:
        sys.exit(printable(f"xlodds: {error}"))
    except typer.TyperException as error:
        print(f"xlodds: {' '.join(error.format_message().split())}", file=sys.stderr)
        sys.exit(error.exit_code)
