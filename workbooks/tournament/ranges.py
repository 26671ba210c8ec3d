"""The sheet Ranges: a row for each spot."""

from workbooks import style
from workbooks.book import Book
from workbooks.sheet import Area, Sheet, percent
from workbooks.tournament.calls import VALUES, WAITING, needs_a_table, ranges_call

MAX_SPOTS = 129  # at a table of nine, after a raise
ROWS = range(5, 5 + MAX_SPOTS)


def design(book: Book) -> None:
    sheet = Sheet(book, "Ranges", [156, 46, 74, 110, 66, 674], tall=True)
    how_to = (
        "The hands that each seat plays, first in or against the one or two seats that are "
        "already all in. A weight such as KTo:0.3 means that the hand is close, and is played "
        "that share of the time. The stacks come from the sheet Table. The sheet Chart draws any "
        "row."
    )
    sheet.introduce("What does each seat push and call with?", how_to, "F")
    sheet.headers("A4", "<Action|^Seat|<Position|<Against|Of all hands|<Range")
    action, of_raises, *labels, hands = _spots(sheet)

    def column(letter: str) -> str:
        return f"{letter}{ROWS[0]}:{letter}{ROWS[-1]}"

    share = f'IF(ISNUMBER({of_raises})," with "&{percent(of_raises, 1)}&" of raises","")'
    sheet.fill(column("A"), f"{action}&{share}", style.LONG_TEXT)
    looks = style.INDEX, style.TEXT | style.BOLD, style.TEXT, style.ROUGH_PERCENT
    for letter, label, look in zip("BCDE", labels, looks, strict=True):
        sheet.fill(column(letter), label, look)
    # The spaces let a long range wrap between hands.
    sheet.fill(column("F"), f'SUBSTITUTE({hands},",",", ")', style.LONG_TEXT | {"font_size": 9})

    sheet.define("Spots", f"B{ROWS[0]}:F{ROWS[-1]}")
    cells = f"A{ROWS[0]}:F{ROWS[-1]}"
    sheet.highlight(cells, 'LEFT($A5,5)="Raise"', {"bg_color": style.PEACH})
    sheet.highlight(cells, "AND(LEN($B5)>0,LEN($D5)=0)", {"bg_color": style.PALE_BLUE})
    sheet.heights(dict.fromkeys(ROWS, 32) | {4: 36})
    sheet.writer.freeze_panes(4, 0)
    needs_a_table(sheet)
    sheet.explain_solve("Table!E5:H13", VALUES)
    sheet.explain(cells, '"A range could not be listed here. The sheet Chart draws it."')
    sheet.check("A3:F3")


def _spots(sheet: Sheet) -> list[str]:
    """A formula for each row, since one array would show #N/A past the end of a smaller table.

    Returns the hidden columns, as `Sheet.fill` refers to them.
    """
    count = sheet.working(f"COUNT({ranges_call('seat')})", unless=WAITING)
    call = ranges_call("action, of raises, seat, position, against, share, range")
    hidden = Area.of(sheet.out_of_sight("A5:G5"))
    for spot, row in enumerate(ROWS, 1):
        cells = str(hidden._replace(top=row - 1, bottom=row - 1))
        sheet.array(cells, f"INDEX({call},{spot},0)", style.TEXT, unless=f"N({count})<{spot}")
    return [Area.of(hidden.columns(n, n)).in_each_row for n in range(7)]
