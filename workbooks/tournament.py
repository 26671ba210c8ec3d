"""tournament.xlsx: push and call ranges for a whole table, with prizes and bounties."""

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.sheet import Sheet, blank, first_of, percent
from xlodds.study.icm import MAX_PAID

MAX_SPOTS = 129  # at a table of nine, after a raise
PAUSED = 'Solving="No"'
NO_TABLE = "OR(COUNTA(Stacks)<2,COUNTA(Blinds)<2)"
WAITING = f"OR({PAUSED},{NO_TABLE})"


def _ranges_call(show: str) -> str:
    return f'PUSHRANGES(Stacks,Blinds,Prizes,Bounties,FixedRanges,"{show}",0,Others,BountyPool)'


def _chart_call(show: str) -> str:
    spot = "Stacks,Blinds,ChosenSeat,Against"
    return f'PUSHCHART({spot},Prizes,Bounties,FixedRanges,"{show}",0,Others,BountyPool)'


VALUES = _ranges_call("value position before after deviation")


def design(book: Book) -> None:
    _table(Sheet(book, "Table", [124, 88, 80, 80, 100, 170, 96, 14, 56, 84, 14, 100, 110], True))
    _ranges(Sheet(book, "Ranges", [56, 84, 120, 70, 790], tall=True))
    _chart(Sheet(book, "Chart", [130, 110, 16, *[64] * 13]))


def _table(sheet: Sheet) -> None:
    how_to = (
        "Type over the example in the yellow cells. List the stacks in order of action, from "
        "before the blinds are posted: the last two are the blinds. With no prizes, chips count. "
        "Each change solves the table again, so set Solve to No while you type a large one."
    )
    sheet.introduce(
        "Push or fold: what is each seat worth, before and after this hand?", how_to, "M"
    )
    titles = "Stack|Bounty|^Position|Equity before|Equity after|Gain by deviating"
    sheet.headers("A4", f"^Seat|{titles}")
    sheet.put_each("A5:A13", range(1, 10), style.INDEX)
    sheet.put_each("B5:B13", [5200, 3200, 4100, 2500], style.COUNT_INPUT, "Stacks")
    sheet.put_each("C5:C13", [], style.NUMBER_INPUT, "Bounties")
    sheet.headers("I4", "^Place|Prize")
    prizes = f"J5:J{4 + MAX_PAID}"
    sheet.put_each(prizes.replace("J", "I"), range(1, MAX_PAID + 1), style.INDEX)
    sheet.put_each(prizes, [500, 300, 200], style.NUMBER_INPUT, "Prizes")

    sheet.put("A15:B15", "Blinds", style.HEADING)
    sheet.put_each("A16:A19", ["Small blind", "Big blind", "Ante", "Big-blind ante"], style.LABEL)
    sheet.put_each("B16:B19", [200, 400, 25], style.NUMBER_INPUT, "Blinds")
    sheet.field("B20", "Bounty pool", None, "BountyPool", style.NUMBER_INPUT)
    sheet.field("B21", "Solve", "Yes", "Solving")
    sheet.drop_down("B21", ["Yes", "No"])
    _fixed_ranges(sheet)
    elsewhere = _other_tables(sheet)
    for amounts in "B5:C13", prizes, "B16:B20", "G17:G21", "M5:M13":
        sheet.allow_numbers(amounts, 0)

    _needs_a_table(sheet)
    sheet.needs(
        f'COUNTIF(Prizes,">0")>COUNTIF(Stacks,">0")+{elsewhere}',
        "There are more prizes than players, so the lowest count as paid already. "
        "If players are left at other tables, add them on the right.",
    )
    looks = (
        style.INDEX,
        style.AMOUNT,
        style.AMOUNT | style.BOLD,
        style.number("0.000") | style.MUTED,
    )
    sheet.array("D5:G13", VALUES, *looks, unless=WAITING, name="Equities")
    sheet.explain_solve("D5:G13", VALUES)
    sheet.heights(dict.fromkeys(range(5, 24), 22) | {4: 38})
    sheet.check("A3:M3")


def _fixed_ranges(sheet: Sheet) -> None:
    sheet.put("D15:G15", "A raise, and ranges to hold fixed", style.HEADING)
    sheet.headers("D16", "<Seat|<Against|<Range|Raise to")
    sheet.put_each("D17:F21", [], style.TEXT_INPUT)
    sheet.put_each("G17:G21", [], style.NUMBER_INPUT)
    sheet.define("FixedRanges", "D17:G21")
    examples = (
        "The cutoff opens to 880: type CO, a blank, 25%, 880. "
        "The big blind calls the button with half of all hands: type BB, BTN, 50%."
    )
    sheet.put("D22:G23", examples, style.NOTE | {"font_size": 9})


def _other_tables(sheet: Sheet) -> str:
    """Returns the formula for the number of players there."""
    sheet.headers("L4", "Players at other tables|Stack of each")
    sheet.put_each("L5:M13", [], style.COUNT_INPUT, "OtherTables")
    sheet.allow_numbers("L5:L13", 0, 1000, whole=True)
    note = (
        "With 27 players left and nine here, type 18 and their average stack. Use more rows for "
        "short and big stacks. The bounty pool is for a progressive knockout: all the bounty "
        "money that is still to be won."
    )
    sheet.put("L15:M21", note, style.NOTE | {"valign": "top"})
    texts, counts = sheet.out_of_sight("L5:L13"), sheet.out_of_sight("L5:L13")
    count = 'IF(L{row}="",1,L{row})'
    sheet.fill(counts, f"IF(N(M{{row}})>0,{count},0)", style.WHOLE)
    # An exponent, since some languages would write a decimal with a comma.
    sheet.fill(texts, f'{count}&"x"&ROUND(M{{row}}*10^6,0)&"e-6"', style.TEXT, blank("M{row}"))
    sheet.define("Others", texts)
    sheet.needs(
        'SUMPRODUCT((L5:L13<>"")*(M5:M13=""))>0', "Type the stack of the players at other tables."
    )
    return f"SUM({counts})"


