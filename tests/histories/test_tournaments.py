from decimal import Decimal
from pathlib import Path
from statistics import stdev

import openpyxl
import pytest

from tests.histories.writing import records, sample
from xlodds import read_tournaments
from xlodds.histories.tournament_totals import tournament_totals

STARS = """PokerStars Tournament #9, No Limit Hold'em
Buy-In: $4.50/$0.50 USD
3 players
Total Prize Pool: $13.50 USD
Tournament started 2024/03/09 21:00:00 CET [2024/03/09 15:00:00 ET]
  1: Bob (Korea (South)), $9.00 (66.666%)
  2: =Ann (1) (Peru), $4.50 (33.333%)
  3: Cy (Chad),
You finished in 2nd place.
You made 2 rebuys and 0 addons for a total of USD 9.00.
"""
GGPOKER = """Tournament #10, =Daily, $5, Omaha Pot Limit
Buy-in: $2.3+$0.4+$2.3
1200 Players
Total Prize Pool: $5,520
Tournament started 2024/03/10 21:00:00
12th : Hero, $1,020.5
You finished the tournament in 12th place.
You made 1 re-entries and received a total of $1,020.5.
"""
WINAMAX = """Winamax Poker - Tournament summary : Sunday (2)(11) - Late Registration
Player : Ann
Buy-In : 2€ + 2€ + 1€
Rebuy cost : 4€ + 1€
Your rebuys : 2
Registered players : 80
Tournament started 2024/03/11 21:00:00 UTC
You finished in 3rd place
You won 30.50€ + Ticket 10€ + Bounty 4€
"""
EIGHTS = """***** Tournament Summary *****
Tournament ID: 12
Buy-In: 4,50 $ + 0,50 $
Add-On: 3 $
Ann performed 1 add-ons
Ann finished 40/90
"""


@pytest.fixture
def results(tmp_path):
    def results(text, hero=None):
        (tmp_path / "summaries.txt").write_text(text, "utf-8")
        return read_tournaments(tmp_path, hero)

    return results


def figures(played):
    return played.currency, played.buy_in, played.entrants, played.place, played.prize


def test_each_sites_summary_once_however_often_it_is_given(results):
    tournaments, skipped = results(2 * (STARS + GGPOKER + WINAMAX + EIGHTS) + sample("888.txt"))
    assert not skipped
    assert {(played.site, played.tournament_id): figures(played) for played in tournaments} == {
        ("pokerstars", "9"): ("USD", 14, 3, 2, 4.5),
        ("ggpoker", "10"): ("USD", 10, 1200, 12, 1020.5),
        ("winamax", "11"): ("EUR", 15, 80, 3, 44.5),
        ("888", "12"): ("USD", 8, 90, 40, 0),
    }


def test_a_named_hero_is_found_in_the_list_without_the_owners_rebuys(results):
    assert figures(*results(STARS, "bob").tournaments) == ("USD", 5, 3, 1, 9)
    assert results(STARS, "Eve") == results(STARS)
    [skipped] = results(STARS.replace("You finished", "")).skipped
    assert "--hero" in skipped.reason


def test_a_satellites_seat_is_worth_the_targets_buy_in(results):
    text = STARS.replace("$4.50 (33.333%)", "(qualified for the target tournament)")
    [played] = results(text + "Target Tournament #1 Buy-In: $6.60 USD\n").tournaments
    assert played.prize == Decimal("6.60")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (STARS.replace("$4.50 (33.333%)", "still playing"), "Not finished"),
        (STARS[:80], "ut off"),
        (GGPOKER[:130], "Cut off"),
        (GGPOKER.replace("of $", "of ¥"), "another currency"),
        (WINAMAX.replace("Ticket 10€", "Ticket to Paris"), "no amount"),
        (WINAMAX.replace("Ticket 10€", "Ticket Main Event 2022"), "no amount"),
        (WINAMAX.replace("Ticket 10€", "Ticket 2022"), "no amount"),
        (WINAMAX.replace("Ticket 10€", "Ticket Freeroll 150€"), "no amount"),
        (GGPOKER.replace("$1,020.5", "Step 2 Ticket"), "no amount"),
        (WINAMAX.replace("You finished", "Vous avez fini"), "unknown language"),
        (EIGHTS.replace("Add-On: 3 $", ""), "cut off"),
    ],
    ids=range(11),
)
def test_a_summary_that_cannot_be_trusted_is_skipped(results, text, reason):
    tournaments, [skipped] = results(text)
    assert not tournaments
    assert reason in skipped.reason


