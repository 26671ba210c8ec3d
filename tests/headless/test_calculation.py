"""Order of calculation, spills and arrays, and formulas that cannot be computed."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.headless import books
from xlodds.hosts.headless import UncomputableError, WorkbookError, open_workbook
from xlodds.hosts.headless.addresses import CellAddress
from xlodds.hosts.headless.indexes import AreaIndex
from xlodds.sheet import ErrorValue

NA = ErrorValue.NA


def test_a_change_recomputes_only_what_depends_on_it(book_of, calls):
    cells = {f"A{n}": n for n in range(1, 301)} | {"D1": 0, "D2": "=ECHO(SUM(B:B))"}
    book = book_of(cells | {f"B{n}": f"=ECHO(A{n},$D$1)" for n in range(1, 301)})

    def calls_after(address, value):
        calls.clear()
        book[address] = value
        book["D2"]
        return len(calls)

    assert (book["D2"], len(calls)) == (45150, 301)
    assert calls_after("A7", 8) == 2
    assert book["D2"] == 45151
    assert calls_after("F1", "unrelated") == 0
    assert calls_after("D1", 1) == 301


@pytest.mark.slow
def test_a_long_chain_against_the_order_of_the_file(book_of):
    book = book_of({f"A{n}": f"=A{n + 1}+1" for n in range(1, 1500)} | {"A1500": 1})
    assert book["A1"] == 1500


def test_stored_results_do_not_block_their_spill_as_it_grows_and_shrinks(book_of):
    cells = {"A1": "=SUM(C:C)", "A2": "=C4", "A3": "=ROWS(_xlfn.ANCHORARRAY(C1))", "E1": 2}
    book = book_of(cells, spills={"C1:C3": "=SEQUENCE(E1)"})
    for size, expected in [(2, [3, 0, 2]), (5, [15, 4, 5]), (1, [1, 0, 1]), (4, [10, 4, 4])]:
        book["E1"] = size
        assert [row[0] for row in book["A1:A3"]] == expected
        assert book["C:C"] == [[n + 1] for n in range(size)]


def test_a_blocked_spill_says_so_and_recovers(book_of):
    book = book_of({"A3": "in the way", "B1": "=SUM(A1:A3)"}, spills={"A1": "=SEQUENCE(3)"})
    assert book["A1:B1"] == [[ErrorValue.SPILL, ErrorValue.SPILL]]
    assert "A1:A3" in book.causes()["S!A1"][0]
    book["A3"] = None
    assert book["B1"] == 6


@pytest.mark.slow
def test_nothing_spills_into_merged_cells_or_off_the_sheet(book_of):
    spills = {"A1": "=SEQUENCE(3)", "E1048576": "=SEQUENCE(2)"}
    book = book_of(spills=spills, finish=lambda _, sheet: sheet.merge_range("A2:B2", ""))
    assert book["A1"] == book["E1048576"] == ErrorValue.SPILL


@pytest.mark.slow
def test_a_spill_as_large_as_the_table_of_matchups(book_of):
    assert book_of(spills={"A1": "=SEQUENCE(170,170)"})["FN170"] == 28_900


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("={1,2,3;4,5,6;7,8,9;0,0,0}", [[1, 2], [4, 5], [7, 8]]),
        ("={1,2;3,4}", [[1, 2], [3, 4], [NA, NA]]),
        ("={1,2}", [[1, 2], [1, 2], [1, 2]]),
        ("={1;2}", [[1, 1], [2, 2], [NA, NA]]),
        ("=1/0", [[ErrorValue.DIV0] * 2] * 3),
        ("=ROW()*10+COLUMN()", [[11, 12], [21, 22], [31, 32]]),
    ],
)
def test_a_legacy_array_fills_its_extent_and_no_more(book_of, formula, expected):
    assert book_of(arrays={"A1:B3": formula})["S"] == expected


def test_a_plain_formula_from_a_spreadsheet_program_shows_one_value(path):
    rows = '<row><c><f>{1,2}</f><v>1</v></c></row><row><c r="C2"><f>A1:A3+5</f><v>5</v></c></row>'
    assert open_workbook(books.with_rows(path, rows))["S"] == [[1, None, None], [None, None, 5]]


def test_a_plain_formula_from_a_library_spills_if_there_is_room(book_of):
    book = book_of({"A1": "={1,2}", "A2": "={3,4}", "B2": "mine"})
    assert book["S"] == [[1, 2], [3, "mine"]]


@pytest.mark.parametrize("layout", ["cells", "spills", "arrays"])
def test_setting_a_cell_inside_a_spill_is_refused(book_of, layout):
    book = book_of(**{layout: {"A1:B2" if layout == "arrays" else "A1": "={1,2;3,4}"}})
    for address in ("B2", "A1", "A2:C2"):
        with pytest.raises(WorkbookError, match="A1:B2"):
            book[address] = 9
    with pytest.raises(WorkbookError, match="A1:B2"):
        book.set_formula("B2", "=9")
    assert book["S"] == [[1, 2], [3, 4]]
    book.set_formula("A1", "={5,6;7,8}")
    assert book["S"] == [[5, 6], [7, 8]]
    book["A1:B2"] = 9
    assert book["S"] == 9


def test_what_cannot_be_computed_is_never_served_and_keeps_its_stored_value(book_of, path):
    cells = {
        "A1": 1,
        "B1": ("=MYMACRO(A1)", 41),
        "C1": ("=IFERROR(B1+1,0)", 42),
        "D1": ("=SUM(C:C)", 42),
        "E1": ('=INDIRECT("B"&1)', 41),
        "F1": ("=A1*2", 2),
    }
    book = book_of(cells)
    book["A1"] = 5
    for address in ("B1", "C1", "D1", "E1", "A1:F1"):
        with pytest.raises(UncomputableError, match=r"S!B1.* cannot be computed.*MYMACRO"):
            book[address]
    assert book["F1"] == 10
    assert list(book.uncomputed()) == ["S!B1", "S!C1", "S!D1", "S!E1"]
    book.save(path)
    assert books.stored(path, "A1:F1") == [[5, 41, 42, 42, 41, 10]]
    assert b'<f ca="1">MYMACRO' in books.parts(path)[books.SHEET]
    book["B1"] = 7
    assert book["B1:E1"] == [[7, 8, 8, 7]]


def test_the_cells_of_an_uncomputed_array_or_data_table_are_not_served(path):
    rows = (
        '<row><c><f t="array" ref="A1:A2">MYMACRO()</f><v>1</v></c>'
        '<c><f t="dataTable" ref="B1:B2" r1="D1"/><v>1</v></c></row>'
        "<row><c><v>2</v></c><c><v>2</v></c></row>"
    )
    book = open_workbook(books.with_rows(path, rows))
    for address in ("A2", "B2"):
        with pytest.raises(UncomputableError):
            book[address]


def test_a_circle_is_named_until_it_is_broken(book_of):
    book = book_of({"A1": True, "B1": "=IF(A1,C1,5)", "C1": "=IFERROR(B1+1,0)"})
    with pytest.raises(UncomputableError, match="its own result"):
        book["C1"]
    book["A1"] = False
    assert book["B1:C1"] == [[5, 6]]


@pytest.mark.parametrize("formula", ["=SEQUENCE(IF(A2>0,1,2))", "=A2:A5", "=Loop"])
def test_other_circles_end(book_of, formula):
    book = book_of(spills={"A1": formula}, names={"Loop": "=Loop+1"})
    assert list(book.uncomputed()) == ["S!A1"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_edits_give_what_a_fresh_start_gives(book_of, path, seed):
    chance = random.Random(seed)
    book = book_of()
    for _ in range(40):
        # A column reads only those to its left, and spills down only: there is one right answer.
        column, row = chance.randrange(5), chance.choice([1, 5, 9])
        source, top = "ABCDE"[chance.randrange(column or 1)], chance.randint(1, 10)
        formulas = [
            f"=SUM({source}:{source})",
            f"=SEQUENCE(1+MOD(N({source}{top}),4))",
            f"={source}{top}:{source}{top + 2}+1",
            f'=COUNTIF({source}1:{source}12,">1")',
            f"=IFERROR(MATCH(2,{source}1:{source}12,0),-1)",
        ]
        if column:
            book.set_formula(f"{'ABCDE'[column]}{row}", chance.choice(formulas))
        else:
            book[f"A{top}"] = chance.choice([None, "x", True, 1, 2, 3])
        book["A1:E12"]
    book.save(path)
    assert open_workbook(path)["A1:E12"] == book["A1:E12"]
    errors_as_text = [
        [str(cell) if isinstance(cell, ErrorValue) else cell for cell in row]
        for row in book["A1:E12"]
    ]
    assert books.stored(path, "A1:E12") == errors_as_text


@pytest.mark.slow
def test_the_index_of_areas_finds_what_a_scan_finds():
    chance = random.Random(0)

    def any_area():
        place = CellAddress(chance.randrange(2), chance.randint(1, 70), chance.randint(1, 20))
        return place.area(chance.choice([1, 2, 3, 8, 9, 40]), chance.choice([1, 2, 5]))

    index, areas = AreaIndex(), [any_area() for _ in range(200)]
    for number, area in enumerate(areas):
        index.add(area, number)
    for wanted in (any_area() for _ in range(100)):
        cells = set(wanted.places())
        expected = [n for n, area in enumerate(areas) if not cells.isdisjoint(area.places())]
        assert sorted(index.overlapping(wanted)) == expected


def test_eight_threads_share_a_workbook(book_of):
    book = book_of({f"B{n}": f"=SUM(A{n},A{n}*2)" for n in range(1, 9)})

    def work(row):
        results = []
        for value in range(30):
            book[f"A{row}"] = value
            results.append(book[f"B{row}"])
        return results

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(1, 9))) == [list(range(0, 90, 3))] * 8
