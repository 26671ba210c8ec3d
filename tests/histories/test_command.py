import json
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from tests.histories.fitting import assert_fits
from tests.histories.test_tournaments import EIGHTS
from tests.histories.writing import (
    HANDS,
    RUNOUT,
    as_ggpoker,
    records,
    stars,
    three_way_all_in,
    tournament_hand,
)
from xlodds import open_workbook
from xlodds.histories import report
from xlodds.histories.course import betting_in_words, kind_of_pot


def test_the_workbook(run):
    status, out, _ = run("night")
    assert status == 0
    assert out.splitlines()[2].split()[:4] == ["USD", "2", "-67.50", "+35.25"]
    assert "hand 2: Cancelled" in out
    book = openpyxl.load_workbook("results.xlsx")
    assert book.sheetnames == [
        *("Summary", "Leaks", "Statistics", "Postflop", "Bankroll", "Opens", "Starting hands"),
        *("Players", "Hands", "All-ins", "Skipped"),
    ]

    summary = list(book["Summary"].values)
    assert [row[1:3] for row in summary if row[0] == "All hands"] == [(2, -67.5), (1, 32.5)]
    assert [row[1:3] for row in summary if row[0] == "SB"] == [(1, -100)]
    assert ("NL Hold'em, big blind 2", 1, -100) in [row[:3] for row in summary]
    points = [row[1:6] for row in summary[-7:-4]]
    assert points == [
        (0, 0, 0, 0, 0),
        (1, -100, pytest.approx(2.75, abs=0.005), -100, 0),
        (2, -67.5, summary[6][3], -100, 32.5),
    ]
    assert sum("charts/chart" in part for part in ZipFile("results.xlsx").namelist()) == 2

    aces = next(row for row in book["Starting hands"].values if row[0] == "A")
    assert aces[1:6] == ("AA", -100, "AQs", "AJs", 32.5)
    hands = [(row["Cards"], row["Net"], row["Currency"]) for row in records(book["Hands"])]
    assert hands == [("AhKh", -100, "USD"), ("AhTh", 32.5, "USD"), ("AhTh", 32.5, "EUR")]
    assert book["Hands"].auto_filter.ref == "A1:Y4"
    [all_in] = records(book["All-ins"])
    assert (all_in["Against"], all_in["Actual"]) == ("QsQd 7c7s", -100)
    assert all_in["Expected"] == pytest.approx(237 * all_in["Share of your pots"] - 100)
    assert f"{all_in['Equity']:.2%}" == "38.98%"
    [skipped] = records(book["Skipped"])
    assert skipped == {"File": str(Path("night/hands.txt")), "Hand": "2", "Reason": "Cancelled"}


def test_winnings_before_rake_are_called_so(run):
    assert "before rake" not in run("night")[1]
    Path("2020.txt").write_text(
        as_ggpoker(three_way_all_in().replace("237", "240"), "Total pot $240")
    )
    assert "1 of the hands are before rake" in run("night", "2020.txt", "-o", "gg.xlsx")[1]
    assert any(
        "before rake" in str(row[0]) for row in openpyxl.load_workbook("gg.xlsx")["Summary"].values
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["=1+1", "{=A1}", "007", "http://a.b", "<r>&</r>"])
def test_names_stay_text(run, name):
    Path("odd.txt").write_text(three_way_all_in().replace("Ann", name).replace("Vega", name))
    run("odd.txt")
    *_, player, table, _ = openpyxl.load_workbook("results.xlsx")["Hands"][2]
    run("odd.txt", "--player", "Bob", "-o", "bob.xlsx")
    opponent = openpyxl.load_workbook("bob.xlsx")["Players"]["A2"]
    for cell in player, table, opponent:
        assert (cell.data_type, cell.value.strip()) == ("s", name)


def test_a_long_list_holds_any_text_and_dates(run):
    Path("odd.txt").write_text(three_way_all_in().replace("Vega", " <a>&\a_x0041_"))
    run("odd.txt")
    sheet = openpyxl.load_workbook("results.xlsx", read_only=True)["Hands"]
    [row] = records(sheet)
    assert unescape(row["Table"]) == " <a>&\a_x0041_"
    assert (sheet.max_row, row["Time"]) == (2, datetime(2024, 3, 9, 21, 1))
    assert open_workbook("results.xlsx")["Hands!A2:Y2"][0][1:5] == ["1", "SB", "AhKh", "2d5s9cJd3c"]


def test_the_hands_sheet_tells_the_betting(run):
    run("night")
    shove, raised, _ = records(openpyxl.load_workbook("results.xlsx")["Hands"])
    titles = ["Preflop", "Effective stack in bb", "Kind of pot", "Preflop betting"]
    assert [shove[title] for title in titles] == [
        *("Shove", 50, "3-bet", "BTN shoves 20 bb, you shove 50 bb, BB calls all in")
    ]
    assert [raised[title] for title in [*titles, "Flop betting", "Turn betting"]] == [
        *("Raise", 120.25, "Raised", "you raise to 3 bb, BB calls"),
        "BB checks, you bet 62%, BB raises to 12 bb, you call",
        "BB bets 66%, you raise to 60 bb, BB folds",
    ]


