"""One hand at one table, from the deal to the pushing of the pots."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from xlodds.engine.questions.hand_values import strength_of
from xlodds.play.betting import Betting, clockwise
from xlodds.play.player import Player
from xlodds.play.view import View
from xlodds.poker.cards import DECK, Cards, Hand
from xlodds.poker.pots import side_pots, split_in_whole_chips
from xlodds.poker.streets import PREFLOP, STREETS

Item = TypeVar("Item")


class Deal(NamedTuple):
    hands: Sequence[Hand]
    board: Cards


def drawn(items: Sequence[Item], count: int, source: Random) -> list[Item]:
    """Like `Random.sample`, but using only `random()`, which is the same in every Python."""
    left = list(items)
    return [left.pop(int(source.random() * len(left))) for _ in range(count)]


def random_deal(players: int, source: Random) -> Deal:
    cards = drawn(DECK, 2 * players + 5, source)
    pairs = zip(cards[5::2], cards[6::2], strict=True)
    return Deal([(a, b) if a > b else (b, a) for a, b in pairs], tuple(cards[:5]))


def play_hand(
    players: Sequence[Player],
    stacks: Sequence[int],
    button: int,
    big_blind: int,
    deal: Deal,
    tables_left: int = 1,
) -> list[int]:
    """The stacks after the hand. Everyone must start it with chips."""
    betting = Betting(stacks, button, big_blind)
    for street in STREETS:
        if street != PREFLOP:
            betting.next_street()
        board = deal.board[:street]
        while turn := betting.next_turn():
            seat, to_call, legal, min_raise, max_raise = turn
            player = players[seat]
            view = View(  # by position, since keywords would slow the whole table by a tenth
                deal.hands[seat],
                board,
                betting.pot,
                to_call,
                legal,
                min_raise,
                max_raise,
                tuple(betting.stacks),
                (*betting.earlier_bets, tuple(betting.bets)),
                tuple(betting.folded),
                seat,
                button,
                big_blind,
                len(betting.waiting),
                betting.raised,
                tables_left,
                player.random,
            )
            betting.act(turn, player.decide(view))
        if betting.is_over():
            break
    return _settled(betting, deal)


def _settled(betting: Betting, deal: Deal) -> list[int]:
    stacks = list(betting.stacks)
    if betting.live == 1:
        stacks[betting.folded.index(False)] += betting.pot
        return stacks
    live = [not folded for folded in betting.folded]
    strengths = {  # from the button's left, which is the order of the odd chips
        seat: strength_of(deal.hands[seat] + deal.board)
        for seat in clockwise(len(stacks), betting.button)
        if live[seat]
    }
    for pot in side_pots(betting.invested(), live):
        for seat, chips in split_in_whole_chips(pot, strengths).items():
            stacks[seat] += chips
    return stacks
