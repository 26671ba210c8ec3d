"""A range on a board: what it has hit, which part of it continues, and how it will finish."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from xlodds.arrays import Booleans, Floats
from xlodds.containers import flat_list
from xlodds.display import Column, Tabular
from xlodds.engine.isomorphism import PERMUTED_CARD, PERMUTED_COMBO
from xlodds.engine.questions.hand_counts import category_chances
from xlodds.engine.table import HoldemTable, Table, check_deck
from xlodds.errors import UnreadableError, choose
from xlodds.poker.cards import CardsLike, check_in_order, read_board
from xlodds.poker.flops import flop_shapes
from xlodds.poker.games import GameLike, read_game
from xlodds.poker.hands import COMBOS
from xlodds.poker.ranges import Range, RangeLike
from xlodds.poker.seats import SeatLike, game_for, read_range_in
from xlodds.poker.streets import POSTFLOP_STREETS
from xlodds.poker.strength import categories_in_order
from xlodds.study.class_names import class_names
from xlodds.study.filters import Filter, read_filter
from xlodds.study.hand_classes import EveryFlop, classify
from xlodds.study.omaha_classes import classify_range


@dataclass(frozen=True, repr=False)
class RangeHits(Tabular):
    """By class: made hands, whose shares sum to 1, and then draws, which may overlap."""

    combos: dict[str, float]
    share: dict[str, float]

    COLUMNS = (
        Column("Class", lambda hits: list(hits.combos)),
        Column("Combos", lambda hits: list(hits.combos.values()), "g"),
        Column("Share", lambda hits: list(hits.share.values()), ".2%"),
    )


@dataclass(frozen=True, repr=False)
class FinalHands(Tabular):
    """By category, from a royal flush down."""

    probability: dict[str, float]

    COLUMNS = (
        Column("Category", lambda hands: list(hands.probability)),
        Column("Probability", lambda hands: list(hands.probability.values()), ".4%"),
    )


def range_hits(
    hands: SeatLike,
    board: CardsLike,
    dead: CardsLike = (),
    classes: str | Iterable[str] = (),
    game: GameLike = None,
) -> RangeHits:
    """How much of a range is in each class on a board, or with no board on the average flop.

    With a list of filters in `classes`, it is how much passes each of those. Omaha has classes of
    its own, and needs a board.

    >>> range_hits("KK,AK", "Ks9h4h").combos["Top pair"]
    12.0
    >>> range_hits("QJT8", "Ks9h4h", classes="wrap & flush draw", game="omaha").combos
    {'wrap & flush draw': 67.0}
    """
    game = game_for([hands], game)
    table = Table.read([hands], board, dead, game, min_players=1)
    texts = (
        [classes] if isinstance(classes, str) else flat_list(classes, "classes", allow_sets=True)
    )
    rows = list(filter(None, texts)) or class_names(game).rows
    filters = {text: read_filter(text, game) for text in rows}
    _check_card_order(board, filters.values())
    members: Mapping[str, Booleans]
    if game.is_omaha:
        weights, members = classify_range(table.ranges[0], table.board)
    else:
        weights = table.ranges[0].weights
        members = classify(table.board, game) if table.board else EveryFlop(game)
    if table.board:
        combos = {name: math.fsum(weights * each.kept(members)) for name, each in filters.items()}
    else:
        by_flop = _weights_by_flop(table)
        combos = {name: float((by_flop * f.kept(members)).sum()) for name, f in filters.items()}
    total = math.fsum(weights)
    return RangeHits(combos, {name: count / total for name, count in combos.items()})


def range_filter(hands: RangeLike, board: CardsLike, classes: str, game: GameLike = None) -> Range:
    """The part of a range that is in the named classes. The largest of a hand's weights counts.

    The game is hold'em or short deck.

    >>> print(range_filter("AA,QQ,AQs", "Ks9h4h", "top pair+, flush draw:0.5"))
    AA,AhQh:0.5
    """
    game = read_game(game)
    if game.is_omaha:
        raise UnreadableError(
            f"Only hold'em and short deck ranges can be filtered, not {game.name}."
        )
    members, chosen = classify(read_board(board), game), read_filter(classes, game)
    _check_card_order(board, [chosen])
    return Range(np.multiply(read_range_in(hands, game).weights, chosen.kept(members)))


def _check_card_order(board: CardsLike, filters: Iterable[Filter]) -> None:
    if any(each.needs_card_order for each in filters):
        check_in_order(board)


def _weights_by_flop(table: HoldemTable) -> Floats:
    """For each shape of flop and each combo, the combo's weight times the chance of the flop.

    Permuting the suits of the range and the dead cards stands in for the other flops of a shape.
    """
    check_deck(table.game, 1, len(table.dead), 3)
    flops, sizes, _ = flop_shapes()
    out = table.dead + table.game.missing_cards
    weights, sums = table.ranges[0].weights, np.zeros((len(flops), len(COMBOS)))
    for cards, combos in zip(PERMUTED_CARD, PERMUTED_COMBO, strict=True):
        sums[~np.isin(cards[flops], out).any(axis=1)] += weights[combos]
    return sums * (sizes / len(PERMUTED_CARD) / math.comb(50 - len(out), 3))[:, None]


def final_hands(
    hands: SeatLike,
    board: CardsLike = (),
    dead: CardsLike = (),
    street: str = "river",
    game: GameLike = None,
) -> FinalHands:
    """The exact chance of holding each category on the `flop`, the `turn` or the `river`."""
    size = POSTFLOP_STREETS[choose(street, POSTFLOP_STREETS, "street")].value
    table = Table.read([hands], board, dead, game_for([hands], game), min_players=1)
    if len(table.board) > size:
        check_in_order(board)
    # The board cards of later streets are not part of the hand yet, but they are out of the deck.
    shown, later = table.board[:size], table.board[size:]
    chances = category_chances(replace(table, board=shown, dead=table.dead + later), size)
    return FinalHands(
        dict(zip(categories_in_order(table.game.ranking), map(float, chances), strict=True))
    )
