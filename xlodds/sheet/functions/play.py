"""What the built-in strategies do, in one spot and over many tournaments."""

from typing import Annotated

from xlodds import limits
from xlodds.errors import LimitError, UnreadableError
from xlodds.play import spots, tournaments
from xlodds.play.entrants import built_in_name, names_in
from xlodds.sheet import readers
from xlodds.sheet.arguments import Board, Flag, Number, OneHand, Seed, Show
from xlodds.sheet.cells import Block, cells_of
from xlodds.sheet.columns import Columns, Rows, beside, sampling
from xlodds.sheet.registry import Reader, worksheet_function

MOST_ENTRANTS = 100
MOST_ENTRIES = 20_000  # entrants × runs: a cell can neither show progress nor be stopped


def _entrants(block: Block) -> list[str | None]:
    """A name for each cell, and None for a blank. A cell on its own may list several."""
    if len(block) > 1 and len(block[0]) > 1:
        raise UnreadableError("Give one column or one row of names.")
    texts = [readers.text([[cell]]) for cell in cells_of(block)]
    names = names_in(texts[0]) if len(texts) == 1 else texts
    return [built_in_name(name) if name else None for name in names]


@worksheet_function(example='=BOTACTION("equity","AhKh","Kd9h4h",120,0,940,20)')
def botaction(
    strategy: Annotated[
        str,
        Reader(lambda block: built_in_name(readers.text(block))),
        "A built-in strategy: caller, tight, equity, xena or nash.",
    ],
    hand: OneHand,
    board: Annotated[Board, "Three to five board cards, such as Ks9h4h. Blank is before the flop."],
    pot: Annotated[Number, "The chips in the pot, including the bet faced."],
    to_call: Annotated[Number, "The chips needed to call, or 0."],
    stack: Annotated[
        Number, "The chips that the player has left. Opponents have at least as many."
    ],
    big_blind: Annotated[Number, "The big blind, in chips."],
    players: Annotated[Number, "How many were dealt in. The default is 2."] = 2,
    behind: Annotated[Number, "How many are still to act after this player. The default is 1."] = 1,
    raised: Annotated[
        Flag, "TRUE if anyone has raised before the flop. The default is FALSE."
    ] = False,
    seed: Annotated[Seed, "A whole number that settles a mixed choice. The default is 0."] = 0,
) -> Rows:
    """What a built-in strategy does in one spot: fold, check, call or raise, and the chips that it
    puts in.

    A bet is a raise from nothing. The least raise is a call and then as much again, or a big blind
    if that is more. `raised` is never inferred from the amounts. Amounts go up to 10^9.
    """
    seats = limits.whole_number("players", players or 2, 2, limits.MOST_PLAYERS)
    waiting = limits.whole_number("behind", behind, 0, seats - 1)
    decision = spots.bot_action(
        strategy, hand, board, pot, to_call, stack, big_blind, seats, waiting, raised, seed
    )
    return [list(decision)]


@worksheet_function(example='=TOURNAMENT({"caller";"tight";"xena"},100,"header")')
def tournament(
    strategies: Annotated[
        list[str | None],
        Reader(_entrants),
        "The entrants, one to a cell: caller, tight, equity, xena or nash. A name may be repeated.",
    ],
    runs: Annotated[
        Number, "Tournaments to play. The default is 100, or fewer with over five entrants."
    ] = 0,
    show: Annotated[
        Show, 'The columns to show, by name: "win", "strategy,finish" or "all". header adds titles.'
    ] = "",
    seed: Annotated[Seed, "A whole number that picks the seats and cards. The default is 0."] = 0,
) -> Rows:
    """Plays no-limit tournaments between built-in strategies. A row per entrant: the share that it
    won, the standard error of that share, and its mean finishing place.

    The columns are Win, StdErr and Finish, and `show` also offers FinishErr, Strategy, Trials and
    Method. Everyone starts with 1,000 chips, and the big blind of 20 grows by half every ten hands.
    A cell takes up to 100 entrants, and up to 20,000 for entrants × runs.
    """
    columns = Columns(
        show, ("Win", "StdErr", "Finish"), ("FinishErr", "Strategy", "Trials", "Method")
    )
    names = [name for name in strategies if name]
    limits.at_most(MOST_ENTRANTS, len(names), "entrants in a cell")
    if runs * len(names) > MOST_ENTRIES:
        raise LimitError(
            f"{runs:,g} runs of {len(names)} entrants are too many for a cell: the limit is "
            f"{MOST_ENTRIES // len(names):,}. The command xlodds tournament plays more."
        )
    count = limits.whole_number("runs", runs, 0, MOST_ENTRIES // max(len(names), 1))
    standings = tournaments.tournament(names, count, seed)
    records = (
        {
            "Win": standings.win[entrant],
            "Finish": standings.finish[entrant],
            "FinishErr": standings.finish_stderr[entrant],
            "Strategy": name,
            **sampling(standings.stderr[entrant], standings.runs),
        }
        for entrant, name in enumerate(names)
    )
    return columns.rows(beside(strategies, records))
