"""session.xlsx: a log of all-ins, and what they won beside what they were worth."""

import random
from collections.abc import Iterator

from workbooks import style
from workbooks.book import Book, Value
from workbooks.pictures import Chart, axis
from workbooks.sheet import Sheet, cause_of
from xlodds import all_in_payouts, deal

ROWS = 500
FIRST, LAST = 5, 4 + ROWS
COUNTED, ACTUAL, EXPECTED = "PQR"  # the running totals, in the first hidden columns of Log
EXAMPLE_HANDS = 40
BLINDS = 2  # of players who folded, in each example
MATCH_UPS = [
    ("AhKh", "QsQd"),
    ("KsKd", "AcQc"),
    ("JhJc", "AdKs"),
    ("AsAd", "ThTc"),
    ("AcQd", "AhJs"),
    ("9s9h", "KcKh"),
    ("QhQc", "8d8s"),
    ("AsJs", "7h7d"),
    ("KdQd", "As9c"),
    ("AdKc", "JsJd", "8h8c"),
]


def design(book: Book) -> None:
    _summary(Sheet(book, "Summary", [210, 120, 16, 780]))
    _log(Sheet(book, "Log", [58, 60, 66, 116, 54, 56, 74, 56, 62, 66, 60, 80, 68, 254], tall=True))


def _column(letter: str) -> str:
    return f"{letter}{FIRST}:{letter}{LAST}"


def _summary(sheet: Sheet) -> None:
    how_to = (
        f"Paste your all-ins into the sheet Log, over the {EXAMPLE_HANDS} examples. Expected "
        "winnings are what those all-ins win on average, given the cards that were out when the "
        "chips went in. The difference between actual and expected winnings is luck."
    )
    sheet.introduce("Was it luck?", how_to, "D")
    sheet.output("B4", "All-ins counted", f"Log!{COUNTED}{LAST}", style.WHOLE)
    sheet.output("B5", "Left out, with a problem", 'SUMPRODUCT(--(Problems<>""))', style.WHOLE)
    sheet.output("B7", "Actual winnings", f"Log!{ACTUAL}{LAST}", style.GAIN)
    sheet.output("B8", "Expected winnings", f"Log!{EXPECTED}{LAST}", style.GAIN)
    sheet.output("B9", "Luck", "B7-B8", style.GAIN | style.BOLD | {"bg_color": style.PALE_BLUE})
    sheet.define("Totals", "B7:B9")
    luck = 'IF(B9>0,"I ran above expectation, by ","I ran below expectation, by ")&FIXED(ABS(B9),2)'
    verdict = f'IF(ROUND(B9,2)=0,"I won just what I could expect",{luck})&"."'
    sheet.formula("A11:B14", verdict, style.VERDICT, "B4=0")

    across, up = axis("All-ins", "0", lines=False, min=0), axis("Winnings so far", "#,##0")
    chart = Chart(sheet, "D4:D20", "scatter straight", "Actual against expected", across, up)
    chart.source = "Log"
    chart.line("Actual", _column(COUNTED), _column(ACTUAL), style.BLUE)
    chart.line("Expected", _column(COUNTED), _column(EXPECTED), style.ORANGE)
    chart.legend()

    sheet.needs("B5>0", "The totals leave out some rows of Log. Its column Problem says why.")
    sheet.needs("B4=0", "Paste some all-ins into the sheet Log.")
    sheet.check("A3:D3")