def _ranges(sheet: Sheet) -> None:
    how_to = (
        "The hands that each seat goes all in with, first in or against the one or two seats that "
        "are already all in. A weight such as KTo:0.3 means that the hand is close, and is played "
        "that share of the time. The stacks come from the sheet Table."
        " The sheet Chart draws any row."
    )
    sheet.introduce("What does each seat push and call with?", how_to, "E")
    sheet.headers("A4", "^Seat|<Position|<Against|Share|<Range")
    looks = style.INDEX, style.TEXT | style.BOLD, style.TEXT, style.ROUGH_PERCENT
    rows = range(5, 5 + MAX_SPOTS)
    spots = sheet.working(f"COUNT({_ranges_call('seat')})", unless=WAITING)
    # A formula for each row, since one array would show #N/A past the end of a smaller table.
    for spot, row in enumerate(rows, 1):
        past_the_end = f"N({spots})<{spot}"
        labels = f"INDEX({_ranges_call('seat position against share')},{spot},0)"
        sheet.array(f"A{row}:D{row}", labels, *looks, unless=past_the_end)
        # The spaces let a long range wrap between hands.
        hands = f'SUBSTITUTE(INDEX({_ranges_call("range")},{spot},1),",",", ")'
        sheet.array(f"E{row}", hands, style.LONG_TEXT | {"font_size": 9}, unless=past_the_end)
    cells = f"A{rows[0]}:E{rows[-1]}"
    sheet.define("Spots", cells)
    sheet.highlight(cells, "AND(LEN($A5)>0,LEN($C5)=0)", {"bg_color": style.PALE_BLUE})
    sheet.heights(dict.fromkeys(rows, 32))
    sheet.writer.freeze_panes(4, 0)
    _needs_a_table(sheet)
    sheet.explain_solve("Table!D5:G13", VALUES)
    sheet.explain(cells, '"A range could not be listed here. The sheet Chart draws it."')
    sheet.check("A3:E3")


def _chart(sheet: Sheet) -> None:
    how_to = (
        "Type a seat of the sheet Table, and those already all in, such as CO or 1,3. Under each "
        "hand is what going all in gains over folding, in prize money if there are prizes."
    )
    sheet.introduce("Which hands go all in, and what do they gain?", how_to, "P")
    sheet.field("B5", "Seat", "BTN", "ChosenSeat")
    sheet.field("B6", "Against", None, "Against")
    _needs_a_table(sheet)
    unless = f"OR({WAITING},{sheet.needs(blank('ChosenSeat'), 'Type a seat.')})"

    grid = "D4:P16"
    frequencies, gains, errors = (sheet.out_of_sight(grid) for _ in range(3))
    look = style.SQUARE
    for cells, show, name in (frequencies, "frequency", "Frequencies"), (gains, "gain", "Gains"):
        sheet.array(cells, _chart_call(show), look, unless=unless, name=name)
        sheet.explain_solve(cells, _chart_call(show))
    sheet.array(errors, _chart_call("stderr"), look, unless=unless)
    _hands_and_gains(sheet, grid, gains)
    pictures.shade(sheet, grid, f"N({first_of(frequencies)})", style.BLUES)
    pictures.shade_key(sheet, "E17:M17")

    no_gains = "COUNT(Gains)=0"
    sheet.output("B8", "Hands played", "COMBOS(Frequencies)/1326", style.ROUGH_PERCENT, unless)
    sheet.output("B9", "Typical error", f"AVERAGE({errors})", style.AMOUNT_STDERR, no_gains)
    facing = 'IF(Against="","With nobody all in, ","Against "&UPPER(Against)&", ")'
    seat = 'IF(ISNUMBER(VALUE(ChosenSeat)),"seat ","")&UPPER(ChosenSeat)'
    verdict = f'{facing}&{seat}&" goes all in with "&{percent("B8", 1)}&" of hands."'
    sheet.formula("A11:B13", verdict, style.VERDICT, unless=no_gains)
    sheet.heights(dict.fromkeys(range(4, 17), 33) | {17: 22})
    sheet.needs(
        no_gains, "No gains: the seat has no choice in this spot, or the cards cannot fall so."
    )
    sheet.check("A3:P3")


def _hands_and_gains(sheet: Sheet, cells: str, gains: str) -> None:
    places = sheet.working("IF(MAX(Gains)>=1000,0,2)", unless="COUNT(Gains)=0")
    pictures.hands_over_numbers(
        sheet, cells, gains, lambda gain: f'IF({gain}<0,"−","+")&FIXED(ABS({gain}),{places})'
    )


def _needs_a_table(sheet: Sheet) -> None:
    sheet.needs(PAUSED, "Set Solve to Yes on the sheet Table.")
    sheet.needs(NO_TABLE, "Type at least two stacks and both blinds on the sheet Table.")
