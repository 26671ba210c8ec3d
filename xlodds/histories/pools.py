"""The statistics of the hero and of the opponents, kept apart for each kind of game."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.course import kind_of_pot
from xlodds.histories.games import game_title
from xlodds.histories.hands import PlayedHand
from xlodds.histories.record import PLAY_MONEY, TOURNAMENT_CHIPS, ZERO
from xlodds.histories.sites import SITES
from xlodds.histories.statistics import Counts, frequency
from xlodds.histories.totals import Result, grouped

STANDINGS = IN_POSITION, OUT_OF_POSITION, MULTIWAY = "In position", "Out of position", "Multiway"

_FORMATS = {TOURNAMENT_CHIPS: "tournaments", PLAY_MONEY: "play money"}


class Place(NamedTuple):
    """Players in the same place have much the same decisions to make."""

    position: str
    players: int  # dealt in


class Situation(NamedTuple):
    """How a player came to the flop."""

    pot: str  # its kind
    standing: str  # in or out of position against one opponent, or multiway


@dataclass(slots=True)
class Opponent:
    hands: int = 0
    big_blinds_won: Decimal = ZERO
    counts: Counts = 0


@dataclass
class Pool:
    """The hero's hands of one game, in cash games or in tournaments."""

    game: str
    format: str
    results: list[Result]
    hero: Counter[Place] = field(default_factory=Counter)  # of `Counts`
    others: Counter[Place] = field(default_factory=Counter)
    opponents: dict[tuple[str, str], Opponent] = field(default_factory=dict)  # by site and name

    @property
    def title(self) -> str:
        return f"{game_title(self.game)}, {self.format}"


def pools_of(results: Iterable[Result]) -> list[Pool]:
    """The most played first."""
    groups = grouped(results, lambda r: (r.hand.game, _format_of(r.hand)))
    pools = [_counted(Pool(game, format_, group)) for (game, format_), group in groups.items()]
    return sorted(pools, key=lambda pool: (-len(pool.results), pool.title))


def at_position(counts: Counter[Place], position: str | None) -> Counts:
    """The total at tables of any size. None is every position."""
    return sum(found for place, found in counts.items() if position in (None, place.position))


def by_situation(results: Iterable[Result]) -> tuple[Counter[Situation], Counter[Situation]]:
    """The `Counts` of the hero and of the others, in the hands in which they saw the flop."""
    hero: Counter[Situation] = Counter()
    others: Counter[Situation] = Counter()
    for result in results:
        if (hand := result.hand).board:
            pot = kind_of_pot(hand)
            for seat, standing in _standings(hand).items():
                side = hero if seat == result.seat else others
                side[Situation(pot, standing)] += hand.seat_counts[seat]
    return hero, others


def _standings(hand: PlayedHand) -> dict[int, str]:
    """Of the seats that saw the flop, where the betting starts to the left of the button."""
    seats = [s for s, counts in enumerate(hand.seat_counts) if frequency(counts, "wtsd").chances]
    if len(seats) != 2:
        return dict.fromkeys(seats, MULTIWAY)
    button = hand.seat_positions.index("BTN")
    first, last = sorted(seats, key=lambda seat: seat <= button)
    return {first: OUT_OF_POSITION, last: IN_POSITION}


def _format_of(hand: PlayedHand) -> str:
    return "All-in or Fold, " * hand.all_in_or_fold + _FORMATS.get(hand.currency, "cash")


def _counted(pool: Pool) -> Pool:
    for positions, results in grouped(pool.results, lambda r: r.hand.seat_positions).items():
        players = sum(map(bool, positions))
        places = [Place(position, players) for position in positions]
        for result in results:
            hand = result.hand
            for place, (player, net), counts in zip(
                places, hand.net.items(), hand.seat_counts, strict=True
            ):
                if player == hand.hero:
                    pool.hero[place] += counts
                elif place.position:
                    pool.others[place] += counts
                    if not (opponent := pool.opponents.get((hand.site, player))):
                        opponent = pool.opponents[hand.site, player] = Opponent()
                    opponent.hands += 1
                    opponent.big_blinds_won += net / hand.big_blind
                    opponent.counts += counts
    pool.opponents = {
        (site, player): found
        for (site, player), found in pool.opponents.items()
        if SITES[site].is_a_person(player)
    }
    return pool
