"""Bars, heat maps, cards, hand grids and charts."""

from collections.abc import Callable, Sequence
from typing import Any

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from workbooks import style
from workbooks.sheet import Area, Sheet, first_of, percent
from xlodds.poker.cards import ACES_FIRST
from xlodds.poker.hands import CLASS_NAMES

Options = dict[str, object]

CARD_PIXELS = 34
FONT = {"name": style.FONT, "size": 10, "color": style.GREY, "bold": False}
BAR: Options = {"bar_solid": True, "bar_color": style.SKY, "bar_no_border": True}
PLAIN_CARDS = {"10": "t", **dict(zip("♠♥♦♣", "shdc", strict=True)), **dict.fromkeys(" ,-[]|/", "")}


def bars(sheet: Sheet, cells: str, source: str, full: float = 1) -> None:
    """A bar for each number in the column `source`."""
    sheet.fill(cells, f'IF(ISNUMBER({source}{{row}}),{source}{{row}},"")', style.PERCENT)
    scale = {"min_type": "num", "min_value": 0, "max_type": "num", "max_value": full}
    look = BAR | {"bar_only": True}
    sheet.writer.conditional_format(cells, {"type": "data_bar"} | scale | look)


def bars_behind(sheet: Sheet, cells: str) -> None:
    """A bar behind each of these numbers."""
    rule = {"type": "data_bar", "min_type": "num", "min_value": 0}
    sheet.writer.conditional_format(cells, rule | BAR | {"bar_color": "#C5E1F3"})


def differences(sheet: Sheet, cells: str, source: str) -> None:
    """Bars from the middle: blue to the right for a gain, and orange to the left for a loss."""
    sheet.fill(cells, f'IF(ISNUMBER({source}{{row}}),{source}{{row}},"")', style.PERCENT)
    look = BAR | {"bar_only": True}
    losses = {"bar_negative_color": style.APRICOT, "bar_axis_position": "middle"}
    sheet.writer.conditional_format(cells, {"type": "data_bar"} | look | losses)


def heat(sheet: Sheet, cells: str, low: float = 0, high: float = 1) -> None:
    """Orange at `low`, white halfway and blue at `high`, whichever is the greater."""
    rule: Options = {"type": "3_color_scale"}
    stops = sorted([(low, style.APRICOT), ((low + high) / 2, style.WHITE), (high, style.SKY)])
    for stop, (value, colour) in zip(("min", "mid", "max"), stops, strict=True):
        rule |= {f"{stop}_type": "num", f"{stop}_value": value, f"{stop}_color": colour}
    sheet.writer.conditional_format(cells, rule)


def grid(sheet: Sheet, corner: str, heading: str, rows: Sequence[str] = ACES_FIRST) -> str:
    """Label a grid of 13 columns, under a heading at `corner`. Returns the cells inside."""
    top, left = Area.of(corner)[:2]
    bottom, right = top + 1 + len(rows), left + 13
    sheet.put(xl_range(top, left, top, right), heading, style.HEADING | {"indent": 0})
    sheet.put_each(
        xl_range(top + 1, left, top + 1, right), [None, *ACES_FIRST], style.HEADER | style.CENTRE
    )
    sheet.put_each(xl_range(top + 2, left, bottom, left), rows, style.HEADER | style.CENTRE)
    return str(xl_range(top + 2, left + 1, bottom, right))


def hand_chart(sheet: Sheet, cells: str, weights: str) -> None:
    """The names of the 169 hands, shaded by a grid of weights."""
    sheet.put_each(cells, CLASS_NAMES, style.HAND)
    shade(sheet, cells, f"N({first_of(weights)})", style.BLUES)


def range_chart(sheet: Sheet, cells: str, call: str, unless: str = "", name: str = "") -> str:
    """A `hand_chart` for a call that gives 13 × 13 weights. Returns their cells, out of sight."""
    weights = sheet.out_of_sight(cells)
    sheet.call(weights, call, style.SQUARE_WEIGHT, unless=unless, name=name)
    hand_chart(sheet, cells, weights)
    return weights


def split_chart(
    sheet: Sheet, cells: str, blue: str, orange: str, board: str, unless: str = ""
) -> None:
    """Two parts of a range in two colours. A hand takes the colour of its larger part."""
    sheet.put_each(cells, CLASS_NAMES, style.HAND | {"font_size": 8})
    weights = []
    for hands in blue, orange:
        # RANGETEXT writes KK for all the kings that are left, so blockers make no hand paler.
        call = f'RANGEGRID(RANGETEXT({hands},"",{board}))'
        sheet.array(grid := sheet.out_of_sight(cells), call, style.SQUARE, unless=unless)
        weights.append(f"N({first_of(grid)})")
    shade(sheet, cells, weights[0], style.BLUES, when=">=".join(weights))
    shade(sheet, cells, weights[1], style.ORANGES)


def figure_chart(sheet: Sheet, cells: str, shares: str, places: int = 0) -> None:
    """The names of the 169 hands, each over its share in another grid, if it has one."""
    hands_over_numbers(sheet, cells, shares, lambda share: percent(share, places))


def hands_over_numbers(
    sheet: Sheet, cells: str, numbers: str, as_text: Callable[[str], str]
) -> None:
    """`as_text` gives the formula that shows one cell of the grid `numbers`."""
    look = style.HAND | style.WRAP | {"shrink": False}
    pairs = zip(Area.of(cells).places(), Area.of(numbers).places(), strict=True)
    for name, (place, source) in zip(CLASS_NAMES, pairs, strict=True):
        number = xl_rowcol_to_cell(*source)
        text = f'"{name}"&IF(ISNUMBER({number}),CHAR(10)&{as_text(number)},"")'
        sheet.formula(xl_rowcol_to_cell(*place), text, look)


