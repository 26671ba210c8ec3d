"""The sheet Spot: the ranges, the board, the sizes and the solver's settings."""

from workbooks import style
from workbooks.book import Book, Value
from workbooks.sheet import Sheet
from workbooks.solver import block, common, sizes
from workbooks.solver.common import FAILED, HINT, PLAYERS, REMARK, SMALL

NAMES = "Small blind", "Button"
RANGES = (
    "[99+, ATs+, A5s-A4s, KTs+, QTs+, JTs, T9s, AJo+, KQo, 88:0.5, 87s:0.5, 76s:0.5]",
    "[JJ-44, AQs-A9s, A5s, KTs+, QTs+, JTs, T9s, 98s, 87s, 76s, AQo, AKo:0.5, KQo:0.5]",
)
SIZES = {"FlopBets": "(33%, 75%)", "TurnBets": "(75%)", "RiverBets": "(75%)"}
SIZES |= {"FlopRaises": "(3x)", "TurnRaises": "allin", "RiverRaises": "allin"}

# A label, an example and a hint. Amounts and percentages keep to different columns, or
# AutoComplete would finish a rake cap of 5 as the rake of 5%.
Setting = tuple[str, Value, str]
AMOUNTS: list[Setting] = [
    ("Board", "[9h 6h 2c]", "Three to five cards"),
    ("Pot", 22.5, "In chips or in big blinds"),
    ("Stack", 89, "The smaller one, behind"),
    ("Method", "quick", "A flop takes far longer in full"),
    ("Donk bets", "yes", "May OOP lead into the last bettor?"),
    ("Aggressor", None, "Who bet last before the spot"),
    ("Raise cap", None, "The most raises on a street"),
    ("Rake cap", None, "In chips. Blank is no cap"),
]
PERCENTAGES: list[Setting] = [
    ("Rake", None, "Such as 5%"),
    ("All-in threshold", None, "Bets that leave this little go all in, such as 20%"),
    ("Accuracy", None, "Blank is 0.5% of the pot, or 0.05% on the river"),
]
CHOICES = {"Method": ["quick", "full"], "Donk bets": ["yes", "no"], "Aggressor": list(PLAYERS)}
SETTINGS_ROW = 11


def design(book: Book) -> None:
    sheet = Sheet(book, "Spot", [120, 130, *sizes.PIXELS])
    how_to = (
        "Type over the yellow cells. OOP acts first on every street. Each change solves the spot "
        "again, and you can go on working meanwhile."
    )
    sheet.introduce("The spot to solve", how_to, "K")
    sheet.heights({4: 36, 5: 36} | dict.fromkeys(range(6, 23), 20) | {10: 24})
    common.await_the_line(sheet)
    for row, (player, name, hands) in enumerate(zip(PLAYERS, NAMES, RANGES, strict=True), 4):
        sheet.field(f"B{row}", f"{player} and range", name, f"{player}Name")
        sheet.put(f"C{row}:K{row}", hands, style.TEXT_INPUT | style.WRAP | SMALL, player)
    sizes.table(sheet, "C6", SIZES)
    hint = (
        "Such as 33%, 75%, allin, or 3x, or none. Brackets are optional. A player's own sizes "
        "come first."
    )
    sheet.put("C10:K10", hint, HINT | {"valign": "top"})
    _settings(sheet)
    _start(sheet)
    block.define(sheet, "Spot", 'UseLocks="yes"')
    common.finish(sheet, 22)
    sheet.writer.set_selection(f"B{SETTINGS_ROW}")


def _settings(sheet: Sheet) -> None:
    for row, (label, value, hint) in enumerate(AMOUNTS, SETTINGS_ROW):
        look = style.NUMBER_INPUT | style.LEFT if isinstance(value, int | float) else None
        sheet.field(f"B{row}", label, value, block.name_of(label), look)
        sheet.put(f"C{row}:E{row}", hint, HINT)
        if label in CHOICES:
            sheet.drop_down(f"B{row}", CHOICES[label], only=label == "Method")
    for row, (label, value, hint) in enumerate(PERCENTAGES, SETTINGS_ROW):
        sheet.put(f"F{row}:G{row}", label, style.LABEL)
        sheet.put(f"H{row}", value, style.TEXT_INPUT, block.name_of(label))
        sheet.put(f"I{row}:K{row}", hint, HINT | {"shrink": True})


def _start(sheet: Sheet) -> None:
    sheet.put("F15:G15", "At the start", style.HEADING)
    sheet.headers("H15", "<Player|EV|Equity|Deviation")
    looks = style.TEXT, style.AMOUNT | style.BOLD, style.ROUGH_PERCENT, style.number("0.000")
    sheet.array("H16:K17", 'SOLVE(Spot,"","player")', *looks, name="StartValues")
    explained = (
        "Deviation is what a player would gain by the best reply: the smaller, the more exact the "
        "solve. A quick flop has none, and its EVs are good to about 0.4% of the pot."
    )
    sheet.put("F18:K19", explained, REMARK)
    sheet.put("A20:E20", "The ranges after the line: copy a cell to get it whole", style.HEADING)
    for row, player in enumerate(PLAYERS, 21):
        sheet.put(f"A{row}", player, style.LABEL)
        hands = f'IFERROR(SOLVERANGE(Spot,Line,"{player}"),"")'
        one_line = style.TEXT | style.MUTED | {"align": "fill", "indent": 0}
        sheet.formula(f"B{row}:E{row}", hands, one_line, FAILED, f"{player}Range")
