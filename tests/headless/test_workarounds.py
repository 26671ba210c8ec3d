"""Each workaround gives Excel's answer, and pyOpenVBA alone does not.

When a new library gets a case right, the test of that library alone fails: delete the workaround
then. Values are by hand, or are single results that Excel stored in the outside workbooks.
"""

import math
import random
from statistics import NormalDist

import ironcalc
import pytest

from tests.headless import books
from xlodds.hosts.headless import UncomputableError, evaluate, open_workbook
from xlodds.hosts.headless.formulas import context, library, ranges
from xlodds.hosts.headless.formulas.workarounds import corrections, lookups
from xlodds.hosts.headless.xlsx.package import Package
from xlodds.hosts.headless.xlsx.reading import read_contents
from xlodds.sheet import ErrorValue

NA, NUM, REF, VALUE = ErrorValue.NA, ErrorValue.NUM, ErrorValue.REF, ErrorValue.VALUE
REFUSED = object()  # as uncomputable; the limit on an array is 100 cells here
NOW_RIGHT = "the library now gets this right, so delete our workaround"

# A1:A4 holds 3, a blank, 0 and "15%", and B1:B4 holds 10, 20, 30 and 40.
CASES = [
    # corrections
    ("SUM(IF(SEQUENCE(11)>0,SEQUENCE(1,10)))", REFUSED),
    ('CONCAT(IFS({1,2}=1,"a",TRUE,"b"))', "ab"),
    ('CONCAT(SWITCH(TRUE,{1,2}=1,"a","b"))', "ab"),
    ("SUM(CHOOSE(SEQUENCE(11)*0+1,SEQUENCE(1,10)))", REFUSED),
    ("SUM(IFERROR(7,B1:B3))", 7),
    ("LAMBDA(x,y,ISOMITTED(y))(1,)", True),
    ("ROW(#REF!)", REF),
    ("COLUMN(#REF!)", REF),
    ("INDEX({1,2},1,1,2)", REF),
    ("SUM(OFFSET(B1,0,0,2,0.9))", REFUSED),
    ("SUMPRODUCT(B1:B4>15)", REFUSED),
    ("INDEX(SORT(A1:A3,1,-1),1)", 3),
    ("INDEX(SORTBY(B1:B3,A1:A3,-1),1)", 10),
    ("SUM(SEQUENCE(,3))", 6),
    ("ROWS(WRAPCOLS(5,2))", 1),
    ("ISEVEN(TRUE)", VALUE),
    ("MROUND(,5)", NA),
    ("FLOOR(0.3,0.1)", 0.3),
    ("FLOOR.MATH(-2.5,,1)", -2),
    ("IRR({-10,20},-1)", VALUE),
    ("IMPRODUCT(7,A2)", "0"),
    ("TRUNC(5,1E+50)", 5),
    ('SEARCH("~d","My dear")', 4),
    ('TEXTAFTER("a-b-c","-",-1.2)', "b-c"),
    ('TEXTSPLIT("ab","")', VALUE),
    ('TEXTJOIN("-",,"a","","b")', "a-b"),
    ('TEXT(41181,"mm###")', VALUE),
    ('TEXT(2,"")', ""),
    # the context and the evaluator
    ('VALUE("12€")', 12),
    ('" 2024-01-10"+0', VALUE),
    ("MAX(SUBTOTAL(9,OFFSET(B1,0,0,ROW(B1:B3))))", 60),
    ("OFFSET(#N/A,0,0)", NA),
    # iron_calc
    ("POISSON.DIST(0,0,TRUE)", 1),
    ("DEC2BIN(TRUE)", VALUE),
    ("DCOUNT(A1:B4,TRUE,A1:A2)", 1),
    ('LCM({"8",2})', 8),
    ("DAYS360(45992.000001,46000.999999)", 9),
    ("ROUND(ACCRINT(39142,39691,39569,0.1,1000,2,0),2)", 116.94),
    ("ROUND(IPMT(0.1,3.9,3,8000),2)", -30.51),
    ("ROUND(ODDLPRICE(39485,39614,39370,0.0375,0.0405,100,2,0),2)", 99.88),
    # lookups and totals
    ("XLOOKUP(A2,A1:A4,B1:B4)", 20),
    ("XLOOKUP(1,{1;2},{1;2;3})", VALUE),
    ("XMATCH(4,A1:A4,1)", 4),
    ('VLOOKUP("a","b",1)', VALUE),
    ('COUNTIF(A1:A4,"<")', 0),
    ('COUNTIF({"15%";"x"},"15%")', 1),
    # size_limits
    ("ROWS(EXPAND(1,11,10))", REFUSED),
]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    cells = {"A1": 3, "A3": 0, "A4": "15%", "B1": 10, "B2": 20, "B3": 30, "B4": 40}
    return books.write(tmp_path_factory.mktemp("cells") / "cells.xlsx", cells)


