"""The sheet Deals: two ways to share the prizes, and what an all-in risks against each seat."""

from workbooks import style
from workbooks.book import Book
from workbooks.sheet import Sheet, each_cell, fixed
from workbooks.tournament.calls import AS_READ, WAITING, needs_a_table
from workbooks.tournament.table import AsRead

FIGURE = style.SQUARE | {"font_size": 10}


def design(book: Book, read: AsRead) -> None:
    sheet = Sheet(book, "Deals", [76, 96, 100, 100, 96, 20, 68, *[62] * 9])
    how_to = "For the stacks and prizes of the sheet Table. Bounties and blinds are left out."
    sheet.introduce("What would a deal pay, and what does an all-in risk?", how_to, "P")
    needs_a_table(sheet)
    no_prizes = sheet.needs("COUNTA(Prizes)=0", "Type the prizes on the sheet Table.")
    sheet.explain_solve(f"Table!{read.chips}", AS_READ)
    unless = f"OR({WAITING},{no_prizes})"
    positions = [f"Table!{cell}" for cell in each_cell(read.positions)]
    # An empty seat's row is blank, so the text is taken from a row that has a player.
    a_player = f"MATCH(MAX(Table!{read.chips}),Table!{read.chips},0)"
    others = sheet.working(f'INDEX(Table!{read.others},{a_player})&""', unless)

    def icm(show: str) -> str:
        return f'ICM(Table!{fixed(read.chips)},PrizeList,"{show}",{others})'

    sheet.put("A4:E4", "Two deals", style.HEADING)
    sheet.headers("A5", "^Position|Stack|By ICM|Chip chop|Difference")
    _copy(sheet, "A6:A14", positions, style.INDEX)
    _copy(sheet, "B6:B14", [f"Table!{cell}" for cell in each_cell(read.chips)], style.WHOLE)
    sheet.call("C6:C14", icm("equity"), style.AMOUNT, unless=unless, name="IcmDeal")
    sheet.call("D6:D14", icm("chop"), style.AMOUNT, unless=unless, name="ChipChop")
    sheet.fill("E6:E14", "D{row}-C{row}", style.GAIN, unless="LEN(C{row})=0")
    sheet.put("A15", "Total", style.INDEX | style.BOLD)
    for column, look in zip("BCD", (style.WHOLE, style.AMOUNT, style.AMOUNT), strict=True):
        sheet.formula(f"{column}15", f"SUM({column}6:{column}14)", look | style.BOLD, unless)
    _explanations(sheet)

    factors = _matrix(sheet, 4, "Bubble factor", positions, 1, 3)
    look = FIGURE | {"num_format": "0.00"}
    sheet.call(factors, icm("bubble factors"), look, unless=unless, name="BubbleFactors")
    premiums = _matrix(sheet, 15, "Risk premium", positions, 0, 0.25)
    look = FIGURE | {"num_format": "0.0%"}
    sheet.call(premiums, icm("risk premiums"), look, unless=unless, name="RiskPremiums")
    sheet.heights(dict.fromkeys(range(4, 26), 20) | {4: 26, 15: 30})
    sheet.writer.freeze_panes(3, 0)
    sheet.check("A3:P3")


def _explanations(sheet: Sheet) -> None:
    text = (
        "A chip chop pays everyone the least prize that is left, and shares the rest by chips. "
        "It favours big stacks, and can pay one more than first prize.\n\n"
        "A bubble factor is the prize equity that the row's seat loses by losing an all-in "
        "against the column's, divided by what it gains by winning. In chips it would be 1.\n\n"
        "A risk premium is the equity that such an all-in needs beyond 50%."
    )
    sheet.put("A17:E25", text, style.NOTE | {"valign": "top"})


def _matrix(
    sheet: Sheet, row: int, heading: str, positions: list[str], white: float, orange: float
) -> str:
    """Head and colour a seat-by-seat matrix, from `row` down. Returns the cells inside."""
    sheet.put(f"G{row}:P{row}", f"{heading} of the row's seat against the column's", style.HEADING)
    look = style.HEADER | style.CENTRE | {"font_size": 10}
    sheet.put(f"G{row + 1}", None, look)
    _copy(sheet, f"H{row + 1}:P{row + 1}", positions, look)
    _copy(sheet, f"G{row + 2}:G{row + 10}", positions, look)
    cells = f"H{row + 2}:P{row + 10}"
    low = {"min_type": "num", "min_value": white, "min_color": style.WHITE}
    high = {"max_type": "num", "max_value": orange, "max_color": style.APRICOT}
    sheet.writer.conditional_format(cells, {"type": "2_color_scale"} | low | high)
    return cells


def _copy(sheet: Sheet, cells: str, sources: list[str], look: style.Style) -> None:
    for cell, source in zip(each_cell(cells), sources, strict=True):
        sheet.formula(cell, source, look)