@pytest.mark.parametrize(
    ("hero", "reached"), [("Ann", "River"), ("Bob", "River"), ("Cy", "Turn"), ("Dee", None)]
)
def test_the_street_that_was_reached(run, hero, reached):
    flop, turn, river = RUNOUT.strip().splitlines()
    play = f"""Cy: calls $2 / Dee: folds / Ann: calls $1 / Bob: checks / {flop} / {turn}
        Ann: bets $2 / Bob: calls $2 / Cy: folds / {river}
        Ann: bets $5 / Bob: folds / Ann collected $10 from pot"""
    Path("t.txt").write_text(stars(dict.fromkeys(["Ann", "Bob", "Cy", "Dee"], 50), play))
    run("t.txt", "--hero", hero)
    assert records(openpyxl.load_workbook("results.xlsx")["Hands"])[0]["Reached"] == reached


def test_tournament_chips_are_added_as_big_blinds(run):
    """In chips, the small loss at the higher level would outweigh the large win."""
    won = "Ann: raises 200 to 300 / Bob: folds / Ann collected 200 from pot"
    lost = """Ann: posts small blind 500 / Bob: posts big blind 1000
        Ann: folds / Bob collected 1000 from pot"""
    table = {"Ann": 9000, "Bob": 9000}
    later = tournament_hand(table, lost, number=2).replace("50/100", "500/1000")
    Path("t.txt").write_text(tournament_hand(table, won) + later)
    assert run("t.txt")[1].splitlines()[2].split()[:6] == [
        *("tournament", "big", "blinds", "2", "+0.50", "+0.50")
    ]
    book = openpyxl.load_workbook("results.xlsx")
    [totals] = records(book["Summary"], "Tournament big blinds")
    assert (totals["Winnings"], totals["Adjusted"], totals["bb/100"]) == (0.5, 0.5, 25)
    assert list(book["Summary"].values)[-1][1:4] == (2, 0.5, 0.5)  # the graph's last point
    assert next(row for row in book["Starting hands"].values if row[0] == "A")[2] == 0.5


@pytest.mark.parametrize(
    "options", [["--hand", "3"], ["--hero", "Eve"], ["--json"], ["night"]], ids=" ".join
)
def test_no_escape_sequence_reaches_the_terminal(run, options):
    Path("t.txt").write_text(three_way_all_in(3).replace("Ann", "\x1b[2JAnn\x9b\u202e"), "utf-8")
    printed = "".join(map(str, run("t.txt", *options)))
    assert "[2JAnn" in printed
    assert not {"\x1b", "\x9b", "\u202e"} & set(printed)


def test_a_limped_pot_that_is_checked_through(hand):
    play = f"Ann: calls $1 / Bob: checks {RUNOUT} Bob: checks / Ann: checks / Bob collected $4 from"
    played = hand(stars({"Ann": 9, "Bob": 9}, play))
    assert kind_of_pot(played) == "Limped"
    assert betting_in_words(played, 0) == ["you limp, BB checks", "", "", "checked through"]


def test_no_statistic_pools_two_kinds_of_game(run):
    fold = "Ann: folds / Bob collected $2 from pot"
    steal = "Ann: raises $2 to $4 / Bob: folds / Ann collected $4 from pot"
    games = {"Hold'em No Limit": steal, "Omaha Pot Limit": fold}
    texts = [
        stars({"Ann": 9, "Bob": 9}, games[game], game=game, number=n)
        for n, game in enumerate(games)
    ]
    texts.append(stars({"Ann": 9, "Bob": 9}, fold, game="Hold'em Limit", stakes="$2/$4", number=3))
    texts.append(tournament_hand({"Ann": 900, "Bob": 900}, fold.replace("$2", "100"), number=4))
    Path("mixed.txt").write_text("".join(texts))
    run("mixed.txt", "--hero", "Ann")
    book = openpyxl.load_workbook("results.xlsx")
    rows = list(book["Statistics"].values)
    steals = [row[1:3] for row in rows if row[0] == "Steal"]
    headings = [row[0].removesuffix(": 1 hand") for row in rows if ": 1 hand" in str(row[0])]
    assert dict(zip(headings, steals, strict=True)) == {
        "NL Hold'em, cash": (1, 1),
        "NL Hold'em, tournaments": (0, 1),
        "FL Hold'em, cash": (0, 1),
        "PL Omaha, cash": (0, 1),
    }
    assert [row["Hands"] for row in records(book["Players"])] == [1] * 4
    assert [row["VPIP"] for row in records(book["Summary"], "By stakes")] == [0, 1, 0]
    assert [cell for row in book["Opens"].values for cell in row[1:] if "/" in str(cell)] == [
        "AKs  0/1"
    ]


