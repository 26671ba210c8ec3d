"""A hand as it is imported: everybody's actions, results and statistics."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from xlodds.histories import statistics
from xlodds.histories.betting import Betting
from xlodds.histories.ledger import settle
from xlodds.histories.luck import AllIn, adjust
from xlodds.histories.moves import BIG_BLIND, CHOICES, RETURN, SMALL_BLIND, Move, shared_move
from xlodds.histories.record import UNKNOWN_STACK, Record
from xlodds.histories.statistics import Counts, Frequency, frequencies
from xlodds.poker.cards import cards_text
from xlodds.poker.positions import tracker_position
from xlodds.poker.streets import PREFLOP


class PlayedAction(NamedTuple):
    street: str  # "preflop", "flop", "turn" or "river"
    player: str
    action: str
    amount: Decimal  # the chips added, which for an uncalled bet's "return" is negative
    all_in: bool


@dataclass(frozen=True, slots=True)
class PlayedHand:
    site: str
    hand_id: str
    game: str
    hero: str | None
    big_blind: Decimal
    board: str  # the first, if the hand was run twice
    pot: Decimal  # before rake, without uncalled bets
    rake: Decimal  # all that the site kept
    net: dict[str, Decimal]  # for every seat, clockwise
    adjusted: dict[str, Decimal]  # the same, all-in adjusted
    time: datetime | None  # as the site printed it
    table: str
    currency: str  # such as "USD", "play money" or "tournament chips"
    shown: dict[str, str]  # all the hole cards that are known
    all_in: AllIn | None
    file: str = field(compare=False)
    before_rake: bool  # the site printed no rake, and the winnings still hold it
    tournament_id: str | None
    multi_table: bool  # the hand shows that its tournament has other tables
    knockout: bool  # the hand shows that its tournament has bounties
    capped: bool  # the table limits what a player may put into one pot
    all_in_or_fold: bool  # a game in which there is no other choice
    trips_beat_a_straight: bool  # in short deck
    double_board: bool
    cash_drop: Decimal  # what the house added to the pot
    # A long import holds these compactly, with seats in the order of `net`.
    moves: tuple[Move, ...] = field(repr=False)
    seat_stacks: tuple[Decimal, ...] = field(repr=False)
    seat_positions: tuple[str, ...] = field(repr=False)  # empty for a seat that is not dealt in
    seat_counts: tuple[Counts, ...] = field(repr=False)

    @property
    def stacks(self) -> dict[str, Decimal | None]:
        """Every seat's chips, before any are posted, or None where the site does not print them."""
        seats = zip(self.net, self.seat_stacks, strict=True)
        return {player: None if stack == UNKNOWN_STACK else stack for player, stack in seats}

    @property
    def positions(self) -> dict[str, str]:
        """Of the players who were dealt in."""
        seats = zip(self.net, self.seat_positions, strict=True)
        return {player: position for player, position in seats if position}

    @property
    def actions(self) -> list[PlayedAction]:
        """In order, from the first ante. A player's amounts add up to what the player paid."""
        players = list(self.net)
        return [
            PlayedAction(street.word, players[seat], action, amount, all_in)
            for street, seat, action, amount, all_in, _ in self.moves
        ]

    @property
    def stats(self) -> dict[str, dict[str, Frequency]]:
        """By player and then by key, the times and chances, wherever there was a chance."""
        seats = zip(self.net, self.seat_positions, self.seat_counts, strict=True)
        return {player: frequencies(counts) for player, position, counts in seats if position}

    @property
    def hero_seat(self) -> int | None:
        """None if the hero is not known, or was not dealt in."""
        seat = list(self.net).index(self.hero) if self.hero in self.net else None
        return seat if seat is not None and self.seat_positions[seat] else None

    def __reduce__(self) -> tuple[object, ...]:
        """Quicker and leaner than a dataclass's own way, for hands that come from workers."""
        return _unpickled, _values_of(self)


_values_of = attrgetter(*(each.name for each in fields(PlayedHand)))
_shared_counts = lru_cache(maxsize=1 << 14)(int)


