"""range_book.xlsx: the book of ranges, which the solver's and the flops' samples also hold."""

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.sheet import Sheet, cause_of, percent
from xlodds.poker.range_book import LABELS, STACK, example_book

FIRST_ROW = 5
LAST_ROW = FIRST_ROW + len(LABELS) - 1
LETTERS_IN_A_LINE, LINE_PIXELS = 125, 16


def design(book: Book) -> None:
    book_sheet(book, "To use yours, run: xlodds import FOLDER --review 20 --ranges range_book.xlsx")
    _chart(Sheet(book, "Chart", [110, *[44] * 13, 30, 400]))


def book_sheet(book: Book, use: str) -> None:
    """Nothing may stand to the right of a range, since a range can be read along its row."""
    sheet = Sheet(book, "Book", [100, 190, 830], tall=True)
    how_to = (
        f"These are model-written examples for six seats with {STACK} big blinds, and not solver "
        "output. Type or paste your own over them, in any notation, and keep the labels. A weight "
        f"is a share of all the times that the hand is dealt. {use}"
    )
    sheet.introduce("A book of ranges", how_to, "C")
    sheet.headers("A4", "Of all hands|<Label|<Range")
    shares, labels, ranges = (f"{column}{FIRST_ROW}:{column}{LAST_ROW}" for column in "ABC")
    texts = [f"[{text}]" for text in example_book().texts]
    sheet.fill(shares, 'IFERROR(COMBOS(C{row})/1326,"error")', style.ROUGH_PERCENT)
    pictures.bars_behind(sheet, shares)
    sheet.put_each(labels, LABELS, style.TEXT, "BookLabels")
    sheet.put_each(ranges, texts, style.TEXT_INPUT | style.WRAP | {"font_size": 10}, "BookRanges")
    sheet.define("BookShares", shares)
    for row, text in enumerate(texts, FIRST_ROW):
        sheet.heights({row: 6 + LINE_PIXELS * (1 + len(text) // LETTERS_IN_A_LINE)})
    sheet.writer.freeze_panes(FIRST_ROW - 1, 0)

    # LibreOffice 7.4 miscounts a range that lies wholly in unused columns.
    beyond = f"COUNTA(C{FIRST_ROW}:Z{LAST_ROW})>COUNTA({ranges})"
    sheet.needs(beyond, "The sheets read only a row's yellow cell, and --ranges reads all of it.")
    unread, empty = (f"MATCH({mark},BookShares,0)" for mark in ('"error"', 0))
    cause = cause_of(f"COMBOS(INDEX(BookRanges,{unread}))")
    wrong = f'"Error: "&INDEX(BookLabels,{unread})&": "&{cause}'
    missing = f'"Type a range for "&INDEX(BookLabels,{empty})&"."'
    sheet.check("A3:C3", f'IF(ISNUMBER({unread}),{wrong},IF(ISNUMBER({empty}),{missing},"OK"))')


def looked_up(column: str, label: str) -> str:
    """By its label, so that the rows may be sorted."""
    return f"INDEX({column},MATCH({label},BookLabels,0))"


def _chart(sheet: Sheet) -> None:
    sheet.introduce("One range of the book", "Choose a row of the sheet Book.", "P")
    sheet.heights({5: 6} | dict.fromkeys(range(6, 19), 30))
    sheet.field("B4:F4", "Range", "BB calls BTN", "Charted")
    sheet.writer.data_validation("B4", {"validate": "list", "source": "=BookLabels"})
    unless = sheet.needs("ISERROR(MATCH(Charted,BookLabels,0))", "Choose a label from the list.")
    hands = sheet.working(f'{looked_up("BookRanges", "Charted")}&""', unless)
    pictures.range_chart(sheet, "B6:N18", f"RANGEGRID({hands})", unless, "ChartedWeights")
    pictures.shade_key(sheet, "B20:M20")
    sheet.heights({19: 6})
    share = looked_up("BookShares", "Charted")
    verdict = f'IFERROR(Charted&" with "&{percent(share, 1)}&" of all hands.","")'
    sheet.formula("P6:P7", verdict, style.VERDICT)
    sheet.check("A3:P3")
