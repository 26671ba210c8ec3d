"""The solver's figures for a played line, as a grade for each of the hero's decisions."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from xlodds.histories.hands import PlayedHand
from xlodds.histories.moves import CALL, FOLD
from xlodds.histories.review.spots import PlayedSpot, Turn
from xlodds.poker.streets import FLOP, RIVER, TURN, Street
from xlodds.solvers.postflop.played_line import LineValues

# As shares of the pot, which hold over nine in ten of those of `benchmarks.review --errors`.
ERRORS = {FLOP: 0.03, TURN: 0.04, RIVER: 0.05}
RARE = 0.05  # an action that the solver takes with less of its range is one that it hardly takes


class Decision(NamedTuple):
    """Amounts are in big blinds."""

    played: PlayedSpot
    turn: Turn
    evs: dict[str, float]  # by action
    doubts: tuple[str, ...]  # why it rests on thin ground, if it does
    is_held: bool  # whether the solver ever gets here with the hero's cards

    @property
    def hand(self) -> PlayedHand:
        return self.played.hand

    @property
    def street(self) -> Street:
        return self.turn.step.move.street

    @property
    def pot(self) -> float:
        """With the bets of this street."""
        return self.played.spot.tree.pot_at(self.turn.point.node) / float(self.hand.big_blind)

    @property
    def verb(self) -> str:
        return self.turn.move.verb if self.turn.move else FOLD

    @property
    def action(self) -> str:
        return self.turn.action

    @property
    def best(self) -> str:
        return max(self.evs, key=lambda action: (self.evs[action], action == self.action))

    @property
    def loss(self) -> float:
        return self.evs[self.best] - self.evs[self.action]

    @property
    def is_close(self) -> bool:
        return 0 < self.loss <= ERRORS[self.street] * self.pot and not self._beats_nothing

    @property
    def _beats_nothing(self) -> bool:
        """Whether it is a river call that loses to the whole range, which leaves no error."""
        lost = -float(self.turn.step.move.amount / self.hand.big_blind)
        is_last_call = (self.street, self.verb) == (RIVER, CALL)
        return is_last_call and math.isclose(self.evs[self.action], lost, rel_tol=1e-3)

    @property
    def is_mistake(self) -> bool:
        return self.loss > 0 and not self.is_close

    @property
    def verdict(self) -> str:
        if self.doubts:
            return "Thin ground"
        return "Mistake" if self.is_mistake else "Close" if self.is_close else "Best"

    @property
    def remarks(self) -> tuple[str, ...]:
        if self.is_held:
            return self.doubts
        if self.played.cards in self.played.spot.ranges[self.turn.point.node.player]:
            return *self.doubts, "The solver plays these cards another way before here."
        return *self.doubts, "These cards are not in your range in the book."

    @property
    def earlier(self) -> tuple[Turn, ...]:
        return self.played.turns[: self.played.turns.index(self.turn)]


class Review(NamedTuple):
    hand: PlayedHand
    decisions: tuple[Decision, ...] = ()
    reason: str = ""  # why it has none, or not all


def review_of(played: PlayedSpot, values: LineValues) -> Review:
    decisions = tuple(_decisions(played, values))
    if len(decisions) == len(played.heros_turns):
        return Review(played.hand, decisions)
    street = played.heros_turns[len(decisions)].step.move.street
    reason = f"On the {street.word}, the known cards leave your opponent no hand in his range"
    return Review(played.hand, decisions, reason)


def costliest_first(reviews: Iterable[Review]) -> list[Decision]:
    decisions = (decision for review in reviews for decision in review.decisions)
    return sorted(decisions, key=lambda decision: -decision.loss)


def _decisions(played: PlayedSpot, values: LineValues) -> Iterator[Decision]:
    hand, doubts = played.hand, played.doubts
    for turn in played.turns[: played.turns.index(played.heros_turns[-1]) + 1]:
        row, moves, seat = len(turn.point.path), turn.point.node.moves, turn.step.move.seat
        if seat == hand.hero_seat:
            in_big_blinds = (values.evs[row] / float(hand.big_blind)).tolist()
            evs = dict(zip(map(turn.name_of, moves), in_big_blinds, strict=False))
            if any(map(math.isnan, evs.values())):
                return
            # Two sizes may round to one name, and a fold may not be among the moves.
            evs[turn.action] = in_big_blinds[moves.index(turn.move)] if turn.move else 0.0
            yield Decision(played, turn, evs, doubts, bool(values.weights[row]))
        elif turn.move and (share := values.frequencies[row, moves.index(turn.move)]) < RARE:
            player, street = hand.seat_positions[seat], turn.step.move.street.word
            action = f"{player}'s {turn.action} on the {street}"
            doubts = *doubts, f"{action} is rare: the solver takes it {share:.1%} of the time."
