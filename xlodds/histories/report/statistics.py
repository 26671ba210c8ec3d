"""The Statistics, Postflop, Leaks and Players sheets. Each keeps the kinds of game apart."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest

from xlodds.histories.leaks import FALSE_ALARM, MIN_GAP, Leak, examples, find_leaks
from xlodds.histories.pools import STANDINGS, Pool, Situation, at_position, by_situation
from xlodds.histories.report import sheet as style
from xlodds.histories.report.sheet import Column, Sheet, Value
from xlodds.histories.sites import SITES
from xlodds.histories.statistics import (
    MAIN_STATISTICS,
    POSTFLOP_STATISTICS,
    STATISTICS,
    Counts,
    frequency,
)
from xlodds.poker.positions import TRACKER_POSITIONS

MAX_OPPONENTS = 200  # for each kind of game

_CHANCES = style.NOTE | {"num_format": '"of "#,##0'}
_POINTS: style.Style = {"num_format": "+0.0;−0.0;0.0"}
_POTS = "Raised", "3-bet", "4-bet", "Limped", "Bomb pot"  # those with betting after the flop
_LEAKS = [
    Column("Game", 14, style.LONG_TEXT),
    Column("What you do", 43, style.LONG_TEXT),
    Column("Hands that show it", 41, style.LONG_TEXT),
    Column("Statistic", 13, style.LONG_TEXT),
    Column("Position", 10, style.TEXT),
    Column("You", 8, style.PERCENT),
    Column("Chances", 10, style.COUNT),
    Column("Others", 8, style.PERCENT),
    Column("Gap from", 7, _POINTS),
    Column("Gap to", 7, _POINTS),
]
_PLAYERS = [
    Column("Player", 16, style.TEXT),
    Column("Site", 11, style.TEXT),
    Column("Game", 20, style.TEXT),
    Column("Hands", 8, style.COUNT),
    Column("bb/100", 9, style.ROUGH_GAIN),
]
_OTHER_STATISTICS = [key for key in STATISTICS if key not in MAIN_STATISTICS]


def write_statistics(sheet: Sheet, pools: Sequence[Pool]) -> None:
    played = {place.position for pool in pools for place in pool.hero}
    positions = [position for position in TRACKER_POSITIONS if position in played]
    columns = [Column("", 17, style.TEXT), *_shares(["You", "Others", *positions], 7.5, 8.25)]
    sheet.start_page(
        columns,
        "Statistics",
        "Beside each share is its number of chances. A share of only a few says little.",
        "Others are your opponents in the same hands. The positions are yours. "
        "The statistics are explained at the foot.",
    )
    for pool in pools:
        totals = [at_position(pool.hero, None), at_position(pool.others, None)]
        totals += [at_position(pool.hero, position) for position in positions]
        sheet.add_heading(f"{pool.title}: {style.counted(len(pool.results), 'hand')}")
        sheet.add_table(columns, ([STATISTICS[k].title, *_cells(totals, [k])] for k in STATISTICS))
    sheet.add_heading("How often you…")
    for title, habit in STATISTICS.values():
        sheet.add_line(f"{title}: {habit.strip(',')}", style.NOTE)


def write_postflop(sheet: Sheet, pools: Sequence[Pool]) -> None:
    groups = [f"{who} {standing.lower()}" for standing in STANDINGS for who in ("You", "Others")]
    columns = [Column("", 19, style.TEXT), *_shares(groups, 13, 10)]
    sheet.start_page(
        columns,
        "Postflop",
        "In and out of position are pots in which two players saw the flop, and multiway is more. "
        "Beside each share is its number of chances.",
        "With a few hundred chances, the others' share is a frequency that you can lock in the "
        "solver. It pools all boards and bet sizes.",
    )
    for pool in pools:
        sides = by_situation(pool.results)
        for pot in _POTS:
            totals = [side[Situation(pot, standing)] for standing in STANDINGS for side in sides]
            rows = [
                [title, *_cells(totals, [key])]
                for key, (title, _) in POSTFLOP_STATISTICS.items()
                if frequency(sum(totals), key).chances
            ]
            if rows:
                sheet.add_heading(f"{pool.title}: {pot.lower().removesuffix(' pot')} pots")
                sheet.add_table(columns, rows)


def write_leaks(sheet: Sheet, pools: Sequence[Pool]) -> None:
    leaks, comparisons = find_leaks(pools)
    sheet.start_page(
        _LEAKS,
        "Leaks",
        "Where you differ most from the other players in the same games and positions.",
        "The others are not a model of good play. A difference is a place to look, "
        "and may be why you beat them.",
        f"A gap is listed if the sample shows that it is at least {100 * MIN_GAP:.0f} percentage "
        f"points. The intervals allow for {style.counted(comparisons, 'comparison')}, "
        f"and all hold together with {1 - FALSE_ALARM:.0%} confidence.",
    )
    if not leaks:
        sheet.add_heading("This many hands show no difference that is large enough to list.")
        return
    sheet.add_line("To replay a hand, add --hand and its id to the command.", style.NOTE)
    sheet.row += 1
    by_title = {pool.title: pool for pool in pools}
    sheet.add_table(_LEAKS, (_leak_row(leak, by_title[leak.comparison.pool]) for leak in leaks))


def _leak_row(leak: Leak, pool: Pool) -> list[Value]:
    _, key, position, hero, others, _ = leak.comparison
    hands = (
        f"{result.hand.hand_id}  {result.position} {result.cards}"
        + f" on {result.hand.board}" * (key in POSTFLOP_STATISTICS)
        for result in examples(leak, pool)
    )
    return [
        *(pool.title, leak.sentence, "\n".join(hands), STATISTICS[key].title, position or "All"),
        *(hero.share, hero.chances, others, 100 * leak.low, 100 * leak.high),
    ]


def write_players(sheet: Sheet, pools: Sequence[Pool]) -> None:
    rows = [row for pool in pools for row in _opponent_rows(pool)]
    main = _shares((STATISTICS[key].title for key in MAIN_STATISTICS), 7, 10, "Chances")
    others = _shares((STATISTICS[key].title for key in _OTHER_STATISTICS), 12, 11, "Chances")
    most_met = (row for _, row in sorted(rows, key=lambda pair: -pair[0]))
    sheet.add_list([*_PLAYERS, *main, *others], most_met)


def _opponent_rows(pool: Pool) -> Iterator[tuple[int, list[Value]]]:
    most_met = nlargest(MAX_OPPONENTS, pool.opponents.items(), key=lambda item: item[1].hands)
    for (site, name), opponent in most_met:
        hands, win_rate = opponent.hands, 100 * opponent.big_blinds_won / opponent.hands
        cells = _cells([opponent.counts], [*MAIN_STATISTICS, *_OTHER_STATISTICS])
        yield hands, [name, SITES[site].title, pool.title, hands, win_rate, *cells]


def _shares(
    titles: Iterable[str], width: float, chances_width: float, chances_title: str = ""
) -> list[Column]:
    """Two columns for each: a share, and its chances."""
    chances = Column(chances_title, chances_width, _CHANCES)
    return [each for title in titles for each in (Column(title, width, style.PERCENT), chances)]


def _cells(totals: Iterable[Counts], keys: Sequence[str]) -> Iterator[Value]:
    for found in (frequency(counts, key) for counts in totals for key in keys):
        yield from (found.share, found.chances or None)
