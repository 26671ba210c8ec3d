"""The 13 × 13 grid, in which each hand is split among its actions and filled as far as its weight.

A hand is two rows of ten narrow cells, and its name and figure overflow across them. Out of sight,
each row has a letter for each of those cells, by which conditional formats paint it: AAABBBBBFF
would fold 30%, call 50% and raise 20%.
"""

from xlsxwriter.utility import xl_rowcol_to_cell

from workbooks import style
from workbooks.sheet import Area, Sheet, each_cell, first_of, fixed, percent, shows_nothing
from workbooks.solver.colours import COLOURS
from workbooks.solver.common import FAINTEST, NOBODY_ACTS, two_places
from xlodds.poker.hands import CLASS_NAMES

STRIPS, STRIP_PIXELS, ROW_PIXELS = 10, 5, 16
COLUMNS = [STRIP_PIXELS] * STRIPS * 13
ROWS = 2 * 13

MEASURES = "strategy", "EV", "equity", "weight"
SHOWS_A_MEASURE = 'OR(Show="EV",Show="equity",Show="weight")'
FULL, HALF = 2 / 3, 1 / 4  # of the top weight: from these a hand fills both rows, or one

BAR = len(COLOURS)  # the colour of a bar of EV, equity or weight
SHADES = [*COLOURS, ("#A9B8C9", "#DDE3EA")]
STRONG, PALE = ord("A"), ord("A") + len(SHADES)  # the letters of the first colour
ABSENT, UNFILLED = "-", "."

LIKE = "A6:M18"


def draw(sheet: Sheet, corner: str, actions: str) -> None:
    """`actions` is the column of their names. The input `Show` chooses the figures."""
    is_measure = sheet.working(f"IF({SHOWS_A_MEASURE},1,0)")
    weights = _weights(sheet)
    figures = _figures(sheet, is_measure)
    longest = sheet.working(f'IF(Show="EV",MAX(MAX({figures}),0.000001),1)')
    mixes = _mixes(sheet, actions)

    top, left = Area.of(corner)[:2]
    area = Area(top, left, top + ROWS - 1, left + len(COLUMNS) - 1)
    letters = Area.of(sheet.out_of_sight(area.columns(0, 12)))
    hands = zip(CLASS_NAMES, each_cell(weights), each_cell(figures), mixes, strict=True)
    for place, (name, weight, figure, mix) in enumerate(hands):
        row, column = top + 2 * (place // 13), place % 13
        upper, lower = (xl_rowcol_to_cell(row + down, letters.left + column) for down in (0, 1))
        is_absent, shade = f"{weight}<{FAINTEST}", f"IF({weight}<{HALF},{PALE},{STRONG})"
        bar = f"REPT(CHAR({shade}+{BAR}),ROUND({STRIPS}*MAX(0,N({figure}))/{longest},0))"
        filling = (
            f'LEFT(IF({is_measure}=1,{bar},{mix.format(shade)})&"{UNFILLED * STRIPS}",{STRIPS})'
        )
        sheet.formula(lower, f'IF({is_absent},"{ABSENT * STRIPS}",{filling})', style.TEXT)
        both = f'IF(OR({is_absent},{weight}>={FULL}),{lower},"{UNFILLED * STRIPS}")'
        sheet.formula(upper, both, style.TEXT)

        text = f'" "&IF(Show="EV",{two_places(figure)},{percent(figure)})'
        no_figure = f"OR({is_absent},NOT(ISNUMBER({figure})))"
        _hand(sheet, row, left + STRIPS * column, name, f'IF({no_figure},"",{text})')
    _paint(sheet, area, letters)


def _weights(sheet: Sheet) -> str:
    """As shares of the top weight. The board's cards make no hand lighter."""
    held, live, shares, weights = (sheet.out_of_sight(LIKE) for _ in range(4))
    sheet.array(
        held, 'IFERROR(SOLVEGRID(Spot,Line,"","weight"),"")', style.TEXT, unless=NOBODY_ACTS
    )
    any_hand = 'RANGEGRID(RANGEFILTER("random",BoardNow,"not air, air"))'
    sheet.array(live, any_hand, style.TEXT, unless=shows_nothing("BoardNow"))
    sheet.array(shares, f"IFERROR({held}/{live},0)", style.TEXT, name="HandWeights")
    sheet.array(weights, f"IFERROR({shares}/MAX({shares}),0)", style.TEXT)
    return weights


def _figures(sheet: Sheet, is_measure: str) -> str:
    action = f'IF(OR({is_measure}=1,Show="strategy"),"",Show&"")'
    call = f'SOLVEGRID(Spot,Line,{action},IF({is_measure}=1,Show,""))'
    figures = sheet.out_of_sight(LIKE)
    shown = f'IF(Show="weight",IF(HandWeights>0,HandWeights,""),IFERROR({call},""))'
    sheet.array(figures, shown, style.TEXT, unless=NOBODY_ACTS, name="GridFigures")
    return figures


def _mixes(sheet: Sheet, actions: str) -> list[str]:
    """For each hand, the formula of its letters, with {0} for the letter of the first colour."""
    ends, colours = [], []
    running = "0"
    for number, action in enumerate(each_cell(actions), 1):
        shares = f"IFERROR(0+SOLVEGRID(Spot,Line,{action}),0)"
        cells = sheet.out_of_sight(LIKE)
        sheet.array(cells, f"{running}+IF({shows_nothing(action)},0,{shares})", style.TEXT)
        ends.append([f"ROUND({STRIPS}*{cell},0)" for cell in each_cell(cells)])
        colours.append(sheet.working(f"N(INDEX(ActionColours,{number}))"))
        running = cells
    return [
        "&".join(
            f"REPT(CHAR({{0}}+{colour}),{end}-{start})"
            for colour, start, end in zip(colours, ["0", *hand], hand, strict=False)
        )
        for hand in zip(*ends, strict=True)
    ]


def _hand(sheet: Sheet, row: int, left: int, name: str, figure: str) -> None:
    plain: style.Style = {"font_size": 9, "bg_color": style.WHITE, "align": "left"}
    edge: style.Style = {"border_color": "#8795A1"}
    for down, side in enumerate(("top", "bottom")):
        for strip in range(STRIPS):
            look = plain | edge | {side: 1, "left": int(strip == 0), "right": strip // (STRIPS - 1)}
            cell = xl_rowcol_to_cell(row + down, left + strip)
            if strip:
                sheet.put(cell, None, look)
            elif down:
                sheet.formula(cell, figure, look)
            else:
                sheet.put(cell, f" {name}", look | style.BOLD)


def _paint(sheet: Sheet, area: Area, letters: Area) -> None:
    rows = sheet.out_of_sight(area.columns(0, 0))
    joined = "&".join(Area.of(letters.columns(hand, hand)).in_each_row for hand in range(13))
    sheet.fill(rows, joined, style.TEXT)
    sheet.define("GridLetters", str(letters))
    letter = f"MID(${first_of(rows)},COLUMN()-COLUMN({fixed(first_of(str(area)))})+1,1)"
    sheet.highlight(str(area), f'{letter}="{ABSENT}"', {"font_color": "#B0B8C1"})
    for first, shade in (STRONG, 0), (PALE, 1):
        for number, shades in enumerate(SHADES):
            look: style.Style = {"bg_color": shades[shade]}
            sheet.highlight(str(area), f'{letter}="{chr(first + number)}"', look)
