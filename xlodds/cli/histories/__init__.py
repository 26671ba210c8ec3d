"""`xlodds import`: hand histories in, and a workbook of results, JSON or one hand's replay out."""

import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from xlodds.cli.paths import matching
from xlodds.errors import OddsError, UnreadableError, blaming, quoted
from xlodds.saving import check_can_save

commands = typer.Typer()

DEFAULT_OUTPUT = Path("results.xlsx")
_FILTERS = "Filters"


class _Import(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer has no option whose value may be left out, as that of --review may."""
        following = [*args[1:], "-"]
        whole = [
            "--review=all" if word == "--review" and _is_another_argument(after) else word
            for word, after in zip(args, following, strict=False)
        ]
        return super().parse_args(ctx, whole)


def _is_another_argument(word: str) -> bool:
    """An option, or a path that cannot be a number of pots."""
    is_path = not re.fullmatch(r"\d*|all", word.lower()) and Path(word).exists()
    return is_path or bool(re.match(r"-(?!\d)", word))


@commands.command("import", cls=_Import)
def import_hands(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH",
            help="Hand histories and tournament summaries: a file, folder, zip or *.txt.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT.xlsx",
            help=f"The workbook to write or replace. The default is a new {DEFAULT_OUTPUT}.",
        ),
    ] = None,
    hero: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Your screen name, if the files do not give it."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each hand instead.")
    ] = False,
    game: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="One game, such as nl-holdem or plo.", rich_help_panel=_FILTERS
        ),
    ] = None,
    stakes: Annotated[
        str | None,
        typer.Option(
            metavar="BLINDS",
            help="Cash games of one size, such as 0.25/0.50 or NL50.",
            rich_help_panel=_FILTERS,
        ),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="DATE", help="The first day, such as 2025-03-01.", rich_help_panel=_FILTERS
        ),
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="The last day.", rich_help_panel=_FILTERS)
    ] = None,
    cash: Annotated[
        bool, typer.Option("--cash", help="Only cash games.", rich_help_panel=_FILTERS)
    ] = False,
    tournaments: Annotated[
        bool, typer.Option("--tournaments", help="Only tournaments.", rich_help_panel=_FILTERS)
    ] = False,
    player: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Only this player's hands, with that player as the hero.",
            rich_help_panel=_FILTERS,
        ),
    ] = None,
    grade: Annotated[
        bool,
        typer.Option("--grade", help="Solve your short-stacked tournament shoves and folds."),
    ] = False,
    prizes: Annotated[
        str | None,
        typer.Option(
            metavar="50,30,20", help="The prizes of single-table tournaments, for shoves and folds."
        ),
    ] = None,
    review: Annotated[
        str | None,
        typer.Option(
            metavar="N",
            help="Solve your decisions in your N largest heads-up pots. With no N, in all.",
        ),
    ] = None,
    ranges: Annotated[
        Path | None,
        typer.Option(
            metavar="BOOK.xlsx",
            help="Your own book of preflop ranges, for --review, --grade and --hand with -o.",
        ),
    ] = None,
    hand: Annotated[
        str | None,
        typer.Option(
            metavar="ID", help="Replay one hand. With -o, write it into a solver's sample."
        ),
    ] = None,
) -> None:
    """Turn a poker site's hand histories into a workbook of results, statistics and leaks."""
    if as_json and output:
        raise OddsError("--json writes no workbook: leave out either it or -o.")
    writes_a_hand = hand is not None and output is not None
    if prizes is not None and not (grade or writes_a_hand):
        raise OddsError("--prizes is for grading shoves: add --grade.")
    if ranges and not (grade or review is not None or writes_a_hand):
        raise OddsError("--ranges is for solving: add --review, --grade, or --hand with -o.")
    pots = 0 if review is None else _read_pots(review)
    if output or not (as_json or hand is not None):
        check_output(output)
        check_can_save(output or DEFAULT_OUTPUT)
    found = [path for typed in paths for path in matching(typed)]
    paid = None if prizes is None else _read_prizes(prizes)

    from xlodds.cli.histories.running import Request, run
    from xlodds.histories.filters import read_filters

    filters = read_filters(game, stakes, since, until, cash, tournaments, player)
    run(Request(found, output, hero, as_json, filters, grade, paid, pots, ranges, hand))


def check_output(output: Path | None) -> None:
    if not output:
        if DEFAULT_OUTPUT.exists():
            raise OddsError(
                f"{DEFAULT_OUTPUT} already exists. "
                f"To replace it, add -o {DEFAULT_OUTPUT}, or give -o another name."
            )
    elif output.suffix.lower() != ".xlsx":
        raise OddsError(f"The workbook's name must end in .xlsx, unlike {output}.")
    elif not output.parent.is_dir():
        raise OddsError(f"There is no folder {output.parent} to write the workbook in.")


def _read_pots(typed: str) -> int:
    if typed.strip().lower() == "all":
        return sys.maxsize
    if not re.fullmatch(r"0*[1-9][\d,]*", typed.strip()):
        raise UnreadableError(
            f"--review {quoted(typed)} must be a number of pots, such as 50, or all."
        )
    return int(typed.replace(",", ""))


def _read_prizes(typed: str) -> tuple[float, ...]:
    """In one word, as in 500,300,200, a comma parts the prizes. Beside a currency it may not."""
    from xlodds.poker.amounts import is_money
    from xlodds.poker.prizes import read_prizes

    is_one_word = not (set(typed.strip()) & set(" ;/") or is_money(typed))
    listed = typed.replace(",", ", ") if is_one_word else typed
    with blaming("--prizes must be amounts, as in 50,30,20"):
        if not is_one_word:
            read_prizes(listed)  # refuses a mix of shares and amounts, while the % is there
        if not any(prizes := read_prizes(listed.replace("%", ""))):
            raise UnreadableError(f"{quoted(typed)} pays nothing.")
    return prizes
