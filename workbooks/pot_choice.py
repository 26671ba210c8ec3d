"""A drop-down of the book's pots. The chosen pot fills the inputs that are left blank."""

from typing import NamedTuple

from workbooks import style
from workbooks.range_book import looked_up
from workbooks.sheet import Area, Sheet, each_cell, fixed, percent
from xlodds.poker import range_book
from xlodds.poker.range_book import POTS, Pot

EXAMPLE = "The example"
USE = "Choose a pot from them on the sheet Spot."
NOT_A_POT = "The pot that is chosen on the sheet Spot is not in its list."

# The names of the inputs, and how a sentence speaks of each.
_FILLED = {"OOP": "OOP range", "IP": "IP range", "Pot": "pot", "Stack": "stack"}
_TITLES = {
    range_book.RAISED: "{first} opens, {second} calls",
    range_book.THREE_BET: "{second} 3-bets, {first} calls",
    range_book.FOUR_BET: "{first} 4-bets, {second} calls",
    range_book.LIMPED: "{first} limps, {second} checks",
    range_book.RAISED_LIMP: "{second} raises a limp, {first} calls",
}
_CLEAR_OF_THE_ARROW = style.NOTE | {"text_wrap": False, "indent": 3}


class Choice(NamedTuple):
    """A row of the list, by the names of the inputs. The book's ranges are given by label."""

    OOP: str
    IP: str
    Pot: float
    Stack: float
    Aggressor: str
    OOPName: str
    IPName: str


def in_use(name: str) -> str:
    """The name of what the solver is given for an input."""
    return f"{name}InUse" if name in (*_FILLED, "Aggressor") else name


def hint(sheet: Sheet, cells: str, name: str, then: str = "") -> None:
    """Beside an input, say what the pot gives it while it is blank."""
    if name in ("OOP", "IP"):
        label = f"{name}OfPot"
        share = f'IFERROR(", "&{percent(looked_up("BookShares", label), 1)}&" of hands","")'
        given = f'IF(PotPlace=1,{label},"the row “"&{label}&"” of the sheet Book"&{share})'
    else:
        given = in_use(name)
    text = f'IF(OR({name}<>"",{in_use(name)}=""),"","Blank is "&{given}&". ")&"{then}"'
    sheet.formula(cells, text, style.NOTE | {"font_color": style.BLUE})


def design(sheet: Sheet, cells: str, remark: str, example: Choice, no_stack: str = "") -> None:
    """Where the condition `no_stack` holds, other inputs give the stacks."""
    sheet.field(cells, "Choose a pot", EXAMPLE, "BookPot")
    rows = [(EXAMPLE, *example), *((_title(pot), *_choice(pot)) for pot in POTS)]
    table = Area.of(sheet.out_of_sight(str(Area(3, 0, 2 + len(rows), len(example)))))
    sheet.put_each(str(table), (cell for row in rows for cell in row), style.TEXT)
    titles = fixed(table.columns(0, 0))
    sheet.writer.data_validation(each_cell(cells)[0], {"validate": "list", "source": f"={titles}"})
    place = sheet.working(f'IF(BookPot="",0,MATCH(BookPot,{titles},0))')
    sheet.explain(place, f'"{NOT_A_POT}"')
    sheet.working(f"IFERROR({place},0)", name="PotPlace")
    for column, name in enumerate(Choice._fields, 1):
        value = f"INDEX({table.columns(column, column)},PotPlace)"
        sheet.working(value, "PotPlace=0", f"{name}OfPot")

    given = {name: f"{name}OfPot" for name in (*_FILLED, "Aggressor")}
    for player in "OOP", "IP":
        text = f'IFERROR({looked_up("BookRanges", given[player])}&"","")'
        given[player] = f"IF(PotPlace=1,{given[player]},{text})"
    if no_stack:
        given["Stack"] = f'IF({no_stack},"",{given["Stack"]})'
    for name, value in given.items():
        sheet.working(f'IF({name}="",{value},{name})', name=in_use(name))
    _say_what_is_replaced(sheet, cells, remark, no_stack)


def _say_what_is_replaced(sheet: Sheet, cells: str, remark: str, no_stack: str) -> None:
    """Also define `PotTitle`, which is blank unless the spot is a pot of the book, unchanged."""
    typed = {name: f'{name}<>""' for name in _FILLED}
    if no_stack:
        typed["Stack"] = f"OR({typed['Stack']},{no_stack})"
    listed = "&".join(f'IF({typed[name]},", {words}","")' for name, words in _FILLED.items())
    own = sheet.working(f"MID({listed},3,99)")
    unused = sheet.working(f"IF(AND({','.join(typed.values())}),1,0)")
    sheet.working('BookPot&". "', f'OR(PotPlace<2,{own}<>"")', "PotTitle")

    fills = '"It fills the blanks below, in big blinds. What you type there comes first."'
    partly = f'"Changed by your own "&{own}&". Clear the cells to go back."'
    wholly = '"Not used. To use a pot, clear your own ranges, pot and stack."'
    text = f'IF(OR(PotPlace=0,{own}=""),{fills},IF({unused}=1,{wholly},{partly}))'
    sheet.formula(remark, text, _CLEAR_OF_THE_ARROW, name="PotRemark")
    sheet.highlight(remark, f'AND(PotPlace>1,{fixed(own)}<>"")', {"font_color": style.RUST})
    sheet.highlight(cells, f"{fixed(unused)}=1", style.MUTED | {"font_strikeout": True})


def _title(pot: Pot) -> str:
    return _TITLES[pot.line].format_map(pot._asdict())


def _choice(pot: Pot) -> Choice:
    aggressor = dict(zip(pot.seats, ("OOP", "IP"), strict=True)).get(pot.last_raiser, "none")
    return Choice(*pot.rows, pot.pot, pot.stack, aggressor, *pot.seats)
