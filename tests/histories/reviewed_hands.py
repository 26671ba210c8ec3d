"""Hands for the review: 4-bet pots, which are quick to solve."""

from functools import cache

import numpy as np

import xlodds
from tests.histories.writing import stars
from xlodds.poker.cards import DECK, card_text
from xlodds.poker.range_book import example_book

SEATS = "Sam", "Bob", "Una", "Hal", "Cy", "Ann"  # from the small blind to the button
FOUR_BET = """Una: folds / Hal: folds / Cy: folds / Ann: raises $3 to $5 / Sam: folds
    Bob: raises $17 to $22 / Ann: raises $24 to $46 / Bob: calls $24"""
# Here Bob is in the cutoff, and raises last. The pot is 95, and the stack 154.
AGAINST_A_FOUR_BET = """Una: folds / Hal: folds / Bob: raises $3 to $5 / Ann: raises $10 to $15
    Sam: folds / Cy: folds / Bob: raises $31 to $46 / Ann: calls $31"""
STREETS = "FLOP", "TURN", "RIVER"


def street(cards):
    *earlier, last = cards.split()
    dealt = f"[{' '.join(earlier)}] [{last}]" if len(earlier) > 2 else f"[{cards}]"
    return f"*** {STREETS[len(earlier) - 2]} *** {dealt}"


def checked_to_the_river(board):
    cards = board.split()
    checks = (f"{street(' '.join(cards[:count]))} / Bob: checks / Ann: checks" for count in (3, 4))
    return " / ".join([*checks, street(board)])


def pot_of_ann(cards, play, *, before=FOUR_BET, seats=SEATS, stack=200, **more):
    """The big blind is 2."""
    dealt = f"Dealt to Ann [{cards}] / " if cards else ""
    return stars(dict.fromkeys(seats, stack), f"{dealt}{before} / {play}", **more)


@cache
def _solved(flop):
    ranges = example_book()["CO 4-bets BTN"], example_book()["BTN calls CO's 4-bet"]
    sizes = {"flop": "33%", "": "75%"}
    return xlodds.solve(*ranges, flop, 95, 154, sizes, "50%", method="quick", raise_cap=2)


def simulated(number, flop, calls_every_bet):
    """Bob follows the solver. So does Ann, but that she may call every bet."""
    random, solved, pot, stack = np.random.default_rng(number), _solved(flop), 95, 154
    while True:
        hands = [_drawn(solved.at().range(player), random) for player in ("OOP", "IP")]
        board = [*flop.split(), *map(card_text, random.choice(DECK, 2))]
        if len({*board, *(hand[at : at + 2] for hand in hands for at in (0, 2))}) == 9:
            break

    line, play, dealt, bets = [], [street(" ".join(board[:3]))], 3, [0, 0]
    while line[-1:] != ["fold"]:
        now = solved.at(line)
        if not now.player:
            pot, stack, bets = pot + sum(bets), stack - bets[0], [0, 0]
            if dealt == 5:
                break
            line.append(board[dealt])
            play.append(street(" ".join(board[: (dealt := dealt + 1)])))
            continue
        seat, action = int(now.player == "IP"), now.actions[int(any(bets))]
        if not (seat and calls_every_bet and any(bets)):
            shares = now.by("combo").to_frame().set_index("Hand").loc[hands[seat], now.actions]
            shares = shares.to_numpy(float)
            if not np.isnan(shares).any():  # or else a solve on the way left the hand out
                action = str(random.choice(now.actions, p=shares / shares.sum()))
        total = now.by().to_frame().set_index("Action").loc[action, "Chips"]
        total = stack if action == "allin" else max(bets) if action == "call" else round(total, 2)
        play.append(f"{('Bob', 'Ann')[seat]}: {_in_words(action, total, bets[seat], max(bets))}")
        bets[seat] = max(total, bets[seat])
        line.append(action)
    winner = "Ann" if play[-1] == "Bob: folds" else "Bob"  # who wins a showdown plays no part
    play.append(f"{winner} collected ${pot + 2 * min(bets):.2f} from pot")
    seats = "Sam", "Cy", "Una", "Hal", "Bob", "Ann"
    cards = f"{hands[1][:2]} {hands[1][2:]}"
    text = pot_of_ann(cards, " / ".join(play), before=AGAINST_A_FOUR_BET, seats=seats)
    return text.replace("Hand #1:", f"Hand #{number}:")


def _drawn(hands, random):
    weights = hands.weights[hands.combos[::-1]]
    return str(random.choice(list(hands), p=weights / weights.sum()))


def _in_words(action, total, own, faced):
    if action in ("check", "fold"):
        return f"{action}s"
    if action == "call":
        return f"calls ${total - own:.2f}"
    return f"raises ${total - faced:.2f} to ${total:.2f}" if faced else f"bets ${total:.2f}"
