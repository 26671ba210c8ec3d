"""Decisions: the price of a call, all-ins in chips and in prizes, and push-or-fold charts."""

from collections.abc import Sequence
from typing import Annotated

from xlodds.errors import OddsError, UnreadableError, quoted
from xlodds.poker.ranges import Range
from xlodds.sheet import readers, session_rows
from xlodds.sheet.arguments import (
    AUTO,
    Board,
    Number,
    OneRange,
    RawCells,
    Seats,
    Seed,
    Show,
    Text,
    Trials,
)
from xlodds.sheet.cells import Block, cells_of, is_blank
from xlodds.sheet.columns import SAMPLING, Columns, Record, Rows, sampling
from xlodds.sheet.registry import Reader, worksheet_function
from xlodds.study import all_ins, prices, session
from xlodds.study.icm import icm as prize_equities
from xlodds.study.push_fold import blind_game, push_fold


def _amounts(block: Block) -> list[float | None]:
    amounts = readers.numbers(block)
    if len(amounts) == 1 and "," in str(cell := block[0][0]):
        raise UnreadableError(
            f"{quoted(cell)} may be a list or one number: give each amount a cell, with no comma."
        )
    return amounts


def _callers(block: Block) -> Range:
    """A cell not yet filled in must not pass for a villain who always folds."""
    if all(map(is_blank, cells_of(block))) or block == [[0]]:
        raise UnreadableError("It is blank: give the hands that call, or none.")
    return readers.one_range(block)


Numbers = Annotated[list[float | None], Reader(_amounts)]
Pot = Annotated[Number, "The chips in the pot, including the bet faced."]
ToCall = Annotated[Number, "The chips that it costs to call."]
AllInSeats = Annotated[Seats, "A hand or range for each seat that is all in. A blank has folded."]
Prizes = Annotated[Numbers, "The prizes, from first place down."]

NOTHING_POSTED: list[float | None] = []


@worksheet_function("=POTODDS(150, 50)")
def potodds(pot: Pot, to_call: ToCall) -> float:
    """The equity that a call needs: to_call / (pot + to_call), or 0 with nothing to call."""
    return prices.pot_odds(pot, to_call)


@worksheet_function("=CALLEV(0.35, 150, 50)")
def callev(
    equity: Annotated[Number, "Hero's equity, from 0 to 1."], pot: Pot, to_call: ToCall
) -> float:
    """The chips gained by calling rather than folding, if no more is bet."""
    return prices.call_ev(equity, pot, to_call)


