"""Solving in the background, in a real window and with the keyboard."""

import os
import signal
from functools import cache

import psutil
import pytest
import xlsxwriter

from tests.libreoffice.driver import until
from xlodds import solve
from xlodds.resources import cache_root

pytestmark = pytest.mark.slow

ENDLESS, SOON = 0.00001, 0.02  # accuracies: minutes of work, and a few seconds
SPOT = {"OOP": "99-22,KQs,A5s", "IP": "TT+,AQs+", "Board": "Ks7d2c", "Pot": 5.5, "Stack": 20.0}
RIVER = "check, check, 9h, check, check, 3s"


@pytest.fixture(autouse=True)
def no_stored_solves(tmp_path, monkeypatch):
    """A cache folder that shares only the compiled code."""
    (folder := tmp_path / "cache").mkdir()
    for entry in cache_root().glob("*"):
        if entry.name != "solves":
            (folder / entry.name).symlink_to(entry)
    monkeypatch.setenv("XLODDS_CACHE_DIR", str(folder))


class User:
    def __init__(self, office, screen):
        self.office, self.screen = office, screen
        assert until(screen.windows)
        self.wait_for_book("Untitled 1")
        office.write("A1", [["Or else the first file would take this window."]])

    def wait_for_book(self, title):
        self.screen.wait_for(title)
        assert until(lambda: self.office.use_current_book() == title)
        self.office.wait_until_idle()

    def open(self, path):
        self.screen.press("ctrl+o")
        self.screen.wait_for("Open")
        self.screen.type(f"{path}\n")
        self.wait_for_book(path.name)

    def close(self):
        self.screen.press("ctrl+w")
        self.wait_for_book("Untitled 1")

    def type(self, place, text):
        self.screen.press("ctrl+shift+F5")  # the Name Box
        self.office.wait_until_idle()
        self.screen.press("ctrl+a")
        self.screen.type(f"{place}\n")
        self.office.wait_until_idle()
        self.screen.type(text)

    def sees(self, place, expected):
        until(lambda: self.office.read(place)[0][0] == expected, seconds=60)
        assert self.office.read(place)[0][0] == expected

    def sees_it_solving(self):
        until(lambda: "left" in self.office.read("D1")[0][0], seconds=60)
        assert self.office.read("D1")[0][0].startswith("Solving: ")
        assert self.office.read("D3:E4") == [["#N/A"] * 2] * 2


@pytest.fixture
def user(window, screen):
    return User(window, screen)


@pytest.fixture
def book(tmp_path):
    """Some calls are in a defined name, or on a protected sheet that is never on the screen.

    The stored results are as `xlodds import` leaves them when a solve is too long for it.
    """
    with xlsxwriter.Workbook(tmp_path / "flop.xlsx") as book:
        sheet, other = book.add_worksheet("Spot"), book.add_worksheet("Other")
        for row, cells in enumerate([*SPOT.items(), ("Accuracy", ENDLESS), ("Line",)]):
            sheet.write_row(row, 0, cells)
        cause = '=INDEX(ODDSERRORS("","cause","SOLVE",A1:B6,B7:B7),1,1)'
        sheet.write("D1", cause, None, "Solving starts when you open the workbook.")
        sheet.write_array_formula("D3:E4", "=SOLVE(A1:B6,B7:B7)")
        sheet.write("D6", "=Other!A2+1")
        book.define_name("Arriving", '=SOLVERANGE(Spot!$A$1:$B$6,Spot!$B$7:$B$7,"IP")')
        other.write("A1", "=COMBOS(Arriving)")
        other.write("A2", '=INDEX(SOLVE(Spot!A1:B6,"","player","ev"),1,1)')
        other.write("A3", '=IFERROR(INDEX(SOLVE(Spot!A1:B6),1,1),"")')
        other.protect()
    return tmp_path / "flop.xlsx"


@cache
def solved(**changes):
    return solve(*(SPOT | changes).values(), accuracy=SOON)


