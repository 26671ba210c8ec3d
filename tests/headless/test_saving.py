"""What a saved file holds, as other programs read it."""

import datetime
import shutil
import stat
import subprocess
import sys

import openpyxl
import pytest
import xlsxwriter
from lxml import etree
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table
from xlsxwriter.worksheet import FUTURE_FUNCTIONS

from tests.headless import books
from xlodds.hosts.headless import WorkbookError, open_workbook
from xlodds.hosts.headless.formulas.text import as_stored
from xlodds.hosts.headless.formulas.workarounds import BUILTINS

ODD_NAME = "Zoë's big hands"
INPUTS = [["Hand"], ["AhKh"], ["QsQd"]]
ODDS = '=HANDEQUITY(Board,Seats[Hand],,"equity")'
TURN = "Ks9h4c2d"  # of 44 rivers, two queens save the queens
SHARED = (
    '<row><c><v>1</v></c><c><f t="shared" ref="B1:C2" si="0">A1+$A$1+LEN("é A1")</f><v>0</v></c>'
    '<c><f t="shared" si="0"/><v>0</v></c></row>'
    '<row><c><v>10</v></c><c><f t="shared" si="0"/><v>0</v></c></row>'
)


def by_xlsxwriter(path):
    with xlsxwriter.Workbook(path, {"date_1904": True}) as book:
        inputs, results = book.add_worksheet(ODD_NAME), book.add_worksheet("S")
        options = {"name": "Seats", "columns": [{"header": "Hand"}], "data": INPUTS[1:]}
        inputs.add_table("A1:A3", options)
        inputs.write("C1", TURN)
        book.define_name("Board", "='Zoë''s big hands'!$C$1")
        results.write_array_formula("A1:A2", ODDS)
        results.write("C1", datetime.date(2020, 1, 1), book.add_format({"num_format": "d/m/yy"}))
        results.write("D1", "=YEAR(C1)")
    return path


def by_openpyxl(path):
    book = openpyxl.Workbook()
    book.epoch = CALENDAR_MAC_1904
    inputs, results = book.active, book.create_sheet("S")
    inputs.title = ODD_NAME
    for row in INPUTS:
        inputs.append(row)
    inputs.add_table(Table(displayName="Seats", ref="A1:A3"))
    inputs["C1"] = TURN
    book.defined_names["Board"] = DefinedName("Board", attr_text="'Zoë''s big hands'!$C$1")
    results["A1"] = ArrayFormula("A1:A2", ODDS)
    results["C1"], results["D1"] = datetime.date(2020, 1, 1), "=YEAR(C1)"
    book.save(path)
    return path


def through_libreoffice(path):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    profile, folder = (path.parent / "profile").as_uri(), path.parent / "converted"
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", "xlsx"]
    subprocess.run([*command, "--outdir", folder, path], check=True, capture_output=True)
    return folder / path.name


def by_libreoffice(path):
    """From a file that we have saved, which shows too that LibreOffice reads what we write."""
    book = open_workbook(by_xlsxwriter(path))
    book["Board"] = TURN
    book["S!F1"] = "=text"
    book.set_formula("S!G1", "={1,2}*2")
    book.save(path)
    converted = through_libreoffice(path)
    assert books.stored(converted, "F1:H1") == [["=text", 2, 4]]
    return converted


@pytest.mark.slow
@pytest.mark.parametrize("write", [by_xlsxwriter, by_openpyxl, by_libreoffice])
def test_each_programs_workbook_gives_the_same_odds_and_survives_a_save(path, write):
    book = open_workbook(write(path))
    assert book["S!A1:A2"] == [[pytest.approx(42 / 44)], [pytest.approx(2 / 44)]]
    assert book["S!C1:D1"] == [[42369, 2020]]
    book[f"{ODD_NAME}!C1"] = TURN + "Qc"
    book.save(path)
    assert books.stored(path, "A1:A2") == open_workbook(path)["S!A1:A2"] == [[0], [1]]
    assert books.stored(path, "C1") == datetime.datetime(2020, 1, 1)
    assert list(openpyxl.load_workbook(path)[ODD_NAME].tables) == ["Seats"]


