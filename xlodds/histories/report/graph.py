"""A graph of running totals. Its points are written on the sheet, in small grey type."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from xlodds import palette
from xlodds.histories.record import ZERO
from xlodds.histories.report import sheet as style
from xlodds.histories.report.sheet import Sheet

GRAPH_ROWS = 17
MAX_POINTS = 1000  # on a line

_FIGURE = style.RIGHT | {"font_color": palette.GREY}


class Line(NamedTuple):
    title: str
    amounts: Iterable[Decimal]
    colour: str
    width: float = 1.75


def add_graph(sheet: Sheet, row: int, currency: str, unit: str, lines: Sequence[Line]) -> None:
    """The graph goes at `row`, and its points at the foot, where sorting cannot move them."""
    points = [_points(line.amounts) for line in lines]
    sheet.row += 1
    header = f"The graph's points: {currency}", unit, *(line.title for line in lines)
    titles = _FIGURE | style.WRAP
    sheet.cells.set_row(sheet.row, 28)
    sheet.add_row(header, sheet.formats([style.NOTE, *[titles] * (len(lines) + 1)]))
    first = sheet.row
    formats = sheet.formats(look | _FIGURE for look in (style.COUNT, *[style.GAIN] * len(lines)))
    for step in points[0]:
        sheet.add_row([step, *(totals[step] for totals in points)], formats, start=1)

    graph = sheet.book.add_chart({"type": "scatter", "subtype": "straight"})
    for column, line in enumerate(lines, 2):
        graph.add_series(
            {
                "name": line.title,
                "categories": [sheet.cells.name, first, 1, sheet.row - 1, 1],
                "values": [sheet.cells.name, first, column, sheet.row - 1, column],
                "line": {"color": line.colour, "width": line.width},
            }
        )
    font = {"name": palette.FONT, "size": 10, "bold": False, "color": palette.GREY}
    axis = {
        "name_font": font,
        "num_font": font,
        "line": {"color": palette.GREY},
        "label_position": "low",
        "num_format": "General",
    }
    last = max(points[0])
    whole_steps = {"major_unit": 1} if last < 10 else {}
    graph.set_x_axis(axis | whole_steps | {"name": f"{unit}s", "min": 0, "max": last})
    rules = {"visible": True, "line": {"color": palette.RULE}}
    graph.set_y_axis(axis | {"name": currency, "major_gridlines": rules})
    graph.set_title({"none": True})
    graph.set_legend({"position": "top", "font": font})
    graph.set_chartarea({"border": {"none": True}})
    graph.set_size({"width": palette.WINDOW[0] - 20, "height": 20 * (GRAPH_ROWS - 1)})
    description = f"{lines[0].title} in {currency}, by {unit.lower()}"
    sheet.cells.insert_chart(row, 0, graph, {"description": description})


def _points(amounts: Iterable[Decimal]) -> dict[int, Decimal]:
    totals = [ZERO, *accumulate(amounts)]
    last = len(totals) - 1
    count = min(last, MAX_POINTS)
    return {step: totals[step] for step in (point * last // count for point in range(count + 1))}
