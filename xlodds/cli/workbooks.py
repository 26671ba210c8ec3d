"""The commands that compute formulas and workbooks with no spreadsheet program."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from xlodds import resources
from xlodds.cli.paths import only_match
from xlodds.cli.terminal import show
from xlodds.errors import UnreadableError, quoted
from xlodds.saving import check_can_save, replacing

if TYPE_CHECKING:
    from xlodds.hosts.headless import Workbook
    from xlodds.sheet import Block

commands = typer.Typer()

MAX_NOTES = 20  # lines about single cells, after which the rest are only counted

Book = Annotated[Path, typer.Argument(metavar="BOOK", help="An .xlsx or .xlsm file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print each result as one line of JSON.")]

_ASSIGNMENT = re.compile(r"((?:'(?:[^']|'')*'!)?[^=]+)=(.*)", re.DOTALL)


class _Request(NamedTuple):
    """Cells that `calc` is asked to print."""

    title: str
    address: str
    read: Callable[[str], "Block"]
    as_text: Callable[["Block"], str]


@commands.command()
def calc(
    book: Book,
    values: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="CELLS=VALUE",
            help='Such as Board=Ks9h4h. Separate several with bars: "Seats=AhKh|QQ+,AK|random".',
        ),
    ] = None,
    formulas: Annotated[
        list[str] | None,
        typer.Option("--formula", metavar="CELL=FORMULA", help="Such as Table!A20==B9."),
    ] = None,
    wanted: Annotated[
        list[str] | None,
        typer.Option("--get", metavar="CELLS", help="An address, a defined name or a sheet."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Save the result to this file.")
    ] = None,
    as_json: AsJson = False,
    shown: Annotated[
        list[str] | None,
        typer.Option("--show", metavar="CELLS", help="Like --get, but as the sheet shows them."),
    ] = None,
) -> None:
    """Recalculate a workbook. With no --get, --show or -o, print the start of each sheet."""
    book = only_match(book)
    if output:
        check_can_save(output)

    from xlodds.cli import cell_tables
    from xlodds.hosts.headless import open_workbook
    from xlodds.hosts.headless.contents import sheet_prefix

    workbook = open_workbook(book)
    for value in values or ():
        workbook.enter(*_assignment(value, "--set", "Table!B9=AhKh"))
    for formula in formulas or ():
        workbook.set_formula(*_assignment(formula, "--formula", "Table!A20==B9"))
    requests: list[_Request] = [
        *(_Request(cells, cells, workbook.rows, cell_tables.as_table) for cells in wanted or ()),
        *(
            _Request(cells, cells, workbook.formatted, cell_tables.as_displayed)
            for cells in shown or ()
        ),
    ]
    if is_overview := not requests and not output:
        area = "" if as_json else cell_tables.PREVIEW_AREA
        preview = partial(cell_tables.preview, sheets=len(workbook.sheets))
        for sheet in workbook.sheets:
            address = sheet_prefix(sheet) + area
            requests.append(_Request(sheet, address, workbook.rows, preview))
    # Everything is read first, so that a mistyped address prints and saves nothing.
    results, uncomputed = _read(workbook, requests)
    if output:
        workbook.save(output)
    for number, (request, rows) in enumerate(zip(requests, results, strict=True)):
        if as_json:
            typer.echo("null" if rows is None else cell_tables.as_json(rows))
            continue
        if is_overview or len(requests) > 1:
            show("\n" * bool(number) + request.title)
        if rows is not None:
            show(request.as_text(rows))
    _note([f"{cell}: {cause}" for cell, causes in workbook.causes().items() for cause in causes])
    _note(uncomputed)
    raise typer.Exit(bool(uncomputed))


@commands.command("eval")
def evaluate_formulas(
    formulas: Annotated[
        list[str],
        typer.Argument(
            metavar="FORMULA...", help="""Such as =EQUITY("AhKh","QQ+"), quoted for your shell."""
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Compute formulas, with no workbook."""
    from xlodds.cli import cell_tables
    from xlodds.hosts.headless import UncomputableError, evaluate
    from xlodds.sheet import Answer, ErrorValue

    has_failed = False
    for number, formula in enumerate(formulas):
        try:
            answer = evaluate(formula)
        except UncomputableError as error:
            answer = Answer([[ErrorValue.NAME]], (str(error),))
        if as_json:
            typer.echo(cell_tables.as_json(answer.cells))
        else:
            show("\n" * bool(number) + cell_tables.as_table(answer.cells))
        _note(list(answer.causes))
        has_failed |= all(isinstance(cell, ErrorValue) for row in answer.cells for cell in row)
    raise typer.Exit(has_failed)


@commands.command()
def relink(
    book: Book,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Save here, and leave BOOK as it is.")
    ] = None,
) -> None:
    """Fix a workbook saved on another computer or in LibreOffice, so that it finds the add-in."""
    from xlodds.hosts import headless

    book = only_match(book)
    if output:
        check_can_save(output)
    calls = headless.relink(book, output)
    if calls:
        typer.echo(f"Fixed {calls:,} {'call' if calls == 1 else 'calls'} in {output or book}.")
    else:
        typer.echo(f"No call in {book} needs fixing.")


@commands.command()
def samples(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="The folder to copy to.")
    ] = Path(),
) -> None:
    """Copy the sample workbooks to a folder. A sample that you have changed is left alone."""
    if not (originals := sorted(resources.WORKBOOKS.glob("[!~]*.xlsx"))):
        raise FileNotFoundError(f"{resources.WORKBOOKS} holds no samples: install xlodds again.")
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for original in originals:
        copy, data = folder / original.name, original.read_bytes()
        if not copy.exists():
            with replacing(copy) as file:
                file.write(data)
        if copy.read_bytes() == data:
            typer.echo(copy)
        else:
            kept.append(f"{copy} differs from the sample and is kept. Move it to get a fresh copy.")
    _note(kept)
    raise typer.Exit(bool(kept))


def _assignment(text: str, option: str, example: str) -> tuple[str, str]:
    if not (match := _ASSIGNMENT.fullmatch(text)):
        raise UnreadableError(f"{option} {quoted(text)} must be like {example}.")
    return match[1], match[2]


def _read(workbook: "Workbook", requests: list[_Request]) -> tuple[list["Block | None"], list[str]]:
    """The rows for each request (None if uncomputable), and the reasons for all such cells."""
    from xlodds.hosts.headless import UncomputableError

    results: list[Block | None] = []
    uncomputed = list(workbook.uncomputed().values())
    for request in requests:
        try:
            results.append(request.read(request.address))
        except UncomputableError as error:
            results.append(None)
            uncomputed.append(str(error))
    return results, list(dict.fromkeys(uncomputed))


def _note(lines: list[str]) -> None:
    for line in lines[:MAX_NOTES]:
        show(f"xlodds: {line}", err=True)
    if len(lines) > MAX_NOTES:
        typer.echo(f"xlodds: And {len(lines) - MAX_NOTES:,} more.", err=True)
