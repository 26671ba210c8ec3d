"""Worksheet functions for single hands."""

from itertools import chain
from typing import Annotated

from xlodds.engine.questions import hand_counts, hand_values
from xlodds.errors import UnreadableError
from xlodds.poker import deck
from xlodds.poker.cards import Cards, read_cards
from xlodds.poker.hands import hand_class
from xlodds.sheet import readers
from xlodds.sheet.arguments import (
    Board,
    Count,
    CountFromOne,
    Dead,
    GameName,
    OneHand,
    Seed,
    Text,
    TrialCount,
)
from xlodds.sheet.cells import Block
from xlodds.sheet.columns import Columns, Rows
from xlodds.sheet.descriptions import Games
from xlodds.sheet.parameters import Reader
from xlodds.sheet.registry import worksheet_function


def _held(block: Block) -> Cards:
    by_cell = [read_cards(text) for text in readers.card_texts(block)]
    if len(by_cell) > 1 and all(len(cards) == 2 for cards in by_cell):
        raise UnreadableError(
            f"These cells hold {len(by_cell):,} hands: give one, or use SHOWDOWN to compare them."
        )
    return read_cards(chain.from_iterable(by_cell))


Held = Annotated[
    Cards, Reader(_held), "Your cards, such as AhKh. With the board there must be five to seven."
]

SIMULATED_COUNTS = Columns(hand_counts.HandCounts.COLUMNS)
EXACT_COUNTS = Columns(hand_counts.HandCounts.COLUMNS, first=3)


@worksheet_function('=HANDSCORE("3c2c", "Ts7s4h3h2h")')
def handscore(cards: Held, board: Board = (), game: GameName = "") -> int:
    """A score for the best five of your cards and the board. The higher score wins.

    The score is the category (0 for high card, up to 8 for a straight flush) times 2^24, plus the
    deciding ranks (a deuce is 0) in four bits each from bit 16 down, as in the HoldemHand library.
    """
    return hand_values.hand_score(cards, board, game)


@worksheet_function('=HANDRANK("Ah2h3h4h5h")')
def handrank(cards: Held, board: Board = ()) -> int:
    """Where a hand ranks among all hands, from 1 for a royal flush to 7462 for the worst."""
    return hand_values.hand_rank(cards, board)


@worksheet_function('=HANDCATEGORY("AhKh", "Ks9h4h2h")')
def handcategory(cards: Held, board: Board = (), game: GameName = "") -> str:
    """The kind of hand that your cards make with the board, from Royal flush to High card."""
    return hand_values.hand_category(cards, board, game)


@worksheet_function('=HANDNAME("3c2c", "Ts7s4h3h2h")')
def handname(cards: Held, board: Board = (), game: GameName = "") -> str:
    """The full name of the hand that your cards make with the board, including its kickers."""
    return hand_values.hand_name(cards, board, game)


@worksheet_function('=BESTFIVE("3c2c", "Ts7s4h3h2h")')
def bestfive(cards: Held, board: Board = (), game: GameName = "") -> str:
    """The five cards that make your best hand."""
    return hand_values.best_five(cards, board, game)


@worksheet_function('=HANDCLASS("AhKd")')
def handclass(hand: OneHand) -> str:
    """The name of the starting hand for two cards, such as AKo for AhKd."""
    return hand_class(hand)


@worksheet_function("=HANDCOUNTS(5)")
def handcounts(
    size: Annotated[CountFromOne, "The number of cards in a hand: 5 (default), 6 or 7."] = 5,
    trials: Annotated[TrialCount, "How many random hands to deal for comparison."] = None,
    show: Annotated[Text, EXACT_COUNTS.help("trials")] = "",
    seed: Seed = 0,
) -> Rows:
    """Counts all possible hands in each category, from the royal flush down. If you give trials,
    it also shows the share in a simulation and its standard error.
    """
    columns = (SIMULATED_COUNTS if trials else EXACT_COUNTS).pick(show, trials=True)
    return columns.table(hand_counts.hand_counts(size, trials=trials, seed=seed))


@worksheet_function('=DEAL(5, "AhKh", 7)', games=Games.ANY)
def deal(
    count: Annotated[Count, "How many cards to deal."], dead: Dead = (), seed: Seed = 0
) -> Rows:
    """Deals a row of random cards. They change only when the seed changes.

    To fill down with a new deal on each row, use `=DEAL(5, , ROW())`.
    """
    return [list(deck.deal(count, dead, seed))]
