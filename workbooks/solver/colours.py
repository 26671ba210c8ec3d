"""Each action's colour, which depends on its size and not on the street. It is known by number."""

from workbooks import style
from workbooks.sheet import Sheet, each_cell, fixed

# A strong shade and a pale one.
COLOURS = [
    (style.SKY, "#CFE6F5"),  # fold
    ("#7CCBA2", "#D3EEE0"),  # check or call
    ("#FBD95B", "#FDF1C4"),  # the smallest bets
    ("#F9B84A", "#FDE6C0"),
    ("#F5914A", "#FCD9C0"),
    ("#EF6F5E", "#F9CEC8"),
    ("#E77FAE", "#F7D3E3"),
    ("#C98BD9", "#ECD7F2"),
    ("#C49A7C", "#EBDDD2"),
    ("#9C8FE0", "#DDD9F4"),  # all in
]
FOLD, CALL, SMALLEST_BET, SMALLEST_RAISE, ALL_IN = 0, 1, 2, 5, len(COLOURS) - 1
BANDS = 0.405, 0.605, 0.905, 1.255  # of the pot: a bet above each takes the next colour


def define(sheet: Sheet, actions: str, amounts: str, name: str) -> None:
    """Sizes at one point that would share a colour move up, as far as there is room above them."""
    cells = sheet.out_of_sight(actions)
    count = f"SUMPRODUCT(--(LEN({actions})>0))"
    sized = f'{count}-SUMPRODUCT(--({actions}&""="allin"))'
    before = "0"
    rows = zip(each_cell(cells), each_cell(actions), each_cell(amounts), strict=True)
    for number, (cell, action, amount) in enumerate(rows, 1):
        band = "+".join(f"({amount}>{share}*PotNow)" for share in BANDS)
        usual = f'IF(LEFT({action},1)="r",{SMALLEST_RAISE},{SMALLEST_BET}+{band})'
        size = f"MIN(MAX({usual},{before}+1),{ALL_IN - 1 + number}-({sized}))"
        kind = f'FIND(LEFT({action},1),"fcabr")'
        colour = f"CHOOSE({kind},{FOLD},{CALL},{ALL_IN},{size},{size})"
        sheet.formula(cell, colour, style.TEXT, f"LEN({action})=0")
        before = cell
    sheet.define(name, cells)


def paint(sheet: Sheet, cells: str, action: int) -> None:
    """In the colour of the action at the line that has this place, which counts from 1."""
    colour = fixed(sheet.working(f"INDEX(ActionColours,{action})"))
    for number, (strong, _) in enumerate(COLOURS):
        sheet.highlight(cells, f'{colour}&""="{number}"', {"bg_color": strong})


def action_headers(sheet: Sheet, cells: str) -> None:
    """The actions at the line, across a row."""
    look = style.HEADER | style.CENTRE | {"font_size": 10, "font_color": style.INK}
    for number, cell in enumerate(each_cell(cells), 1):
        sheet.formula(cell, f'INDEX(Actions,{number})&""', look | {"bg_color": style.WHITE})
        paint(sheet, cell, number)
