"""A hand that was heads-up on the flop, written into the solver's sample workbook."""

from collections.abc import Iterator
from pathlib import Path

from xlodds import patience
from xlodds.errors import OddsError
from xlodds.histories.course import Step, dealt_in, steps
from xlodds.histories.hands import PlayedHand
from xlodds.histories.moves import BET, CALL, CHOICES, FOLD, RAISE
from xlodds.histories.record import UNKNOWN_STACK
from xlodds.hosts.headless import open_workbook
from xlodds.poker.starter_ranges import STARTER_RANGES
from xlodds.poker.streets import FLOP, PREFLOP, RIVER, TURN
from xlodds.resources import WORKBOOKS

LINE_CELLS = 14
# On a street where none was made. More sizes would make a deep flop too large to solve.
DEFAULT_SIZES = {BET: "75%", RAISE: "allin"}

_OPENERS = {"HJ": "Hijack", "CO": "Cutoff", "BTN": "Button", "SB": "Small blind", "BB": "Cutoff"}


def sample_inputs(hand: PlayedHand) -> dict[str, object]:
    """The values to set, by the sample's defined names."""
    course = [step for step in steps(hand) if step.move.action in CHOICES]
    postflop = [step for step in course if step.move.street != PREFLOP]
    folded = {s.move.seat for s in course if s.move.street == PREFLOP and s.move.action == FOLD}
    seats = dealt_in(hand) - folded
    if hand.game not in ("nl-holdem", "plnl-holdem") or hand.double_board:
        raise _refusal("the solver plays no-limit hold'em on one board")
    if not hand.board:
        raise _refusal("it ended before the flop")
    if len(seats) > 2:
        raise _refusal(f"the solver is for two players, and {len(seats)} saw the flop")
    if not postflop or not all(postflop[0].behind[seat] for seat in seats):
        raise _refusal("a player was all in before the flop")
    if any(hand.seat_stacks[seat] == UNKNOWN_STACK for seat in seats):
        raise _refusal("the site does not print a player's stack")

    first = postflop[0]
    [in_position] = seats - {first.move.seat}
    line = list(_line(hand, postflop, (first.move.seat, in_position)))
    inputs: dict[str, object] = {
        "OOP": _starter_range(hand, first.move.seat),
        "IP": _starter_range(hand, in_position),
        "Board": " ".join(_card(hand, place) for place in range(FLOP)),
        "Pot": first.pot,
        "Stack": min(first.behind[seat] for seat in seats),
    }
    for street in FLOP, TURN, RIVER:
        for action, default in DEFAULT_SIZES.items():
            sizes = dict.fromkeys(size for on, did, size in line if (on, did) == (street, action))
            name = f"{street.word.title()}{action.title()}s"
            inputs[name] = ", ".join(sizes) or default
    words = [size if size == "allin" else f"{did} {size}".strip() for _, did, size in line]
    inputs["Line"] = [*words[: LINE_CELLS - 1], ", ".join(words[LINE_CELLS - 1 :])]
    return inputs | {"Locks": None}


def write_sample(inputs: dict[str, object], path: Path) -> list[str]:
    """Solves only what a cell would. Returns the causes of any errors, such as a spot too long."""
    book = open_workbook(WORKBOOKS / "solver.xlsx")
    with patience.in_a_window():
        for name, value in inputs.items():
            book[name] = value
        book.save(path)
        return list(dict.fromkeys(cause for causes in book.causes().values() for cause in causes))


def _line(
    hand: PlayedHand, postflop: list[Step], seats: tuple[int, int]
) -> Iterator[tuple[int, str, str]]:
    """The street, word and size of each step. To bet the shorter stack is to go all in."""
    street, all_in = FLOP, False
    for step in postflop:
        if step.move.street != street:
            street = step.move.street
            yield street, _card(hand, street - 1), ""
        action = step.move.action
        if all_in:  # a raise over an all-in is a call
            yield street, FOLD if action == FOLD else CALL, ""
            for place in range(street, len(hand.board) // 2):
                yield place + 1, _card(hand, place), ""
            return
        if action == FOLD and not step.to_call:  # which the solver does not offer
            return
        if action not in (BET, RAISE):
            yield street, action, ""
        elif all_in := step.total >= min(step.in_front[s] + step.behind[s] for s in seats):
            yield street, action, "allin"
        elif action == BET:
            yield street, action, f"{float(100 * step.total / step.pot):.4g}%"
        else:
            yield street, action, f"{float(step.total / step.to_match):.4g}x"


def _starter_range(hand: PlayedHand, seat: int) -> str:
    raisers = [m.seat for m in hand.moves if m.street == PREFLOP and m.action == RAISE]
    position = hand.seat_positions[seat]
    if seat in raisers[1:]:
        name = "Three-bet"
    elif seat in raisers:
        name = f"{_OPENERS.get(position, 'First to act')} opens"
    elif position == "BB" or not raisers:
        name = "Big blind calls the button"
    else:
        name = "Button calls an open"
    return f"[{STARTER_RANGES[name]}]"


def _card(hand: PlayedHand, place: int) -> str:
    return hand.board[2 * place : 2 * place + 2]


def _refusal(reason: str) -> OddsError:
    return OddsError(f"This hand cannot go into the solver: {reason}.")
