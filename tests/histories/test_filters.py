import json
from pathlib import Path

import pytest

from tests.histories.writing import sample, stars, tournament_hand

FOLD = "Dealt to Ann [Ah Kh] / Ann: folds / Bob collected $2 from pot"
TABLE = {"Ann": 50, "Bob": 50}


@pytest.fixture
def kept(run):
    """The ids of the hands that some options keep, or the error."""
    omaha = FOLD.replace("Kh", "Kh 2c 3c")
    texts = [
        stars(TABLE, FOLD, number=1),
        stars(TABLE, FOLD, number=2, game="Hold'em Limit", stakes="$2/$4"),
        stars(TABLE, omaha, number=3, game="Omaha Pot Limit").replace("03/09", "03/10"),
        stars(TABLE, omaha, number=4, game="Omaha Hi/Lo Pot Limit").replace("03/09", "03/11"),
        tournament_hand({"Ann": 900, "Cy": 900}, "Ann: folds / Cy collected 100 from", number=5),
    ]
    Path("mixed.txt").write_text("".join(texts))

    def kept(*options):
        status, out, _ = run("mixed.txt", "--json", *options)
        return status or "".join(sorted(json.loads(line)["hand_id"] for line in out.splitlines()))

    return kept


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "spellings", "ids"),
    [
        ("--game", ["nl-holdem", "NLHE", "No Limit Hold’em", "Holdem NL"], "15"),
        ("--game", ["holdem", " Hold'em "], "125"),
        ("--game", ["fl-holdem", "LHE", "limit hold'em"], "2"),
        ("--game", ["plo", "PLO4", "pl-omaha", "Omaha"], "3"),
        ("--game", ["plo8", "pl-omaha-hilo", "plo4-hilo", "Omaha Hi/Lo"], "4"),
        ("--stakes", ["1/2", "$1/$2", "1,00 / 2,00", "1-2"], "134"),
        ("--stakes", ["2"], "1234"),
        ("--stakes", ["NL200", "200nl"], "1"),
        ("--stakes", ["PLO200", "200 plo", "PL200"], "34"),
        ("--stakes", ["2/4"], "2"),
        ("--since", ["2024-03-10", "2024/3/10", "2024-03-09 21:06"], "34"),
        ("--until", ["2024-03-10", "2024-03-10T21:03"], "1235"),
        ("--player", ["Bob", "bob "], "1234"),
    ],
)
def test_a_filter_as_people_type_it(kept, option, spellings, ids):
    assert [kept(option, typed) for typed in spellings] == [ids] * len(spellings)


def test_filters_combine(kept):
    assert (kept("--cash"), kept("--tournaments")) == ("1234", "5")
    assert kept("--cash", "--game", "holdem", "--until", "2024-03-09") == "12"


def test_a_player_becomes_the_hero_and_pooled_names_are_told(run, kept):
    _, out, err = run("mixed.txt", "--json", "--player", "Cy")
    assert json.loads(out)["hero"] == "Cy"
    assert "The filters keep 1 hand" in err
    assert "pool" not in run("mixed.txt", "--json")[2]
    Path("other.txt").write_text(stars(TABLE, FOLD.replace("to Ann", "to Bob"), number=6))
    assert 'pool 2 screen names: "Ann" (5), "Bob" (1)' in run("mixed.txt", "other.txt", "--json")[2]


def test_a_player_is_not_given_the_cards_of_whoever_saved_a_log(run):
    Path("log.csv").write_text(sample("pokernow.csv").replace("shows a A♥, 10♥", "left"), "utf-8")
    assert "AhTh" not in run("log.csv", "--player", "Cy", "--hand", "7")[1]
    assert "AhTh" in run("log.csv", "--hero", "Ann", "--hand", "7")[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--game razz", '--game "razz" is not a game'),
        ("--game plo5", "the files hold nl-holdem with a big blind of 2, nl-holdem tournaments"),
        ("--stakes low", '--stakes "low" cannot be read'),
        ("--stakes 50/100", "Nothing is left"),
        ("--stakes 1/2 --tournaments", "--stakes picks cash games"),
        ("--since 10/03/2024", "put the year first"),
        ("--until 2024-02-30", '--until "2024-02-30" is not a date'),
        ("--since 2025-01-01", "From 2024-03-09 to 2024-03-11"),
        ("--since 2024-03-10 --until 2024-03-09", "is later than"),
        ("--cash --tournaments", "neither of them"),
        ("--player Eve", 'Nobody is called "Eve". The names in the most hands are "Ann"'),
    ],
)
def test_a_bad_filter_names_its_cause(kept, options, cause):
    found = kept(*options.split())
    assert all(part in found for part in cause.split(", "))