@pytest.mark.parametrize(("formula", "expected"), CASES)
def test_with_the_workaround(file, monkeypatch, formula, expected):
    monkeypatch.setattr(context, "MAX_CELLS", 100)
    book = open_workbook(file)
    book.set_formula("D1", formula)
    if expected is REFUSED:
        assert list(book.uncomputed()) == ["S!D1"]
    else:
        assert book["D1"] == (None if expected == "" else expected)


@pytest.mark.parametrize(("formula", "expected"), CASES)
def test_the_library_alone(file, formula, expected):
    book = context.Book(read_contents(Package(file)), lambda area: None)
    book.used = lambda sheet: (4, 2)
    engine = library.Context(book, "0", 1, 4, array=True)
    try:
        result = engine.array_of(engine.formula(library.parser.parse(formula)))
        cells = list(map(library.to_cell, result.items()))
    except library.UnsupportedFormulaError:
        cells = [REFUSED]
    except ValueError as crash:
        cells = [crash]
    assert cells != [expected], NOW_RIGHT


CELLS = [None, 0.0, 1.0, 2.0, 2.5, -1.0, True, False, "", "1", "AKs", "aks", "AKo", "15%", 0.15]
CRITERIA = ["", "=", "<>", "1", "<>1", ">1", "<=2.5", "ak?", "<>a*", "AKS", ">AKo", "15%", "TRUE"]


@pytest.mark.slow
def test_the_indexed_functions_agree_with_the_librarys_slow_ones(book_of):
    chance, book = random.Random(0), book_of()
    reader = context.Book(book._contents, lambda area: None)
    reader.used = lambda sheet: (12, 3)
    engine = library.Context(reader, "0", 1, 5, array=True)
    for _ in range(60):
        book["A1:C12"] = [[*chance.choices(CELLS, k=2), chance.randrange(9)] for _ in range(12)]
        one, other = (f'"{each}"' for each in chance.choices(CRITERIA, k=2))
        wanted = chance.choice(["1", "2.2", '"aks"', '"AK*"', "TRUE"])
        for formula in [
            f"COUNTIF(A1:B12,{one})",
            f"COUNTIFS(A:A,{one},B:B,{other})",
            f"SUMIF(A1:A12,{one},C1)",
            f"AVERAGEIFS(C1:C12,A1:A12,{one},B1:B12,{other})",
            f"MAXIFS(C:C,B:B,{one})",
            f"MATCH({wanted},A1:A12,{chance.choice('01')})",
            f"VLOOKUP({wanted},A1:C12,3,{chance.choice('01')})",
            f"XLOOKUP({wanted},A1:A12,C1:C12,-1,2,{chance.choice([1, -1])})",
            f"RANK.AVG(C1,C1:C12,{chance.choice('01')})",
            "MIN(A1:B12)&COUNT(A1:B12)&LARGE(C1:C12,3)",
        ]:
            book.set_formula("E1", formula)
            expected = engine.first(engine.formula(library.parser.parse(formula)))
            assert book["E1"] == library.to_cell(expected), (formula, book["A1:C12"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "formula",
    [
        "=VLOOKUP(A{0}+0.5,A:B,2)",
        "=VLOOKUP(A{0},$A$1:$B$300,2,FALSE)",
        "=XLOOKUP(A{0}+0.5,A:A,B:B,,-1)",
        "=SUMIF(A:A,A{0},B:B)",
    ],
)
def test_look_ups_down_a_column_read_their_table_once(book_of, monkeypatch, formula):
    keys, sort_key = [], ranges.sort_key
    for module in ranges, lookups:
        monkeypatch.setattr(module, "sort_key", lambda cell: keys.append(cell) or sort_key(cell))

    def fill(_, sheet):
        for row in range(1, 301):
            sheet.write_row(row - 1, 0, [row, -row, formula.format(row)])

    book = book_of(finish=fill)
    assert book["C1:C300"] == [[-row] for row in range(1, 301)]
    assert 300 <= len(keys) <= 5 * 300
    book["A300:B300"] = [301, 7]
    assert book["C300"] == 7


LARGE_COUNTS = [  # by symmetry, and for t by the normal quantile z + (z³ + z) / 4n
    ("BINOM.DIST(5000000,10000001,0.5,TRUE)", 0.5),
    ("BINOM.DIST.RANGE(10000001,0.5,5000001,10000001)", 0.5),
    ("BINOM.INV(10000000,0.5,0.5)", 5_000_000),
    ("NEGBINOM.DIST(4999999,5000000,0.5,TRUE)", 0.5),
    ("T.INV.2T(0.05,10000000)", 1.959964222),
    ("BETA.DIST(0.5,5000000,5000000,TRUE)", 0.5),
]


@pytest.mark.slow
@pytest.mark.parametrize(("formula", "expected"), LARGE_COUNTS)
def test_distributions_stay_accurate_for_as_many_trials_as_we_simulate(formula, expected):
    assert evaluate(formula).cells == [[pytest.approx(expected, rel=1e-9)]]


def by_ironcalc_alone(formula):
    model = ironcalc.create("test")
    model.update_cell_with_formula(0, 1, 1, f"={formula}")
    model.evaluate()
    return model.get_cell_value(0, 1, 1)


def test_ironcalc_alone_for_large_counts():
    formula, expected = LARGE_COUNTS[0]
    assert by_ironcalc_alone(formula) != pytest.approx(expected, rel=1e-9), NOW_RIGHT


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ('274.15,"K","C"', 1),
        ('212,"F","cel"', 100),
        ('300,"C","C"', 300),
        ('274.15,"kel","F"', 33.8),
        ('0,"C","K"', 273.15),
        ('491.67,"Rank","K"', 273.15),
        ('80,"Reau","K"', 373.15),
        ('32,"F","K"', 273.15),
        ('1,"mi","km"', 1.609344),
    ],
)
def test_units_are_converted(arguments, expected):
    assert evaluate(f"CONVERT({arguments})").cells == [[pytest.approx(expected, rel=1e-12)]]


