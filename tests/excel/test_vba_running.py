"""The add-in's VBA in an interpreter, with the server's own function behind a stand-in DLL."""

import sys
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from pyopenvba.interpreter import EMPTY, VBAErrorValue, VBARuntimeError

from tests.excel.simulated import (
    CV_ERRORS,
    ERROR_HANDLER,
    INTERRUPT,
    Excel,
    Reference,
    with_errors_as,
)
from xlodds.hosts.excel import build, server, values, vba_source
from xlodds.sheet import FUNCTIONS, Answer, ErrorValue

NOON = datetime(2030, 1, 1, 12)


class StandInDll:
    def __init__(self):
        self.loads, self.start_failure, self.call_failures = True, None, 0
        self.actions, self.requests = [], []

    def load(self, path):
        return int(self.loads)

    def activate(self, command, action):
        self.actions.append(action)
        if self.start_failure:
            raise OSError(self.start_failure)

    def call_udf(self, module, name, request):
        assert (module, name) == (server.__name__, server.answer.__name__)
        if self.call_failures:
            self.call_failures -= 1
            raise OSError("The RPC server is unavailable.")
        self.requests.append(request)
        [reply] = server.answer(*with_errors_as(int, request))
        return reply if len(reply) > 1 else reply[0]  # as xlwings unwraps it


@pytest.fixture(scope="module")
def addin(tmp_path_factory):
    return build.write_addin(tmp_path_factory.mktemp("addin"), r"C:\Zoë\python.exe")


@pytest.fixture
def dll():
    return StandInDll()


@pytest.fixture
def excel(addin, dll):
    excel = Excel(addin, dll)
    excel.app.freeze_clock(NOON)
    return excel


