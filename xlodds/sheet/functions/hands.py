"""Worksheet functions for single hands."""

from typing import Annotated

from xlodds.engine import census, hand_values
from xlodds.errors import UnreadableError
from xlodds.poker import deck
from xlodds.poker.cards import Cards, read_cards
from xlodds.poker.hands import hand_class
from xlodds.sheet import readers
from xlodds.sheet.arguments import Board, Count, Dead, OneHand, Seed, Show, TrialCount
from xlodds.sheet.cells import Block
from xlodds.sheet.columns import SAMPLING, Columns, Rows, sampling
from xlodds.sheet.registry import Reader, worksheet_function


def _held(block: Block) -> Cards:
    texts = list(readers.card_texts(block))
    if len(texts) > 1 and all(len(read_cards([text])) == 2 for text in texts):
        raise UnreadableError(f"These are {len(texts):,} hands: give one, or use SHOWDOWN for all.")
    return read_cards(texts)


Held = Annotated[
    Cards, Reader(_held), "Cards such as AhKh, which with the board come to five, six or seven."
]


@worksheet_function('=HANDSCORE("3c2c", "Ts7s4h3h2h")')
def handscore(cards: Held, board: Board = ()) -> int:
    """A score for five to seven cards. The higher wins.

    It is the category (0 high card to 8 straight flush) times 2^24, plus the deciding ranks
    (deuce 0) in four bits each from bit 16 down, as in the HoldemHand library.
    """
    return hand_values.hand_score(cards, board)


@worksheet_function('=HANDRANK("Ah2h3h4h5h")')
def handrank(cards: Held, board: Board = ()) -> int:
    """The rank of five to seven cards, from 1 for a royal flush to 7462."""
    return hand_values.hand_rank(cards, board)


@worksheet_function('=HANDCATEGORY("AhKh", "Ks9h4h2h")')
def handcategory(cards: Held, board: Board = ()) -> str:
    """The category of five to seven cards, from Royal flush down to High card."""
    return hand_values.hand_category(cards, board)


@worksheet_function('=HANDNAME("3c2c", "Ts7s4h3h2h")')
def handname(cards: Held, board: Board = ()) -> str:
    """The category of five to seven cards, then what decides within it."""
    return hand_values.hand_name(cards, board)


@worksheet_function('=BESTFIVE("3c2c", "Ts7s4h3h2h")')
def bestfive(cards: Held, board: Board = ()) -> str:
    """The five cards that play, out of five to seven."""
    return hand_values.best_five(cards, board)


@worksheet_function('=HANDCLASS("AhKd")')
def handclass(hand: OneHand) -> str:
    """The starting hand that two cards are, such as AKo."""
    return hand_class(hand)


@worksheet_function("=HANDCOUNTS(5)")
def handcounts(
    size: Annotated[Count, "The cards in a hand: 5 (default), 6 or 7."] = 5,
    trials: Annotated[TrialCount, "How many hands to deal at random beside the count."] = None,
    show: Show = "",
    seed: Seed = 0,
) -> Rows:
    """All hands counted by category, royal flush first: Category, Count, Probability. With
    trials, also Simulated and its StdErr.
    """
    counted = ("Category", "Count", "Probability")
    if trials:
        columns = Columns(show, (*counted, "Simulated", "StdErr"), SAMPLING[1:])
    else:
        columns = Columns(show, counted, ("Simulated", *SAMPLING))
    counts = census.hand_counts(size or 5, trials=trials, seed=seed)
    rows = zip(counts.categories, counts.counts, counts.probabilities, strict=True)
    return columns.rows(
        dict(zip(counted, row, strict=True))
        | {"Simulated": counts.simulated and counts.simulated[place]}
        | sampling(counts.stderr[place] if counts.stderr else 0, trials or 0)
        for place, row in enumerate(rows)
    )


@worksheet_function('=DEAL(5, "AhKh", 7)')
def deal(
    count: Annotated[Count, "How many cards to deal."], dead: Dead = (), seed: Seed = 0
) -> Rows:
    """A row of random cards, which change only with the seed.

    To fill down with a new deal on each row, use `=DEAL(5, , ROW())`.
    """
    return [list(deck.deal(count, dead, seed))]