TAILS = [  # by hand: with one degree of freedom chi-square is z², and t is Cauchy
    ("CHISQ.INV(0.0001,1)", NormalDist().inv_cdf(0.50005) ** 2),
    ("CHISQ.INV(1E-10,1)", math.pi / 2 * 1e-20),
    ("CHIINV(0.9999,1)", NormalDist().inv_cdf(0.50005) ** 2),
    ("T.INV(1E-10,1)", -1 / math.tan(math.pi * 1e-10)),
    ("F.INV(1E-10,1,1)", math.tan(math.pi / 2 * 1e-10) ** 2),
    ("BETA.INV(1E-6,0.5,1)", 1e-12),
]


@pytest.mark.slow
@pytest.mark.parametrize(("formula", "expected"), TAILS)
def test_inverse_distributions_are_accurate_in_their_tails(formula, expected):
    assert evaluate(formula).cells == [[pytest.approx(expected, rel=1e-9, abs=0)]]


def test_ironcalc_alone_in_a_tail():
    formula, expected = TAILS[0]
    assert by_ironcalc_alone(formula) != pytest.approx(expected, rel=1e-9, abs=0), NOW_RIGHT


@pytest.mark.parametrize(
    "formula",
    [
        "FACTDOUBLE(1E+9)",
        "COMBIN(2E+9,1E+9)",
        "COMBINA(1E+9,1E+9)",
        "MULTINOMIAL(1,{2,1E+9})",
        "PERMUT(1E+300,1E+4)",
        "BESSELJ(1,1E+9)",
        "HYPGEOM.DIST(1E+9,2E+9,2E+9,4E+9,TRUE)",
        "DB(9,1,1E+9,1E+9)",
        "VDB(9,1,1E+9,0,1E+9)",
        "AMORDEGRC(9,1,1,1,1E+9,0.5)",
        "WORKDAY(1,-1E+9)",
    ],
)
def test_an_absurd_count_is_refused(formula):
    with pytest.raises(UncomputableError, match="too long"):
        evaluate(formula)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("COMBIN(1E+9,1E+9-1)", 1e9),
        ("PERMUT(1E+9,1)", 1e9),
        ("MULTINOMIAL(2,{3,4})", 1260),
    ],
)
def test_a_count_that_takes_no_time_is_computed(formula, expected):
    assert evaluate(formula).cells == [[expected]]


def test_dates_in_formats_follow_the_workbooks_calendar():
    assert corrections.formatted(0.0, "yyyy-mm-dd", dates_from_1904=True) == "1904-01-01"
    assert corrections.formatted(1.5, "[h]:mm", dates_from_1904=True) == "36:00"
    assert corrections.formatted(2.5, '0 "days"', dates_from_1904=True) == "3 days"


def test_a_function_given_as_a_lambda_without_brackets_is_refused():
    with pytest.raises(UncomputableError, match="LAMBDA"):
        evaluate("=IFERROR(BYROW({1;2},_xleta.SUM),0)")
