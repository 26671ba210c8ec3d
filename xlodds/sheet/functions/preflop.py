"""Worksheet functions for the 169 starting hands."""

from typing import Annotated

from xlodds.engine.questions import starting_hands
from xlodds.poker.hands import CLASS_NAMES
from xlodds.sheet.arguments import AUTO, CountFromOne, OneRange, Seed, Text, Trials
from xlodds.sheet.columns import Columns, Rows
from xlodds.sheet.registry import worksheet_function

RANKING = Columns(starting_hands.StartingHands.COLUMNS)

StartingHand = Annotated[OneRange, "One of the 169 starting hands, such as QQ, AKs or 72o."]


@worksheet_function('=MATCHUP("AKs", "QQ")')
def matchup(class1: StartingHand, class2: StartingHand) -> Rows:
    """The odds of one starting hand all in preflop against another. The three rows are the first
    hand's Win, Tie and Loss, each as a probability and as an exact fraction.
    """
    odds = starting_hands.matchup(class1, class2)
    chances = odds.win, odds.tie, odds.loss
    return [[float(chance), f"{chance.numerator}/{chance.denominator}"] for chance in chances]


@worksheet_function("=MATCHUPTABLE()")
def matchuptable(
    measure: Annotated[
        Text, 'What to show for the hand in each row: "equity" (default), "win", "tie" or "loss".'
    ] = "equity",
) -> Rows:
    """The exact preflop odds of every starting hand against every other: 169 by 169, labelled."""
    table = starting_hands.matchup_table(measure).tolist()
    labelled = ([name, *row] for name, row in zip(CLASS_NAMES, table, strict=True))
    return [[None, *CLASS_NAMES], *labelled]


@worksheet_function("=STARTINGHANDS()")
def startinghands(
    opponents: Annotated[
        CountFromOne, "How many random hands to play against. The default is 1."
    ] = 1,
    show: Annotated[Text, RANKING] = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> Rows:
    """Ranks the 169 starting hands by their equity against random hands, best first: {columns}.

    Against one opponent the answer is exact. Against more, each hand is simulated for `trials`
    deals, which is 1,000,000 by default.
    """
    columns = RANKING.pick(show)
    ranked = starting_hands.starting_hands(
        opponents, method=trials.method, trials=trials.trials, seed=seed
    )
    return columns.table(ranked)