def test_a_folder_with_only_summaries(run):
    prizes = [0, 0, 20, 0, 7]
    Path("results").mkdir()
    for number, prize in enumerate(prizes):
        text = EIGHTS.replace("12", str(number)).replace("/90", f"/90 and won ${prize}")
        Path(f"results/{number}.txt").write_text(text)
    status, out, _ = run("results")
    assert (status, out.splitlines()[0]) == (0, "Read 5 tournament results.")
    book = openpyxl.load_workbook("results.xlsx")
    assert book.sheetnames == ["Tournaments", "Bankroll", "Skipped"]
    [totals] = records(book["Tournaments"], "Currency")
    assert [totals[title] for title in ("Profit", "ROI", "Std error", "Cashed")] == pytest.approx(
        [27 - 40, -13 / 40, stdev(prizes) / 8 / 5**0.5, 2 / 5]
    )
    assert run("results", "--json")[:2] == (0, "")


def test_the_roi_by_buy_in_goes_by_the_price_of_one_entry(run):
    dear = EIGHTS.replace("12", "13").replace("4,50", "19,50").replace("/90", "/90 and won $46")
    Path("results.txt").write_text(STARS + GGPOKER + WINAMAX + EIGHTS + dear, "utf-8")
    run("results.txt")
    rows = records(openpyxl.load_workbook("results.xlsx")["Tournaments"], "By buy-in")
    assert [(row["By buy-in"], row["Tournaments"], row["Buy-ins"]) for row in rows] == [
        *(("5.00 USD", 3, 14 + 10 + 8), ("20.00 USD", 1, 23), ("5.00 EUR", 1, 15))
    ]
    assert [row["ROI"] for row in rows] == pytest.approx([1025 / 32 - 1, 1, 44.5 / 15 - 1])


def test_results_that_are_all_alike_have_no_standard_error(results):
    lost = results(EIGHTS + EIGHTS.replace("12", "13")).tournaments
    assert tournament_totals(lost)[4:6] == (-1, None)


def test_summaries_beside_hands_are_filtered_and_stay_text(run):
    knockout = STARS.replace("$4.50/", "$3.50/$1/")
    Path("night/results.txt").write_text(knockout + GGPOKER + WINAMAX, "utf-8")
    out = run("night")[1]
    assert "Read 3 hands and 3 tournament results" in out
    assert "PokerStars leaves the bounties" in out
    sheet = openpyxl.load_workbook("results.xlsx")["Tournaments"]
    stars, ggpoker, _ = records(sheet, "Started")
    assert (stars["Player"], stars["Bounties"], ggpoker["Name"]) == (
        "=Ann (1)",
        "Left out",
        "=Daily, $5",
    )
    assert not any(cell.data_type == "f" for row in sheet for cell in row)
    for options, kept in {
        "--cash": "3 hands and 0 tournament results",
        "--game plo": "0 hands and 1 tournament result",
        "--since 2024-03-10": "0 hands and 2 tournament results",
        "--player Ann": "3 hands and 1 tournament result",
    }.items():
        assert f"keep {kept}." in run("night", "--json", *options.split())[2]
    assert len(run("night", "--json")[1].splitlines()) == 3


@pytest.mark.parametrize(
    "text", [STARS, GGPOKER, WINAMAX, EIGHTS.replace("/90", "/90 and won $17.50")], ids=range(4)
)
def test_a_summary_cut_within_a_line_is_skipped_or_still_right(results, text):
    whole = [figures(played) for played in results(text).tournaments]
    for end in range(len(text) - 90, len(text)):
        if "\n" not in text[end - 1 : end + 1]:
            assert [figures(t) for t in results(text[:end]).tournaments] in ([], whole), text[:end]