def test_a_few_omaha_hands_leave_the_summary_its_holdem_statistics(run):
    fold = "Ann: folds / Bob collected $2 from pot"
    steal = "Ann: raises $2 to $4 / Bob: folds / Ann collected $4 from pot"
    table = {"Ann": 9, "Bob": 9}
    omaha = stars(table, steal, game="Omaha Pot Limit", number=9)
    holdem = (stars(table, play, number=n) for n, play in enumerate([steal, fold, fold, fold]))
    Path("mixed.txt").write_text(omaha + "".join(holdem))
    run("mixed.txt", "--hero", "Ann")
    summary = openpyxl.load_workbook("results.xlsx")["Summary"]
    for title, expected in {
        "USD": [(5, 1 / 4)],
        "By position": [(5, 1 / 4)],
        "By stakes": [(4, 1 / 4), (1, 1)],
    }.items():
        assert [(row["Hands"], row["VPIP"]) for row in records(summary, title)] == expected
    assert any("NL Hold'em alone: 4 of the 5 hands" in str(row[0]) for row in summary.values)


def test_every_sheet_fits_a_small_screen_with_the_hands_id_in_sight(run):
    players = [f"P{seat}" for seat in range(9)]
    folds = " / ".join(f"{player}: folds" for player in [*players[2:], "P0"])
    for number, hero in enumerate(players, 10):  # every position
        play = f"Dealt to {hero} [Ah Kh] / {folds} / P1 collected $2 from pot"
        Path(f"night/{hero}.txt").write_text(stars(dict.fromkeys(players, 9), play, number=number))
    Path("night/summary.txt").write_text(EIGHTS)
    Path("night/long.txt").write_text(three_way_all_in().replace("#1:", f"#{10**28}:"))
    run("night")
    book = openpyxl.load_workbook("results.xlsx")
    assert len(book.sheetnames) == 12
    for sheet in book:
        assert_fits(sheet)
    for sheet, titles in ("Hands", {"Hand", "Net", "Net in bb"}), ("All-ins", {"Hand", "Luck"}):
        columns = book[sheet].column_dimensions
        folded = min(column.min for column in columns.values() if column.hidden)
        assert titles <= {cell.value for cell in book[sheet][1][: folded - 1]}
        assert columns["B"].width > 29


def test_json_lines_are_alone_on_standard_output(run):
    status, out, err = run("night", "--json")
    first, *others = map(json.loads, out.splitlines())
    assert first.pop("adjusted")["Ann"] == pytest.approx(2.75, abs=0.005)
    assert first.pop("actions")[2] == {
        "street": "preflop",
        "player": "Cy",
        "action": "raise",
        "amount": 40,
        "all_in": True,
    }
    assert first.pop("stats")["Bob"] == {
        "vpip": [1, 1],
        "pfr": [0, 1],
        "wwsf": [1, 1],
        "wtsd": [1, 1],
        "wsd": [1, 1],
    }
    assert first == {
        "site": "pokerstars",
        "hand_id": "1",
        "game": "nl-holdem",
        "hero": "Ann",
        "big_blind": 2,
        "board": "2d5s9cJd3c",
        "pot": 240,
        "rake": 3,
        "net": {"Ann": -100, "Bob": 137, "Cy": -40},
        "stacks": {"Ann": 100, "Bob": 100, "Cy": 40},
        "positions": {"Ann": "SB", "Bob": "BB", "Cy": "BTN"},
        "tournament_id": None,
    }
    assert (status, len(others)) == (0, 2)
    assert "Read 3 hands" in err
    assert not Path("results.xlsx").exists()


def test_a_file_is_replaced_only_when_named_and_once_the_new_one_is_whole(run, monkeypatch):
    old = Path("results.xlsx")
    old.write_text("mine")
    assert "already exists" in run("night")[0]

    def fail(file, *_):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(report, "write_workbook", fail)
        assert "No space" in run("night", "-o", old)[0]
    assert old.read_text() == "mine"
    assert run("night", "-o", old)[0] == 0
    assert "Summary" in openpyxl.load_workbook(old)
    assert sorted(path.name for path in Path().iterdir()) == ["night", "results.xlsx"]


def test_with_no_hero_it_asks(run):
    Path("seen.txt").write_text(three_way_all_in().replace("Dealt to Ann", "Ann: shows"))
    assert '--hero NAME. The names in the most hands are "Ann" (1)' in run("seen.txt")[0]
    assert json.loads(run("seen.txt", "--json")[1])["hero"] is None
    assert "+137.00" in run("seen.txt", "--hero", "Bob")[1]
    run("seen.txt", HANDS / "888.txt", "-o", "both.xlsx")
    assert "--hero" in records(openpyxl.load_workbook("both.xlsx")["Skipped"])[0]["Reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nights"], "no file or folder nights"),
        (["night", "-o", "night/hands.txt"], "must end in .xlsx"),
        (["night", "-o", "nowhere/a.xlsx"], "no folder nowhere"),
        (["night", "-o", "a.xlsx", "--json"], "--json writes no workbook"),
        ([__file__], "No hands were read"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, cause):
    assert cause in run(*arguments)[0]
