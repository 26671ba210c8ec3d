"""The row of a book of ranges that is nearest to what a player did before the flop."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xlodds.histories.course import dealt_in, steps
from xlodds.histories.hands import PlayedHand
from xlodds.histories.moves import ANTE, CALL, CHECK, CHOICES, FOLD, POST, RAISE, STRADDLE
from xlodds.poker import range_book
from xlodds.poker.range_book import SEATS, Pot, RangeBook
from xlodds.poker.streets import PREFLOP

FAR_SIZE = 1.5  # a raise is far from the book's at over this many times it, or under its inverse
MOST_BEHIND = 6  # players still to act, for a seat that the book's first can stand for

_EXTRA_BLINDS = {
    ANTE: "There were antes, and the book has none.",
    STRADDLE: "There was a straddle.",
    POST: "A player posted an extra blind.",
}
_RAISES = "raise", "3-bet", "4-bet"


class BookRange(NamedTuple):
    label: str
    text: str
    doubts: tuple[str, ...]  # why the range is only the nearest, if the book lacks the line


class _Choice(NamedTuple):
    seat: int
    action: str
    raises: int  # before it
    multiple: float  # of the bet that it faced

    @property
    def is_limp(self) -> bool:
        return self.action == CALL and not self.raises


def book_range(hand: PlayedHand, seat: int, book: RangeBook) -> BookRange:
    """For a seat that saw the flop. The doubts are the whole hand's, so its seats share them."""
    choices = list(_choices(hand))
    played = [choice for choice in choices if choice.action != FOLD]
    players = list(dict.fromkeys(choice.seat for choice in played))
    doubts = (
        *_table_doubts(hand, players),
        *_line_doubts(hand, choices),
        *_size_doubts(hand, played),
    )
    if seat not in players:  # in a bomb pot, or all in for a blind
        no_choice = f"{hand.seat_positions[seat]} had no choice before the flop."
        return BookRange("Any two cards", "random", (*doubts, no_choice))
    row, first, second = _nearest_row(played, seat)
    label = row.format_map(_pot(hand, first, second)._asdict())
    return BookRange(label, book[label], doubts)


def opening_range(hand: PlayedHand, seat: int, book: RangeBook) -> BookRange:
    label = range_book.OPENS.format(first=_pot(hand, seat, None).first)
    return BookRange(label, book[label], tuple(_table_doubts(hand, [seat])))


def _choices(hand: PlayedHand) -> Iterator[_Choice]:
    raises = 0
    for step in steps(hand):
        street, seat, action, *_ = step.move
        if street != PREFLOP:
            return
        if action in CHOICES:
            yield _Choice(seat, action, raises, float(step.total / step.to_match))
            raises += action == RAISE


def _nearest_row(played: Sequence[_Choice], seat: int) -> tuple[str, int, int | None]:
    """By the seat's last choice: the row, and the first and second seats that it speaks of."""
    last = next(choice for choice in reversed(played) if choice.seat == seat)
    raisers = [choice.seat for choice in played if choice.action == RAISE]
    limpers = [choice.seat for choice in played if choice.is_limp]
    if last.action == CHECK:
        return range_book.CHECKS, (limpers or [seat])[0], None
    if last.is_limp:
        return range_book.LIMPS, seat, None
    if not last.raises:
        if limpers:
            return range_book.RAISES_LIMP, limpers[0], seat
        return range_book.OPENS, seat, None
    if last.raises == 1:
        if last.action == RAISE:
            return range_book.THREE_BETS, raisers[0], seat
        if seat in limpers:
            return range_book.LIMPS_AND_CALLS, seat, raisers[0]
        return range_book.CALLS, raisers[0], seat
    if last.action == RAISE:
        return range_book.FOUR_BETS, raisers[0], raisers[1]
    row = range_book.CALLS_THREE_BET if last.raises == 2 else range_book.CALLS_FOUR_BET
    return row, raisers[0], raisers[1]


