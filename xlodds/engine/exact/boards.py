"""Counting every board for deals of hands, in any game."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil, comb
from typing import Any

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.engine.exact import preflop
from xlodds.engine.exact.method import Counts, ExactMethod, no_work
from xlodds.engine.kernels import rank_patterns
from xlodds.engine.kernels.lanes import LANES
from xlodds.engine.kernels.omaha import showdowns as omaha
from xlodds.engine.kernels.tally import NO_LOG, DealLog, tally_shape
from xlodds.engine.table import AnyTable
from xlodds.poker.cards import Cards, suit_of
from xlodds.poker.games import HOLDEM, Game

LOG_CAPACITY = 1 << 19
STEPS_PER_CHUNK = 10_000_000
STEPS_PER_SEAT_AND_ROUND, OMAHA_COST, HI_LO_COST = 45, 2.7, 4.5
FLUSH_ROUND_COST = 0.7, 0.7  # beside a round without flushes: in hold'em, and in Omaha
CHANCE_OF_HOLDING = {2: (1, 0.45, 0.09), 4: (1, 1, 0.35), 5: (1, 1, 0.45), 6: (1, 1, 0.55)}
"""By hole cards: roughly how often a playable hand holds at least 0, 1 and 2 cards of a suit."""

_PATTERN_COUNTS: list[int] = np.diff(rank_patterns.PATTERN_STARTS).tolist()
_WEIGHT_OF_ONE, _FIRST_GROUP = np.ones(1), np.zeros(1, np.int64)


def count_boards(
    game: Game,
    deals: tuple[Integers, Floats, Integers],
    cards: tuple[Cards, Cards, int],
    tally_count: int = 1,
    log: DealLog = NO_LOG,
    shape: tuple[int, int] | None = None,
) -> Floats:
    """The tallies of some deals over all their boards.

    `deals` is the hands (deals × seats × cards), their weights, and the tally that each goes to.
    `cards` is the board, the dead cards, and the number of cards to come. In Omaha, the `shape` of
    a tally may be `BY_CATEGORY`.
    """
    board, dead = np.array(cards[0], np.int64), np.array(cards[1] + game.missing_cards, np.int64)
    hands, weights, groups = deals
    seats = hands.shape[1]
    tallies = np.zeros((tally_count + 1, *(shape or tally_shape(seats, game.hi_lo))))
    scratch = _scratch(threading.get_ident(), seats * (1 + game.hi_lo))
    kernel: Any = omaha.count_boards if game.is_omaha else rank_patterns.count_boards
    rules = game.hi_lo if game.is_omaha else int(game.ranking)
    kernel(rules, hands, weights, groups, board, dead, cards[2], tallies, log, scratch)
    return tallies[:-1]


@lru_cache(maxsize=64)
def _scratch(thread: int, rows: int) -> rank_patterns.Scratch:
    """Each thread keeps its own, since aligning it takes longer than counting a flop."""
    return rank_patterns.scratch_for(rows)


def known_hands_tally(hands: Sequence[Cards], board: Cards, dead: Cards, game: Game) -> Floats:
    """A tally that counts boards. The caller has checked that no card appears twice."""
    if game is HOLDEM and len(hands) == 2 and not board and not dead:
        return preflop.hand_tally(*hands)
    deal = np.array([hands], np.int64), _WEIGHT_OF_ONE, _FIRST_GROUP
    return np.asarray(count_boards(game, deal, (board, dead, 5 - len(board)))[0])


def _count_known_hands(table: AnyTable, threads: int | None) -> Counts:
    tally = known_hands_tally(table.known_hands or (), table.board, table.dead, table.game)
    return Counts(tally, tally[:1])


KNOWN_HANDS = ExactMethod(lambda table: bool(table.known_hands), no_work, _count_known_hands)


def steps_per_deal(table: AnyTable) -> float:
    """Counting one deal's boards takes a round for each group of lanes, with flushes or without."""
    game, seats, to_come = table.game, len(table.ranges), table.to_come
    suits, flush_rounds = [suit_of(card) for card in table.board], 0.0
    for shown in map(suits.count, range(4)):
        for suited in range(1, to_come + 1):
            held = max(5 - shown - suited, 2 * game.is_omaha)  # what someone needs for a flush
            if held <= 2:
                chance = 1 - (1 - CHANCE_OF_HOLDING[game.hole_cards][held]) ** seats
                groups = ceil(comb(len(game.deck) // 4 - 2, suited) / LANES)
                flush_rounds += chance * groups * _PATTERN_COUNTS[to_come - suited]
    plain_rounds = ceil(_PATTERN_COUNTS[to_come] / LANES)
    rounds = plain_rounds + flush_rounds * FLUSH_ROUND_COST[game.is_omaha] + 1
    cost = (HI_LO_COST if game.hi_lo else OMAHA_COST) if game.is_omaha else 1
    return seats * cost * STEPS_PER_SEAT_AND_ROUND * rounds


def deals_per_chunk(table: AnyTable) -> int:
    return max(1, int(STEPS_PER_CHUNK / steps_per_deal(table)))


def deals_per_log(to_come: int) -> int:
    return max(1, LOG_CAPACITY // rank_patterns.max_logged(to_come))


def logs(
    table: AnyTable, deals: Iterable[tuple[Integers, Floats]], to_come: int
) -> Iterator[DealLog]:
    """Every showdown after `to_come` more cards."""
    seats, hi_lo = len(table.ranges), table.game.hi_lo
    for hands, weights in deals:
        capacity = rank_patterns.max_logged(to_come) * len(weights)
        log = DealLog.with_capacity(seats * (1 + hi_lo), capacity)
        deal = hands, weights, np.zeros(len(weights), np.int64)
        count_boards(table.game, deal, (table.board, table.dead, to_come), log=log)
        yield log.written()


def logging_steps(seats: int, to_come: int) -> int:
    """The extra work for each deal whose showdowns are logged and then summarized."""
    return min(comb(50, to_come), rank_patterns.max_logged(to_come) // 3) * 10 * seats