def is_busy(office):
    (worker,) = office.workers()
    return psutil.Process(worker).cpu_percent(0.5) > 5


def test_type_while_it_solves_change_the_flop_save_reopen_and_quit(user, book, tmp_path):
    office, screen = user.office, user.screen
    user.open(book)
    user.sees_it_solving()
    screen.screenshot(tmp_path / "solving.png")

    # Another function answers, and so does a river. An update leaves a half-typed cell alone.
    user.type("G1", '=EQUITY("AhKh","QsQd","Ks9h4h2c")\n')
    user.sees("G1", pytest.approx(43 / 44))
    user.type("G2", '=COMBOS(SOLVERANGE({"OOP","AA";"IP","KK";"Board","Qs9d7c4h2s";')
    status = office.read("D1")
    assert until(lambda: office.read("D1") != status, seconds=60)
    screen.type('"Pot",10;"Stack",10}))\n')
    user.sees("G2", 6)

    # The first solve would take minutes, so these are answered only if it is cancelled.
    user.type("B3", "Ks7d3c\n")
    user.sees("B3", "Ks7d3c")
    user.sees_it_solving()
    screen.press("ctrl+s")
    screen.wait_for("Confirm File Format")
    screen.press("Return")
    assert until(lambda: not office.state()["modified"])
    screen.wait_for(book.name)
    user.type("B6", f"{SOON}\n")
    solution = solved(Board="Ks7d3c")
    user.sees("D6", pytest.approx(solution.ev[0] + 1))
    user.sees("D1", "No errors")
    user.type("B7", f"{RIVER}\n")
    river = solution.at(RIVER)
    user.sees("E3", pytest.approx(river.by("action").to_frame()["Frequency"].iloc[0]))
    user.sees("Other!A1", pytest.approx(sum(river.range("IP").weights), abs=0.01))
    screen.screenshot(tmp_path / "river.png")

    # The file was saved while pending. Closing it cancels its solve.
    screen.press("ctrl+w")
    screen.wait_for("Save Document")
    screen.press("alt+n")
    user.wait_for_book("Untitled 1")
    user.open(book)
    user.sees_it_solving()
    assert is_busy(office)
    user.close()
    assert until(lambda: not is_busy(office), seconds=30)

    user.open(book)
    user.sees_it_solving()
    screen.press("ctrl+q")
    screen.wait_for("Save Document")  # about the first window
    screen.press("alt+n")
    assert office.soffice.wait(60) == 0
    assert until(lambda: not office.workers(), seconds=10)


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_file_saved_while_pending_opens_with_no_stale_error(user, book, suffix):
    office, saved = user.office, book.with_name(f"saved{suffix}")
    user.open(book)
    office.write("B6", [[SOON]])
    office.save(saved)
    assert office.read("D6") == [["#N/A"]]
    expected = pytest.approx(solved().ev[0] + 1)
    user.sees("D6", expected)
    user.open(saved)
    user.sees("D6", expected)
    user.sees("D1", "No errors")
    user.sees("Other!A3", "check")
    assert not office.state()["modified"]


def test_killing_the_worker_loses_only_the_solve_so_far(user, book):
    office = user.office
    user.open(book)
    office.write("B6", [[SOON]])
    office.enter("G1", '=COMBOS("AA")')
    assert office.read("D6") == [["#N/A"]]
    os.kill(*office.workers(), signal.SIGKILL)
    user.sees("D6", pytest.approx(solved().ev[0] + 1))
    assert office.read("G1") == [[6]]


def test_a_document_with_no_window_and_a_macro_wait(user, book):
    office, expected = user.office, solved().ev[0]
    office.open()
    office.write("A1", spot := [*map(list, SPOT.items()), ["Accuracy", SOON]])
    office.enter("D1:D2", '=SOLVE(A1:B6;"";"player";"ev")')
    assert office.read("D1") == [[pytest.approx(expected)]]
    assert office.call("SOLVE", spot, "", "player", "ev")[0] == [pytest.approx(expected)]
