"""The Statistics, Leaks and Players sheets. Each keeps the kinds of game apart."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from xlodds import palette
from xlodds.histories.leaks import FALSE_ALARM, find_leaks
from xlodds.histories.pools import Pool, in_position
from xlodds.histories.report import sheet as style
from xlodds.histories.report.sheet import Column, Sheet, Value
from xlodds.histories.sites import SITES
from xlodds.histories.statistics import STATISTICS, Counts, frequency
from xlodds.poker.positions import TRACKER_POSITIONS

MAX_OPPONENTS = 200  # for each kind of game

_CHANCES = {"num_format": '"of "#,##0', "align": "left", "indent": 1, "font_color": palette.GREY}
_POINTS: style.Style = {"num_format": "+0.0;−0.0;0.0"}
_LEAKS = [
    Column("Game", 26, style.TEXT),
    Column("What you do", 70, style.TEXT | {"text_wrap": True}),
    Column("Statistic", 15, style.TEXT),
    Column("Position", 10, style.TEXT),
    Column("You", 8, style.PERCENT),
    Column("Chances", 9, style.COUNT),
    Column("Others", 8, style.PERCENT),
    Column("Gap from", 10, _POINTS),
    Column("Gap to", 8, _POINTS),
]
_PLAYERS = [
    Column("Player", 22, style.TEXT),
    Column("Site", 13, style.TEXT),
    Column("Game", 26, style.TEXT),
    Column("Hands", 10, style.COUNT),
    Column("bb/100", 11, style.ROUGH_GAIN),
    *(
        column
        for title, _ in STATISTICS.values()
        for column in (
            Column(title, len(title) + 6, style.PERCENT),
            Column("Chances", 12, _CHANCES),
        )
    ),
]


def write_statistics(sheet: Sheet, pools: Sequence[Pool]) -> None:
    played = {place.position for pool in pools for place in pool.hero}
    positions = [position for position in TRACKER_POSITIONS if position in played]
    columns = [Column("", 15, style.TEXT)]
    for group in "You", "Others", *positions:
        columns += Column(group, 7.5, style.PERCENT), Column("", 10.5, _CHANCES)
    columns.append(Column("How often you…", 52, style.TEXT | style.NOTE))
    sheet.start_page(
        columns,
        "Statistics",
        "Beside each share is its number of chances. A share of only a few says little.",
        "Others are your opponents in the same hands. The positions are yours.",
    )
    for pool in pools:
        totals = [in_position(pool.hero, None), in_position(pool.others, None)]
        totals += [in_position(pool.hero, position) for position in positions]
        sheet.add_heading(f"{pool.title}: {style.counted(len(pool.results), 'hand')}")
        rows = (
            [title, *(cell for counts in totals for cell in _cells(counts, key)), habit.strip(",")]
            for key, (title, habit) in STATISTICS.items()
        )
        sheet.add_table(columns, rows)


def write_leaks(sheet: Sheet, pools: Sequence[Pool]) -> None:
    leaks, comparisons = find_leaks(pools)
    sheet.start_page(
        _LEAKS,
        "Leaks",
        "Where you differ most from the other players in the same games and positions.",
        "The others are not a model of good play. A difference is a place to look, "
        "and may be why you beat them.",
        f"Only gaps that the sample supports are listed. The intervals, in percentage points, "
        f"allow for {style.counted(comparisons, 'comparison')}, "
        f"and all hold together with {1 - FALSE_ALARM:.0%} confidence.",
    )
    if not leaks:
        sheet.add_heading("No difference is larger than chance would explain in this many hands.")
        return
    sheet.row += 1
    for row in range(len(leaks)):
        sheet.cells.set_row(sheet.row + 1 + row, 34)
    rows = (
        [
            *(compared.pool, leak.sentence, STATISTICS[compared.key].title),
            *(compared.position or "All", compared.hero.share, compared.hero.chances),
            *(compared.others, 100 * leak.low, 100 * leak.high),
        ]
        for leak in leaks
        for compared in [leak.comparison]
    )
    sheet.add_table([c._replace(style=c.style | {"valign": "vcenter"}) for c in _LEAKS], rows)


def write_players(sheet: Sheet, pools: Sequence[Pool]) -> None:
    rows = [row for pool in pools for row in _opponent_rows(pool)]
    sheet.add_list(_PLAYERS, (row for _, row in sorted(rows, key=lambda pair: -pair[0])))


def _opponent_rows(pool: Pool) -> Iterator[tuple[int, list[Value]]]:
    most_met = nlargest(MAX_OPPONENTS, pool.opponents.items(), key=lambda item: item[1].hands)
    for (site, name), opponent in most_met:
        hands, win_rate = opponent.hands, 100 * opponent.big_blinds_won / opponent.hands
        cells = (cell for key in STATISTICS for cell in _cells(opponent.counts, key))
        yield hands, [name, SITES[site].title, pool.title, hands, win_rate, *cells]


def _cells(counts: Counts, key: str) -> tuple[Value, Value]:
    found = frequency(counts, key)
    return found.share, found.chances or None