@pytest.fixture
def echo(excel, monkeypatch):
    """Sends an argument through EQUITY's wrapper to a function that gives it back."""
    monkeypatch.setitem(FUNCTIONS, "EQUITY", lambda block, *others: Answer(block))
    return lambda argument: excel.call("EQUITY", argument, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "value",
    [
        "A♥",
        "#N/A",
        "2042",
        2042.0,
        0.1 + 0.2,
        True,
        "x" * 32_767,
        [[1.0, "two", False]],
        [[1.0], [2.0]],
        [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]],
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_value_goes_there_and_back(echo, value):
    assert repr(echo(value)) == repr(value)


LONGEST, TOO_LONG = "x" * 255, "AhKh," * 52


@pytest.mark.slow
@pytest.mark.parametrize(
    "result",
    [TOO_LONG, [["Range"], [TOO_LONG], [""]], [["7", TOO_LONG]], [[7.0, LONGEST]]],
    ids=len,
)
def test_long_texts_arrive_whole(echo, result):
    assert echo(result) == result


def test_doctor_can_try_a_long_text_beside_a_text_and_beside_a_number(excel):
    assert excel.call("XloddsLongText", "text", 300.0) == [["text", "x" * 300]]
    assert excel.call("XloddsLongText", 1.0, 300.0) is ErrorValue.VALUE


def test_a_long_text_beside_numbers_says_how_to_get_it(echo):
    table = [["CO", 0.25, "22+"], ["BTN", 0.5, TOO_LONG]]
    first, [*second, note] = echo(table)
    assert [first, second] == [table[0], table[1][:2]]
    assert "ask for this column alone" in note
    assert FUNCTIONS["COMBOS"](note).cells == ((ErrorValue.VALUE,),)


@pytest.mark.slow
@pytest.mark.parametrize(("number", "error"), CV_ERRORS.items())
def test_an_error_stays_an_error_whole_or_among_values(excel, echo, number, error):
    excel.run(f'Range("A1").Value = CVErr({number})\nRange("B2").Value = {number}')
    assert echo(Reference("A1")) == error
    assert echo(Reference("A1:B2")) == [[error, ""], ["", float(number)]]


def test_a_whole_column_sends_only_its_used_cells(excel, dll, echo):
    excel.run("""
        Range("A2").Value = "AhKh"
        Range("B4").Value = 0
        Range("A6").Formula = "=\"\"\"\""
        Range("D50").Value = "elsewhere"
        Rows(4).Hidden = True
    """)
    assert echo(Reference("A:B")) == [["", ""], ["AhKh", ""], ["", ""], ["", 0.0]]
    assert len(dll.requests[-1][1]) == 4
    assert echo(Reference("C:C")) == ""
    assert len(echo(Reference("A1:A9"))) == 9


def test_a_whole_column_of_an_empty_sheet_is_a_blank(echo):
    assert echo(Reference("A:A")) == echo(Reference("A1")) == ""


def test_cells_in_several_areas_are_refused_rather_than_cut_short(excel, echo):
    excel.run('Range("A1").Value = "Ah"\nRange("C1").Value = "Kh"')
    assert echo(Reference("A1,C1")) == ErrorValue.VALUE


def test_an_omitted_argument_takes_its_default(excel):
    assert excel.call("POTODDS", 150.0, 50.0) == 0.25
    assert excel.call("COMBOS", "AA", None) == excel.call("COMBOS", "AA") == 6


@pytest.mark.slow
def test_what_only_the_stock_addin_sends():
    column = ((Decimal("2.5"),), (datetime(1900, 3, 1, 6),), *[(None,)] * (2**20 - 2))
    assert values.as_block(column) == [[2.5], [61.25]]


def test_a_bug_is_an_error_value_with_its_cause(excel, monkeypatch):
    broken = replace(FUNCTIONS["POTODDS"], compute=lambda *_: 1 / 0, remembered=False)
    monkeypatch.setitem(FUNCTIONS, "POTODDS", broken)
    assert excel.call("POTODDS", 1.0, 2.0) == ErrorValue.VALUE
    assert "ZeroDivisionError" in str(excel.call("ODDSERRORS"))


@pytest.mark.slow
def test_a_name_outside_the_registry_runs_nothing(excel, monkeypatch):
    # A copy, since putting a name back would change the registry's order for later tests.
    fewer = {name: function for name, function in FUNCTIONS.items() if name != "POTODDS"}
    monkeypatch.setattr("xlodds.hosts.serving.FUNCTIONS", fewer)
    assert excel.call("POTODDS", 1.0, 2.0) == ErrorValue.NAME
    assert "xlodds install" in str(excel.call("ODDSERRORS"))


def test_one_python_serves_every_call_and_is_replaced_if_it_dies(excel, dll):
    assert [excel.call("COMBOS", "AK") for _ in range(3)] == [16] * 3
    dll.call_failures = 1
    assert excel.call("COMBOS", "AK") == 16
    assert dll.actions == [1, -1, 1]


@pytest.mark.parametrize("mode", [INTERRUPT, ERROR_HANDLER])
def test_escape_during_a_call_loses_neither_the_answer_nor_python(excel, dll, mode):
    call_udf, excel.cancel_key = dll.call_udf, mode
    dll.call_udf = lambda *request: excel.press_escape() or call_udf(*request)
    assert excel.call("COMBOS", "AK") == 16
    assert (dll.actions, excel.cancel_key) == ([1], mode)


def test_error_18_from_an_escape_that_gets_through_does_not_end_python(excel, dll):
    call_udf = dll.call_udf

    def interrupted_once(*request):
        dll.call_udf = call_udf
        raise VBARuntimeError(18, "User interrupt occurred")

    dll.call_udf = interrupted_once
    assert excel.call("COMBOS", "AK") == 16
    assert dll.actions == [1]


def test_a_call_that_always_kills_python_is_given_up(excel, dll):
    dll.call_failures = 4
    assert excel.call("COMBOS", "AK") == ErrorValue.NAME
    assert "RPC server is unavailable" in excel.call("ODDSERRORS")
    assert excel.call("COMBOS", "AK") == 16


def test_a_python_that_cannot_start_is_explained_once_and_tried_again_later(excel, dll):
    dll.start_failure = "Python process exited before it was possible to create the interface."
    assert [excel.call("COMBOS", "AK") for _ in range(5)] == [ErrorValue.NAME] * 5
    assert dll.actions == [1]
    assert excel.call("ODDSCHECK", "AK").startswith(r"xlodds cannot start C:\Zoë\python.exe.")

    excel.app.freeze_clock(NOON + timedelta(seconds=11))
    assert excel.call("COMBOS", "AK") == ErrorValue.NAME
    [(_, prompt, *_)] = excel.app.dialogs
    assert "xlodds install excel" in prompt
    assert "Defender" not in prompt
    assert prompt.endswith(dll.start_failure)

    dll.start_failure = None
    excel.app.freeze_clock(NOON + timedelta(seconds=22))
    assert excel.call("COMBOS", "AK") == 16


def test_a_missing_dll_is_named_and_never_searched_for(excel, dll):
    dll.loads = False
    assert excel.call("COMBOS", "AK") == ErrorValue.NAME
    assert vba_source.dll_name(64) in excel.app.dialogs[0][1]
    assert not dll.actions


def test_a_blocked_python_names_defenders_rule(excel, dll):
    dll.start_failure = "Could not create Python process.\nError message: Zugriff verweigert"
    assert excel.call("COMBOS", "AK") == ErrorValue.NAME
    assert "from creating child processes" in excel.app.dialogs[0][1]
    assert "Defender" in excel.call("ODDSERRORS")


def test_a_python_that_cannot_load_xlodds_is_explained_once(excel, dll, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setitem(sys.modules, "xlodds.hosts.serving", None)
        for seconds in (0, 1, 11):
            excel.app.freeze_clock(NOON + timedelta(seconds=seconds))
            assert excel.call("COMBOS", "AK") == ErrorValue.NAME
        [(_, prompt, *_)] = excel.app.dialogs
        assert "xlodds.hosts.serving" in prompt
        assert excel.call("ODDSCHECK", "AK") == prompt.strip()
    assert dll.actions == [1, -1, 1, -1]
    excel.app.freeze_clock(NOON + timedelta(seconds=22))
    assert excel.call("COMBOS", "AK") == 16


@pytest.mark.slow
@pytest.mark.parametrize("address", ["A3", "A3:A4", "A1:B4", "A:A"])
def test_an_uncalculated_argument_sends_nothing_to_python(excel, dll, address):
    excel.run("""
        Range("A1").Value = "KK"
        Range("A3").Formula = "=""AA\"\"\"
        Range("A4").Formula = "=\"\"\"\"\"
        Debug.Print Range("A3").Value, Range("A4").Value ' the model calculates on demand
        Application.Calculation = xlCalculationManual
    """)
    cell = excel.app.workbook.sheets_[0].cell(3, 1)
    cell.value = EMPTY
    assert excel.call("COMBOS", Reference(address)) == "#GETTING_DATA"
    assert not dll.requests

    cell.value = "AA"
    assert excel.call("COMBOS", Reference(address)) == (6 if address.startswith("A3") else 12)


def test_a_call_around_an_uncalculated_call_waits_too(excel, dll):
    assert excel.call("COMBOS", VBAErrorValue(2043)) == "#GETTING_DATA"
    assert not dll.requests
    assert excel.call("COMBOS", VBAErrorValue(2042)) == ErrorValue.NA


@pytest.mark.slow
@pytest.mark.parametrize("refusals", [0, 1])
@pytest.mark.parametrize("event", ["Workbook_Open", "Host_WorkbookActivate"])
def test_every_function_and_argument_gets_its_help(excel, event, refusals):
    excel.refusals = refusals
    book = excel.app.workbook
    excel.app.interpreter.run(event, [book] * event.startswith("Host"), module="ThisWorkbook")
    excel.app.interpreter.run("Host_WorkbookActivate", [book], module="ThisWorkbook")  # adds none
    assert excel.addin_is_hidden
    name = excel.app.evaluate("ThisWorkbook.Name")
    assert excel.described == [
        (f"'{name}'!{f.name}", f.summary, "Poker", tuple(each.help for each in f.parameters))
        for _, f in sorted(FUNCTIONS.items())
    ]
