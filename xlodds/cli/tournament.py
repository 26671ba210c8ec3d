"""`xlodds tournament`: strategies against each other."""

import json
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from xlodds.play.standings import Standings

commands = typer.Typer()


@commands.command()
def tournament(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME",
            help="An entrant: caller, tight, equity, xena, nash, or your own as file.py:function.",
        ),
    ],
    runs: Annotated[
        int | None,
        typer.Option(help="Tournaments to play. The default is 100, or fewer in a large field."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Picks the seats and the cards.")] = 0,
    chips: Annotated[int, typer.Option(help="Each entrant's starting stack.")] = 1000,
    big_blind: Annotated[int, typer.Option(help="The first big blind.")] = 20,
    growth: Annotated[
        float, typer.Option(help="The share of itself that the big blind gains at each level.")
    ] = 0.5,
    level_hands: Annotated[int, typer.Option(help="Hands in a level.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Play strategies against each other, and show how often each wins."""
    from xlodds.play import tournaments

    # What a strategy prints must not get into the result.
    with redirect_stdout(sys.stderr):
        standings = tournaments.tournament(
            names,
            runs,
            seed,
            chips=chips,
            big_blind=big_blind,
            growth=growth,
            level_hands=level_hands,
        )
    print(_as_json(standings) if as_json else standings)


def _as_json(standings: "Standings") -> str:
    faults = [[fault._asdict() for fault in faults] for faults in standings.faults]
    return json.dumps({**vars(standings), "faults": faults})
