"""The Summary sheet: for each currency, a graph, and totals by stakes and by position."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import chain

from xlodds import palette
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO
from xlodds.histories.report import sheet as style
from xlodds.histories.report.graph import GRAPH_ROWS, Line, add_graph
from xlodds.histories.report.sheet import Column, Sheet, Value
from xlodds.histories.statistics import MAIN_STATISTICS, STATISTICS
from xlodds.histories.totals import (
    TOURNAMENT_BIG_BLINDS,
    Result,
    Totals,
    before_rake_note,
    game_of,
    grouped,
    main_game,
    totals_of,
)
from xlodds.poker.positions import TRACKER_POSITIONS

_COLUMNS = [
    Column("", 33, style.TEXT),
    Column("Hands", 8, style.COUNT),
    Column("Winnings", 13, style.GAIN),
    Column("Adjusted", 13, style.GAIN),
    Column("bb/100", 11, style.ROUGH_GAIN),
    Column("Std error", 11, style.STDERR),
    Column("Adj. bb/100", 12, style.ROUGH_GAIN),
    Column("Std error", 10, style.STDERR),
    Column("Rake", 9, style.AMOUNT),
    *(Column(STATISTICS[key].title, 8, style.PERCENT) for key in MAIN_STATISTICS),
]
_NOTES = (
    "Adjusted counts each all-in at its equity. Its gap from Winnings is luck in all-ins.",
    "Your true bb/100 is probably within two standard errors of the one shown. "
    "Rake is your share, by the chips that you put in.",
)
_CHIPS_NOTE = (
    "Tournament chips are counted in each hand's big blinds, and are not money. "
    "Buy-ins and prizes are on the Tournaments sheet, if you import the site's summaries too."
)


def write_summary(sheet: Sheet, currencies: Mapping[str, Sequence[Result]], skipped: int) -> None:
    sheet.start_page(_COLUMNS, "Results", *_NOTES)
    if TOURNAMENT_BIG_BLINDS in currencies:
        sheet.add_line(_CHIPS_NOTE, style.NOTE)
    if warning := before_rake_note(chain.from_iterable(currencies.values())):
        sheet.add_line(warning, style.WARNING)
    if skipped:
        sheet.add_line(f"Not counted: {skipped:,} on the Skipped sheet.", style.NOTE)
    graph_rows = {}
    for currency, results in currencies.items():
        game, hands = main_game(results)
        sheet.row += 1
        _add_totals(sheet, currency[0].upper() + currency[1:], {"All hands": results}, game)
        if hands < len(results):
            note = (
                f"In all and by position, VPIP to W$SD are for {game} alone: {hands:,} of the "
                f"{len(results):,} hands. The other games have their own, by stakes."
            )
            sheet.add_line(note, style.NOTE)
        graph_rows[currency] = sheet.row
        sheet.row += GRAPH_ROWS
        _add_totals(sheet, "By stakes", _by_stakes(results))
        positions = grouped(results, lambda result: result.position)
        in_order = {p: positions[p] for p in TRACKER_POSITIONS if p in positions}
        _add_totals(sheet, "By position", in_order, game)
    for currency, results in currencies.items():
        add_graph(sheet, graph_rows[currency], currency, "Hand", _lines(results))


def _by_stakes(results: Sequence[Result]) -> dict[str, list[Result]]:
    """A tournament's blinds are not stakes, so its levels stay together."""

    def stakes(result: Result) -> tuple[str, Decimal]:
        hand = result.hand
        big_blind = ZERO if hand.currency == TOURNAMENT_CHIPS else hand.big_blind
        return game_of(result), big_blind

    return {
        game + (f", big blind {big_blind:,.2f}".removesuffix(".00") if big_blind else ""): group
        for (game, big_blind), group in sorted(grouped(results, stakes).items())
    }


def _add_totals(
    sheet: Sheet, title: str, groups: Mapping[str, Sequence[Result]], game: str | None = None
) -> None:
    def row(label: str, totals: Totals) -> list[Value]:
        money = totals.net, totals.adjusted, *totals.win_rate, *totals.adjusted_win_rate
        habits = (getattr(totals, key) for key in MAIN_STATISTICS)
        return [label, totals.hands, *money, totals.rake, *habits]

    rows = (row(label, totals_of(results, game)) for label, results in groups.items())
    sheet.add_table([_COLUMNS[0]._replace(title=title), *_COLUMNS[1:]], rows)
    sheet.row += 1


def _lines(results: Sequence[Result]) -> list[Line]:
    at_showdown = (r.for_totals(r.net) if r.did("wtsd") else ZERO for r in results)
    without = (ZERO if r.did("wtsd") else r.for_totals(r.net) for r in results)
    return [
        Line("Winnings", (r.for_totals(r.net) for r in results), palette.BLUE),
        Line("All-in adjusted", (r.for_totals(r.adjusted) for r in results), palette.ORANGE),
        Line("With showdown", at_showdown, palette.GREY, width=1),
        Line("Without showdown", without, palette.RUST, width=1),
    ]
