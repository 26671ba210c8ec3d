"""The installed add-in's VBA, xlwings' real DLL and COM server, and Windows Python, under Wine.

The session starts in a folder that holds what a hostile workbook's folder might.
"""

import re

import pytest

from tests.excel.examples import example_arguments, example_result
from tests.excel.simulated import ComError, Reference
from tests.excel.wine import PYTHON, Windows, skip_without_wine
from tests.libreoffice.driver import until
from xlodds.hosts.excel.vba_source import RESERVED_WORDS
from xlodds.sheet import FUNCTIONS, ErrorValue

pytestmark = pytest.mark.slow

XLSTART = "Roaming/Microsoft/Excel/XLSTART"
STOCK, SERVER = "xlodds.hosts.excel.udfs", "xlodds.hosts.excel.server"
OMITTED = ComError(-2147352572)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    for name in ("xlodds.py", "xlwings.py", "numpy.py"):
        (folder / name).write_text("raise SystemExit('a file beside the workbook ran')")
    return folder


@pytest.fixture(scope="module")
def windows(folder):
    skip_without_wine()
    with Windows(folder) as windows:
        windows.install()
        assert windows.has_imported("xlwings"), "or the first cell would wait for its first import"
        windows.open_excel(f"{XLSTART}/xlodds.xlam")
        assert windows.call("POTODDS", 150.0, 50.0) == 0.25, windows.dialogs()
        yield windows


def as_rows(result):
    if not isinstance(result, list):
        return [[result]]
    return result if isinstance(result[0], list) else [result]


def as_tuples(argument):
    if argument is None:
        return OMITTED
    return tuple(map(tuple, argument)) if isinstance(argument, list) else argument


def test_the_addin_starts_a_python_with_a_space_and_accents_in_its_path(windows):
    assert re.match(r'"Z:.*\\Zoë Müller\\Scripts\\python.exe" -E -P ', windows.command())
    assert windows.in_server("__import__('sys').executable").endswith(r"Müller\Scripts\python.exe")


def test_the_workbooks_folder_supplies_nothing(windows, folder):
    assert folder.name not in windows.in_server("str([__import__('os').getcwd()])")
    assert folder.name not in windows.in_server("str(__import__('sys').path)")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_gives_the_same_bits_by_both_routes(windows, name):
    arguments = example_arguments(name)
    if name == "MATCHUPTABLE":  # its 28,900 cells take seconds in the interpreter of VBA
        _, width, *cells = windows.call_udf(SERVER, "answer", (name, *map(as_tuples, arguments)))
        ours = [
            ["" if cell is None else cell for cell in cells[start : start + width]]
            for start in range(0, len(cells), width)
        ]
    else:
        # A solver's answer is pending for as long as its kernels take to compile.
        assert until(lambda: windows.call(name, *arguments) != ErrorValue.NA, seconds=600)
        ours = as_rows(windows.call(name, *arguments))
    arguments += [None] * (len(FUNCTIONS[name].parameters) - len(arguments))
    stock = as_rows(windows.call_udf(STOCK, name, tuple(map(as_tuples, arguments))))
    assert ours[0][0] not in (ErrorValue.NAME, ErrorValue.VALUE)
    if FUNCTIONS[name].remembered:  # any other tells of what its own process has done
        assert repr(ours) == repr(example_result(name))
    as_text = [[str(c) if isinstance(c, ErrorValue) else c for c in row] for row in ours]
    assert repr(stock) == repr(as_text)


def test_a_solve_goes_on_between_calls_and_the_timers_commands_get_through(windows):
    spot = [["OOP", "99-22"], ["IP", "TT+"], ["Board", "Ks7d2c"], ["Pot", 5.0], ["Stack", 20.0]]
    assert windows.call("SOLVERANGE", [*spot, ["Accuracy", 1e-5]]) == ErrorValue.NA
    assert until(lambda: "left" in windows.call("PythonStatus"))
    windows.run("XloddsTick")  # no cell asks again, so this cancels it
    assert windows.call("PythonStatus") == ""


def test_blanks_omissions_suit_signs_and_an_error_in_one_row(windows):
    windows.run("""
        Range("A1").Value = "A" & ChrW(9829) & " K" & ChrW(9829)
        Range("A3").Value = "QsQd"
        Range("A4").Value = "KsJd"
    """)
    expected = [[43 / 44], [""], [1 / 44], [ErrorValue.NA]]
    assert windows.call("HANDEQUITY", "Ks9h4h2c", Reference("A:A"), None, "equity") == expected
    assert windows.call("EQUITY", "A♥K♥", "QsQd", "Ks9h4h2c", Reference("B1")) == 43 / 44
    assert "Zoë李" in windows.call("ODDSCHECK", "Zoë李")


