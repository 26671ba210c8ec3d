"""The Summary sheet: for each currency, a graph, and totals by stakes and by position."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import accumulate, chain

from xlodds.histories.games import game_title
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO
from xlodds.histories.report import sheet as style
from xlodds.histories.report.sheet import Column, Sheet
from xlodds.histories.totals import Result, before_rake_note, grouped, totals_of
from xlodds.poker.positions import TRACKER_POSITIONS

GRAPH_ROWS = 17
MAX_POINTS = 1000  # on a line of the graph

_COLUMNS = [
    Column("", 36, style.TEXT),
    Column("Hands", 8, style.COUNT),
    Column("Winnings", 13, style.GAIN),
    Column("Adjusted", 13, style.GAIN),
    Column("bb/100", 10, style.ROUGH_GAIN),
    Column("Std error", 10, style.STDERR),
    Column("Adj. bb/100", 12, style.ROUGH_GAIN),
    Column("Std error", 10, style.STDERR),
    Column("Rake", 9, style.AMOUNT),
    *(Column(name, 8, style.PERCENT) for name in ("VPIP", "PFR", "3-bet", "WTSD", "W$SD")),
]
_NOTES = (
    "Adjusted counts each all-in at its equity. Its gap from Winnings is luck in all-ins.",
    "Your true bb/100 is probably within two standard errors of the one shown. "
    "Rake is your share, by the chips that you put in.",
)
_GRAPH_HEADER = ("Hand", "Winnings", "All-in adjusted")


def write_summary(sheet: Sheet, currencies: Mapping[str, Sequence[Result]], skipped: int) -> None:
    sheet.cells.hide_gridlines(2)
    sheet.set_widths(_COLUMNS)
    sheet.add_title("Results")
    for note in _NOTES:
        sheet.add_line(note, style.NOTE)
    if warning := before_rake_note(chain.from_iterable(currencies.values())):
        sheet.add_line(warning, style.WARNING)
    if skipped:
        sheet.add_line(f"Not counted: {skipped:,} on the Skipped sheet.", style.NOTE)
    graph_rows = {}
    for currency, results in currencies.items():
        sheet.row += 1
        _add_totals(sheet, currency[0].upper() + currency[1:], {"All hands": results})
        graph_rows[currency] = sheet.row
        sheet.row += GRAPH_ROWS
        _add_totals(sheet, "By stakes", _by_stakes(results))
        positions = grouped(results, lambda result: result.play.position)
        _add_totals(
            sheet, "By position", {p: positions[p] for p in TRACKER_POSITIONS if p in positions}
        )
    for currency, results in currencies.items():
        _add_graph(sheet, graph_rows[currency], currency, results)


def _by_stakes(results: Sequence[Result]) -> dict[str, list[Result]]:
    """A tournament's blinds are not stakes, so its levels stay together."""

    def stakes(result: Result) -> tuple[str, Decimal]:
        hand = result.hand
        return hand.game, ZERO if hand.currency == TOURNAMENT_CHIPS else hand.big_blind

    return {
        game_title(game)
        + (f", big blind {big_blind:,.2f}".removesuffix(".00") if big_blind else ""): group
        for (game, big_blind), group in sorted(grouped(results, stakes).items())
    }


def _add_totals(sheet: Sheet, title: str, groups: Mapping[str, Sequence[Result]]) -> None:
    titles = [column.title for column in _COLUMNS[1:]]
    headers = [style.TEXT, *(style.RIGHT for _ in titles)]
    sheet.add_row([title, *titles], sheet.formats(style.HEADER | header for header in headers))
    formats = sheet.formats(column.style for column in _COLUMNS)
    for label, results in groups.items():
        totals = totals_of(results)
        money = (
            totals.net,
            totals.adjusted,
            *totals.win_rate,
            *totals.adjusted_win_rate,
            totals.rake,
        )
        habits = totals.vpip, totals.pfr, totals.three_bet, totals.wtsd, totals.wsd
        sheet.add_row([label, totals.hands, *money, *habits], formats)
    sheet.row += 1


def _add_graph(sheet: Sheet, row: int, currency: str, results: Sequence[Result]) -> None:
    """The points go at the foot of the sheet, where sorting or filtering hands cannot move them."""
    net = [ZERO, *accumulate(result.net for result in results)]
    adjusted = [ZERO, *accumulate(result.adjusted for result in results)]
    count = min(len(results), MAX_POINTS)
    sheet.row += 1
    header = f"The graph's points: {currency}", *_GRAPH_HEADER
    sheet.add_row(header, sheet.formats([style.NOTE, *[style.NOTE | style.RIGHT] * 3]))
    first = sheet.row
    formats = sheet.formats(look | style.NOTE for look in (style.COUNT, style.GAIN, style.GAIN))
    for hand in (point * len(results) // count for point in range(count + 1)):
        sheet.add_row([hand, net[hand], adjusted[hand]], formats, start=1)

    graph = sheet.book.add_chart({"type": "scatter", "subtype": "straight"})
    for column, colour in (2, style.BLUE), (3, style.ORANGE):
        graph.add_series(
            {
                "name": header[column],
                "categories": [sheet.cells.name, first, 1, sheet.row - 1, 1],
                "values": [sheet.cells.name, first, column, sheet.row - 1, column],
                "line": {"color": colour, "width": 1.75},
            }
        )
    axis = {
        "name_font": {"bold": False, "color": style.GREY},
        "num_font": {"color": style.GREY},
        "line": {"color": style.GREY},
        "label_position": "low",
        "num_format": "General",
    }
    graph.set_x_axis(axis | {"name": "Hands", "min": 0, "max": len(results)})
    rules = {"visible": True, "line": {"color": style.RULE}}
    graph.set_y_axis(axis | {"name": currency, "major_gridlines": rules})
    graph.set_title({"none": True})
    graph.set_legend({"position": "top"})
    graph.set_chartarea({"border": {"none": True}})
    graph.set_size({"width": 1150, "height": 20 * (GRAPH_ROWS - 1)})
    sheet.cells.insert_chart(row, 0, graph, {"description": f"Winnings in {currency}, by hand"})
