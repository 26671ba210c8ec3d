import json
import sys
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from tests.histories.writing import HANDS, as_ggpoker, sample, three_way_all_in
from xlodds.cli import main
from xlodds.histories import report


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """What `xlodds import` exits with and prints, in a folder that holds `night/`."""
    monkeypatch.chdir(tmp_path)
    Path("night").mkdir()
    cancelled = three_way_all_in(2, "Hand cancelled")
    hands = three_way_all_in() + cancelled + sample("pokerstars.txt") + sample("winamax.txt")
    Path("night/hands.txt").write_text(hands, "utf-8")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["xlodds", "import", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_workbook(run):
    status, out, _ = run("night")
    assert status == 0
    assert out.splitlines()[2].split()[:4] == ["USD", "2", "-67.50", "+35.25"]
    assert "hand 2: Cancelled" in out
    book = openpyxl.load_workbook("results.xlsx")
    assert book.sheetnames == ["Summary", "Starting hands", "Hands", "All-ins", "Skipped"]

    summary = list(book["Summary"].values)
    assert [row[1:3] for row in summary if row[0] == "All hands"] == [(2, -67.5), (1, 32.5)]
    assert [row[1:3] for row in summary if row[0] == "SB"] == [(1, -100)]
    assert ("NL Hold'em, big blind 2", 1, -100) in [row[:3] for row in summary]
    points = [row[1:4] for row in summary[-7:-4]]
    assert points == [
        (0, 0, 0),
        (1, -100, pytest.approx(2.75, abs=0.005)),
        (2, -67.5, summary[6][3]),
    ]
    assert sum("charts/chart" in part for part in ZipFile("results.xlsx").namelist()) == 2

    aces = next(row for row in book["Starting hands"].values if row[0] == "A")
    assert aces[1:6] == ("AA", -100, "AQs", "AJs", 32.5)
    hands = [(row["Cards"], row["Net"], row["Currency"]) for row in records(book["Hands"])]
    assert hands == [("AhKh", -100, "USD"), ("AhTh", 32.5, "USD"), ("AhTh", 32.5, "EUR")]
    assert book["Hands"].auto_filter.ref == "A1:R4"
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


@pytest.mark.parametrize("name", ["=1+1", "{=A1}", "007", "http://a.b", "<r>&</r>"])
def test_names_stay_text(run, name):
    Path("odd.txt").write_text(three_way_all_in().replace("Ann", name).replace("Vega", name))
    run("odd.txt")
    *_, player, table = openpyxl.load_workbook("results.xlsx")["Hands"][2]
    assert [(cell.data_type, cell.value.strip()) for cell in (player, table)] == [("s", name)] * 2


def test_json_lines_are_alone_on_standard_output(run):
    status, out, err = run("night", "--json")
    first, *others = map(json.loads, out.splitlines())
    assert first.pop("adjusted")["Ann"] == pytest.approx(2.75, abs=0.005)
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
