"""What our functions are given, and what becomes of their answers."""

import json
import threading

import pytest

from tests.headless import books
from xlodds.hosts.headless import UncomputableError, evaluate, open_workbook
from xlodds.sheet import FUNCTIONS, Answer, ErrorValue

NA = ErrorValue.NA


@pytest.mark.parametrize("file", ["cases.json", "misread-inputs.json"])
def test_every_outside_case(shared_data, file):
    cases = json.loads((shared_data / file).read_text("utf-8"))
    assert cases
    for case in cases:
        rows = evaluate(case["formula"]).cells
        found = [[str(c) if isinstance(c, ErrorValue) else c for c in row] for row in rows]
        assert found == [pytest.approx(row, abs=1e-9) for row in case["value"]], case["about"]


def test_a_showdown_with_an_impossible_hand():
    answer = evaluate('=SHOWDOWN("Ts 7s 4h 3h 2h",{"3c2c";"3d2d";"3h2h";"5c4c"})')
    assert [row[:2] for row in answer.cells] == [
        [33622016, 0.5],
        [33622016, 0.5],
        [NA, NA],
        [16942384, 0],
    ]
    assert "h" in answer.causes[0]


def test_an_error_that_the_formula_catches_has_no_cause():
    assert evaluate('=IFERROR(COMBOS("nonsense"),-1)') == Answer([[-1]], ())


def test_an_omitted_argument_is_a_blank_and_not_zero(calls):
    evaluate("=ECHO(1,,0,)")
    assert calls == [([[1]], [[None]], [[0]], [[None]])]


def test_each_kind_of_cell_arrives_as_itself(book_of, calls):
    cells = {"A1": 1, "A2": "x", "A4": True, "A5": "=1/0", "A6": "=DATE(2020,1,1)", "A7": '=""'}
    book_of(cells | {"C1": "=ECHO(A3,A1:A8)"})["C1"]
    [(blank, column)] = calls
    assert blank == [[None]]
    assert repr(column) == repr(
        [[1.0], ["x"], [None], [True], [ErrorValue.DIV0], [43831.0], [""], [None]]
    )


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("A:A", [[None], [None], ["a"], [None], ["b"]]),
        ("A4:A1048576", [[None], ["b"]]),
        ("B:B", [[None]]),
        ("A:B", [[None, None], [None, None], ["a", None], [None, None], ["b", None]]),
        ("3:3", [["a"]]),
        ("A5:A7", [["b"], [None], [None]]),
        ("Seats", [[None], [None], ["a"], [None], ["b"]]),
    ],
)
def test_only_whole_columns_are_trimmed_and_only_at_the_end(book_of, calls, reference, expected):
    cells = {"A3": "a", "A5": "b", "F900": 1, "D1": f"=ECHO(1,{reference})"}
    book_of(cells, names={"Seats": "=S!$A:$A"})["D1"]
    assert calls[0][1] == expected


def test_a_whole_column_follows_its_used_cells(book_of, calls):
    book = book_of({"A1": "a"}, spills={"C1": "=ECHO(A:A)"})
    book["A3"] = "b"
    assert book["C1#"] == [["a"], [None], ["b"]]
    book["A3"] = None
    assert book["C1#"] == [["a"]]


def test_a_blank_answer_is_not_zero(book_of, calls):
    cells = {"A1": 4, "A3": 2, "E1": "=AVERAGE(C1:C3)", "E2": "=COUNT(ECHO(A1:A3))"}
    book = book_of(cells, arrays={"C1:C3": "=ECHO(A1:A3)"})
    assert book["C1:E3"] == [[4, None, 3], [None, None, 2], [2, None, None]]


def test_booleans_stay_booleans(calls):
    assert repr(evaluate("=ECHO({TRUE,1})").cells) == "[[True, 1.0]]"


@pytest.mark.parametrize("formula", ["=ECHO(6)+1", "=INDEX(ECHO(7),1,1)", "=SUM(ECHO({7}))"])
def test_an_answer_of_one_cell_is_a_single_value(calls, formula):
    assert evaluate(formula).cells == [[7]]


@pytest.mark.parametrize(
    "formula", ['=IF(TRUE,"",ECHO(1))', "=IFERROR(1,ECHO(1))", "=CHOOSE(1,2,ECHO(1))"]
)
def test_a_branch_not_taken_is_not_computed(calls, formula):
    evaluate(formula)
    assert calls == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "called",
    [
        "combos",
        "_xll.COMBOS",
        "_xludf.COMBOS",
        "[1]!COMBOS",
        "xlodds.xlam!COMBOS",
        r"'C:\Users\Zoë O''Neil\XLSTART\xlodds.xlam'!COMBOS",
        "ORG.XLODDS.ADDIN.COMBOS",
        "org.xlodds.Addin.combos",
    ],
)
def test_our_functions_are_known_under_their_saved_names(path, called):
    books.add_links(books.write(path, {"A1": f'={called}("AK")'}), ["file:///C:/x/xlodds.xlam"])
    assert open_workbook(path)["A1"] == 16


@pytest.mark.parametrize("called", ["[1]!COMBOS", "other.xlam!COMBOS", "ORG.OTHER.ADDIN.COMBOS"])
def test_a_namesake_in_another_addin_is_not_ours(path, called):
    books.add_links(books.write(path, {"A1": f'={called}("AK")'}), ["file:///C:/x/other.xlam"])
    with pytest.raises(UncomputableError, match="A1 cannot be computed"):
        open_workbook(path)["A1"]


def test_functions_run_on_the_callers_thread(book_of, monkeypatch):
    threads = set()

    def note_thread():
        threads.add(threading.current_thread())
        return Answer([[1.0]])

    monkeypatch.setitem(FUNCTIONS, "THREAD", note_thread)
    assert book_of({f"A{n}": "=THREAD()" for n in range(1, 99)} | {"B1": "=SUM(A:A)"})["B1"] == 98
    assert threads == {threading.current_thread()}


def test_ctrl_c_stops_a_calculation_and_the_next_one_finishes_it(book_of, monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    book = book_of({"A1": "=IFERROR(SLOW()+1,0)", "A2": "=A1*2"})
    monkeypatch.setitem(FUNCTIONS, "SLOW", interrupted)
    with pytest.raises(KeyboardInterrupt):
        book["A2"]
    monkeypatch.setitem(FUNCTIONS, "SLOW", lambda: Answer([[2.0]]))
    assert book["A2"] == 6


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("=COMBOS(AK47)", "AK47 is a cell"),
        ('=COMBOS("AA"', "cannot be read"),
        ("", "cannot be read"),
        ('=COMBOS("AA";"Ah")', "commas, not semicolons"),
        ("=HANDEQUTY(1)", "HANDEQUTY"),
        ("=SEQUENCE(100000,100)", "limit is 1,000,000"),
        ("=1" + "+1" * 5000, "8,192 characters"),
        ("=1" + "+1" * 2000, "too deep"),
    ],
)
def test_a_formula_with_no_answer_raises_the_cause(formula, cause):
    with pytest.raises(UncomputableError, match=cause):
        evaluate(formula)


def test_text_without_quotes_is_explained():
    answer = evaluate("=COMBOS(AKs)")
    assert answer.cells == [[ErrorValue.NAME]]
    assert "put it in straight quotes" in answer.causes[0]
