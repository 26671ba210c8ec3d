"""Random hands at our table, replayed decision by decision at pokerkit's.

We keep to the standard rules in two places where pokerkit does not, and test_table.py holds both:
a short big blind still sets the full price, and an all-in that is a street's first wager reopens
the betting only if it is a full one.
"""

from collections import Counter
from functools import cache, cached_property
from random import Random

import pytest
from pokerkit import Automation, ChipsPushing, NoLimitTexasHoldem, StandardHighHand

from tests.play.dealing import at_random, recorded
from xlodds.play.betting import clockwise
from xlodds.play.table import random_deal
from xlodds.poker.cards import cards_text

BIG_BLIND = 20
BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
AUTOMATIC = tuple(step for step in Automation if step not in BY_HAND)


class RememberedHand(StandardHighHand):
    """pokerkit's own hand, which it would otherwise evaluate afresh for every pot and rival."""

    entry = cached_property(StandardHighHand.entry.fget)

    @classmethod
    def from_game(cls, hole_cards, board_cards=()):
        return cls._best_of(tuple(hole_cards), tuple(board_cards))

    @classmethod
    @cache
    def _best_of(cls, hole_cards, board_cards):
        return super().from_game(hole_cards, board_cards)


class PeerGame(NoLimitTexasHoldem):
    hand_types = (RememberedHand,)


def move_to_a_decision(peer, board):
    while peer.status:
        if peer.can_burn_card("??"):
            peer.burn_card("??")
            dealt = len(peer.board_cards)
            peer.deal_board(cards_text(board[dealt : max(dealt + 1, 3)]))
        elif peer.can_fold() or peer.can_complete_bet_or_raise_to():
            return
        else:
            peer.check_or_call()  # a turn with no choice in it, which our table skips


def compare_turn(peer, view, order, has_acted):
    assert order[peer.actor_index] == view.seat
    assert peer.stacks == [view.stacks[seat] for seat in order]
    assert peer.bets == [view.bets[-1][seat] for seat in order]
    assert peer.total_pot_amount == view.pot
    assert peer.checking_or_calling_amount == view.to_call
    assert peer.can_fold() == ("fold" in view.legal) == ("call" in view.legal)
    assert peer.can_fold() != ("check" in view.legal)
    if has_acted and view.to_call < BIG_BLIND and peer.can_complete_bet_or_raise_to():
        assert "raise" not in view.legal
        return "first wager short"
    assert peer.can_complete_bet_or_raise_to() == ("raise" in view.legal)
    assert (peer.min_completion_betting_or_raising_to_amount or 0) == view.min_raise
    assert (peer.max_completion_betting_or_raising_to_amount or 0) == view.max_raise
    deep = [seat for seat in order if view.stacks[seat] > 200 and not view.folded[seat]]
    could_afford = view.seat in deep and len(deep) > 1 and view.to_call < 100
    return "not reopened" if could_afford and not view.max_raise else "turn"


def compare_hand(source, met):
    players = source.randint(2, 9)
    button = source.randrange(players)
    order = clockwise(players, button)  # pokerkit's button is always its last seat
    stacks = [source.randint(1, source.choice([60, 150, 1000])) for _ in range(players)]
    if players > 2:
        stacks[order[1]] = max(stacks[order[1]], BIG_BLIND)
    deal = random_deal(players, source)
    after, decisions = recorded(at_random(source), stacks, button, BIG_BLIND, deal)

    blinds = (BIG_BLIND // 2, BIG_BLIND)
    peer = PeerGame.create_state(
        AUTOMATIC, True, 0, blinds, BIG_BLIND, [stacks[seat] for seat in order], players
    )
    for seat in order:
        peer.deal_hole(cards_text(deal.hands[seat]))
    acted = set()
    for view, action in decisions:
        move_to_a_decision(peer, deal.board)
        assert len(peer.board_cards) == len(view.board)
        met[compare_turn(peer, view, order, (view.street, view.seat) in acted)] += 1
        acted.add((view.street, view.seat))
        if action.kind == "raise":
            peer.complete_bet_or_raise_to(action.to)
        elif action.kind == "fold":
            peer.fold()
        else:
            peer.check_or_call()
    move_to_a_decision(peer, deal.board)
    assert not peer.status

    pushes = [step.amounts for step in peer.operations if isinstance(step, ChipsPushing)]
    met["side pot"] += len(pushes) > 1
    for place, seat in enumerate(order):
        # A pot shared n ways has under n odd chips, and there are fewer pots than players.
        sharers = max((sum(map(bool, push)) for push in pushes if push[place]), default=1)
        met["shared pot"] += sharers > 1
        assert abs(after[seat] - peer.stacks[place]) <= (sharers - 1) * (players - 1)
    assert sum(after) == sum(stacks)


@pytest.mark.slow
def test_legal_actions_and_payouts_agree():
    source, met = Random(6), Counter()
    for _ in range(600):
        compare_hand(source, met)
    assert min(met["not reopened"], met["side pot"], met["shared pot"]) >= 10
    assert met["first wager short"] < met["turn"] / 50
