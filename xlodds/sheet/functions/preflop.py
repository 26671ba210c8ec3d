"""Worksheet functions for the 169 starting hands."""

from typing import Annotated

from xlodds.engine import starting_hands
from xlodds.poker.hands import CLASS_NAMES
from xlodds.sheet.arguments import AUTO, Count, OneRange, Seed, Show, Text, Trials
from xlodds.sheet.columns import SAMPLING, Columns, Rows, sampling
from xlodds.sheet.registry import worksheet_function

StartingHand = Annotated[OneRange, "One of the 169 starting hands, such as QQ, AKs or 72o."]


@worksheet_function('=MATCHUP("AKs", "QQ")')
def matchup(class1: StartingHand, class2: StartingHand) -> Rows:
    """Two starting hands all in before the flop. Rows Win, Tie and Loss of the first, each as a
    probability and as an exact fraction.
    """
    odds = starting_hands.matchup(class1, class2)
    chances = odds.win, odds.tie, odds.loss
    return [[float(chance), f"{chance.numerator}/{chance.denominator}"] for chance in chances]


@worksheet_function("=MATCHUPTABLE()")
def matchuptable(
    measure: Annotated[
        Text, 'Of the row\'s hand: "equity" (default), "win", "tie" or "loss".'
    ] = "",
) -> Rows:
    """Every starting hand against every other, exact: 169 by 169, with labels."""
    table = starting_hands.matchup_table(measure or "equity").tolist()
    labelled = ([name, *row] for name, row in zip(CLASS_NAMES, table, strict=True))
    return [[None, *CLASS_NAMES], *labelled]


@worksheet_function("=STARTINGHANDS()")
def startinghands(
    opponents: Annotated[Count, "How many random hands to play against. The default is 1."] = 1,
    show: Show = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> Rows:
    """The 169 starting hands, best first by equity against random hands: Hand, Equity, Combos,
    Cumulative share.

    Exact against one opponent. Against more, `trials` is for each hand, by default 1,000,000.
    """
    titles = ("Hand", "Equity", "Combos", "Cumulative share")
    columns = Columns(show, titles, SAMPLING)
    ranked = starting_hands.starting_hands(
        opponents or 1, method=trials.method, trials=trials.trials, seed=seed
    )
    return columns.rows(
        dict(zip(titles, row, strict=False)) | sampling(row.stderr, ranked.trials)
        for row in ranked.rows
    )