def _log(sheet: Sheet) -> None:
    how_to = (
        f"Clear the examples and paste up to {ROWS} all-ins of your own, as values. Cards out is "
        "the number of board cards that had been dealt at the all-in: 0 before the flop. Pot is "
        "the pot that you could win, after rake. Leave an uncalled bet out of every amount. Got "
        "back is what you collected: 0 for a loss. With two villains, type what each put in."
    )
    sheet.introduce("My all-ins", how_to, "N")
    inputs = "<Hero|<Villain|<Second villain|<Board|Cards out|Pot|Invested|Got back"
    sheet.headers("A4", f"{inputs}|Villain put in|Second put in|Equity|Expected|Actual|<Problem")
    for letter, values in zip("ABCDEFGHIJ", zip(*_examples(), strict=True), strict=True):
        sheet.put_each(
            _column(letter), values, style.TEXT_INPUT if letter < "E" else style.NUMBER_INPUT
        )
    sheet.define("AllIns", f"A{FIRST}:J{LAST}")
    sheet.allow_numbers(_column("E"), 0, 5, whole=True)
    sheet.allow_numbers(f"F{FIRST}:J{LAST}", 0)

    call = 'ALLINEV(A{0}:A{1},B{0}:C{1},D{0}:D{1},F{0}:F{1},G{0}:G{1},E{0}:E{1},"","",I{0}:J{1})'
    results = f"K{FIRST}:L{LAST}"
    sheet.array(results, call.format(FIRST, LAST), style.ROUGH_PERCENT, style.GAIN, name="Worth")
    # The cause comes from a call on this row alone, which calls it row 1.
    cause = f'SUBSTITUTE({cause_of(call.format("{row}", "{row}"))},"row 1: ","")'
    problem = (
        f'IF(ISERROR(L{{row}}),{cause},IF(COUNTA(A{{row}}:J{{row}})=0,"",'
        'IF(COUNT(L{row})=0,"Type the hands, the pot and what you invested.",'
        'IF(E{row}="","Type how many board cards were out.",'
        'IF(COUNT(G{row}:H{row})<2,"Invested and Got back must be numbers.",'
        'IF(AND(LEN(B{row})>1,LEN(C{row})>1,MIN(I{row}:J{row})=0),"Type what each villain put in.",'
        'IF(H{row}>F{row},"Got back is more than the pot.","")))))))'
    )
    alarm = style.TEXT | {"font_color": style.RUST, "font_size": 8} | style.WRAP
    sheet.fill(_column("N"), problem, alarm)
    sheet.define("Problems", _column("N"))
    uncounted = 'OR(N{row}<>"",COUNT(L{row})=0)'
    sheet.fill(_column("M"), "H{row}-G{row}", style.GAIN, unless=uncounted)

    # An unused row repeats the last point, so that the chart ends where the log does.
    sheet.out_of_sight(f"A{FIRST}:C{LAST}")
    for letter, step in (COUNTED, "1"), (ACTUAL, "M{row}"), (EXPECTED, "L{row}"):
        sheet.fill(_column(letter), f'N({letter}{{above}})+IF(M{{row}}="",0,{step})', style.GAIN)

    sheet.needs("Summary!B5>0", "Some rows are left out of the totals: see the column Problem.")
    sheet.heights({4: 40})
    sheet.writer.freeze_panes(4, 0)
    sheet.writer.set_landscape()
    sheet.check("A3:N3")


def _examples() -> Iterator[list[Value]]:
    """Common match-ups on boards dealt at random, each paid by its showdown.

    A second villain is a short stack, which makes a side pot.
    """
    draw = random.Random(7).random  # the one method that is the same in every Python
    for number in range(EXAMPLE_HANDS):
        hands = MATCH_UPS[int(draw() * len(MATCH_UPS))][:: 1 if draw() < 0.65 else -1]
        board = " ".join(deal(5, " ".join(hands), number))
        invested = 20 + 5 * int(draw() * 17)
        bets = [invested, invested, invested // 2][: len(hands)]
        got_back = all_in_payouts(board, hands, bets, BLINDS).expected[0]
        cards_out = (0, 0, 0, 3, 3, 4)[int(draw() * 6)]
        amounts = [cards_out, sum(bets) + BLINDS, invested, got_back]
        yield [*(*hands, None)[:3], board, *amounts, *(bets[1:] if hands[2:] else [None, None])]
