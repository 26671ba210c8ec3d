"""Which row of the book a player gets, and when it is only the nearest."""

import pytest

from tests.histories.writing import stars
from xlodds.histories.course import dealt_in
from xlodds.histories.importing import read_hands
from xlodds.histories.moves import FOLD
from xlodds.histories.preflop_ranges import book_range, opening_range
from xlodds.poker.positions import positions
from xlodds.poker.range_book import POTS, example_book
from xlodds.poker.streets import PREFLOP

SIX = "UTG", "HJ", "CO", "BTN", "SB", "BB"


@pytest.fixture
def played(tmp_path):
    def hand(betting, seats=SIX):
        """`betting` is such as "CO 2.5, BB call", in big blinds. Those it skips fold."""
        bets = dict.fromkeys(seats, 0) | {"SB": 1, "BB": 2}
        waiting, live, lines = list(seats), list(seats), []
        for seat, action in [*(step.split() for step in betting.split(", ")), (None, None)]:
            while waiting and (player := waiting.pop(0)) != seat:
                lines.append(f"{player}: folds")
                live.remove(player)
            if seat is None:
                break
            most = max(bets.values())
            if action == "call":
                lines.append(f"{seat}: calls ${most - bets[seat]}")
                bets[seat] = most
            elif action == "check":
                lines.append(f"{seat}: checks")
            else:
                bets[seat] = 2 * float(action)
                lines.append(f"{seat}: raises ${bets[seat] - most} to ${bets[seat]}")
                waiting = live[live.index(seat) + 1 :] + live[: live.index(seat)]
        lines += ["*** FLOP *** [2d 5s 9c]", *(f"{player}: folds" for player in live[1:])]
        lines.append(f"{live[0]} collected ${sum(bets.values())} from pot")
        stacks = dict.fromkeys([*seats[-2:], *seats[:-2]], 200)
        (path := tmp_path / "hand.txt").write_text(stars(stacks, " / ".join(lines)))
        [hand], _ = read_hands([path])
        return hand

    return hand


def range_of(hand, player):
    return book_range(hand, list(hand.net).index(player), example_book())


def test_each_pot_of_the_book_gets_its_own_rows_and_no_doubt(played):
    for pot in POTS:
        actions = ["call"] * ("limp" in pot.line.lower()) + list(pot.bets[1:])
        actions.append("check" if pot.line == "Limped" else "call")
        hand = played(", ".join(f"{pot[n % 2]} {action}" for n, action in enumerate(actions)))
        expected = [(label, example_book()[label], ()) for label in pot.rows]
        assert [range_of(hand, seat) for seat in pot.seats] == expected


@pytest.mark.parametrize(
    ("betting", "rows", "doubts"),
    [
        (
            "CO 2.5, BTN call, BB 12, BTN call",
            {"BB": "BB 3-bets CO", "BTN": "CO calls BB's 3-bet"},
            "BB squeezed. CO raised and then folded.",
        ),
        (
            "CO 2.5, BTN call, BB 12, CO call",
            {"CO": "CO calls BB's 3-bet"},
            "BB squeezed. BTN called and then folded.",
        ),
        (
            "UTG call, BTN 4, UTG 13, BTN call",
            {"UTG": "SB 3-bets BTN", "BTN": "BTN calls SB's 3-bet"},
            "UTG limped and then raised.",
        ),
        (
            "HJ 2.5, CO 7.5, BB call",
            {"CO": "CO 3-bets HJ", "BB": "HJ calls CO's 3-bet"},
            "BB cold-called a 3-bet. HJ raised and then folded.",
        ),
        (
            "HJ 2.5, CO 7.5, BB 20, CO call",
            {"CO": "CO calls HJ's 4-bet", "BB": "HJ 4-bets CO"},
            "BB cold 4-bet. HJ raised and then folded.",
        ),
        (
            "HJ call, BTN 4, BB call",
            {"BTN": "BTN raises HJ's limp", "BB": "BB calls BTN"},
            "HJ limped and then folded.",
        ),
        (
            "HJ call, SB call, BB check",
            {"HJ": "HJ limps", "SB": "SB limps", "BB": "BB checks HJ's limp"},
            "3 players saw the flop.",
        ),
        (
            "BTN 2.5, SB 11, BTN 23, SB 50, BTN call",
            {"SB": "BTN 4-bets SB", "BTN": "SB calls BTN's 4-bet"},
            "SB 5-bet.",
        ),
        ("CO 5, BB call", {"BB": "BB calls CO"}, "CO's raise was 5.0x, and the book's is 2.5x."),
        (
            "CO 2.5, BB 4, CO call",
            {"BB": "BB 3-bets CO"},
            "BB's 3-bet was 1.6x, and the book's is 4.4x.",
        ),
        ("CO 2, BTN 8, CO call", {"CO": "CO calls BTN's 3-bet"}, ""),
    ],
)
def test_a_line_that_the_book_lacks_gets_the_nearest_rows(played, betting, rows, doubts):
    hand = played(betting)
    for player, label in rows.items():
        found = range_of(hand, player)
        assert (found.label, " ".join(found.doubts)) == (label, doubts)


