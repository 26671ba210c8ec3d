"""Several players all in for unequal amounts: what each can expect, in chips and in prizes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import comb, prod
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Floats, Integers
from xlodds.display import METHOD, MONEY, STDERR, TRIALS, Column, Sampled, numbered
from xlodds.engine.estimate import Estimate
from xlodds.engine.questions.payoffs import expected
from xlodds.engine.questions.winners import half_pot_shares
from xlodds.engine.settings import GameOptions, Options, Settings, split_options
from xlodds.engine.table import AnyTable, Table
from xlodds.errors import LimitError, UnreadableError
from xlodds.poker.amounts import Amount, checked_amount, read_amounts
from xlodds.poker.cards import CardsLike
from xlodds.poker.games import HOLDEM, GameLike
from xlodds.poker.players import list_of_players
from xlodds.poker.pots import Pot, side_pots
from xlodds.poker.prizes import PrizesLike
from xlodds.poker.seats import SeatLike
from xlodds.poker.stacks import Stacks, read_stacks
from xlodds.study.icm import Outcomes, place_prizes

Hands = Sequence[SeatLike | None]
"""A hand or range for each seat. None or "" is a seat that is not all in."""

Amounts = Sequence[float | None]


@dataclass(frozen=True, repr=False)
class Settlement(Sampled):
    """What each seat can expect, and its gain on what it had at stake. None is an empty seat."""

    expected: tuple[float | None, ...]
    net: tuple[float | None, ...]
    stderr: tuple[float | None, ...]
    exact: bool
    trials: int

    COLUMNS = (
        numbered("Seat", "net"),
        Column("Expected", "expected", MONEY),
        Column("Net", "net", MONEY),
        STDERR,
        TRIALS,
        METHOD,
    )


def all_in_payouts(
    board: CardsLike,
    hands: Hands,
    bets: Sequence[Amount],
    dead_money: float = 0,
    **options: Unpack[GameOptions],
) -> Settlement:
    """The chips that each seat can expect back. A bet beside no hand has folded.

    >>> all_in_payouts("Ks9h4h", ["AhKh", "QsQd", "7c6c"], [100, 300, 500])
    Seat  Expected      Net
    1       272.09   172.09
    2       389.04    89.04
    3       238.87  -261.13
    Exact
    """
    amounts = read_amounts("bet", bets, "bets")
    settings, game = split_options(options)
    table, live, seated = _seats(board, hands, amounts, "bet", game)
    staked = _filled(amounts, len(seated))
    pots = _pots(staked, live, checked_amount("dead_money", dead_money))
    found = expected(table, lambda orders: _winnings(orders, len(live), pots), settings)
    found = replace(found, span=sum(pot.amount for pot in pots))
    chips, stderr = np.zeros((2, len(seated)))
    chips[live], stderr[live] = found.mean, found.stderr
    return _settlement(seated, chips[seated], staked[seated], stderr[seated], found)


def all_in_icm(
    board: CardsLike,
    hands: Hands,
    stacks: Stacks,
    prizes: PrizesLike,
    posted: Sequence[Amount] = (),
    **options: Unpack[Options],
) -> Settlement:
    """Each seat's prize equity, averaged over every outcome of an all-in.

    Seats with a hand are all in for their `stacks`, which are from before the hand. The others
    have folded, and left what they `posted` in the pot.
    """
    chips, _ = read_stacks(stacks)
    left_in = read_amounts("amount posted", posted, "posted")
    table, live, seated = _seats(board, hands, chips, "stack", HOLDEM, len(left_in))
    before, staked = _filled(chips, len(seated)), _filled(left_in, len(seated))
    if len(left_in) == 1 and staked[0] and 0 in live:
        raise UnreadableError("posted is not a total: give each folded seat's amount in its row.")
    staked[live] = before[live]
    for seat in range(len(seated)):
        if staked[seat] > before[seat]:
            raise LimitError(f"seat {seat + 1} has posted more than its stack.")
        if seat in live and not before[seat]:
            raise LimitError(f"seat {seat + 1} has a hand but no chips: clear the hand.")
    pots = _pots(staked, live, 0)
    settings, by_place = Settings(**options), place_prizes(prizes, int(seated.sum()))
    outcomes = Outcomes(before[seated], by_place, _max_outcomes(table, settings))

    def prize_money(orders: Integers) -> Floats:
        after = np.tile((before - staked)[seated], (len(orders), 1))
        after[:, np.cumsum(seated)[live] - 1] = _winnings(orders, len(live), pots)
        return outcomes.equities(after)

    found = replace(expected(table, prize_money, settings), span=float(max(by_place)))
    at_stake = outcomes.equities(before[None, seated])[0]
    return _settlement(seated, found.mean, at_stake, found.stderr, found)


def _max_outcomes(table: AnyTable, settings: Settings) -> int:
    """An upper bound: from the largest stack down, each seat beats, ties or loses to the leader."""
    players = len(table.ranges)
    deals = comb(52 - len(table.board) - 2 * players, table.to_come)
    deals *= prod(len(seat.combos) for seat in table.ranges)
    if settings.trials and settings.method != "exact":
        deals = min(deals, settings.trials)
    return min(int(3 ** (players - 1)), deals)


def _seats(
    board: CardsLike, hands: Hands, amounts: Amounts, name: str, game: GameLike, least: int = 0
) -> tuple[AnyTable, list[int], NDArray[np.bool_]]:
    """The table of those all in, their seats, and for every seat whether anyone is in it."""
    hands = list_of_players(hands, "hands")
    live, seated = {}, np.zeros(max(len(hands), len(amounts), least), np.bool_)
    for seat, (hand, amount) in enumerate(zip_longest(hands, amounts)):
        seated[seat] = amount is not None
        if hand is not None and not (isinstance(hand, str) and not hand.strip()):
            if amount is None:
                raise UnreadableError(f"seat {seat + 1} has a hand but no {name}: give it one.")
            live[seat] = hand
    return Table.read(live.values(), board, game=game), list(live), seated


def _filled(amounts: Amounts, seats: int) -> Floats:
    return np.array([amount or 0.0 for amount in amounts] + [0.0] * (seats - len(amounts)))


def _settlement(
    seated: NDArray[np.bool_], mean: Floats, at_stake: Floats, stderr: Floats, found: Estimate
) -> Settlement:
    def spread(values: Floats) -> tuple[float | None, ...]:
        each = iter(values.tolist())
        return tuple(next(each) if taken else None for taken in seated)

    return Settlement(
        spread(mean), spread(mean - at_stake), spread(stderr), found.exact, found.trials
    )


def _pots(staked: Floats, live: list[int], dead_money: float) -> list[Pot[float]]:
    """The pots, with the seats numbered among the live ones as the engine has them."""
    pots = side_pots(staked.tolist(), [seat in live for seat in range(len(staked))], dead_money)
    return [Pot(pot.amount, tuple(map(live.index, pot.seats))) for pot in pots]


def _winnings(orders: Integers, seats: int, pots: list[Pot[float]]) -> Floats:
    """What each live seat takes in each finishing order. A split pot is split evenly."""
    highs, lows = orders.T[:seats], orders.T[seats:]
    chips = np.zeros(highs.shape)
    for pot in pots:
        rows = list(pot.seats)
        chips[rows] += sum(
            half_pot_shares(highs[rows], lows[rows] if len(lows) else None, pot.amount)
        )
    return np.ascontiguousarray(chips.T)