def _unpickled(*values: Any) -> PlayedHand:
    whole: list[Any] = [*values[:-1], tuple(map(_shared_counts, values[-1]))]
    return PlayedHand(*whole)


def played_hand(file: str, site: str, hand_id: str, record: Record, hero: str | None) -> PlayedHand:
    if hero and record.unclaimed_cards and hero not in record.cards:
        record.show(hero, record.unclaimed_cards)
    betting = Betting(record)
    ledger = settle(record, betting)
    adjusted, all_in = adjust(record, betting, ledger)
    moves, seats = betting.moves, betting.seats
    for player, paid in ledger.paid.items():
        if paid != betting.paid[player]:
            _return_bet(moves, seats[player], betting.paid[player] - paid)
    positions = _positions(moves, len(seats))
    winners = [seats[player] for player, amount in ledger.won.items() if amount]
    counts = statistics.count(moves, positions, bool(record.boards), winners)
    return PlayedHand(
        site=site,
        hand_id=hand_id,
        game=record.game,
        hero=hero,
        big_blind=betting.big_blind,
        board=cards_text(record.boards[0]) if record.boards else "",
        pot=ledger.pot,
        rake=ledger.rake,
        net=ledger.net,
        adjusted=adjusted,
        time=record.time,
        table=record.table,
        currency=record.currency,
        shown={player: cards_text(cards) for player, cards in record.cards.items()},
        all_in=all_in,
        file=file,
        before_rake=record.hides_rake and not ledger.rake,
        tournament_id=record.tournament_id,
        multi_table=record.multi_table,
        knockout=record.knockout,
        capped=record.capped,
        all_in_or_fold=record.all_in_or_fold,
        trips_beat_a_straight=record.trips_beat_a_straight,
        double_board=record.double_board,
        cash_drop=record.cash_drop,
        moves=tuple(moves),
        seat_stacks=tuple(record.stacks.values()),
        seat_positions=positions,
        seat_counts=tuple(map(_shared_counts, counts)),
    )


def _return_bet(moves: list[Move], seat: int, uncalled: Decimal) -> None:
    """An uncalled bet goes back once the last street with a bet in it is over."""
    street = next(move.street for move in reversed(moves) if move.amount)
    place = len(moves)
    while moves[place - 1].street > street:
        place -= 1
    moves.insert(place, shared_move(street, seat, RETURN, -uncalled, False))


def _positions(moves: Sequence[Move], seats: int) -> tuple[str, ...]:
    dealt_in = tuple(sorted({move.seat for move in moves}))
    small = big = None
    for street, seat, action, _, _, _ in moves:
        if action == SMALL_BLIND:
            small = seat
        elif action == BIG_BLIND:
            big = seat
        elif action in CHOICES:
            if street == PREFLOP or small is not None or big is not None:
                return _named(seats, dealt_in, small, big, seat)
            # A bomb pot has no blinds, but the player in their place opens the flop.
            small, big = (seat, None) if len(dealt_in) > 2 else (None, seat)
            break
    return _named(seats, dealt_in, small, big, dealt_in[0])


@lru_cache(maxsize=1 << 12)
def _named(
    seats: int, dealt_in: tuple[int, ...], small: int | None, big: int | None, first_to_act: int
) -> tuple[str, ...]:
    """Counted from the blinds among those dealt in, so a dead button or an empty seat is no bar."""
    if small is not None and big is None:  # the ante took the big blind's last chips
        big = dealt_in[(dealt_in.index(small) + 1) % len(dealt_in)]
    names = {small: "SB", big: "BB"} if len(dealt_in) > 2 else {big: "BB"}
    first = dealt_in.index(first_to_act if big is None else big)
    others = [seat for seat in dealt_in[first:] + dealt_in[:first] if seat not in names]
    names |= {seat: tracker_position(ahead, len(others)) for ahead, seat in enumerate(others)}
    return tuple(names.get(seat, "") for seat in range(seats))
