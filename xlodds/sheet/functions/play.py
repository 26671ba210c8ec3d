"""What the built-in strategies do, in one spot and over many tournaments."""

from typing import Annotated

from xlodds import limits
from xlodds.errors import LimitError, UnreadableError
from xlodds.play import spots, tournaments
from xlodds.play.entrants import built_in_name, names_in
from xlodds.play.standings import Standings
from xlodds.sheet import readers
from xlodds.sheet.arguments import Board, Flag, Number, OneHand, Seed, Text
from xlodds.sheet.cells import Block, cells_of
from xlodds.sheet.columns import Columns, Rows, beside
from xlodds.sheet.parameters import Reader, Trait
from xlodds.sheet.registry import worksheet_function

MAX_ENTRANTS = 100
MAX_ENTRIES = 20_000  # entrants × runs: a cell can neither show progress nor be stopped


STANDINGS = Columns(Standings.COLUMNS)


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
    board: Annotated[Board, "Three to five board cards, such as Ks9h4h. Blank means preflop."],
    pot: Annotated[Number, "The chips in the pot, including the bet faced."],
    to_call: Annotated[Number, "The chips needed to call, or 0."],
    stack: Annotated[
        Number, "The chips that the player has left. Opponents have at least as many."
    ],
    big_blind: Annotated[Number, "The big blind, in chips."],
    players: Annotated[
        Number, Trait.ZERO_IS_BLANK, "How many were dealt in. The default is 2."
    ] = 2,
    behind: Annotated[Number, "How many are still to act after this player. The default is 1."] = 1,
    raised: Annotated[
        Flag, "TRUE if anyone has raised before the flop. The default is FALSE."
    ] = False,
    seed: Annotated[Seed, "A whole number that decides any random choice. The default is 0."] = 0,
) -> Rows:
    """What a built-in strategy does in one spot: fold, check, call or raise, and the chips that it
    puts in.

    A bet is reported as a raise. The minimum raise is a call plus the same amount again, or plus a
    big blind if that is more. `raised` is never guessed from the amounts, which may go up to 10^9.
    """
    seats = limits.whole_number("players", players, 2, limits.MAX_PLAYERS)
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
    show: Annotated[Text, STANDINGS] = "",
    seed: Annotated[Seed, "A whole number that picks the seats and cards. The default is 0."] = 0,
) -> Rows:
    """Plays no-limit tournaments between built-in strategies. Each entrant gets a row: the share
    of tournaments that it won, the standard error of that share, and its average finishing place.

    Everyone starts with 1,000 chips. The big blind starts at 20 and grows by half every ten hands.
    One formula takes up to 100 entrants, and entrants × runs may be at most 20,000.
    """
    columns = STANDINGS.pick(show)
    names = [name for name in strategies if name]
    limits.at_most(MAX_ENTRANTS, len(names), "entrants in a cell")
    if runs * len(names) > MAX_ENTRIES:
        raise LimitError(
            f"{runs:,g} runs of {len(names)} entrants are too many for a cell: the limit is "
            f"{MAX_ENTRIES // len(names):,}. The command xlodds tournament plays more."
        )
    count = limits.whole_number("runs", runs, 0, MAX_ENTRIES // max(len(names), 1))
    standings = tournaments.tournament(names, count, seed)
    return columns.rows(beside(strategies, columns.records(standings)))
