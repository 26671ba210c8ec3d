import io
import json
import sys

import pytest

from tests.headless import books
from xlodds import cli, resources


@pytest.fixture
def xlodds(monkeypatch, capsys):
    """Runs the command, and gives its exit status and the lines of its output and its errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["xlodds", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        output, errors = capsys.readouterr()
        status = stop.value.code
        if isinstance(status, str):
            status, errors = 1, errors + status
        return int(status or 0), output.splitlines(), errors.splitlines()

    return run


@pytest.fixture
def table(path):
    cells = {"A1": "A long line that explains the sheet", "A2": "Ks9h4c2d"}
    cells |= {"A4": "AhKh", "A5": "QsQd", "A6": "7c7d"}
    names = {"Board": "=S!$A$2", "Seats": "=S!$A$4:$A$6", "Odds": "=S!$C$4:$C$6"}
    return books.write(path, cells, {"C4:C6": '=HANDEQUITY(Board,Seats,,"equity")'}, names=names)


def test_calc_sets_gets_and_leaves_its_input_alone(xlodds, table):
    before = table.read_bytes()
    status, output, errors = xlodds(
        *("calc", table, "--set", "Board=Ks9h4c2dQc", "--set", "Seats=AhKh||QsQd"),
        *("--set", "S!E1==1+1", "--formula", "S!E2==SUM(Odds)=1"),
        *("--get", "Odds", "--get", "S!E1", "--get", "'S'!E2", "--json"),
    )
    assert (status, output, errors) == (0, ["[[0], [null], [1]]", '[["=1+1"]]', "[[true]]"], [])
    assert table.read_bytes() == before


def test_calc_prints_no_lines_for_empty_seats_at_the_end(xlodds, table):
    output = xlodds("calc", table, "--set", "Seats=AhKh|QsQd", "--get", "Odds")[1]
    assert list(map(float, output)) == pytest.approx([42 / 44, 2 / 44])


def test_show_prints_cells_as_the_sheet_shows_them(xlodds, path):
    def fill(book, sheet):
        percent = book.add_format({"num_format": 10})
        gain = book.add_format({"num_format": '+#,##0;−#,##0;"–"'})
        sheet.write("A1", "A title that is wider than its column")
        sheet.write_row("A2", ["Seat", "Hand", None, "Equity", "Won"])
        for row, cells in enumerate([[1, "AhKh", 0.35, 0.35125, -1234.5], [2, "QQ", 1, 1, 0]], 2):
            for column, look in enumerate([None, None, percent, percent, gain]):
                sheet.write(row, column, cells[column], look)
        sheet.conditional_format("C3:C4", {"type": "data_bar", "bar_only": True})
        sheet.write("F3", "working")
        sheet.set_column("F:F", options={"hidden": True})

    books.write(path, finish=fill)
    assert xlodds("calc", path, "--show", "S")[1] == [
        "A title that is wider than its column",
        "Seat  Hand   Equity     Won",
        "   1  AhKh   35.13%  −1,235",
        "   2  QQ    100.00%       –",
    ]
    assert xlodds("calc", path, "--get", "D3")[1] == ["0.35125"]
    assert xlodds("calc", path, "--show", "F3")[1] == ["working"]


def test_a_character_that_the_output_cannot_encode_is_spelled_out(path, monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\n", write_through=True)
    monkeypatch.setattr(sys, "stdout", output)
    monkeypatch.setattr(sys, "argv", ["xlodds", "eval", '="Zoë: A♠"'])
    with pytest.raises(SystemExit) as stop:
        cli.main()
    assert (stop.value.code, output.buffer.getvalue()) == (0, b"Zo\xeb: A\\u2660\n")


def test_calc_saves(xlodds, table):
    assert xlodds("calc", table, "-o", table) == (0, [], [])
    assert books.stored(table, "C4") == pytest.approx(38 / 42)


def test_calc_alone_shows_the_sheets(xlodds, table):
    assert xlodds("calc", table)[1] == [
        "S",
        "   A     C",
        "1  A long line that explains the sheet",
        "2  Ks9h4c2d",
        "4  AhKh   0.9048",
        "5  QsQd  0.04762",
        "6  7c7d  0.04762",
    ]


def test_calc_alone_shows_sheets_of_any_name(xlodds, path):
    def add(book, _):
        for number, name in enumerate([" Zoë's", "=x!y", "Hand #"]):
            book.add_worksheet(name).write("A1", number)

    books.write(path, {"A1": "first"}, finish=add)
    assert xlodds("calc", path, "--json") == (0, ['[["first"]]', "[[0]]", "[[1]]", "[[2]]"], [])


def test_calc_alone_shows_only_the_start_of_a_large_sheet(xlodds, path):
    books.write(path, {"A1": "=SEQUENCE(50,20)", "XFD900": 1})
    status, output, _ = xlodds("calc", path)
    assert (status, len(output), output[-1]) == (0, 43, "(There is more: see it with --get.)")


def test_calc_alone_fits_a_book_of_wide_sheets_on_a_screen(xlodds, path, monkeypatch):
    def add(book, first):
        for _ in range(3):
            sheet = book.add_worksheet()
            sheet.write("A1", "A long note. " * 30)
            for row in range(1, 60):
                sheet.write_row(row, 0, ["AA, KK, " * 30, *[1234567] * 20])

    monkeypatch.setenv("COLUMNS", "70")
    books.write(path, {"A1": 1}, finish=add)
    _, output, _ = xlodds("calc", path)
    assert len(output) < 50
    assert max(map(len, output)) <= 70
    assert output[-2].split()[-3:] == ["1234567"] * 3


def test_calc_gives_the_cause_of_an_error_value(xlodds, table):
    status, output, [cause] = xlodds("calc", table, "--set", "Board=Kx", "--get", "C4", "--json")
    assert (status, output) == (0, ['[["#VALUE!"]]'])
    assert cause.startswith("xlodds: S!C4: ")
    assert "Kx" in cause


def test_calc_names_what_it_cannot_compute_and_still_saves(xlodds, path):
    books.write(path, {"A1": ("=B1+1", 42), "B1": ("=MYMACRO()", 41), "C1": "=1+1"})
    status, output, errors = xlodds(
        "calc", path, "--get", "A1", "--get", "C1", "--json", "-o", path
    )
    assert (status, output) == (1, ["null", "[[2]]"])
    assert errors[0].startswith('xlodds: S!B1 cannot be computed. The function "MYMACRO"')
    assert errors[1].startswith("xlodds: S!A1 depends on S!B1")
    assert books.stored(path, "A1:C1") == [[42, 41, 2]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--set", "Board"], "must be like Table!B9=AhKh"),
        (["--set", "C5=1"], "inside the spill or array C4:C6"),
        (["--set", "Seats=a|b|c|d"], "do not fit"),
        (["--formula", "E1==SUM("], "cannot be read"),
        (["--get", "Odds", "--get", "Odd"], 'no cell or name "Odd"'),
    ],
)
def test_bad_options_get_one_line_and_nothing_is_saved(xlodds, table, options, cause):
    output_file = table.with_name("out.xlsx")
    status, output, [error] = xlodds("calc", table, *options, "-o", output_file)
    assert (status, output, output_file.exists()) == (1, [], False)
    assert cause in error


@pytest.mark.parametrize("command", ["calc", "relink"])
def test_a_file_that_is_not_a_workbook_gets_one_line(xlodds, path, command):
    assert "No such file" in xlodds(command, path)[2][0]
    path.write_text("AhKh")
    status, output, [error] = xlodds(command, path)
    assert (status, output) == (1, [])
    assert "book.xlsx is not a workbook" in error


def test_eval_prints_a_line_of_json_for_each_formula(xlodds):
    showdown = '=SHOWDOWN("Ts 7s 4h 3h 2h",{"3c2c";"";"3h2h"},"score")'
    status, output, [cause] = xlodds("eval", showdown, 'COMBOS("AK")/5', "--json")
    assert status == 0
    assert list(map(json.loads, output)) == [[[33622016], [None], ["#N/A"]], [[3.2]]]
    assert "3h" in cause


@pytest.mark.parametrize(
    ("formula", "shown"), [('=COMBOS("AKx")', "#VALUE!"), ("=NOPE(1)", "#NAME?"), ("=1+", "#NAME?")]
)
def test_eval_fails_if_a_whole_result_is_an_error(xlodds, formula, shown):
    status, output, errors = xlodds("eval", formula, '={"a",1;"bcd",0.25}')
    assert (status, output, len(errors)) == (1, [shown, "", "a       1", "bcd  0.25"], 1)


def test_relink(xlodds, path):
    books.write(path, {"A1": '=_xll.COMBOS("AA")'})
    assert xlodds("relink", path) == (0, [f"Fixed 1 call in {path}."], [])
    assert xlodds("relink", path) == (0, [f"No call in {path} needs fixing."], [])


def test_samples_never_replace_a_changed_file(xlodds, tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "WORKBOOKS", tmp_path)
    for name in ("a.xlsx", "b.xlsx", "build.py"):
        (tmp_path / name).write_text(name)
    folder = tmp_path / "new" / "samples"
    copies = [str(folder / "a.xlsx"), str(folder / "b.xlsx")]
    assert xlodds("samples", folder) == xlodds("samples", folder) == (0, copies, [])
    (folder / "a.xlsx").write_text("mine")
    (folder / "b.xlsx").unlink()
    status, _, [note] = xlodds("samples", folder)
    assert status == 1
    assert "a.xlsx differs" in note
    assert [file.read_text() for file in sorted(folder.iterdir())] == ["mine", "b.xlsx"]
