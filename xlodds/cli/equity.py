"""The commands that need only the engine."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from xlodds import limits
from xlodds.errors import UnreadableError, quoted
from xlodds.poker.typed_text import read_number

commands = typer.Typer()

Device = Annotated[Literal["cpu", "gpu"], typer.Option(help="Where to compute.")]
GameName = Annotated[
    str, typer.Option(help="holdem, omaha, plo5, plo6, any of those with -hilo, or short-deck.")
]


@commands.command()
def equity(
    players: Annotated[list[str], typer.Argument(help='Hands or ranges: AhKh "QQ+,AKs" random')],
    board: Annotated[
        list[str] | None, typer.Option(help="Up to five cards, such as Ks9h4h. Repeats add up.")
    ] = None,
    dead: Annotated[
        list[str] | None, typer.Option(help="Cards that are out of the deck. Repeats add up.")
    ] = None,
    trials: Annotated[
        str, typer.Option(metavar="N", help='Simulate this many deals; "exact" insists on all.')
    ] = "",
    seed: Annotated[int, typer.Option(help="Picks the random deals.")] = 0,
    threads: Annotated[int | None, typer.Option(help="By default, every processor.")] = None,
    device: Device = "cpu",
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    game: GameName = "",
) -> None:
    """Show the odds of a table of hands and ranges."""
    from xlodds.engine.questions.odds import equity

    exact = trials.lower() == "exact"
    try:
        count = 0 if exact else read_number(trials or "0")
    except UnreadableError:
        raise UnreadableError(f'--trials is a number or "exact", not {quoted(trials)}.') from None
    odds = equity(
        players,
        board or (),
        dead or (),
        method="exact" if exact else "auto",
        trials=limits.checked_trials(count) if count else None,
        seed=seed,
        threads=threads,
        device=device,
        game=game,
    )
    fields: tuple[str, ...] = ("equity", "win", "tie", "loss", "stderr", "exact", "trials")
    fields += ("high", "low") if odds.high else ()
    record = {"players": players} | {field: getattr(odds, field) for field in fields}
    print(json.dumps(record) if as_json else odds)


@commands.command()
def rebuild(
    data: Annotated[
        Literal["preflop", "order"],
        typer.Argument(help="The heads-up table, or the order in which percentages take hands."),
    ] = "preflop",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write it here.")] = None,
    device: Device = "cpu",
    game: GameName = "",
) -> None:
    """Compute again the data that ships with xlodds, and compare it with what shipped."""
    import numpy as np

    from xlodds.engine import rebuild
    from xlodds.engine.exact import preflop
    from xlodds.poker.games import HOLDEM, read_game
    from xlodds.poker.hands import CLASS_NAMES
    from xlodds.poker.omaha import percentiles
    from xlodds.poker.range_terms import best_first
    from xlodds.saving import check_can_save

    played = read_game(game)
    if output:
        check_can_save(output)
    if data == "preflop":
        if played is not HOLDEM:
            raise UnreadableError(f"Only hold'em has a preflop table, not {played.name}.")
        wins = rebuild.preflop_wins(device)
        if output:
            np.savez_compressed(output, wins=wins)
        same = np.array_equal(wins, preflop.shipped_wins())
    elif played.is_omaha:
        if device == "gpu":
            raise UnreadableError(f"The GPU plays only hold'em, not {played.name}.")
        shipped = percentiles.shipped_percentiles(played)
        starts = rebuild.omaha_percentiles(played)
        if output:
            np.save(output, starts)
        same = np.array_equal(starts, shipped)
    else:
        order = rebuild.hand_order(played, device)
        if output:
            output.write_text("\n".join(order) + "\n", "ascii")
        same = order == [CLASS_NAMES[place] for place in best_first(played)]
    print(f"The rebuilt data {'is identical to' if same else 'differs from'} what shipped.")
    raise typer.Exit(0 if same else 1)