@pytest.mark.filterwarnings("ignore:.*extension is not supported")  # by openpyxl
def test_a_save_touches_nothing_but_changed_cells(tmp_path):
    path, macros = tmp_path / "book.xlsm", tmp_path / "vbaProject.bin"
    macros.write_bytes(bytes(range(256)))

    def decorate(book, sheet):
        book.add_vba_project(macros)
        book.add_worksheet("Other").write("A1", "untouched")
        sheet.write("A1", 1, book.add_format({"bold": True}))
        sheet.set_column("E:E", 30, book.add_format({"italic": True}))
        sheet.data_validation("A1", {"validate": "list", "source": [1, 2]})
        sheet.conditional_format("B1:B2", {"type": "data_bar", "data_bar_2010": True})
        sheet.write_comment("A1", "a note")
        sheet.add_sparkline("C1", {"range": "B1:B2"})
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=S!$B$1:$B$2"})
        sheet.insert_chart("G1", chart)

    books.write(path, arrays={"B1:B2": "={1;2}*A1"}, finish=decorate)
    before = books.parts(path)
    book = open_workbook(path)
    book["S!A1"], book["S!E5"] = 2, "new"
    book.save(path)
    after = books.parts(path)

    def around_the_cells(data):
        root = etree.fromstring(data)
        etree.strip_elements(root, "{*}sheetData", "{*}dimension")
        return etree.tostring(root, method="c14n")

    assert list(after) == list(before)
    assert [part for part in before if after[part] != before[part]] == [books.SHEET]
    assert around_the_cells(after[books.SHEET]) == around_the_cells(before[books.SHEET])
    assert books.stored(path, "B1:B2") == [[2], [4]]
    sheet = openpyxl.load_workbook(path, read_only=True)["S"]
    assert (sheet["A1"].font.b, sheet["E5"].font.i, sheet.max_row) == (True, True, 5)


def test_the_anchor_of_a_button_is_not_taken_for_a_row(path):
    anchor = '<from xmlns:d="drawing"><d:col>1</d:col><d:row>2</d:row></from>'
    books.edit(books.write(path), books.SHEET, "</worksheet>", f"{anchor}</worksheet>")
    book = open_workbook(path)
    book["A1"] = 1
    book.save(path)
    assert anchor.encode() in books.parts(path)[books.SHEET]


def test_values_of_every_kind_are_saved_exactly(book_of, path):
    values = [0.1 + 0.2, 1e300, -7, True, "=SUM(1)", " <A♥ & 🂡> ", "a\nb"]
    awkward = "a\r\x01_x0041_"
    book = book_of({"B3": "old"}, spills={"A5": "=A3:G3", "A7": '=IF({1,0},1/0,"")'})
    book["A3:G3"], book["A1"] = values, awkward
    book.save(path)
    assert books.stored(path, "A3:G3") == books.stored(path, "A5:G5") == [values]
    assert books.stored(path, "A7:B7") == [["#DIV/0!", None]]
    assert openpyxl.load_workbook(path)["S"]["E3"].data_type == "s"
    assert open_workbook(path)["A1"] == awkward


def test_a_spill_is_saved_at_its_present_size(book_of, path):
    book = book_of({"C1": 2}, spills={"A1:A3": "=SEQUENCE(C1)"})
    for size in (4, 2):
        book["C1"] = size
        book.save(path)
        assert books.stored(path, "A1:A4") == [[n if n <= size else None] for n in range(1, 5)]
        assert openpyxl.load_workbook(path)["S"]["A1"].value.ref == f"A1:A{size}"
        book = open_workbook(path)


def test_a_new_spill_stays_one_and_a_simple_formula_stays_plain(book_of, path):
    book = book_of({"A1": 2})
    book.set_formula("B1", "=SEQUENCE(A1)")
    book.set_formula("C1", "A1+1")
    book.set_formula("D1", "=SUM(A1:A2*B1:B2)")
    book.set_formula("E1:E2", "=B1:B3")
    book.save(path)
    sheet = openpyxl.load_workbook(path)["S"]
    assert sheet["C1"].value == "=A1+1"
    assert [sheet[cell].value.ref for cell in ("B1", "D1", "E1")] == ["B1:B2", "D1", "E1:E2"]
    assert b"XLDAPR" in books.parts(path)["xl/metadata.xml"]
    book = open_workbook(path)
    book["A1"] = 3
    assert book["B1:E3"] == [[1, 4, 3, 1], [2, None, None, 2], [3, None, None, None]]


@pytest.mark.parametrize(
    ("typed", "in_file"),
    [
        (
            '=SORT(UNIQUE(A1#))&"SORT("',
            '=_xlfn._xlws.SORT(_xlfn.UNIQUE(_xlfn.ANCHORARRAY(A1)))&"SORT("',
        ),
        ("=LET(x,2,x*A1)", "=_xlfn.LET(_xlpm.x,2,_xlpm.x*A1)"),
        ("=@INDEX(A:A,@A1:A2)+1", "=_xlfn.SINGLE(INDEX(A:A,_xlfn.SINGLE(A1:A2)))+1"),
        (
            "=MAP(A1,LAMBDA(x,GAUSS(x)))",
            "=_xlfn.MAP(A1,_xlfn.LAMBDA(_xlpm.x,_xlfn.GAUSS(_xlpm.x)))",
        ),
        (f'=LEN("{"a" * 254}""b")', f'=LEN(("{"a" * 254}"""&"b"))'),
        ("=Hands[@Pot]", "=Hands[[#This Row],[Pot]]"),
    ],
)
def test_new_formulas_are_spelled_as_excel_stores_them(book_of, path, typed, in_file):
    book = book_of({"A1": 1})
    book.set_formula("C1", typed)
    book.save(path)
    assert books.formula_in(path, "C1") == in_file


