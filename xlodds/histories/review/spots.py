"""A pot that was heads-up after the flop, as a spot that the solver can take and a line in it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.course import Step, dealt_in, steps
from xlodds.histories.hands import PlayedHand
from xlodds.histories.moves import CHOICES, FOLD
from xlodds.histories.preflop_ranges import BookRange, book_range
from xlodds.histories.record import TOURNAMENT_CHIPS, UNKNOWN_STACK, HandError
from xlodds.histories.review.sizes import Choice, betting_of, choices_in
from xlodds.poker.cards import Cards, read_cards
from xlodds.poker.hands import hand_class
from xlodds.poker.range_book import STACK, RangeBook
from xlodds.poker.ranges import read_range
from xlodds.poker.streets import FLOP, PREFLOP, RIVER
from xlodds.solvers.postflop.lines import Point
from xlodds.solvers.postflop.payoffs import ChipPayoffs
from xlodds.solvers.postflop.shares import RAKE
from xlodds.solvers.postflop.sizes import ALL_IN
from xlodds.solvers.postflop.spot import PostflopSpot, SpotCards
from xlodds.solvers.postflop.tree import Move

GAMES = "nl-holdem", "plnl-holdem"
NEAR_STACKS = 60, 160  # in big blinds
ACCURACY = 0.002  # finer than the usual, since one combo's EVs are the last to settle

# For what one hand cannot show of its site's rake.
USUAL_RAKE, USUAL_CAP = 0.05, 3  # the cap is in big blinds
CAPPED_BELOW = 0.04
CENT = Decimal("0.01")  # by which a site may round its rake


class Turn(NamedTuple):
    """A player's turn to act, and what he did."""

    step: Step
    point: Point
    move: Move | None  # None for a fold with nothing to call, which the solver does not offer

    @property
    def action(self) -> str:
        return self.name_of(self.move) if self.move else FOLD

    def name_of(self, move: Move) -> str:
        """As a player would say it, which the solver reads in a line too."""
        if not move.is_aggressive or move.name == str(ALL_IN):
            return move.name
        if faced := max(self.point.node.bets):
            return f"raise {move.chips / faced:.3g}x"
        return f"bet {move.sizes[0].number:.0f}%"


class PlayedSpot(NamedTuple):
    hand: PlayedHand
    spot: PostflopSpot
    seats: tuple[int, int]  # OOP's and IP's
    ranges: tuple[BookRange, BookRange]
    turns: tuple[Turn, ...]
    cards: str  # the hero's, if he is one of the two and they are known

    @property
    def heros_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.step.move.seat == self.hand.hero_seat]

    @property
    def doubts(self) -> tuple[str, ...]:
        """Why the book's ranges may not be those of this pot."""
        found = *_doubts(self), *(doubt for each in self.ranges for doubt in each.doubts)
        return tuple(dict.fromkeys(found))


def postflop_choices(hand: PlayedHand) -> list[Step]:
    return [s for s in steps(hand) if s.move.street != PREFLOP and s.move.action in CHOICES]


def played_spot(hand: PlayedHand, book: RangeBook) -> PlayedSpot:
    """From the first street that two players start. Raises `HandError` if there is no such spot."""
    course = _heads_up_course(hand)
    first = course[0]
    [in_position] = first.live - {first.move.seat}
    seats = first.move.seat, in_position
    if any(hand.seat_stacks[seat] == UNKNOWN_STACK for seat in seats):
        raise HandError("The site does not print a player's stack")

    shown = hand.shown.get(hand.hero or "", "")
    cards = shown if hand.hero_seat in seats and len(shown) == len("AhKh") else ""
    oop, ip = (book_range(hand, seat, book) for seat in seats)
    board, choices = read_cards(hand.board), list(choices_in(course))
    spot = PostflopSpot(
        SpotCards((read_range(oop.text), read_range(ip.text)), board[: first.move.street]),
        betting_of(choices, seats, hand.hero_seat),
        payoffs_of(hand),
        asked_accuracy=None if first.move.street == RIVER else ACCURACY,
        method="quick",
        # One combo alone would keep the solver from treating the suits alike.
        watched=read_range(hand_class(cards)) if cards else None,
    )
    return PlayedSpot(hand, spot, seats, (oop, ip), tuple(_turns(spot, choices, board)), cards)


def _heads_up_course(hand: PlayedHand) -> list[Step]:
    if hand.game not in GAMES or hand.double_board:
        raise HandError("The solver plays no-limit hold'em on one board")
    if hand.capped:
        raise HandError("The table has a cap on the betting, which the solver does not know")
    if not hand.board:
        raise HandError("It ended before the flop")
    course = postflop_choices(hand)
    for place, step in enumerate(course):
        starts_street = not place or course[place - 1].move.street != step.move.street
        if starts_street and len(step.live) == 2 and all(step.behind[seat] for seat in step.live):
            return course[place:]
    folded = {move.seat for move in hand.moves if move.street == PREFLOP and move.action == FOLD}
    if (count := len(dealt_in(hand) - folded)) > 2:
        raise HandError(f"{count} saw the flop, and no street's betting began with only two")
    raise HandError("A player was all in before the flop")


def payoffs_of(hand: PlayedHand) -> ChipPayoffs:
    """The real pot pays its real rake, to a cent. No other hand is asked, so none changes a grade.

    In a pot of a few cents, rounding hides the rate, and the usual one is taken if it fits.
    """
    cap = float(max(hand.rake, USUAL_CAP * hand.big_blind))
    usual = Decimal(str(USUAL_RAKE)) * hand.pot
    if abs(hand.rake - usual) < CENT:
        return ChipPayoffs(USUAL_RAKE, cap)
    if not hand.rake:
        return ChipPayoffs()
    if (hand.rake + CENT) / hand.pot < CAPPED_BELOW:
        return ChipPayoffs(USUAL_RAKE, float(hand.rake))
    return ChipPayoffs(min(round(float(hand.rake / hand.pot), 6), RAKE.most_as_number), cap)


def _turns(spot: PostflopSpot, choices: Sequence[Choice], board: Cards) -> Iterator[Turn]:
    point = Point(spot.tree.root)
    for step, action, size, _ in choices:
        if point.node.kind == "next card":
            point = point.after(board[point.node.street])
        fits = [size in move.sizes if size else move.verb == action for move in point.node.moves]
        is_in_turn = (step.move.seat == choices[0].step.move.seat) != point.node.player
        if not (is_in_turn and fits and (True in fits or action == FOLD)):
            raise HandError("The betting was not in turn")
        if True not in fits:
            yield Turn(step, point, None)
            return
        yield Turn(step, point, point.node.moves[fits.index(True)])
        point = point.after(fits.index(True))


def _doubts(played: PlayedSpot) -> Iterator[str]:
    hand, street = played.hand, played.spot.street
    if street != FLOP:
        yield (
            f"It was heads-up only from the {street.word}, and the earlier betting has not "
            "narrowed the ranges."
        )
    if hand.currency == TOURNAMENT_CHIPS:
        yield "It is a tournament, and the grade is in chips."
    stack = min(hand.seat_stacks[seat] for seat in played.seats) / hand.big_blind
    if not NEAR_STACKS[0] <= stack <= NEAR_STACKS[1]:
        yield f"The smaller stack was {stack:.0f} big blinds, and the book is for {STACK}."
