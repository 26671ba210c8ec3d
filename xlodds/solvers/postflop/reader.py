"""Reading and checking a postflop spot, before any work starts."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from xlodds import limits
from xlodds.errors import LimitError, UnreadableError, blaming, choose
from xlodds.poker.cards import CardsLike, read_board
from xlodds.poker.prizes import PrizesLike
from xlodds.poker.ranges import Range, RangeLike, read_range
from xlodds.poker.stacks import Others
from xlodds.poker.streets import RIVER
from xlodds.poker.typed_text import read_number
from xlodds.solvers.postflop.lines import follow, read_moves
from xlodds.solvers.postflop.shares import ACCURACY, ALL_IN_THRESHOLD, FREQUENCY
from xlodds.solvers.postflop.sizes import PLAYERS, SizesLike, read_donk_sizes, read_sizes
from xlodds.solvers.postflop.spot import Lock, PostflopSpot, SpotCards
from xlodds.solvers.postflop.stakes import StackLike, is_none, read_stakes
from xlodds.solvers.postflop.tree import Betting, Start

MOST_RAISES = 1000


def read_spot(
    oop: RangeLike,
    ip: RangeLike,
    board: CardsLike | None,
    pot: float | str,
    stack: StackLike,
    *,
    bets: SizesLike = None,
    raises: SizesLike = None,
    donk_bets: SizesLike = True,
    all_in_threshold: float | str = 0,
    rake: float | str = 0,
    rake_cap: float | str | None = None,
    locks: Iterable[Iterable[Any]] | None = None,
    accuracy: float | str | None = None,
    method: str = "full",
    raise_cap: float | str | None = None,
    aggressor: str | None = None,
    locked_player: str = "adapts",
    watch: RangeLike | None = None,
    prizes: PrizesLike | None = None,
    others: Others = None,
) -> PostflopSpot:
    """With None for the board, the spot is for any flop."""
    dealt = () if board is None else read_board(board)
    if board is not None and len(dealt) < 3:
        raise UnreadableError(f"The solver needs a board of 3 to 5 cards, not {len(dealt)}.")
    pot, stacks, payoffs = read_stakes(pot, stack, rake, rake_cap, prizes, others)
    cards = SpotCards((_range("OOP", oop), _range("IP", ip)), dealt)
    _ = cards.live_ranges  # which refuses ranges that cannot meet
    bet_sizes = read_sizes(bets, "bets")
    last_bettor = choose(aggressor or "none", ["oop", "ip", "none"], "last aggressor")
    betting = Betting(
        pot,
        min(stacks),
        bet_sizes,
        read_sizes(raises, "raises"),
        read_donk_sizes(donk_bets, bet_sizes),
        ALL_IN_THRESHOLD.read(all_in_threshold),
        _raise_cap(raise_cap),
        Start(is_donk=last_bettor == "ip"),
    )
    spot = PostflopSpot(
        cards,
        betting,
        payoffs,
        asked_accuracy=None if accuracy is None else ACCURACY.read(accuracy),
        method="quick" if choose(method, ["full", "quick"], "method") == "quick" else "full",
        watched=None if watch is None else _range("The hands to watch", watch),
        stacks=stacks,
    )
    stays = choose(locked_player, ["adapts", "stays"], "choice for the locked player") == "stays"
    return _with_locks(spot, () if locks is None else locks, stays)


def _range(player: str, hands: RangeLike) -> Range:
    with blaming(player):
        return read_range(hands)


def _raise_cap(given: float | str | None) -> float:
    if given is None or is_none(given):
        return math.inf
    with blaming("The raise cap"):
        number = read_number(given) if isinstance(given, str) else given
    return limits.whole_number("The raise cap", number, 0, MOST_RAISES)


def _with_locks(spot: PostflopSpot, rows: Iterable[Iterable[Any]], stays: bool) -> PostflopSpot:
    locks, players = [], set()
    for number, row in enumerate(rows, 1):
        cells = list(row) if isinstance(row, tuple | list) else []
        if len(cells) != len(Lock._fields):
            raise UnreadableError(
                f"Lock {number} needs a line, hands, an action and its frequency."
            )
        tree = spot.tree
        with blaming(f"Lock {number}"):
            line, hands, action, frequency = cells
            point = follow(tree, spot.board, "" if line is None else str(line), any_card=True)
            (move,) = read_moves(tree, point, "" if action is None else str(action))
            if spot.is_quick and point.node.street == RIVER:
                raise LimitError("The quick method cannot lock a river: use the method full.")
            if isinstance(hands, str | None):
                hands = hands if hands and hands.strip() else None
            else:
                hands = read_range(hands)
            share = FREQUENCY.read(1 if frequency is None else frequency)
        locks.append(Lock(point.path, hands, move, share))
        players.add(point.node.player)
    if not (stays and locks):
        return replace(spot, locks=tuple(locks))
    if len(players) == len(PLAYERS):
        raise UnreadableError(
            "Both players have locks, so if they stay, nobody is left to exploit them: "
            "lock one player, or let the locked player adapt."
        )
    if spot.is_quick:
        raise LimitError("The quick method cannot make a locked player stay: use the method full.")
    return replace(spot, locks=tuple(locks), stays=players.pop())
