"""The `xlodds` command. Commands import what is heavy only when they run."""

import importlib
import importlib.util
import sys

import typer

from xlodds.cli.progress_bar import progress_bar
from xlodds.errors import OddsError

app = typer.Typer(
    help="Texas hold'em odds, in a spreadsheet or without one.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for name in ("equity", "workbooks", "addins", "tournament"):
    if importlib.util.find_spec(f"xlodds.cli.{name}"):
        app.add_typer(importlib.import_module(f"xlodds.cli.{name}").commands)


def main() -> None:
    try:
        with progress_bar():
            app()
    except (OddsError, OSError) as error:
        sys.exit(f"xlodds: {error}")
