"""Two ranges over every flop."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from xlodds.arrays import Floats
from xlodds.display import Column, Tabular, Use
from xlodds.engine.isomorphism import PERMUTED_COMBO
from xlodds.engine.questions.breakdown import Breakdown
from xlodds.engine.questions.every_flop import by_flop
from xlodds.engine.settings import Settings
from xlodds.engine.table import Table
from xlodds.errors import UnreadableError, choose
from xlodds.poker.cards import cards_text
from xlodds.poker.flops import TEXTURES, flop_shapes, read_textures, texture, texture_groups
from xlodds.poker.ranges import Range, RangeLike, read_range
from xlodds.poker.typed_text import plain
from xlodds.study.filters import Filter, read_filter
from xlodds.study.hand_classes import LIVE, EveryFlop

ROWS_PRINTED = 20


def _passing_column(who: str) -> Column:
    return Column(who, lambda report: report.passing[who], ".2%", only_if="passing")


def _texture_column(kind: str) -> Column:
    title = kind.capitalize()
    return Column(title, lambda report: report.textures[kind], use=Use.DETAIL, only_if="textures")


@dataclass(frozen=True, eq=False, repr=False)
class FlopReport(Tabular):
    """A value for each flop or group of flops. Where `chance` is 0, the other numbers are nan."""

    flops: tuple[str, ...]
    chance: Floats
    equity: Floats
    passing: dict[str, Floats]  # the share of "Hero" and of "Villain" that passes the filter
    textures: dict[str, tuple[str, ...]]  # for single flops

    COLUMNS = (
        Column("Flop", "flops"),
        Column("Chance", "chance", ".2%"),
        Column("Equity", "equity", ".2%"),
        *map(_passing_column, ["Hero", "Villain"]),
        *map(_texture_column, TEXTURES),
    )

    def __repr__(self) -> str:
        table = self._text(self._columns_for(Use.PRINT), ROWS_PRINTED)
        return table + f"\n... {len(self.flops):,} rows in all" * (len(self.flops) > ROWS_PRINTED)


def flop_report(
    hero: RangeLike,
    villain: RangeLike,
    by: str = "",
    classes: str = "",
    sort: str = "",
    *,
    threads: int | None = None,
) -> FlopReport:
    """Hero's exact equity on each of the 1,755 flops that differ by more than suits.

    `by` groups them by "high card", "pairing", "suits" or "connectedness", or by several, as in
    "high card, suits". With a filter in `classes`, the report also says how much of each range
    passes it. `sort` names the column to order the rows by, highest first.
    """
    ranges = {"Hero": read_range(hero), "Villain": read_range(villain)}
    kinds, chosen = read_textures(by), classes and read_filter(classes)
    sort = sort and _read_sort(sort, bool(kinds), bool(chosen))
    found = _by_flop(*ranges.values(), Settings(threads=threads).threads)
    flops = [tuple(flop) for flop in flop_shapes().cards.tolist()]
    textures = list(map(texture, flops))
    if kinds:
        names, groups = texture_groups(textures, kinds)
    else:
        names, groups = tuple(map(cards_text, flops)), np.arange(len(flops))

    def averaged(values: Floats) -> Floats:
        return Breakdown(values * found.weights, found.weights).grouped(groups, len(names)).equity

    whole = found.grouped(groups, len(names))
    report = FlopReport(
        names,
        whole.chance,
        whole.equity,
        {who: averaged(_passing(held, chosen)) for who, held in ranges.items()} if chosen else {},
        {} if kinds else {kind: tuple(labels[kind] for labels in textures) for kind in TEXTURES},
    )
    return _sorted(report, sort) if sort else report


def _read_sort(sort: str, grouped: bool, filtered: bool) -> str:
    columns = {column.title.lower(): column for column in FlopReport.COLUMNS}
    name = choose(plain(str(sort)), columns, "column to sort by")
    if columns[name].only_if == "passing" and not filtered:
        raise UnreadableError(f"To sort by {name}, give `classes`, such as top pair+.")
    if columns[name].only_if == "textures" and grouped:
        raise UnreadableError(f"To sort groups by {name}, put it first in `by`.")
    return name


def _sorted(report: FlopReport, column: str) -> FlopReport:
    """Ties keep their order, and blanks come last. Labels go in the order that `by` lists them."""
    if column == "flop":
        return report
    if column in TEXTURES:
        keys = np.array([TEXTURES[column].index(label) for label in report.textures[column]])
    else:
        # Equal numbers may differ in their last bits, which must not decide the order.
        keys = -np.asarray(report.columns()[column.capitalize()]).round(12)
    order = np.argsort(keys, kind="stable")
    return FlopReport(
        tuple(report.flops[row] for row in order),
        report.chance[order],
        report.equity[order],
        {who: shares[order] for who, shares in report.passing.items()},
        {kind: tuple(labels[row] for row in order) for kind, labels in report.textures.items()},
    )


@lru_cache(maxsize=4)
def _by_flop(hero: Range, villain: Range, threads: int | None) -> Breakdown:
    """Cached, because a sheet usually shows the same report grouped in several ways."""
    return by_flop(Table.of([hero, villain]), threads)


def _passing(held: Range, chosen: Filter) -> Floats:
    """Averaging a range over the suit permutations is like averaging over the flops of a shape."""
    weights, classes = held.weights[PERMUTED_COMBO].sum(axis=0), EveryFlop()
    live = (classes[LIVE] * weights).sum(axis=1)
    return np.asarray((chosen.kept(classes) * weights).sum(axis=1) / np.where(live, live, 1))
