"""A session export, which is read row by row so that a bad row affects no other."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from xlodds.errors import UnreadableError
from xlodds.poker.cards import Cards, read_board, read_cards
from xlodds.poker.games import GameLike
from xlodds.poker.seats import as_hole_cards, game_at
from xlodds.sheet import readers
from xlodds.sheet.cells import Block, Cell, holds_nothing, pass_on_errors
from xlodds.study.session import Expectation, expectation

Row = Sequence[Sequence[Cell]]
"""One hand played: its cells of hero, villains, board, pot, invested, bets and board_cards."""


def rows_of(*arguments: Block) -> Iterator[Row]:
    """Side by side, with blanks below a short argument. A single `board_cards` applies to all."""
    *columns, board_cards = arguments
    if len(board_cards) == 1:
        board_cards = [board_cards[0]] * max(map(len, columns))
    return zip_longest(*columns, board_cards, fillvalue=())


def expectation_of(row: Row, game: GameLike) -> Expectation | None:
    """None for a blank row."""
    pass_on_errors(row)
    hero, villains, board, pot, invested, villain_bets, board_cards = row
    if all(holds_nothing(cell) for cells in row[:-1] for cell in cells):
        return None
    own = read_cards(readers.card_texts([hero]))
    hands = [own, *_hands(villains, len(own))]
    game = game_at(hands, game)
    return expectation(
        game,
        [as_hole_cards(hand, game) for hand in hands],
        read_board(readers.card_texts([board])),
        _amount("pot", pot),
        _amount("invested", invested),
        readers.number_in(readers.one_cell([board_cards])),
        list(filter(None, map(readers.number_in, villain_bets))),
    )


def _hands(cells: Sequence[Cell], size: int) -> list[Cards]:
    """A hand in each cell, or a card in each of a group of `size` columns.

    The groups are fixed, so that two villains who each showed one card do not become one hand.
    """
    shown, size = [read_cards(readers.card_texts([[cell]])) for cell in cells], max(size, 2)
    hands: list[Cards] = []
    for start in range(0, len(shown), size):
        group = shown[start : start + size]
        hands += [sum(group, ())] if all(len(cards) == 1 for cards in group) else group
    return [hand for hand in hands if hand]


def _amount(name: str, cells: Sequence[Cell]) -> float:
    amount = readers.number_in(readers.one_cell([cells]))
    if amount is None:
        raise UnreadableError(f"{name} is blank: give it on every row.")
    return amount