@worksheet_function('=SHOVEEV("Ah5h", "15%", "TT+,AQ+", 4, 20, "", 2.5)')
def shoveev(
    hero: Annotated[OneRange, "Hero's hand or range."],
    villain_range: Annotated[OneRange, "What the villain may hold now."],
    calling_range: Annotated[Range, Reader(_callers), "The part of that range that calls."],
    pot: Pot,
    shove: Annotated[Number, "The further chips that hero puts in, including the bet faced."],
    board: Board = (),
    bet_faced: Annotated[
        Number, "The chips that it would cost hero to call. The default is 0."
    ] = 0,
    show: Annotated[Show, 'What to show: "gain" (default), "fold", "equity" or "all".'] = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> Rows:
    """The chips gained by shoving rather than folding, with card removal in the chance of a fold.

    A call adds `shove` − `bet_faced`. A hand calls at the smaller of its weights in the villain's
    two ranges. The column `fold` is the chance of a fold, and `equity` is hero's when called.
    """
    columns = Columns(show, ["Gain"], ["Fold", "Equity", *SAMPLING])
    ranges = hero, villain_range, calling_range
    found = prices.shove_ev(*ranges, pot, shove, board, bet_faced, **trials._asdict(), seed=seed)
    record = {"Gain": found.gain, "Fold": found.fold, "Equity": found.equity}
    return columns.rows([record | sampling(found.stderr, found.trials)])


@worksheet_function('=SIDEPOTS("Ks9h4h", {"AhKh";"QsQd";"7c6c"}, {100;300;500})')
def sidepots(
    board: Board,
    hands: AllInSeats,
    bets: Annotated[Numbers, "All that each seat has put in during the hand."],
    dead_money: Annotated[Number, "Other chips in the main pot, such as antes."] = 0,
    show: Annotated[Show, 'The columns to show: "chips", "net" or "all". header adds titles.'] = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> Rows:
    """Players all in for unequal bets, a row for each: the Chips it can expect back, and Net.

    A bet beside a blank hand has folded and stays in the pots. An uncalled excess goes back.
    """
    columns = Columns(show, ["Chips", "Net"], SAMPLING)
    found = all_ins.all_in_payouts(board, hands, bets, dead_money, **trials._asdict(), seed=seed)
    return columns.rows(_seat_records("Chips", found))


@worksheet_function('=ALLINEV({"AhKh";"JsJd"}, {"QsQd";"AcKd"}, {"Ks9h4h";""}, {200;90}, {100;45})')
def allinev(
    hero: Annotated[RawCells, "Hero's two cards, a row for each hand played."],
    villains: Annotated[RawCells, "The hands shown against hero, in one column or several."],
    board: Annotated[RawCells, "Each hand's board, in one column or several."],
    pot: Annotated[RawCells, "The pot that hero could win, including hero's own chips."],
    invested: Annotated[RawCells, "What hero put into that pot."],
    board_cards: Annotated[
        RawCells, "How many board cards were out at the all-in: 0 before the flop. Blank is all."
    ] = ((None,),),
    show: Annotated[Show, 'The columns to show: "equity" or "profit". header adds titles.'] = "",
) -> Rows:
    """A session's all-ins, a row per hand played: Equity, and Profit (Equity × pot − invested).

    A bad row, or one with no villain shown, gets its own error. One value of `board_cards` serves
    every row.
    """
    columns = Columns(show, ["Equity", "Profit"])
    rows = session_rows.rows_of(hero, villains, board, pot, invested, board_cards)
    return columns.rows(_all_in_record(number, row) for number, row in enumerate(rows, 1))


@worksheet_function("=ICM({5000;3000;2000}, {50;30;20})")
def icm(stacks: Annotated[Numbers, "Each player's chips."], prizes: Prizes) -> Rows:
    """What each stack is worth in prizes, by the Malmuth–Harville model.

    Stacks of 0 share the last places. It takes up to 1,000 stacks and 250 paid places.
    """
    return [[equity] for equity in prize_equities(stacks, prizes).equity]


@worksheet_function('=ALLINICM("Ks9h4h", {"AhKh";"QsQd";"";""}, {3000;3000;3000;1000}, {50;30;20})')
def allinicm(
    board: Board,
    hands: AllInSeats,
    stacks: Annotated[Numbers, "Each seat's chips before the hand."],
    prizes: Prizes,
    posted: Annotated[Numbers, "What each folded seat left in the pot."] = NOTHING_POSTED,
    show: Annotated[Show, 'The columns to show: "equity" (default), "net" or "all".'] = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> Rows:
    """Each seat's prize equity, averaged over every outcome of an all-in.

    This is not the ICM of the average stacks. Of two who bust, the larger stack places higher.
    The column `net` is the gain on the ICM of the stacks before the hand.
    """
    columns = Columns(show, ["Equity"], ["Net", *SAMPLING])
    found = all_ins.all_in_icm(board, hands, stacks, prizes, posted, **trials._asdict(), seed=seed)
    return columns.rows(_seat_records("Equity", found))


@worksheet_function('=PUSHFOLD(10, "call")')
def pushfold(
    stack: Annotated[Number, "The smaller stack before posting, in big blinds."],
    part: Annotated[Text, '"push" (default) or "call" for a chart, or "value".'] = "",
    ante: Annotated[Number, "Each player's ante, in big blinds. The default is 0."] = 0,
) -> object:
    """The heads-up Nash equilibrium of push or fold: how often each hand does so, 13 by 13.

    The blinds are 0.5 and 1. `"value"` is the pusher's gain per hand, in big blinds.
    """
    part = _part(part, ["push", "call", "value"])
    game = push_fold(stack, ante)
    return {"push": game.push, "call": game.call, "value": game.value}[part]


@worksheet_function('=BLINDGAME(2, "fraction")')
def blindgame(
    bet: Annotated[Number, "What Alice raises by, in blinds."],
    part: Annotated[Text, '"value" (default), "fraction", or "bet" or "call" for a chart.'] = "",
) -> object:
    """Alice's equilibrium gain when Bob posts 1, and she folds for nothing or raises to 1 + bet.

    Bob folds or calls. `"fraction"` is the gain exactly, and `"bet"` and `"call"` are the two
    strategies, 13 by 13.
    """
    part = _part(part, ["value", "fraction", "bet", "call"])
    game = blind_game(bet)
    fraction = f"{game.fraction.numerator}/{game.fraction.denominator}"
    return {"value": game.value, "fraction": fraction, "bet": game.bet, "call": game.call}[part]


def _seat_records(title: str, found: all_ins.Settlement) -> list[Record]:
    return [
        None if stderr is None else {title: expected, "Net": net, **sampling(stderr, found.trials)}
        for expected, net, stderr in zip(found.expected, found.net, found.stderr, strict=True)
    ]


def _all_in_record(number: int, row: session_rows.Row) -> Record:
    try:
        if (all_in := session_rows.read_all_in(row)) is None:
            return None
        equity, profit = session.expectation(*all_in)
    except OddsError as error:
        return session.of_row(number, error)
    return {"Equity": equity, "Profit": profit}


def _part(part: str, parts: Sequence[str]) -> str:
    """The part asked for, or else the first."""
    if part and part.lower() not in parts:
        raise UnreadableError(f"part: {quoted(part)} is not a part: choose {', '.join(parts)}.")
    return part.lower() or parts[0]
