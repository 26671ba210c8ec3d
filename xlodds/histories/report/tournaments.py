"""The Tournaments sheet: totals and graphs by currency, the ROI by buy-in, and every result."""

from collections.abc import Sequence

from xlodds import palette
from xlodds.histories.report import sheet as style
from xlodds.histories.report.graph import GRAPH_ROWS, Line, add_graph
from xlodds.histories.report.sheet import Column, Sheet, Value
from xlodds.histories.sites import SITES
from xlodds.histories.summaries import PlayedTournament
from xlodds.histories.tournament_totals import (
    by_buy_in,
    currency_of,
    left_out_notes,
    tournament_totals,
    tournaments_by_currency,
)

_RESULTS = [
    Column("Started", 19, style.TIME),
    Column("Entrants", 14, style.COUNT),
    Column("Buy-in", 11, style.AMOUNT),
    Column("Prize", 11, style.AMOUNT),
    Column("Profit", 11, style.GAIN),
    Column("Place", 9, style.COUNT),
    Column("Currency", 11, style.TEXT),
    Column("Bounties", 11, style.TEXT),
    Column("Site", 11, style.TEXT),
    Column("Tournament", 14, style.TEXT),
    Column("Player", 13, style.TEXT),
    Column("Name", 25, style.LONG_TEXT),
]
_TOTALS = [
    Column("Currency", 0, style.TEXT),
    Column("Tournaments", 0, style.COUNT),
    Column("Buy-ins", 0, style.AMOUNT),
    Column("Prizes", 0, style.AMOUNT),
    Column("Profit", 0, style.GAIN),
    Column("ROI", 0, style.ROI),
    Column("Std error", 0, style.PERCENT_STDERR),
    Column("Cashed", 0, style.PERCENT),
]
_NOTES = (
    "A buy-in includes fees, rebuys, add-ons and re-entries. A prize includes tickets, and the "
    "bounties that the summary gives. Cashed counts any prize.",
    "PokerStars leaves bounties out of most summaries, and 888 does not mention them. "
    "The standard error is too small until you have had your share of top finishes.",
)


def write_tournaments(sheet: Sheet, tournaments: Sequence[PlayedTournament]) -> None:
    currencies = tournaments_by_currency(tournaments)
    sheet.start_page(_RESULTS, "Tournaments", *_NOTES)
    for warning in left_out_notes(tournaments):
        sheet.add_line(warning, style.WARNING)
    sheet.row += 1
    sheet.add_table(
        _TOTALS, ([name, *tournament_totals(each)] for name, each in currencies.items())
    )
    graphed = list(currencies.items())
    graphed[1:] = [(currency, group) for currency, group in graphed[1:] if len(group) > 1]
    first_graph = sheet.row + 1
    sheet.row += GRAPH_ROWS * len(graphed) + 1
    rows = (
        [f"{price:,.2f} {currency}", *tournament_totals(group)]
        for currency, each in currencies.items()
        for price, group in by_buy_in(each).items()
    )
    sheet.add_line("By the price of one entry, before any rebuy or re-entry.", style.NOTE)
    sheet.add_table([_TOTALS[0]._replace(title="By buy-in"), *_TOTALS[1:]], rows)
    sheet.row += 1
    sheet.add_table(_RESULTS, map(_row, tournaments), filters=True)
    for place, (currency, group) in enumerate(graphed):
        profit = Line("Profit", [played.profit for played in group], palette.BLUE)
        add_graph(sheet, first_graph + place * GRAPH_ROWS, currency, "Tournament", [profit])


def _row(played: PlayedTournament) -> list[Value]:
    return [
        *(played.time, played.entrants, played.buy_in, played.prize, played.profit, played.place),
        *(currency_of(played), "Left out" if played.bounties_left_out else ""),
        *(SITES[played.site].title, played.tournament_id, played.hero, played.name),
    ]
