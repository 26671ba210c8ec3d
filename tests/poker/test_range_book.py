"""The example book against a solver's ranges and against itself, and its pots by arithmetic."""

import json
import pickle
from itertools import combinations

import numpy as np
import pytest

from xlodds.poker.range_book import LABELS, POTS, SEATS, Pot, example_book, label_meant
from xlodds.poker.ranges import read_range

# By the raises before an action, and whether it is a call.
ROWS = {
    (0, False): "{0} opens",
    (1, True): "{1} calls {0}",
    (1, False): "{1} 3-bets {0}",
    (2, True): "{0} calls {1}'s 3-bet",
    (2, False): "{0} 4-bets {1}",
    (3, True): "{1} calls {0}'s 4-bet",
}


def weights(label):
    return read_range(example_book()[label]).weights


def test_each_range_is_near_a_solvers(shared_data):
    compared = set()
    for line in (shared_data / "preflop-six-max.jsonl").read_text("utf-8").splitlines():
        solved = json.loads(line.replace("LJ", "UTG"))
        if row := ROWS.get((len(solved["before"]), solved["action"] == "call")):
            label = row.format(*(step.split()[0] for step in solved["before"]), solved["player"])
            ours, theirs = weights(label), read_range(solved["range"]).weights
            assert abs(ours.mean() - solved["share"]) <= 0.03, label
            assert np.minimum(ours, theirs).sum() >= 0.75 * theirs.sum(), label
            compared.add(label)
    assert len(compared) == 70


@pytest.mark.parametrize(("first", "second"), list(combinations(SEATS, 2)))
def test_a_player_goes_on_only_with_hands_that_he_has(first, second):
    opens, calls, three_bets, calls_three_bet, four_bets, calls_four_bet = (
        weights(row.format(first, second)) for row in ROWS.values()
    )
    assert (calls + three_bets <= 1).all()
    assert (calls_three_bet + four_bets <= opens).all()
    assert (calls_four_bet <= three_bets).all()
    assert (weights(f"{first} limps and calls {second}") <= weights(f"{first} limps")).all()


@pytest.mark.parametrize("limper", SEATS[:-1])
def test_the_big_blind_checks_or_raises_every_hand(limper):
    assert (
        weights(f"BB checks {limper}'s limp") + weights(f"BB raises {limper}'s limp") == 1
    ).all()


@pytest.mark.parametrize(
    ("pot", "rows", "amounts"),
    [
        (Pot("BTN", "BB", "Raised"), ("BB calls BTN", "BTN opens"), (5.5, 97.5)),
        (Pot("CO", "BTN", "Raised"), ("CO opens", "BTN calls CO"), (6.5, 97.5)),
        (Pot("BTN", "SB", "3-bet"), ("SB 3-bets BTN", "BTN calls SB's 3-bet"), (23, 89)),
        (Pot("SB", "BB", "3-bet"), ("SB calls BB's 3-bet", "BB 3-bets SB"), (18, 91)),
        (Pot("HJ", "BB", "4-bet"), ("BB calls HJ's 4-bet", "HJ 4-bets BB"), (46.5, 77)),
        (Pot("SB", "BB", "Limped"), ("SB limps", "BB checks SB's limp"), (2, 99)),
        (
            Pot("HJ", "CO", "Raised limp"),
            ("HJ limps and calls CO", "CO raises HJ's limp"),
            (9.5, 96),
        ),
    ],
)
def test_a_pot_has_oops_row_first_and_holds_the_folded_blinds(pot, rows, amounts):
    assert pot in POTS
    assert (pot.rows, (pot.pot, pot.stack)) == (rows, amounts)


def test_the_pots_use_every_row_and_no_two_labels_read_alike():
    assert {label for pot in POTS for label in pot.rows} == set(LABELS)
    assert tuple(label_meant(label.upper().replace(" ", "")) for label in LABELS) == LABELS


def test_a_book_can_be_sent_to_a_worker_and_be_a_key():
    assert pickle.loads(pickle.dumps(example_book())) in {example_book()}