def _pot(hand: PlayedHand, first: int, second: int | None, line: str = range_book.RAISED) -> Pot:
    """Two seats that the book would take for one, or has in the other order, become neighbours."""
    earlier = min(_place(hand, first), SEATS.index("SB"))
    later = max(0 if second is None else _place(hand, second), earlier + 1)
    return Pot(SEATS[earlier], SEATS[later], line)


def _place(hand: PlayedHand, seat: int) -> int:
    """Among the book's seats. Any before the hijack is its first, and a straddle is a big blind."""
    straddled = any((move.seat, move.action) == (seat, STRADDLE) for move in hand.moves)
    position = "BB" if straddled else hand.seat_positions[seat]
    return SEATS.index(position) if position in SEATS else 0


def _table_doubts(hand: PlayedHand, players: Sequence[int]) -> Iterator[str]:
    """A seat with as many players behind it plays much the same at any table of three or more."""
    seats = sorted(dealt_in(hand))
    if len(seats) == 2:
        yield "The table was heads-up, and the book is for six."
    elif "BB" in hand.seat_positions:
        last = seats.index(hand.seat_positions.index("BB"))
        if any((last - seats.index(seat)) % len(seats) > MOST_BEHIND for seat in players):
            yield f"An early seat of {len(seats)} played, and the book is for six."
    actions = {move.action for move in hand.moves}
    yield from (doubt for action, doubt in _EXTRA_BLINDS.items() if action in actions)
    if hand.cash_drop:
        yield "The site added money to the pot."


def _line_doubts(hand: PlayedHand, choices: Sequence[_Choice]) -> Iterator[str]:
    last_choices: dict[int, _Choice] = {}
    for choice in choices:
        if what := _departure(choice, last_choices):
            yield f"{hand.seat_positions[choice.seat]} {what}."
        last_choices[choice.seat] = choice
    left = dealt_in(hand) - {choice.seat for choice in choices if choice.action == FOLD}
    if len(left) > 2:
        yield f"{len(left)} players saw the flop."


def _departure(choice: _Choice, last_choices: dict[int, _Choice]) -> str | None:
    """What the player did that the book's lines do not have."""
    before = last_choices.get(choice.seat)
    if choice.action == FOLD:
        if before is None or before.action == CHECK:
            return None
        verb = "limped" if before.is_limp else "called" if before.action == CALL else "raised"
        return f"{verb} and then folded"
    if choice.action == CALL:
        return (
            f"cold-called a {choice.raises + 1}-bet" if choice.raises > 1 and not before else None
        )
    if choice.raises > 2:
        return f"{choice.raises + 2}-bet"
    if before and before.action != RAISE:
        return f"{'limped' if before.is_limp else 'called'} and then raised"
    if choice.raises == 2 and not before:
        return "cold 4-bet"
    called = any(each.action == CALL and each.raises for each in last_choices.values())
    return "squeezed" if choice.raises == 1 and called else None


def _size_doubts(hand: PlayedHand, played: Sequence[_Choice]) -> Iterator[str]:
    """Each raise is measured in the bet before it, so one odd size is one doubt."""
    raises = [choice for choice in played if choice.action == RAISE]
    if not raises:
        return
    if played[0].is_limp:
        usual = _pot(hand, played[0].seat, raises[0].seat, range_book.RAISED_LIMP).bets
    else:
        second = raises[1].seat if len(raises) > 1 else None
        usual = _pot(hand, raises[0].seat, second, range_book.FOUR_BET).bets
    for choice, name, faced, bet in zip(raises, _RAISES, usual, usual[1:], strict=False):
        if not 1 / FAR_SIZE <= choice.multiple * faced / bet <= FAR_SIZE:
            yield (
                f"{hand.seat_positions[choice.seat]}'s {name} was {choice.multiple:.1f}x, "
                f"and the book's is {bet / faced:.1f}x."
            )