def test_bounties_that_pokerstars_prints_are_in_the_owners_prize(results):
    text = STARS + "You collected 2 bounties for a total of USD 7.25.\n"
    [own], [bobs] = results(text).tournaments, results(text, "Bob").tournaments
    assert (own.prize, own.bounties_left_out) == (11.75, False)
    assert (bobs.prize, bobs.bounties_left_out) == (9, True)


def test_a_freeroll_has_no_buy_in(results):
    text = STARS.replace("Buy-In: $4.50/$0.50 USD", "Freeroll").partition("You made")[0]
    assert figures(*results(text).tournaments) == ("USD", 0, 3, 2, 4.5)


def test_a_first_day_that_was_survived(results):
    text = GGPOKER.replace("Hero, $1,020.5", "Hero, $0 Entry$3.25").partition("You made")[0]
    text += "You have re-entered 2 times, and have advanced to Day2 with 9,000 chips.\n"
    assert figures(*results(text).tournaments) == ("USD", 15, 1200, 12, 3.25)


@pytest.mark.parametrize(
    ("place", "year", "ending", "is_whole"),
    [
        ("3rd", "2024", "\n", False),
        ("3rd", "2024", "\r\n\r\n", True),
        ("60th", "2024", "\n", True),
        ("60th", "2017", "\n", False),
        ("60th", "2017", "\n\n", True),
        ("60th", "2026", "\n", False),
        ("60th", "2026", "\n\n", True),
    ],
)
def test_a_winamax_summary_that_stops_at_the_place(results, place, year, ending, is_whole):
    text = WINAMAX.partition("\nYou won")[0].replace("3rd", place).replace("2024", year) + ending
    tournaments, skipped = results(text)
    assert [played.prize for played in tournaments] == [0] * is_whole
    assert [entry.reason for entry in skipped] == ["Cut off before its end"] * (not is_whole)


def test_a_re_entry_needs_the_line_with_its_cost(results):
    text = STARS.replace("3: Cy", "3: =Ann (1)")
    assert results(text).tournaments
    assert "Cut off" in results(text.partition("You made")[0]).skipped[0].reason


def test_a_tied_place_needs_the_heros_name(results):
    tied = STARS.replace("1: Bob", "2: Bob")
    assert [results(tied, hero).tournaments[0].prize for hero in ("Bob", "=Ann (1)")] == [9, 4.5]
    assert "--hero" in results(tied).skipped[0].reason


def test_mixed_games_are_no_one_game(results):
    [played] = results(STARS.replace("No Limit Hold'em", "Mixed PLH/PLO")).tournaments
    assert played.game == "mixed"


def test_a_named_hero_has_only_his_own_summaries_at_his_sites(run):
    bobs = WINAMAX.replace("Ann", "Bob").replace("(11)", "(13)")
    Path("t.txt").write_text(WINAMAX + bobs + GGPOKER, "utf-8")
    notes = run("t.txt", "--json", "--hero", "ann")[2]
    assert "Read 2 tournament results" in notes
    assert '13: A summary that does not name "ann"' in notes
    assert 'Nobody is called "Eve"' in run("t.txt", "--hero", "Eve")[0]


def test_another_players_unknown_rebuys_are_told(run):
    Path("t.txt").write_text(STARS)
    assert "rebuys" in run("t.txt", "--json", "--player", "Bob")[2]
    assert "rebuys" not in run("t.txt", "--json")[2]


def test_the_owners_missing_rebuys_are_told_where_the_prize_pool_shows_some(results):
    whole = STARS.replace("3 players", "4 players").replace("$13.50", "$27.00")
    cut = whole.partition("You made")[0]
    no_rebuys = cut.replace("$27.00", "$18.00")
    found = [results(text).tournaments[0].rebuys_left_out for text in (whole, cut, no_rebuys)]
    assert found == [False, True, False]