def test_every_function_that_xlsxwriter_prefixes_gets_the_same_prefix():
    computed = FUTURE_FUNCTIONS.keys() & BUILTINS.keys() - {"ANCHORARRAY"}
    assert len(computed) > 140
    for name in computed:
        prefix = "_xlfn._xlws." if FUTURE_FUNCTIONS[name] == 2 else "_xlfn."
        assert as_stored(f"{name}(1)") == f"{prefix}{name}(1)"


def test_a_long_weighted_range_is_split_and_gives_the_same_answer(book_of, path):
    ranks = "AKQJT98765432"
    hands = ",".join(f"{a}{b}s:0.5" for n, a in enumerate(ranks) for b in ranks[n + 1 :])
    book = book_of()
    book.set_formula("A1", f'=COMBOS("{hands}")')
    book.save(path)
    assert max(map(len, books.formula_in(path, "A1").split('"'))) == 255
    assert open_workbook(path)["A1"] == 78 * 4 / 2


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("=IF(TRUE,1,LEFT())", "LEFT does not take 0 arguments"),
        ("=SUMIFS(A1:A2,A1:A2,1,A1:A2)", "SUMIFS does not take 4 arguments"),
        ('=COUNTIF({1,2},">1")', "range of cells as argument 1 of COUNTIF"),
        ("=SUMIF(A1:A2,1,A1:A2*2)", "range of cells as argument 3 of SUMIF"),
        ('=RANK(1,COMBOS("AA"))', "range of cells as argument 2 of RANK"),
        (f'=LEN({{"a","{"b" * 256}"}})', "255 characters in a text between braces"),
    ],
)
def test_a_formula_that_excel_would_reject_is_not_saved(book_of, path, formula, cause):
    book = book_of({"A1": 1})
    before = path.read_bytes()
    book.set_formula("C1", formula)
    with pytest.raises(WorkbookError, match=f"S!C1 cannot be saved.*{cause}"):
        book.save(path)
    assert path.read_bytes() == before


def test_shared_formulas_outlive_the_cell_that_holds_their_text(path):
    books.with_rows(path, SHARED)
    chain = b'<calcChain><c r="B1" i="1"/></calcChain>'
    books.pack(path, books.parts(path) | {"xl/calcChain.xml": chain})
    books.add_part_entries(path, "calcChain.xml", "chain", "calcChain", "application/xml")
    book = open_workbook(path)
    book.save(path)
    assert books.stored(path, "A1:C2") == [[1, 6, 11], [10, 15, None]]
    assert books.parts(path)["xl/calcChain.xml"] == chain
    book["B1"] = 0
    book.save(path)
    assert books.formula_in(path, "C1") == '=B1+$A$1+LEN("é A1")'
    assert books.formula_in(path, "B2") == '=A2+$A$1+LEN("é A1")'
    assert open_workbook(path)["A1:C2"] == [[1, 0, 5], [10, 15, None]]
    assert not any(b"calcChain" in data for data in books.parts(path).values())


def test_saving_again_gives_the_same_bytes(book_of, path):
    book_of({"A1": "=1+1"}, arrays={"B1:B2": '={"a";""}'}).save(path)
    once = path.read_bytes()
    open_workbook(path).save(path)
    assert path.read_bytes() == once


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and links")
def test_a_save_keeps_permissions_and_follows_a_link(book_of, path):
    book = book_of({"A1": "=1+1"})
    path.chmod(0o640)
    (link := path.with_name("link.xlsx")).symlink_to(path)
    book.save(link)
    assert (books.stored(path, "A1"), stat.S_IMODE(path.stat().st_mode)) == (2, 0o640)
    assert link.is_symlink()


def test_a_failed_save_leaves_everything_as_it_was(book_of, path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    book = book_of({"A1": "=1+1"})
    before = path.read_bytes()
    with pytest.raises(WorkbookError, match=r"must end in \.xlsx"):
        book.save(path.with_suffix(".xlsm"))
    with pytest.raises(OSError, match=r"missing.out\.xlsx"):
        book.save(path.parent / "missing" / "out.xlsx")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*book\.xlsx"):
        book.save(path)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == before


KILLED_SAVES = """
import os, pathlib, signal, sys, zipfile
from xlodds.hosts.headless import open_workbook

path = pathlib.Path(sys.argv[1])
before, book = path.read_bytes(), open_workbook(path)
write_part = zipfile.ZipFile.writestr
for parts_written in range(100):
    if not os.fork():
        def write_or_die(archive, *arguments):
            write_part(archive, *arguments)
            archive.fp.flush()
            if len(archive.filelist) > parts_written:
                os.kill(os.getpid(), signal.SIGKILL)

        zipfile.ZipFile.writestr = write_or_die
        book.save(path)
        os._exit(0)
    if not os.WIFSIGNALED(os.wait()[1]):
        break
    assert path.read_bytes() == before
print(parts_written)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_kill_after_any_part_of_a_save_leaves_the_old_file_whole(path):
    books.write(path, {"A1": "=1+1"})
    kills = subprocess.check_output([sys.executable, "-c", KILLED_SAVES, path])
    assert int(kills) == len(books.parts(path))
    assert books.stored(path, "A1") == 2
