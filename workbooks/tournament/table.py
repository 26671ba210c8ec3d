"""The sheet Table: the inputs, and what each seat is worth before and after the hand."""

from collections.abc import Sequence
from typing import NamedTuple

from workbooks import style
from workbooks.book import Book
from workbooks.sheet import Area, Sheet, blank, first_of
from workbooks.tournament.calls import AS_READ, VALUES, WAITING, needs_a_table
from xlodds.study.icm import MAX_PAID

SMALL_NOTE = style.NOTE | {"font_size": 9, "valign": "top"}
CHIPS_INPUT = style.NUMBER_INPUT | {"num_format": "[>=1000]#,##0_n;[<0]-General_n;General_n;@_n"}


class AsRead(NamedTuple):
    """Hidden columns with the table in plain numbers. The last four say the same in every row."""

    positions: str
    chips: str
    big_blinds: str
    left: str
    paid: str
    pool: str
    others: str


def design(book: Book) -> AsRead:
    """Inputs in different units have different columns, or AutoComplete would make 25 into 25k."""
    pixels = [50, 92, 80, 62, 76, 88, 88, 84, 10, 68, 76, 104, 68, 10, 88, 84]
    sheet = Sheet(book, "Table", pixels, tall=True)
    how_to = (
        "Type over the example in the yellow cells, as in 6200, 6.2k or 25bb. List the stacks in "
        "order of action, from before the blinds are posted: the last two are the blinds. Paste "
        "the lobby's places and prizes, or give a prize for each place. With no prizes, chips "
        "count. Set Solve to No while you type a large table."
    )
    sheet.introduce(
        "Push or fold: what is each seat worth, before and after this hand?", how_to, "P"
    )
    titles = "Stack|Bounty|Big blinds|^Position|Equity before|Equity after|Gain by deviating"
    sheet.headers("A4", f"^Seat|{titles}")
    sheet.put_each("A5:A13", range(1, 10), style.INDEX)
    sheet.put_each("B5:B13", [5200, 3200, 4100, 2500], CHIPS_INPUT, "Stacks")
    sheet.put_each("C5:C13", [], style.NUMBER_INPUT, "Bounties")
    _prizes(sheet)
    _blinds(sheet)
    _fixed_ranges(sheet)
    _other_tables(sheet)
    needs_a_table(sheet)
    read = _as_read(sheet)
    _knockout(sheet, read)

    sheet.fill("D5:D13", Area.of(read.big_blinds).in_each_row, style.number("#,##0.0"))
    looks = style.AMOUNT, style.AMOUNT | style.BOLD, style.number("#,##0.000") | style.MUTED
    sheet.array("E5:H13", VALUES, style.INDEX, *looks, unless=WAITING, name="Equities")
    sheet.explain_solve("E5:H13", VALUES)
    _field(sheet, read)
    sheet.heights(dict.fromkeys(range(5, 23), 22) | {4: 36, 14: 26, 15: 26})
    sheet.writer.freeze_panes(3, 0)
    sheet.check("A3:P3")
    return read


def _prizes(sheet: Sheet) -> None:
    last = 4 + MAX_PAID
    sheet.headers("O4", "<Places, if in bands|Prize of each")
    sheet.put_each(f"O5:O{last}", [], style.TEXT_INPUT, "Places")  # or 4-6 becomes a date
    sheet.put_each(f"P5:P{last}", [500, 300, 200], style.NUMBER_INPUT, "Prizes")
    sheet.define("PrizeList", f"O5:P{last}")


def _labels(sheet: Sheet, first: str, last: str, labels: Sequence[str]) -> None:
    for row, label in enumerate(labels, 16):
        sheet.put(f"{first}{row}:{last}{row}", label, style.LABEL)


def _blinds(sheet: Sheet) -> None:
    sheet.put("E15:G15", "Blinds", style.HEADING)
    _labels(sheet, "E", "F", ["Small blind", "Big blind", "Ante", "Big-blind ante", "", "Solve"])
    sheet.put_each("G16:G19", [200, 400, 25], CHIPS_INPUT, "Blinds")
    sheet.put("G21", "Yes", style.TEXT_INPUT, "Solving")
    sheet.drop_down("G21", ["Yes", "No"])


def _knockout(sheet: Sheet, read: AsRead) -> None:
    sheet.put("A15:C15", "Knockout", style.HEADING)
    inputs = {
        "Share paid at once": "PaidAtOnce",
        "Buy-in's bounty": "BuyInBounty",
        "Entrants": "Entrants",
        "Pool left, if known": "BountyPool",
    }
    _labels(sheet, "A", "B", [*inputs, "Left to win"])
    for row, name in enumerate(inputs.values(), 16):
        sheet.put(f"C{row}", None, style.NUMBER_INPUT, name)
    sheet.define("Knockout", "C16:C18")
    pool = f"MAX({read.pool})"
    sheet.formula("C20", pool, style.AMOUNT, unless=f"{pool}=0", name="BountiesLeft")
    note = "Give the whole bounty on each head above. The share is usually 50%."
    sheet.put("A21:D22", note, SMALL_NOTE)


def _fixed_ranges(sheet: Sheet) -> None:
    sheet.put("J14:M14", "A raise, and ranges to hold fixed", style.HEADING)
    sheet.headers("J15", "<Seat|<Against|<Range|^Raise to")
    sheet.put_each("J16:L20", [], style.TEXT_INPUT)
    sheet.put_each("M16:M20", [], CHIPS_INPUT)
    sheet.define("FixedRanges", "J16:M20")
    examples = (
        "The cutoff opens: CO, a blank, 25%, 2.2bb.\nThe big blind calls the button: BB, BTN, 50%."
    )
    sheet.put("J21:M22", examples, SMALL_NOTE)


def _other_tables(sheet: Sheet) -> None:
    sheet.headers("J4", "Other players|Stack of each")
    sheet.put_each("J5:K13", [], CHIPS_INPUT, "OtherTables")
    sheet.allow_numbers("J5:J13", 0, 1000, whole=True)
    note = (
        "Those at other tables. With 27 left and nine here, type 18 and their average stack. "
        "Use more rows for short and big stacks."
    )
    sheet.put("L5:M13", note, SMALL_NOTE)
    # An exponent, since some languages would write a decimal with a comma.
    stack = 'IF(ISNUMBER(K{row}),ROUND(K{row}*10^6,0)&"e-6",K{row})'
    texts = sheet.out_of_sight("J5:J13")
    sheet.fill(texts, f'IF(J{{row}}="","",J{{row}}&"x")&{stack}', style.TEXT, blank("K{row}"))
    sheet.define("Others", texts)


def _as_read(sheet: Sheet) -> AsRead:
    cells = Area.of(sheet.out_of_sight("A5:G13"))
    sheet.array(str(cells), AS_READ, style.TEXT, unless=WAITING)
    sheet.explain_solve(first_of(str(cells)), AS_READ)
    return AsRead(*(cells.columns(column, column) for column in range(len(AsRead._fields))))


def _field(sheet: Sheet, read: AsRead) -> None:
    left, paid = f"MAX({read.left})", f"MAX({read.paid})"
    text = f'IF({paid}=0,"No prizes: chips count",{left}&" left, "&{paid}&" paid")'
    sheet.formula("A14:H14", text, style.VERDICT, unless=WAITING, name="PlayersLeft")
    sheet.needs(
        f"{paid}>{left}",
        "There are more prizes than players, so the lowest count as paid already. "
        "If players are left at other tables, add them under Other players.",
    )