def test_other_games(windows):
    hands = [["AhAs5h3d"], ["QhJdTc7c"]]  # the wrap has 7 outs in 40 cards
    for game in None, "omaha":
        wins = windows.call("HANDEQUITY", "Kc9h4h2s", hands, None, "win", game)
        assert wins == [[33 / 40], [7 / 40]]
    assert windows.call("COMBOS", "22+", None, "short deck") == 9 * 6
    assert windows.call_udf(STOCK, "COMBOS", ("AA", OMITTED, "plo")) == 6961


def test_an_error_cell_is_passed_on_and_never_read_as_blank(windows):
    windows.run('Range("C1").Value = CVErr(2007)\nRange("C2").Value = "2c"')
    assert windows.call("COMBOS", "AA", Reference("C1")) == ErrorValue.DIV0
    assert windows.call("COMBOS", "AA", Reference("C1:C2")) == ErrorValue.DIV0
    assert windows.call_udf(STOCK, "COMBOS", ("AA", ComError(-2146826281))) == "#DIV/0!"


def test_bad_input_is_a_real_error(windows):
    assert windows.call("COMBOS", "no such range") == ErrorValue.VALUE
    assert windows.call("EQUITY", "AhKh", "AhQd") == ErrorValue.NA


def test_a_long_text_comes_back_whole(windows):
    uneven = ",".join(f"A{rank}:0.{n + 1}1" for n, rank in enumerate("23456789"))
    text = windows.call("RANGETEXT", uneven, "wizard")
    assert len(text) > 255
    assert text == FUNCTIONS["RANGETEXT"](uneven, "wizard").cells[0][0]


def test_xlwings_imports_every_function_with_its_help(windows):
    vba, described = windows.stock_import()
    assert described == {
        name: ("Poker", function.summary, [each.help for each in function.parameters])
        for name, function in FUNCTIONS.items()
    }
    signatures = dict(re.findall(r"^Function (\w+)\((.*)\)", vba, re.MULTILINE))
    assert set(signatures) == set(FUNCTIONS)
    assert signatures["COMBOS"].startswith("range, Optional dead")
    assert "CommandBars" not in vba, "that test for the wizard is also true while a workbook opens"
    assert not RESERVED_WORDS & set(re.findall(r"\b[a-z_]+\b", " ".join(signatures.values())))


def test_no_excel_is_killed_as_python_ends(windows):
    assert not windows.kills_at_exit()


def test_python_is_restarted_if_it_dies_and_ends_when_let_go(windows):
    assert windows.server_ends("killed")
    assert windows.call("COMBOS", "AK") == 16
    assert not windows.dialogs()
    assert windows.server_ends("let go")


def test_doctor_computes_the_known_answer(windows):
    [finding] = windows.check()
    assert finding.ok
    assert "0.977273 through xlwings' DLL" in finding.text


def test_doctor_closes_a_mock_excel_that_fails_halfway(windows):
    (_, typed, _, _, failure), has_quit = windows.check_with_excel(43 / 44)
    assert (typed.ok, failure.ok, has_quit) == (True, False, True)
    assert "Busy" in failure.text


def test_doctor_and_install_refuse_excel_from_the_store(windows, folder):
    (folder / "Local/Packages/Microsoft.Office.Desktop_8wekyb3d8bbwe").mkdir(parents=True)
    variable = "LOCALAPPDATA", f"Z:{folder}/Local"
    [finding] = windows.with_variable(*variable, "check")
    assert not finding.ok
    assert "Excel is from the Microsoft Store" in finding.text
    assert windows.with_variable(*variable, "install") == finding.text


def test_without_the_visual_c_runtime_a_dialog_names_it(windows):
    # Another spelling of the path, since the DLL remembers the commands of the tests above.
    windows.write_addin("no runtime", f"Z:{PYTHON.with_name('PYTHON.EXE')}".replace("/", "\\"))
    windows.open_excel("no runtime/xlodds.xlam")
    assert windows.call_without_dll("msvcp140", "COMBOS", "AK") == ErrorValue.NAME
    [prompt] = windows.dialogs()
    assert prompt.startswith("xlodds needs MSVCP140.dll. Install the Microsoft Visual C++")


def test_a_path_outside_the_code_page_is_held_in_its_short_form(windows, folder):
    (folder / "李").mkdir()
    (folder / "李" / "python.exe").touch()
    settings = windows.write_addin("short", f"Z:{folder}/李/python.exe".replace("/", "\\"))
    assert settings.command.isascii()
    assert windows.exists(settings.command.split('"')[1])


def test_a_moved_python_gets_a_plain_message(windows):
    windows.write_addin("moved", r"C:\gone\python.exe")
    windows.open_excel("moved/xlodds.xlam")
    assert windows.call("COMBOS", "AK") == ErrorValue.NAME
    [prompt] = windows.dialogs()
    assert prompt.startswith(r"xlodds cannot start C:\gone\python.exe. If Python has moved")


def test_uninstall_removes_only_our_file(windows, folder):
    (theirs := folder / XLSTART / "PERSONAL.XLSB").touch()
    windows.uninstall()
    assert list((folder / XLSTART).iterdir()) == [theirs]
