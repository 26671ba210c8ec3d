"""The postflop game played out pair of hands by pair of hands. It shares no code with the solver.

There is one bet size, a share of the pot, and all in is the only raise. Values are matrices, with a
row for each of OOP's hands and a column for each of IP's, already weighted by the deal's chance.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from tests import oracle
from tests.study.slow_icm import over_every_subset


@dataclass(frozen=True)
class FinalTable:
    pot: float
    stacks: tuple
    others: tuple
    prizes: tuple

    def gain(self, player, chips):
        """In prize money, from ending with so many more chips than by giving up the pot."""
        return self._equity(player, chips) - self._equity(player, 0)

    @cache  # noqa: B019
    def _equity(self, player, chips):
        own, theirs = self.stacks[player] + chips, self.stacks[1 - player] + self.pot - chips
        prizes = [*self.prizes, *[0] * len(self.others), 0]
        if own < 1e-9:
            return prizes[len(self.others) + 1]
        alive = [stack for stack in (own, theirs, *self.others) if stack > 1e-9]
        return over_every_subset(alive, prizes[: len(alive)])[0]


@dataclass
class SlowGame:
    ranges: list  # for each player, the weight of each hand, such as "AhKh"
    board: str
    pot: float
    stack: float
    bet: float
    strategy: object  # from a line, to each hand's frequency by action. It may lack a hand
    locked: dict  # by line, the hands that may not deviate
    rake: float = 0
    rake_cap: float = math.inf
    table: object = None  # a FinalTable, if prizes count

    def ev(self, player, responds=False, line=(), paid=(0, 0), to_act=0):
        """By default at the start. For a later point, the ranges and board are those there."""
        self.hero, self.responds = player, responds
        self.hands = [[oracle.cards(hand) for hand in each] for each in self.ranges]
        deals = np.outer(*(list(each.values()) for each in self.ranges))
        deals = deals * [[not {*a} & {*b} for b in self.hands[1]] for a in self.hands[0]]
        board = oracle.cards(self.board)
        deals = deals * self._without(board)
        return self._act([*line], board, deals / deals.sum(), [*paid], to_act).sum()

    def _without(self, cards):
        return np.outer(*([not {*hand} & {*cards} for hand in each] for each in self.hands))

    def _act(self, line, board, deals, paid, player):
        """The value of each of the hero's hands. `deals` includes the other player's chances."""
        owed = paid[1 - player] - paid[player]
        totals = {"fold": None, "call": paid[1 - player]} if owed else {"check": paid[player]}
        if max(paid) < self.stack:
            total = self.stack if owed else paid[player] + self.bet * (self.pot + sum(paid))
            name = "allin" if total >= self.stack else f"bet {100 * self.bet:g}%"
            totals[name] = min(total, self.stack)
        played = self.strategy(line)
        values, shares = [], []
        for action, total in totals.items():
            share = np.array(
                [played.get(hand, {}).get(action) or 0 for hand in self.ranges[player]]
            )
            seen = deals if player == self.hero else deals * np.expand_dims(share, 1 - player)
            values.append(self._after([*line, action], board, seen, paid, player, total))
            shares.append(share)
        if player != self.hero:
            return sum(values)
        own = (np.array(shares) * values).sum(axis=0)
        stuck = [hand in self.locked.get(",".join(line), ()) for hand in self.ranges[player]]
        return np.where(stuck, own, np.max(values, axis=0)) if self.responds else own

    def _after(self, line, board, deals, paid, player, total):
        if total is None:
            return self._paid_out(deals, paid, share=float(player != self.hero))
        paid = [total if each == player else paid[each] for each in (0, 1)]
        if line[-1] == "call" or (line[-1] == "check" and player == 1):
            return self._street_ends(line, board, deals, paid)
        return self._act(line, board, deals, paid, 1 - player)

    def _street_ends(self, line, board, deals, paid):
        if len(board) == 5:
            oop, ip = (
                np.array([0 if {*h} & {*board} else oracle.score(h + board) for h in each])
                for each in self.hands
            )
            oop_share = (np.sign(oop[:, None] - ip) + 1) / 2
            return self._paid_out(deals, paid, 1 - oop_share if self.hero else oop_share)
        value = 0
        for card in set(oracle.DECK) - set(board):
            after = [*line, card], [*board, card], deals * self._without([card]) / (48 - len(board))
            all_in = paid[0] == self.stack
            value += self._street_ends(*after, paid) if all_in else self._act(*after, paid, 0)
        return value

    def _paid_out(self, deals, paid, share):
        pot = self.pot + 2 * min(paid)
        if self.table:
            money = (self.table.gain(self.hero, part * pot - min(paid)) for part in (0, 0.5, 1))
            return (deals * np.interp(share, (0, 0.5, 1), [*money])).sum(axis=1 - self.hero)
        pot -= min(self.rake * pot, self.rake_cap)
        return (deals * (share * pot - min(paid))).sum(axis=1 - self.hero)
