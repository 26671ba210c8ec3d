"""What all-ins and stacks are worth, in chips and in prizes."""

from typing import Annotated

from xlodds.errors import OddsError, choose
from xlodds.poker.games import HOLDEM, read_game
from xlodds.sheet import session_rows
from xlodds.sheet.arguments import (
    AUTO,
    NO_AMOUNTS,
    Amounts,
    Board,
    GameName,
    Number,
    Others,
    PlayedGame,
    Prizes,
    RawCells,
    Seats,
    Seed,
    Stacks,
    Text,
    Trials,
)
from xlodds.sheet.columns import Columns, Rows, beside, blank_for_nan, unless_empty
from xlodds.sheet.descriptions import Games
from xlodds.sheet.parameters import Trait
from xlodds.sheet.registry import worksheet_function
from xlodds.study import all_ins, session
from xlodds.study.icm import icm as prize_equities

AllInSeats = Annotated[Seats, "A hand or range for each seat that is all in. Blank means folded."]

CHIPS = Columns(all_ins.Settlement.COLUMNS, renamed={"Expected": "Chips"})
PRIZE_MONEY = Columns(all_ins.Settlement.COLUMNS, first=1, renamed={"Expected": "Equity"})
PROFIT = Columns(session.Session.COLUMNS)


@worksheet_function('=SIDEPOTS("Ks9h4h", {"AhKh";"QsQd";"7c6c"}, {100;300;500})')
def sidepots(
    board: Board,
    hands: AllInSeats,
    bets: Annotated[Amounts, "All that each seat has put in during the hand."],
    dead_money: Annotated[Number, "Other chips in the main pot, such as antes."] = 0,
    show: Annotated[Text, CHIPS] = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
    game: PlayedGame = HOLDEM,
) -> Rows:
    """Splits an all-in with unequal bets into a main pot and side pots. Each player gets a row: the
    Chips that they can expect back, and their Net gain.

    A bet beside a blank hand has folded, and stays in the pots. An uncalled bet is returned.
    """
    columns = CHIPS.pick(show)
    found = all_ins.all_in_payouts(
        board, hands, bets, dead_money, **trials._asdict(), seed=seed, game=game
    )
    return columns.rows(unless_empty(found.net, columns.records(found)))


@worksheet_function('=ALLINEV({"AhKh";"JsJd"}, {"QsQd";"AcKd"}, {"Ks9h4h";""}, {200;90}, {100;45})')
def allinev(
    hero: Annotated[RawCells, "Hero's hole cards, a row for each hand played."],
    villains: Annotated[RawCells, "The hands shown against hero, in one column or several."],
    board: Annotated[
        RawCells, Trait.MAY_BE_LEFT_OUT, "Each hand's board, in one column or several."
    ],
    pot: Annotated[RawCells, "The pot that hero could win, including hero's own chips."],
    invested: Annotated[RawCells, "What hero put into that pot."],
    board_cards: Annotated[
        RawCells, "How many board cards were out at the all-in: 0 for preflop. Blank means all."
    ] = ((None,),),
    show: Annotated[Text, PROFIT] = "",
    game: GameName = "",
    villain_bets: Annotated[
        RawCells,
        Trait.ZERO_IS_BLANK,
        "What each villain put in, a column for each. With none given, all matched hero.",
    ] = ((None,),),
) -> Rows:
    """The all-in EV of each hand in a session: Equity, and Profit (Equity × pot − invested). For
    a hand with a side pot, give `villain_bets`.

    Give one row for each hand played. Equity is the share of the pot that hero wins on average. A
    row with a mistake, with no villain shown, or whose pot does not add up, gets its own error. A
    single value of `board_cards` applies to every row.
    """
    columns = PROFIT.pick(show)
    read_game(game)  # a wrong name is not the fault of any row
    rows = session_rows.rows_of(hero, villains, board, pot, invested, villain_bets, board_cards)
    priced = [_priced(number, row, game) for number, row in enumerate(rows, 1)]
    records = beside(priced, columns.records(session.Session(tuple(filter(None, priced)))))
    return columns.rows(
        row if isinstance(row, OddsError) else record
        for row, record in zip(priced, records, strict=True)
    )


@worksheet_function("=ICM({5000;3000;2000}, {50;30;20})", games=Games.ANY)
def icm(
    stacks: Annotated[Stacks, "Each player's chips, such as 6200 or 6.2k."],
    prizes: Prizes,
    show: Annotated[
        Text,
        '"equity" (default), "chop" for a chip chop, or "bubble factors" or "risk premiums" for '
        "each row's player against each column's.",
    ] = "",
    others: Others = NO_AMOUNTS,
) -> Rows:
    """What each stack is worth in prize money, by the Independent Chip Model (Malmuth–Harville).

    Stacks of 0 share the last places. It takes up to 1,000 stacks and 250 paid places. See
    [Bubble factors and deals](tournaments.md#bubble-factors-and-deals).
    """
    shown = choose(
        show or "equity", ("equity", "chop", "bubble factors", "risk premiums"), "result"
    )
    found = prize_equities(stacks, prizes, others)
    if shown in ("equity", "chop"):
        return [[value] for value in (found.chop if shown == "chop" else found.equity)]
    return blank_for_nan(found.bubble_factors if shown == "bubble factors" else found.risk_premiums)


@worksheet_function('=ALLINICM("Ks9h4h", {"AhKh";"QsQd";"";""}, {3000;3000;3000;1000}, {50;30;20})')
def allinicm(
    board: Board,
    hands: AllInSeats,
    stacks: Annotated[Stacks, "Each seat's chips before the hand."],
    prizes: Prizes,
    posted: Annotated[Amounts, "What each folded seat left in the pot."] = NO_AMOUNTS,
    show: Annotated[Text, PRIZE_MONEY] = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> Rows:
    """Each seat's ICM prize money, averaged over every way that an all-in can end.

    This is not the same as the ICM of the average stacks. When two players bust together, the one
    who started with more chips finishes higher. The column `net` is the gain over the ICM value of
    the stack before the hand.
    """
    columns = PRIZE_MONEY.pick(show)
    found = all_ins.all_in_icm(board, hands, stacks, prizes, posted, **trials._asdict(), seed=seed)
    return columns.rows(unless_empty(found.net, columns.records(found)))


def _priced(
    number: int, row: session_rows.Row, game: str
) -> session.Expectation | OddsError | None:
    try:
        return session_rows.expectation_of(row, game)
    except OddsError as error:
        return session.of_row(number, error)
