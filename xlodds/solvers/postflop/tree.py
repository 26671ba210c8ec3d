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


class Start(NamedTuple):
    """How the betting stands as a spot starts. The fields are those of a `Node`."""

    kind: NodeKind = "decision"
    player: int = OOP
    earlier: float = 0
    bets: tuple[float, float] = (0, 0)
    raises: int = 0
    is_donk: bool = False


@dataclass(frozen=True)
class Betting:
    pot: float
    stack: float
    bets: Sizes
    raises: Sizes
    donk_bets: Sizes | None = None  # or the same as `bets`
    all_in_threshold: float = 0
    raise_cap: float = math.inf
    start: Start = field(default_factory=Start)

    def pot_at(self, node: "Node") -> float:
        return self.pot + node.put_in(OOP) + node.put_in(IP)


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
    raises: int = 0  # on this street
    is_donk: bool = False  # a bet here would lead into the last street's aggressor
    moves: list[Move] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)

    @property
    def as_start(self) -> Start:
        return Start(self.kind, self.player, self.earlier, self.bets, self.raises, self.is_donk)

    def put_in(self, player: int) -> float:
        return self.earlier + self.bets[player]


Round = list[Node]
"""One street's betting after one line, breadth first: so a node's children are side by side."""


class Tree:
    def __init__(self, betting: Betting, street: Street) -> None:
        self.betting = betting
        self.root = Node(street=street, **betting.start._asdict())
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
        return self.betting.pot_at(node)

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
        return Node("decision", street, OOP, earlier, is_donk=oop_called)

    def _moves(self, node: Node) -> list[Move]:
        faced, behind = node.bets[1 - node.player], self.betting.stack - node.earlier
        if not faced:
            donk_bets = self.betting.donk_bets if node.is_donk else None
            passive, sizes = [Move("check", "check")], donk_bets or self.betting.bets
        else:
            passive, sizes = (
                [Move("fold", "fold"), Move("call", "call", faced)],
                self.betting.raises,
            )
        if faced == behind or (faced and node.raises >= self.betting.raise_cap):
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
        pot_once_called = pot_before + 2 * faced
        match size.unit:
            case "%":
                chips = faced + size.number / 100 * pot_once_called
            case "e":
                streets = min(size.number or math.inf, RIVER - node.street + 1)
                chips = faced + _geometric(pot_once_called, behind - faced, streets)
            case "x":
                chips = size.number * faced
            case "chips":
                chips = size.number
            case "allin":
                chips = behind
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


def _geometric(pot: float, behind: float, streets: float) -> float:
    """The first of so many bets of an equal share of the pot, the last of which is all in."""
    growth: float = round((1 + 2 * behind / pot) ** (1 / streets), 12)  # as powers vary by system
    return pot * (growth - 1) / 2


def _after(node: Node, move: Move) -> Node:
    if move.verb == "fold":
        return Node("fold", node.street, node.player, node.earlier, node.bets)
    oop, ip = node.bets
    bets = (move.chips, ip) if node.player == OOP else (oop, move.chips)
    if move.verb == "call" or (move.verb == "check" and node.player == IP):
        end: NodeKind = "showdown" if node.street == RIVER else "next card"
        return Node(end, node.street, node.player, node.earlier, bets)
    raises = node.raises + (move.verb == "raise")
    return Node("decision", node.street, 1 - node.player, node.earlier, bets, raises)
