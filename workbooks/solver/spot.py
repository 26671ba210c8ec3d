"""The sheet Spot: the ranges, the board, the sizes and the solver's settings."""

from workbooks import pot_choice, style
from workbooks.book import Book, Value
from workbooks.sheet import Sheet, input_name
from workbooks.solver import block, common, sizes
from workbooks.solver.common import FAILED, HAS_OWN_STACKS, HAS_PRIZES, HINT, PLAYERS, REMARK, SMALL

EXAMPLE = pot_choice.Choice(
    OOP="99+, ATs+, A5s-A4s, KTs+, QTs+, JTs, T9s, AJo+, KQo, 88:0.5, 87s:0.5, 76s:0.5",
    IP="JJ-44, AQs-A9s, A5s, KTs+, QTs+, JTs, T9s, 98s, 87s, 76s, AQo, AKo:0.5, KQo:0.5",
    Pot=22.5,
    Stack=89,
    Aggressor="none",
    OOPName="Small blind",
    IPName="Button",
)
SIZES = {"FlopBets": "(33%, 75%)", "TurnBets": "(75%)", "RiverBets": "(75%)"}
SIZES |= {"FlopRaises": "(3x)", "TurnRaises": "allin", "RiverRaises": "allin"}

# A label, an example and a hint. Amounts and percentages keep to different columns, or
# AutoComplete would finish a rake cap of 5 as the rake of 5%.
Setting = tuple[str, Value, str]
AMOUNTS: list[Setting] = [
    ("Board", "[9h 6h 2c]", "Three to five cards"),
    ("Pot", None, "In chips or big blinds"),
    ("Stack", None, "The smaller one, behind"),
    ("OOP stack", None, "With prizes, give both in place of Stack"),
    ("IP stack", None, "Behind, in the same unit as the pot"),
    ("Method", "quick", "A flop takes far longer in full"),
    ("Donk bets", "yes", "May OOP lead into the last bettor?"),
    ("Aggressor", None, "Who bet last"),
    ("Raise cap", None, "The most raises on a street"),
    ("Rake cap", None, "In chips. Blank is no cap"),
]
PERCENTAGES: list[Setting] = [
    ("Rake", None, "Such as 5%"),
    ("All-in threshold", None, "Bets that leave this little go all in, such as 20%"),
    ("Accuracy", None, "Blank is 0.5% of the pot, or 0.05% on the river"),
]
LISTS: list[Setting] = [
    ("Watch", None, "Hands to value even outside the range"),
    ("Prizes", None, "Such as 500, 300, 200. Blank counts chips"),
    ("Others", None, "Every stack not in the hand: 40, 15, 3 x 25"),
]
CHOICES = {"Method": ["quick", "full"], "Donk bets": ["yes", "no"], "Aggressor": [*PLAYERS, "none"]}
SETTINGS_ROW = 11


def design(book: Book) -> None:
    sheet = Sheet(book, "Spot", [134, 130, *sizes.PIXELS])
    how_to = (
        "Choose a pot, or type your own in the yellow cells. OOP acts first on every street. Each "
        "change solves the spot again, and you can go on working meanwhile."
    )
    sheet.introduce("The spot to solve", how_to, "K")
    sheet.heights({4: 22, 5: 36, 6: 36} | dict.fromkeys(range(7, 24), 20) | {21: 32})
    pot_choice.design(sheet, "B4:C4", "D4:K4", EXAMPLE, no_stack=HAS_OWN_STACKS)
    no_prizes = 'OR(TRIM(Prizes)="",TRIM(Prizes)="0",TRIM(Prizes)="none")'
    sheet.working(f"IF({no_prizes},0,1)", name="HasPrizes")
    common.await_the_line(sheet)
    _players(sheet)
    sizes.table(sheet, "C7", SIZES)
    hint = "Sizes such as 33%, 75%, allin, 3x or none. A player's own come first."
    sheet.put("A7:B8", hint, style.NOTE)
    _settings(sheet)
    _start(sheet)
    block.define(sheet, "Spot", 'UseLocks="yes"')
    common.finish(sheet, 23)
    sheet.writer.set_selection("B4")


def _players(sheet: Sheet) -> None:
    for row, player in enumerate(PLAYERS, 5):
        name = f"{player}Name"
        sheet.field(f"B{row}", f"{player} name, range", None, name)
        sheet.put(f"C{row}:G{row}", None, style.TEXT_INPUT | style.WRAP | SMALL, player)
        pot_choice.hint(sheet, f"H{row}:K{row}", player)
        of_pot = f'IF({player}="",{name}OfPot,"")'  # a range of one's own may be anybody's
        sheet.working(f'IF({name}="",{of_pot},{name})', name=f"{name}InUse")


def _settings(sheet: Sheet) -> None:
    for row, (label, value, hint) in enumerate(AMOUNTS, SETTINGS_ROW):
        name = input_name(label)
        look = style.NUMBER_INPUT | style.LEFT if name.endswith(("Pot", "Stack")) else None
        sheet.field(f"B{row}", label, value, name, look)
        if name in EXAMPLE._fields:
            pot_choice.hint(sheet, f"C{row}:E{row}", name, hint)
        else:
            sheet.put(f"C{row}:E{row}", hint, HINT)
        if label in CHOICES:
            sheet.drop_down(f"B{row}", CHOICES[label], only=label == "Method")
    for row, (label, value, hint) in enumerate(PERCENTAGES, SETTINGS_ROW):
        sheet.put(f"F{row}:G{row}", label, style.LABEL)
        sheet.put(f"H{row}", value, style.TEXT_INPUT, input_name(label))
        sheet.put(f"I{row}:K{row}", hint, HINT | {"shrink": True})
    for row, (label, value, hint) in enumerate(LISTS, SETTINGS_ROW + len(PERCENTAGES)):
        sheet.field(f"G{row}:H{row}", label, value, label, style.TEXT_INPUT | {"shrink": True})
        sheet.put(f"I{row}:K{row}", hint, HINT | {"shrink": True})


def _start(sheet: Sheet) -> None:
    heading = f'IF({HAS_PRIZES},"At the start, in prizes","At the start")'
    sheet.formula("F17:G17", heading, style.HEADING)
    sheet.headers("H17", "<Player|EV|Equity|Deviation")
    looks = style.TEXT, style.AMOUNT | style.BOLD, style.ROUGH_PERCENT, style.number("0.000")
    sheet.array("H18:K19", 'SOLVE(Spot,"","player")', *looks, name="StartValues")
    explained = (
        "Deviation is what a player would gain by the best reply: the smaller, the more exact the "
        "solve. A quick flop has none, and its EVs are good to about 0.4% of the pot."
    )
    with_prizes = (
        "EV is the prize money that a player expects, over what he would have by giving up the pot "
        "now. Deviation is what he would gain by the best reply. A quick flop has none."
    )
    sheet.formula("F20:K22", f'IF({HAS_PRIZES},"{with_prizes}","{explained}")', REMARK)
    sheet.put("A21:E21", "The ranges after the line: copy a cell to get it whole", style.HEADING)
    for row, player in enumerate(PLAYERS, 22):
        sheet.put(f"A{row}", player, style.LABEL)
        hands = f'IFERROR(SOLVERANGE(Spot,Line,"{player}"),"")'
        one_line = style.TEXT | style.MUTED | {"align": "fill", "indent": 0}
        sheet.formula(f"B{row}:E{row}", hands, one_line, FAILED, f"{player}Range")