@pytest.mark.parametrize(
    ("players", "betting", "player", "label", "doubts"),
    [
        (2, "SB 2.5, BB call", "BB", "BB calls BTN", 1),
        (3, "BTN 2.5, BB call", "BB", "BB calls BTN", 0),
        (9, "CO 2.5, BB call", "BB", "BB calls CO", 0),
        (7, "UTG 2.5, LJ call", "LJ", "HJ calls UTG", 0),
        (9, "UTG 2.5, BB call", "BB", "BB calls UTG", 1),
    ],
)
def test_other_tables_count_back_from_the_button(played, players, betting, player, label, doubts):
    found = range_of(played(betting, positions(players)), player)
    assert (found.label, len(found.doubts)) == (label, doubts)


@pytest.mark.parametrize(
    ("preflop", "pot", "label", "doubt"),
    [
        (
            "CO: posts straddle $4 / BTN: raises $6 to $10 / SB: folds / BB: folds / CO: calls $6",
            23,
            "BB calls BTN",
            "There was a straddle.",
        ),
        (
            "CO: posts the ante $1 / CO: raises $3 to $5 / BTN: calls $5 / SB: folds / BB: folds",
            14,
            "CO opens",
            "There were antes, and the book has none.",
        ),
    ],
)
def test_more_money_than_the_blinds_is_a_doubt(tmp_path, preflop, pot, label, doubt):
    play = f"{preflop} / *** FLOP *** [2d 5s 9c] / CO: folds / BTN collected ${pot} from pot"
    (tmp_path / "hand.txt").write_text(stars(dict.fromkeys(["SB", "BB", "CO", "BTN"], 200), play))
    [hand], _ = read_hands([tmp_path])
    assert range_of(hand, "CO") == (label, example_book()[label], (doubt,))


@pytest.mark.parametrize("players", range(2, 11))
def test_every_seat_has_an_opening_range(played, players):
    seats = positions(players)
    hand = played("SB 3, BB call", seats)
    labels = [
        opening_range(hand, list(hand.net).index(s), example_book()).label for s in seats[:-1]
    ]
    expected = ["UTG"] * 5 + ["HJ", "CO", "BTN", "SB"] if players > 2 else ["BTN"]
    assert labels == [f"{seat} opens" for seat in expected[1 - players :]]


@pytest.mark.slow
def test_in_real_hands_all_who_see_a_flop_have_a_range_and_no_doubt_means_a_books_pot(shared_data):
    pots, sure = {frozenset(pot.rows) for pot in POTS}, 0
    for hand in read_hands([shared_data / "one-players-hands.txt"]).hands:
        folded = {move.seat for move in hand.moves if (move.street, move.action) == (PREFLOP, FOLD)}
        if hand.board:
            found = [book_range(hand, seat, example_book()) for seat in dealt_in(hand) - folded]
            if not found[0].doubts:
                assert frozenset(each.label for each in found) in pots, hand.hand_id
                sure += 1
    assert sure > 100
