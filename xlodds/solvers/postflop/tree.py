"""The betting tree. It treats all cards alike: a later street stands once for each betting line."""

import math
import threading
from collections import deque
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cachetools import LRUCache, cached

from xlodds.errors import LimitError
from xlodds.poker.raises import min_raise_to
from xlodds.poker.streets import FLOP, RIVER, Street
from xlodds.solvers.postflop.sizes import Size, Sizes

OOP, IP = 0, 1
MAX_NODES = 25_000
REMEMBERED_TREES = 16

NodeKind = Literal["decision", "fold", "showdown", "next card"]


@dataclass(frozen=True)
class Betting:
    pot: float
    stack: float
    bets: Sizes
    raises: Sizes
    donk_bets: bool = True
    all_in_threshold: float = 0


class Move(NamedTuple):
    verb: Literal["fold", "check", "call", "bet", "raise"]
    name: str
    chips: float = 0  # the player's total on this street, if the move puts any in
    sizes: tuple[Size, ...] = ()  # all those that come to this amount

    @property
    def is_aggressive(self) -> bool:
        return self.verb in ("bet", "raise")


@dataclass(eq=False, slots=True)
class Node:
    kind: NodeKind
    street: Street
    player: int  # who is to act, or who folded. At a street's end, who checked or called
    earlier: float  # what each player put in on the streets before
    bets: tuple[float, float] = (0, 0)  # on this street
    may_bet: bool = True
    moves: list[Move] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)

    def put_in(self, player: int) -> float:
        return self.earlier + self.bets[player]


Round = list[Node]
"""One street's betting after one line, breadth first: so a node's children are side by side."""


class Tree:
    def __init__(self, betting: Betting, street: Street) -> None:
        self.betting = betting
        self.root = Node("decision", street, OOP, 0)
        self.streets: list[list[Round]] = []
        self._size = 0
        starts = [self.root]
        while starts:
            self.streets.append([self._round(start) for start in starts])
            ends = (node for each in self.streets[-1] for node in each if node.kind == "next card")
            starts = [end.children[0] for end in ends]

    @property
    def decision_nodes(self) -> int:
        rounds = (each for street in self.streets for each in street)
        return sum(node.kind == "decision" for each in rounds for node in each)

    def pot_at(self, node: Node) -> float:
        return self.betting.pot + node.put_in(OOP) + node.put_in(IP)

    def _round(self, start: Node) -> Round:
        nodes, waiting = [], deque([start])
        while waiting:
            nodes.append(node := waiting.popleft())
            if node.kind == "next card":
                node.children = [self._next_street(node)]
            elif node.kind == "decision":
                node.moves = self._moves(node)
                node.children = [_after(node, move) for move in node.moves]
                waiting += node.children
                self._size += len(node.children)
            if self._size > MAX_NODES:
                raise LimitError(
                    f"The betting tree has over {MAX_NODES:,} nodes before any card is dealt: "
                    "use fewer sizes, larger ones, or allin as the only raise."
                )
        return nodes

    def _next_street(self, end: Node) -> Node:
        street, earlier = end.street.next, end.put_in(OOP)
        if math.isclose(earlier, self.betting.stack):
            return Node("showdown" if street == RIVER else "next card", street, OOP, earlier)
        oop_called = end.player == OOP and end.bets[OOP] > 0
        return Node(
            "decision", street, OOP, earlier, may_bet=self.betting.donk_bets or not oop_called
        )

    def _moves(self, node: Node) -> list[Move]:
        faced, behind = node.bets[1 - node.player], self.betting.stack - node.earlier
        if not faced:
            passive, sizes = [Move("check", "check")], self.betting.bets
        else:
            passive, sizes = (
                [Move("fold", "fold"), Move("call", "call", faced)],
                self.betting.raises,
            )
        if faced == behind or not node.may_bet:
            return passive
        wagers: list[Move] = []
        offered = (self._wager(node, size) for size in sizes[node.street - FLOP][node.player])
        for wager in sorted(offered, key=lambda move: move.chips):
            if wagers and math.isclose(wager.chips, wagers[-1].chips):
                wagers[-1] = wagers[-1]._replace(sizes=wagers[-1].sizes + wager.sizes)
            else:
                wagers.append(wager)
        return passive + wagers

    def _wager(self, node: Node, size: Size) -> Move:
        faced, behind = node.bets[1 - node.player], self.betting.stack - node.earlier
        pot_before = self.betting.pot + 2 * node.earlier
        verb: Literal["bet", "raise"] = "raise" if faced else "bet"
        if size.unit == "%":
            chips = faced + size.number / 100 * (pot_before + 2 * faced)
        else:
            chips = size.number * faced if size.unit == "x" else behind
        name, least = f"{verb} {size}", min_raise_to(faced, faced - node.bets[node.player], 0.0)
        if chips < least:
            chips, name = least, f"raise {least / faced:.3g}x"
        too_little = self.betting.all_in_threshold * (pot_before + 2 * chips)
        if chips + too_little >= behind or math.isclose(chips + too_little, behind):
            chips, name = behind, "allin"
        return Move(verb, name, chips, (size,))


def tree_of(betting: Betting, street: Street) -> Tree:
    """Every formula about a spot asks, and even refusing a tree that is too large takes a while."""
    if isinstance(tree := _tree_or_cause(betting, street), str):
        raise LimitError(tree)
    return tree


@cached(LRUCache(REMEMBERED_TREES), lock=threading.Lock())
def _tree_or_cause(betting: Betting, street: Street) -> Tree | str:
    try:
        return Tree(betting, street)
    except LimitError as error:
        return str(error)


def _after(node: Node, move: Move) -> Node:
    if move.verb == "fold":
        return Node("fold", node.street, node.player, node.earlier, node.bets)
    oop, ip = node.bets
    bets = (move.chips, ip) if node.player == OOP else (oop, move.chips)
    if move.verb == "call" or (move.verb == "check" and node.player == IP):
        end: NodeKind = "showdown" if node.street == RIVER else "next card"
        return Node(end, node.street, node.player, node.earlier, bets)
    return Node("decision", node.street, 1 - node.player, node.earlier, bets)
