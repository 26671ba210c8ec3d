import pytest

from tests.histories.test_tournaments import GGPOKER, STARS, WINAMAX
from tests.histories.writing import sample, tournament_hand
from xlodds import read_hands, read_tournaments
from xlodds.histories.structures import structures_of

TABLE = {"Bob": 2000, "Ann": 1500, "Cy": 1000}
WALK = "Cy: folds / Bob: folds / Ann collected 100 from pot"
FIRST = tournament_hand(TABLE, WALK)
HEADERS = {  # what makes each sample a tournament's, with a place for its title and its table
    "ggpoker.txt": {": Hold'em": ": Tournament #9, {title} Hold'em", "'Vega II'": "'{table}'"},
    "winning.txt": {"1001 - ": "1001 - {title} Tournament #9 - ", "Vega II": "Table '{table}'"},
    "winning-old.txt": {"(JP)": "(JP) {title}, Table {table}"},
    "winamax.txt": {
        "CashGame": 'Tournament "A" buyIn: {title} level: 2',
        "Vega II": "A(9)#{table}",
    },
    "888.txt": {"Table Vega II": "Tournament #9 {title} - Table #{table}", "67,50": "70,50"},
}


@pytest.fixture
def structure(tmp_path):
    def structure(text):
        (tmp_path / "t.txt").write_text(text, "utf-8")
        hands, tournaments = read_hands(tmp_path).hands, read_tournaments(tmp_path).tournaments
        [only] = structures_of(hands, tournaments).values()
        return only

    return structure


@pytest.mark.parametrize(
    ("text", "single_table"),
    [
        (FIRST, True),
        (FIRST + tournament_hand(TABLE | {"Bob": 1900, "Ann": 1600}, WALK, number=2), True),
        (FIRST + tournament_hand(TABLE | {"Bob": 3500}, WALK, number=2), False),
        (FIRST + tournament_hand(TABLE, WALK, number=2, table="9 0"), False),
        (FIRST.replace("'9 1'", "'9 14'"), False),
        ("".join(FIRST.replace("Cy", f"P{n}").replace("#1:", f"#{n}:") for n in range(9)), False),
        (FIRST.replace("2000 in", "1156925 in"), False),
        (FIRST.replace("2000 in", "2123 in") + STARS, True),
        (FIRST + STARS.replace("3 players", "18 players").replace("13.50", "81"), False),
    ],
    ids=[
        *("three stacks of 1,500", "chips change hands", "chips arrive", "a move"),
        *("a later table", "eleven players", "an odd total", "few entrants", "many entrants"),
    ],
)
def test_a_single_table_must_be_shown(structure, text, single_table):
    assert structure(text) == (single_table, False)


@pytest.mark.parametrize(
    "text",
    [
        FIRST.replace("1000 in chips", "1000 in chips, $2.50 bounty"),
        FIRST.replace("$5+$0.50", "$4+$1+$0.50"),
        FIRST.replace("*** SUM", "Ann wins the $1 bounty for eliminating Cy\n*** SUM"),
        FIRST + STARS.replace("$4.50/", "$3.50/$1/"),
        sample("ohh.ohh")
        .replace('"currency"', '"tournament": true, "currency"')
        .replace('"seat"', '"player_bounty": 2.5, "seat"'),
    ],
    ids=["beside a stack", "in the buy-in", "as it is won", "in the summary", "in JSON"],
)
def test_the_signs_of_a_knockout(structure, text):
    assert structure(text).knockout


def test_a_summary_shows_a_knockout_by_its_buy_in(tmp_path):
    plain = WINAMAX.replace("2€ + 2€", "4€").replace("(11)", "(12)")
    (tmp_path / "t.txt").write_text(GGPOKER + WINAMAX + plain, "utf-8")
    assert [t.knockout for t in read_tournaments(tmp_path).tournaments] == [True, True, False]


@pytest.mark.parametrize(
    ("name", "first", "knockout"),
    [
        ("ggpoker.txt", 1, "Bounty Hunters $5"),
        ("winning.txt", 1, "$5,000 GTD PKO"),
        ("winning-old.txt", 1, "Knockout"),
        ("winamax.txt", 0, "2€ + 2€ + 1€"),
        ("888.txt", 1, "2 $ + 2 $ + 1 $"),
    ],
)
def test_each_sites_header(hand, name, first, knockout):
    def signs(title, table):
        text = sample(name)
        for cash, tournament in HEADERS[name].items():
            text = text.replace(cash, tournament.format(title=title, table=table))
        played = hand(text)
        return played.knockout, played.multi_table

    assert signs("Daily", first) == (False, False)
    assert signs(knockout, first + 1) == (True, True)


@pytest.mark.parametrize(("table", "seat", "larger"), [(1, 9, False), (2, 9, True), (1, 177, True)])
def test_ignitions_tables_and_seats(structure, table, seat, larger):
    text = f"""Ignition Hand #1: HOLDEM Tournament #9 TBL#{table}, Normal- \
Level 1 (10/20) - 2024-03-09 21:00:00
        Seat 1: Big Blind (500 in chips)
        Seat {seat}: Dealer [ME] (500 in chips)
        Dealer [ME] : Small blind 10
        Big Blind : Big blind 20
        *** HOLE CARDS ***
        Dealer [ME] : Folds
        Big Blind : Hand Result 30
        *** SUMMARY ***
        Total Pot(30)"""
    assert structure(text).single_table != larger


def test_a_real_table_of_over_a_million_chips(shared_data):
    [hand] = read_hands(shared_data / "more-histories/888/tournament-no-time-1.txt").hands
    [structure] = structures_of([hand], []).values()
    assert (hand.hand_id, structure.single_table) == ("1059729553", False)
