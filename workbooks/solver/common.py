"""What the sheets share. Its formulas use names that the sheets Strategy and Spot define."""

from workbooks import style
from workbooks.sheet import Area, Sheet, shows_nothing

MOST_ACTIONS = 7
PLAYERS = "OOP", "IP"

AT_THE_LINE = 'SOLVE(Spot,Line,"player")'
FAILED = "ISERROR(Failure)"
NOBODY_ACTS = shows_nothing("ToAct")
HAS_PRIZES = "HasPrizes=1"
HAS_OWN_STACKS = 'OOPStack&IPStack<>""'
EV_UNIT = f'IF({HAS_PRIZES},"prize money","chips")'
OF_THE_POT = f'IF({HAS_PRIZES}," of the pot\'s worth"," of the pot")'
FAINTEST = 0.01  # a hand with less of the top weight than this hardly ever gets there

SMALL: style.Style = {"font_size": 10}
REMARK = style.NOTE | {"valign": "top"}
HINT = style.NOTE | {"text_wrap": False}


def counting_across(count: int) -> str:
    return "{" + ",".join(str(number) for number in range(1, count + 1)) + "}"


def counting_down(count: int) -> str:
    return counting_across(count).replace(",", ";")


def picked(table: str, rows: str, columns: int = 1) -> str:
    """These rows of a table, as an array that is blank wherever it outruns the table."""
    return f'IFERROR(INDEX({table},{rows},{counting_across(columns) if columns > 1 else 1}),"")'


def two_places(amount: str) -> str:
    return f"FIXED({amount},2)"


def ev_in_words(amount: str) -> str:
    return f'{two_places(amount)}&IF({HAS_PRIZES}," in prize money"," chips")'


def who(player: str) -> str:
    """Such as Button (IP), from a formula that gives OOP or IP."""
    name = f'IF({player}="OOP",OOPNameInUse,IPNameInUse)'
    return f'IF({name}="",{player},{name}&" ("&{player}&")")'


def start(sheet: Sheet, title: str, how_to: str, title_end: str = "") -> str:
    """Four rows, of which the last says what spot it is. Returns the last column."""
    last = last_column(sheet)
    sheet.introduce(title, how_to, last, title_end)
    sheet.heights({4: 20})
    sheet.formula(f"A4:{last}4", "SpotInWords", HINT | style.BOLD | {"shrink": True})
    return last


def await_the_line(sheet: Sheet) -> None:
    sheet.explain_solve(sheet.working("Failure"), AT_THE_LINE)


def finish(sheet: Sheet, last_row: int, otherwise: str = '"OK"') -> None:
    """The check line, and a page that leaves out the working cells."""
    sheet.check(f"A3:{last_column(sheet)}3", otherwise)
    sheet.writer.hide_row_col_headers()  # the grid's narrow columns would blot their letters
    sheet.writer.print_area(0, 0, last_row - 1, len(sheet.pixels) - 1)


def last_column(sheet: Sheet) -> str:
    last = len(sheet.pixels) - 1
    return str(Area(0, last, 0, last)).removesuffix("1")
