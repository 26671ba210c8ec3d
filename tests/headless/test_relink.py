import openpyxl
import pytest

from tests.headless import books
from xlodds.hosts.headless import open_workbook, relink

OURS = r"file:///C:\Users\Zoe%20B\AppData\Roaming\Microsoft\Excel\XLSTART\xlodds.xlam"


@pytest.mark.slow
@pytest.mark.parametrize(
    "called",
    [
        "[1]!COMBOS",
        r"'C:\My files\Zoë''s\XLODDS.xlam'!COMBOS",
        "xlodds.xlam!Combos",
        "_xll.COMBOS",
        "_xludf.COMBOS",
        "ORG.XLODDS.ADDIN.COMBOS",
        "org.xlodds.Addin.combos",
    ],
)
def test_each_saved_name_becomes_plain(path, called):
    books.write(path, {"A1": (f'=LEN("♥")+ {called}("AK")*{called}("22")', 97)})
    assert relink(path) == 2
    assert books.formula_in(path, "A1") == '=LEN("♥")+ COMBOS("AK")*COMBOS("22")'
    assert books.stored(path, "A1") == open_workbook(path)["A1"] == 97


def test_text_and_other_addins_are_left_alone(path):
    cells = {
        "A1": '="[1]!COMBOS( and "" _xll.COMBOS("&"ORG.XLODDS.ADDIN.COMBOS("',
        "A2": "=[1]!COMBOS(1)+_xll.EURO(1)+'C:\\notxlodds.xlam'!COMBOS(1)+ORG.OTHER.COMBOS(1)",
        "A3": "_xll.COMBOS(1)",
        "A4": "='_xll.COMBOS('!A1+COMBOS(1)",
    }
    books.add_links(books.write(path, cells), ["other.xlam"])
    before = path.read_bytes()
    assert relink(path) == 0
    assert path.read_bytes() == before


def test_our_link_goes_without_a_trace(path):
    def add_rules(_, sheet):
        rule = '=[1]!COMBOS("AA")>1'
        sheet.conditional_format("B1", {"type": "formula", "criteria": rule})
        sheet.data_validation("B1", {"validate": "custom", "value": rule})
        sheet.add_table("D1:D2", {"columns": [{"formula": rule}]})

    names = {"Count": '=[1]!COMBOS("AK")'}
    books.write(path, arrays={"A1:A2": '=[1]!COMBOS("22")'}, names=names, finish=add_rules)
    before = books.add_links(path, [OURS]).read_bytes()
    output = path.with_name("relinked.xlsx")
    assert relink(path, output) == 6
    assert path.read_bytes() == before
    for part, data in books.parts(output).items():
        assert "external" not in part
        assert b"external" not in data
        assert b"[1]" not in data
    assert openpyxl.load_workbook(output)["S"]["A1"].value.ref == "A1:A2"
    assert open_workbook(output)["Count"] == 16


@pytest.mark.filterwarnings("ignore:Unknown worksheet")
def test_later_links_move_up_and_still_name_their_files(path):
    def add_chart(book, sheet):
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=[3]Prices!$A$1:$A$2"})
        sheet.insert_chart("G1", chart)

    formula = "=[1]Old!A1+[2]!COMBOS(1)+'[3]My prices'!A1+[3]!COMBOS(1)+T[3]+[3]P!#REF!&\"[3]P!A1\""
    books.write(path, {"A1": formula}, finish=add_chart)
    books.add_links(path, ["first.xlsx", OURS, "third.xlsm"])
    assert relink(path) == 1
    assert books.formula_in(path, "A1") == (
        "=[1]Old!A1+COMBOS(1)+'[2]My prices'!A1+[2]!COMBOS(1)+T[3]+[2]P!#REF!&\"[3]P!A1\""
    )
    links = openpyxl.load_workbook(path)._external_links
    assert [link.file_link.Target for link in links] == ["first.xlsx", "third.xlsm"]
    assert b"[2]Prices" in books.parts(path)["xl/charts/chart1.xml"]


def test_our_link_stays_while_something_else_uses_it(path):
    books.add_links(books.write(path, {"A1": "=[1]!COMBOS(1)+[1]!FROMTHEFUTURE(1)"}), [OURS])
    relink(path)
    assert books.formula_in(path, "A1") == "=COMBOS(1)+[1]!FROMTHEFUTURE(1)"
    assert "xl/externalLinks/externalLink1.xml" in books.parts(path)
