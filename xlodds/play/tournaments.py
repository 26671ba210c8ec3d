"""Tournaments between strategies, each played until one has all the chips."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from xlodds import limits, progress
from xlodds.containers import flat_list
from xlodds.errors import ImpossibleDealError, LimitError
from xlodds.play.entrants import entered, names_in
from xlodds.play.player import Player
from xlodds.play.seating import balance, seated
from xlodds.play.standings import Standings, Tally
from xlodds.play.table import drawn, play_hand, random_deal
from xlodds.play.view import Strategy
from xlodds.poker.busts import bust_order

MAX_ENTRANTS = 1_000
MAX_RUNS = 10**7
MAX_CHIPS = 10**12
MAX_HANDS = 100_000  # at each table of one tournament
DEFAULT_RUNS = 100
DEFAULT_ENTRIES = 500  # the work goes with entrants × runs, so a large field gets fewer


class Structure(NamedTuple):
    chips: int
    big_blind: int
    growth: Fraction
    level_hands: int

    def big_blinds(self) -> Iterator[int]:
        """Hand after hand, without end."""
        big_blind = self.big_blind
        while True:
            for _ in range(self.level_hands):
                yield big_blind
            big_blind += int(big_blind * self.growth)


def tournament(
    strategies: str | Iterable[str | Strategy],
    runs: int | None = None,
    seed: int = 0,
    *,
    chips: int = 1000,
    big_blind: int = 20,
    growth: float = 0.5,
    level_hands: int = 10,
) -> Standings:
    """Play `runs` tournaments, with the seats drawn afresh for each.

    A strategy is a function from a `View` to an `Action`, the name of a built-in one, or
    "file.py:function". Everyone starts with `chips`. After every `level_hands` hands the big blind
    gains `growth` times itself, rounded down. `runs` defaults to 100, or with more than five
    entrants to 500 divided by their number.
    """
    if isinstance(strategies, str):
        strategies = names_in(strategies)
    given = flat_list(strategies, "strategies", allow_sets=True)  # the standings name each one
    limits.at_most(MAX_ENTRANTS, len(given), "entrants")
    if len(given) < 2:
        raise ImpossibleDealError(
            f"A tournament needs two entrants or more, not {len(given)}. A name may be repeated."
        )
    default_runs = min(DEFAULT_RUNS, max(DEFAULT_ENTRIES // len(given), 1))
    runs = limits.whole_number("runs", runs or default_runs, 1, MAX_RUNS)
    seed = limits.checked_seed(seed)
    if not 0 <= growth <= 10:
        raise LimitError(f"growth must be from 0 to 10, not {growth}: by half is 0.5.")
    structure = Structure(
        limits.whole_number("chips", chips, 1, MAX_CHIPS),
        limits.whole_number("big_blind", big_blind, 2, MAX_CHIPS),
        Fraction(str(growth)),  # as it was written: 0.29 × 100 is under 29 in floats
        limits.whole_number("level_hands", level_hands, 1, MAX_HANDS),
    )
    players = list(map(entered, given))
    tally = Tally(players)
    for run in range(runs):
        with progress.watched_by(None):
            tally.add(finishes(players, structure, f"{seed} {run}"))
        progress.report(run + 1, runs)
    return tally.standings()


def finishes(players: Sequence[Player], structure: Structure, seed: str) -> list[float]:
    """Each player's place in one tournament. All tables play hand for hand."""
    dealer = Random(f"{seed} deck")
    for entrant, player in enumerate(players):
        player.random = Random(f"{seed} entrant {entrant}")
    left = len(players)
    stacks = [structure.chips] * left
    places = [1.0] * left
    tables = seated(drawn(range(left), left, dealer))
    for big_blind in islice(structure.big_blinds(), MAX_HANDS):
        busted: dict[int, int] = {}  # with the chips that each had before the hand
        for table in tables:
            seats = table.entrants
            after = play_hand(
                [players[entrant] for entrant in seats],
                [stacks[entrant] for entrant in seats],
                table.button,
                big_blind,
                random_deal(len(seats), dealer),
                len(tables),
            )
            for entrant, chips in zip(seats, after, strict=True):
                if not chips:
                    busted[entrant] = stacks[entrant]
                stacks[entrant] = chips
            table.move_on(busted)
        if busted:
            left -= len(busted)
            for entrant, place in places_among(busted).items():
                places[entrant] = left + place
            if left == 1:
                return places
            balance(tables)
    raise LimitError(
        f"A tournament had no winner after {MAX_HANDS:,} hands: make the blinds grow faster."
    )


def places_among(busted: dict[int, int]) -> dict[int, float]:
    """The places from 1 of those who bust together, given their stacks before the hand."""
    higher, sharing = bust_order(np.array([*busted.values()]), np.ones((1, len(busted)), np.bool_))
    return dict(zip(busted, (higher + (sharing + 1) / 2)[0].tolist(), strict=True))