def shade(
    sheet: Sheet,
    cells: str,
    weight: str,
    shades: style.Shades,
    when: str = "",
    levels: tuple[float, float] = (0.995, 0.5),
) -> None:
    """Darker from each of the `levels` up. `weight` and `when` are written for the first cell."""
    for test, look in zip((*(f">={level}" for level in levels), ">0"), shades, strict=True):
        sheet.highlight(cells, f"AND({when},{weight}{test})" if when else weight + test, look)


def key(sheet: Sheet, cells: str, formula: str, shades: style.Shades, unless: str = "") -> None:
    """One entry of a legend, in the colour that it explains."""
    sheet.formula(cells, formula, style.HAND | style.BOLD | {"font_size": 10} | shades[0], unless)


def shade_key(
    sheet: Sheet,
    cells: str,
    shades: style.Shades = style.BLUES,
    names: Sequence[str] = ("Always", "Half or more", "Under half"),
) -> None:
    """A legend of the three shades, across a row of cells."""
    area = Area.of(cells)
    width = (area.right - area.left + 1) // 3
    for n, (name, look) in enumerate(zip(names, shades, strict=True)):
        sheet.put(area.columns(n * width, (n + 1) * width - 1), name, style.HAND | look)


def cards(sheet: Sheet, cells: str, source: str, unless: str = "") -> None:
    """Draw the cards that the cell `source` names, one in each of a row of cells.

    Given a block of cells, it draws each row from a `source` such as `B{row}`.
    """
    area = Area.of(cells)
    texts = sheet.out_of_sight(area.columns(0, 0))
    text = f'LOWER({source}&"")'
    for typed, plain in PLAIN_CARDS.items():
        text = f'SUBSTITUTE({text},"{typed}","{plain}")'
    sheet.fill(texts, text, style.TEXT, unless)
    text = Area.of(texts).in_each_row
    for place in range(area.right - area.left + 1):
        rank = f"UPPER(MID({text},{2 * place + 1},1))"
        suit = f'MID("♠♥♦♣",FIND(MID({text},{2 * place + 2},1),"shdc"),1)'
        card = f'IFERROR(MID("{ACES_FIRST}",FIND({rank},"{ACES_FIRST}"),1)&{suit},"")'
        sheet.fill(
            area.columns(place, place), card, style.CARD, unless=f"LEN({text})<{2 * place + 2}"
        )
    colour_suits(sheet, cells)


def colour_suits(sheet: Sheet, cells: str) -> None:
    """For cells that each end in the symbol of a suit."""
    for suit, colour in style.SUIT_COLOURS.items():
        look: style.Style = {"bg_color": colour, "font_color": style.WHITE}
        sheet.highlight(cells, f'RIGHT({first_of(cells)})="{suit}"', look)


def axis(title: str, pattern: str = "General", lines: bool = True, **more: object) -> Options:
    return {
        "name": title,
        "name_font": FONT,
        "num_font": FONT,
        "num_format": pattern,
        "label_position": "low",
        "line": {"color": "#B8C0C8"},
        "major_tick_mark": "none",
        "major_gridlines": {"visible": lines, "line": {"color": "#E8EBEF"}},
    } | more


class Chart:
    """A chart that covers `cells`, whose heights must be set first."""

    def __init__(
        self, sheet: Sheet, cells: str, kind: str, title: str, across: Options, up: Options
    ) -> None:
        area = Area.of(cells)
        self.writer = sheet.book.writer.add_chart(
            dict(zip(("type", "subtype"), kind.split(), strict=False))
        )
        self.writer.set_title(
            {"name": title, "name_font": FONT | {"size": 12, "bold": True, "color": style.NAVY}}
        )
        self.writer.set_x_axis(across)
        self.writer.set_y_axis(up)
        self.writer.set_legend({"none": True})
        self.writer.set_chartarea({"border": {"color": style.RULE}})
        self.writer.show_hidden_data()
        width, height = sheet.size_of(cells)
        self.writer.set_size({"width": width, "height": height})
        sheet.writer.insert_chart(area.top, area.left, self.writer, {"description": title})
        self.sheet, self.source = sheet, sheet.name

    def bars(self, name: str, across: str, up: str, colour: str, **more: object) -> None:
        self._add(name, across, up, {"fill": {"color": colour}, "gap": 60} | more)

    def gains(self, name: str, across: str, up: str) -> None:
        labels = {"value": True, "num_format": "+#,##0.00;−#,##0.00;;", "font": FONT}
        self.bars(name, across, up, style.BLUE, data_labels=labels)

    def line(self, name: str, across: str, up: str, colour: str, dash: str = "solid") -> None:
        line = {"color": colour, "width": 2 if dash == "solid" else 1.5, "dash_type": dash}
        self._add(name, across, up, {"line": line, "marker": {"type": "none"}})

    def dots(self, name: str, across: str, up: str, colour: str) -> None:
        paint = {"fill": {"color": colour}, "border": {"color": colour}}
        marker = {"type": "circle", "size": 6} | paint
        self._add(name, across, up, {"line": {"color": colour, "width": 2}, "marker": marker})

    def legend(self, without: Sequence[int] = ()) -> None:
        self.writer.set_legend({"position": "bottom", "font": FONT, "delete_series": list(without)})

    def _add(self, name: str, across: str, up: str, look: dict[str, Any]) -> None:
        if self.source == self.sheet.name:
            across, up = self.sheet.plottable(across), self.sheet.plottable(up)
        cells = {"categories": across, "values": up}
        data = {key: [self.source, *Area.of(each)] for key, each in cells.items()}
        self.writer.add_series({"name": name} | data | look)
