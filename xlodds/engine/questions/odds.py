"""The odds of a table of hands and ranges."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace

from xlodds.arrays import Floats
from xlodds.display import METHOD, TRIALS, Column, Tabular, Use, method_text
from xlodds.engine import planner
from xlodds.engine.exact.boards import known_hands_tally
from xlodds.engine.kernels.tally import HALF_POT
from xlodds.engine.settings import Device, Method, Settings
from xlodds.engine.simulation.batches import simulated_tally
from xlodds.engine.simulation.gpu import require_gpu
from xlodds.engine.table import AnyTable, Table
from xlodds.poker.cards import Cards, CardsLike
from xlodds.poker.games import Game, GameLike
from xlodds.poker.seats import Seat, SeatLike, seat_name, seat_of

ROUNDING = 1e-13  # subtracting sums of weights can leave this much where the true chance is 0
HI_LO_TITLES = {"Win": "Scoop", "Tie": "Part"}


@dataclass(frozen=True, repr=False)
class Odds(Tabular):
    """A value for each player. Tie is any shared pot; equity counts 1/n of an n-way split.

    In hi-lo a win is a scoop and a tie is any smaller part of the pot, and they are printed so.
    `high` and `low` are the equity that comes from each half.
    """

    players: tuple[Seat, ...]
    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    loss: tuple[float, ...]
    stderr: tuple[float, ...]  # of the equity; 0 where exact
    trials: int  # 0 where exact
    high: tuple[float, ...] | None = None
    low: tuple[float, ...] | None = None

    COLUMNS = (
        Column("Player", lambda odds: list(map(seat_name, odds.players)), use=Use.LABEL),
        Column("Equity", "equity", ".3%"),
        Column("Win", "win", ".3%"),
        Column("Tie", "tie", ".3%"),
        Column("Loss", "loss", ".3%"),
        Column("High", "high", ".3%", Use.PRINT | Use.DETAIL, only_if="hi_lo"),
        Column("Low", "low", ".3%", Use.PRINT | Use.DETAIL, only_if="hi_lo"),
        Column("StdErr", "stderr", ".3%", Use.PRINT | Use.DETAIL),
        TRIALS,
        METHOD,
    )

    @property
    def exact(self) -> bool:
        return not self.trials

    @property
    def hi_lo(self) -> bool:
        return self.low is not None

    def __repr__(self) -> str:
        columns = [c for c in self._columns_for(Use.PRINT) if self.trials or c.source != "stderr"]
        if self.hi_lo:
            columns = [replace(c, printed_title=HI_LO_TITLES.get(c.title)) for c in columns]
        return f"{self._text(columns)}\n{method_text(self.trials)}"


def equity(
    players: Iterable[SeatLike],
    board: CardsLike = "",
    dead: CardsLike = "",
    *,
    method: Method = "auto",
    trials: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    executor: Executor | None = None,
    device: Device = "cpu",
    game: GameLike = None,
) -> Odds:
    """The odds of each player, who holds a hand or a range.

    The answer is exact where that is quick, and otherwise simulated to a standard error of 0.0002.
    A number of `trials` simulates that many deals. A simulation runs on `threads`, or on an
    `executor` such as a cluster's, with the same result; or on a GPU. With no `game`, a table of
    Omaha hands is Omaha and any other is hold'em.

    >>> equity(["AhKh", "QsQd"], board="Ks9h4h")
    Player   Equity      Win     Tie     Loss
    AhKh    94.646%  94.646%  0.000%   5.354%
    QsQd     5.354%   5.354%  0.000%  94.646%
    Exact
    """
    settings = Settings(method, trials, seed, threads, executor, device)
    if device == "gpu":
        require_gpu()
    return odds_of(Table.read(players, board, dead, game), settings)


def odds_of(table: AnyTable, settings: Settings) -> Odds:
    if counted := planner.exact_counts(table, settings):
        return _odds(table.given, table.game, counted.tally, (0.0,) * len(table.ranges), 0)
    tally, equities = simulated_tally(table, settings)
    return _odds(table.given, table.game, tally, tuple(equities.stderr.tolist()), equities.trials)


def known_hand_odds(hands: Sequence[Cards], board: Cards, dead: Cards, game: Game) -> Odds:
    """The exact odds, with no table unless it is needed to say what is wrong with the cards."""
    seats, cards = tuple(map(seat_of, hands)), sum(hands, board + dead)
    room = len(game.deck) - (5 - len(board))
    if not (len(set(cards)) == len(cards) <= room and min(cards) in game.deck):
        return odds_of(Table.of(seats, board, dead, game, min_players=1), Settings("exact"))
    return _odds(seats, game, known_hands_tally(hands, board, dead, game), (0.0,) * len(hands), 0)


def known_hand_equities(
    hands: Sequence[Cards], board: Cards, dead: Cards, game: Game
) -> list[float]:
    """A shortcut for long lists of all-ins, where building a table would cost more than counting.

    The caller has checked that the cards are in the game's deck, and that none appears twice.
    """
    tally = known_hands_tally(hands, board, dead, game).tolist()
    return [_chances(row, game.hi_lo)[0] for row in tally]


def _odds(
    players: tuple[Seat, ...], game: Game, tally: Floats, stderr: tuple[float, ...], trials: int
) -> Odds:
    rows = (_chances(row, game.hi_lo) for row in tally.tolist())
    equities, win, tie, loss, *halves = zip(*rows, strict=True)
    return Odds(players, equities, win, tie, loss, stderr, trials, *halves)


def _chances(row: list[float], hi_lo: bool) -> list[float]:
    """Equity, win, tie and loss from a row of a tally, and in hi-lo also high and low."""
    if hi_lo:
        deals, wins, ties, high, low = row
        halves = [high / (2 * HALF_POT), low / (2 * HALF_POT)]
        pots = (high + low) / (2 * HALF_POT)
    else:
        deals, wins, *splits = row
        ties, shared, halves = 0.0, 0.0, []
        for ways, weight in enumerate(splits, 2):  # `sum` rounds differently from Python 3.12 on
            ties, shared = ties + weight, shared + weight / ways
        pots = wins + shared
    return [_chance(part / deals) for part in (pots, wins, ties, deals - wins - ties, *halves)]


def _chance(share: float) -> float:
    return 0.0 if share < ROUNDING else 1.0 if share > 1 - ROUNDING else share
