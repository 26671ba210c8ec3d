"""Hands a second at our table and at pokerkit's, on the same cards with the same actions.

Run it with `python -m benchmarks.play`. Our side does all that it does in a tournament hand but
shuffle: it builds each view, calls a strategy and checks its action. pokerkit gets its cards ready
parsed and its actions directly.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from pokerkit import Automation, Card, NoLimitTexasHoldem

from benchmarks.timing import best_time, times
from xlodds.display import text_table
from xlodds.play.actions import Action
from xlodds.play.player import Player
from xlodds.play.table import Deal, play_hand, random_deal
from xlodds.play.view import View
from xlodds.poker.cards import DECK, card_text

HANDS = 200
BIG_BLIND = 20
STYLES = {  # how many play, and their chances of raising and of folding to a bet
    "Heads-up": (2, 0.25, 0.3),
    "Six, tight": (6, 0.15, 0.7),
    "Nine, loose": (9, 0.15, 0.3),
}

_DEALING = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
_AUTOMATIC = tuple(step for step in Automation if step not in _DEALING)
_GAME = NoLimitTexasHoldem(_AUTOMATIC, True, 0, (BIG_BLIND // 2, BIG_BLIND), BIG_BLIND)
_PEER_CARDS = [next(Card.parse(card_text(card))) for card in DECK]
_UNSEEN = next(Card.parse("??"))


class PlayedHand(NamedTuple):
    stacks: list[int]
    deal: Deal
    actions: list[Action]


def random_hand(source: Random, players: int, raising: float, folding: float) -> PlayedHand:
    stacks = [source.randint(200, 2000) for _ in range(players)]
    hand = PlayedHand(stacks, random_deal(players, source), [])

    def strategy(view: View) -> Action:
        draw = source.random()
        passive = view.check_or_fold() if draw > 1 - folding else view.check_or_call()
        hand.actions.append(view.raise_to(view.pot) if draw < raising else passive)
        return hand.actions[-1]

    play_hand([Player("random", strategy)] * players, stacks, players - 1, BIG_BLIND, hand.deal)
    return hand


def ours(hands: Sequence[PlayedHand]) -> list[list[int]]:
    actions = (action for hand in hands for action in hand.actions)
    player = Player("replay", lambda view: next(actions))
    return [
        play_hand([player] * len(stacks), stacks, len(stacks) - 1, BIG_BLIND, deal)
        for stacks, deal, _ in hands
    ]


def theirs(hands: Sequence[PlayedHand]) -> list[list[int]]:
    return [_in_pokerkit(hand) for hand in hands]


def _in_pokerkit(hand: PlayedHand) -> list[int]:
    state = _GAME(hand.stacks, len(hand.stacks))
    for cards in hand.deal.hands:
        state.deal_hole([_PEER_CARDS[card] for card in cards])
    actions = iter(hand.actions)
    while state.status:
        if state.card_burning_status:
            state.burn_card(_UNSEEN)
            dealt = len(state.board_cards)
            street = hand.deal.board[dealt : max(dealt + 1, 3)]
            state.deal_board([_PEER_CARDS[card] for card in street])
        elif (action := next(actions)).kind == "raise":
            state.complete_bet_or_raise_to(action.to)
        elif action.kind == "fold":
            state.fold()
        else:
            state.check_or_call()
    return state.stacks


def measured(style: str) -> list[str]:
    source = Random(style)
    hands = [random_hand(source, *STYLES[style]) for _ in range(HANDS)]
    for our_stacks, their_stacks in zip(ours(hands), theirs(hands), strict=True):
        gap = max(abs(one - other) for one, other in zip(our_stacks, their_stacks, strict=True))
        if gap >= len(our_stacks):  # more than odd chips
            raise SystemExit(f"The tables disagree: {our_stacks} and {their_stacks}.")
    our_time, their_time = best_time(lambda: ours(hands)), best_time(lambda: theirs(hands))
    return [
        style,
        f"{HANDS / our_time:,.0f}",
        f"{HANDS / their_time:,.0f}",
        times(their_time / our_time),
    ]


def main() -> None:
    header = ("Hands a second", "xlodds", "pokerkit", "Ratio")
    print(text_table(header, map(measured, STYLES)))


if __name__ == "__main__":
    main()
