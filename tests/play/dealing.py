"""Hands played from a script or at random, with a record of every decision."""

from random import Random

from xlodds.play.actions import CALL, CHECK, FOLD, Action
from xlodds.play.player import Player
from xlodds.play.table import Deal, play_hand, random_deal
from xlodds.poker.cards import read_board, read_hand


def deal_of(hands, board):
    return Deal([read_hand(hand) for hand in hands], read_board(board))


def recorded(strategy, stacks, button, big_blind, deal):
    """The final stacks, and each view with its action. Any fault fails the test."""
    decisions = []

    def record(view):
        decisions.append((view, strategy(view)))
        return decisions[-1][1]

    player = Player("all", record)
    after = play_hand([player] * len(stacks), stacks, button, big_blind, deal)
    assert not player.faults()
    return after, decisions


def scripted(stacks, script="", deal=None, button=None):
    """Blinds of 10 and 20, the last seat on the button. After the script, everyone calls."""
    words = iter(script.split())

    def follow(view):
        word = next(words, None)
        if word is None:
            return view.check_or_call()
        return {"fold": FOLD, "check": CHECK, "call": CALL}.get(word) or Action("raise", int(word))

    deal = deal or random_deal(len(stacks), Random(0))
    button = len(stacks) - 1 if button is None else button
    after, decisions = recorded(follow, stacks, button, 20, deal)
    assert next(words, None) is None
    return after, [view for view, _ in decisions]


def at_random(source):
    """Small raises and all-ins are common, since that is where the rules are intricate."""

    def strategy(view):
        kind = source.choice([*view.legal, view.check_or_call().kind])
        if kind != "raise":
            return Action(kind)
        anything = source.randint(view.min_raise, view.max_raise)
        return Action(kind, source.choice([view.min_raise] * 2 + [view.max_raise, anything]))

    return strategy
