"""The betting tree as the kernels' flat arrays: rows, bundles and groups.

A river's rounds of betting are worked on in groups that are small enough for the processor's cache,
and all the groups use the same rows.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from xlodds.poker.streets import RIVER, TURN
from xlodds.solvers.postflop.kernels.sixteens import WIDTH
from xlodds.solvers.postflop.kernels.structs import GROUP, NODE, FlatTree
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.tree import IP, MAX_NODES, OOP, Node, Round, Tree

GROUP_FLOATS = 80_000  # in its rows, which then fit a small second-level cache
ZERO_ROW = 0  # for empty lanes: all that is computed from zeros is zero, so it stays so


class Street(NamedTuple):
    groups: range
    handover: slice  # the columns between the street before and this one


class Layout:
    def __init__(
        self, spot: PostflopSpot, tree: Tree, most_hands: int, scales: Sequence[float]
    ) -> None:
        """`scales` has what a payoff of 1 to each player is in the kernels' numbers."""
        self.tree, self._spot, self._scales = tree, spot, scales
        self.row_length = WIDTH * (-(-most_hands // WIDTH) | 1)  # odd lines spread over the cache
        self.row: dict[Node, int] = {}
        self.reach_rows: dict[Node, tuple[int, int]] = {}
        self.group: dict[Node, int] = {}
        self.number: dict[Node, int] = {}
        self.rows_end = self.row_length
        self.streets: list[Street] = []
        self._nodes: list[tuple[Any, ...]] = []
        self._groups: list[tuple[Any, ...]] = []
        self._bundles: list[tuple[Sequence[Node], int]] = []  # with where its columns start
        for rounds in tree.streets:
            if spot.is_quick and rounds[0][0].street == RIVER:  # all-ins need no buckets
                rounds = [each for each in rounds if each[0].kind == "decision"]
            self._add_street(rounds)
        self._spare_rows = self.rows_end + self.row_length * np.arange(WIDTH, dtype=np.uint32)
        self.rows_end += WIDTH * self.row_length * spot.is_quick
        self.betting = self._betting()

    def _betting(self) -> FlatTree:
        rows = np.full((len(self._bundles), 3, WIDTH), ZERO_ROW, np.uint32)
        payoffs = np.zeros((len(self._bundles), 2, 3, WIDTH))
        for bundle, (nodes, _) in enumerate(self._bundles):
            rows[bundle].T[: len(nodes)] = [(*self.reach_rows[n], self.row[n]) for n in nodes]
            if self._spot.is_quick or all(node.kind in ("fold", "showdown") for node in nodes):
                paid = [[self._paid(node, hero) for hero in (OOP, IP)] for node in nodes]
                payoffs[bundle].transpose(2, 0, 1)[: len(nodes)] = paid
        return FlatTree(
            np.array(self._nodes, NODE),
            np.array(self._groups, GROUP),
            rows,
            np.array([start for _, start in self._bundles], np.int64),
            payoffs.astype(np.float32).reshape(len(payoffs), 2, -1),
            self.row_length,
            self._spare_rows,
        )

    def _paid(self, node: Node, hero: int) -> tuple[float, float, float]:
        """What a loss takes from a tie, what a tie or the fold pays, and a win's gain in losses."""
        matched = min(node.put_in(OOP), node.put_in(IP))
        (win, tie, lose), scale = self._spot.paid(matched, hero), self._scales[hero]
        if node.kind == "fold":
            return 0, scale * (lose if node.player == hero else win), 0
        return scale * (tie - lose), scale * tie, (win - tie) / (tie - lose)

    def _add_street(self, rounds: list[Round]) -> None:
        starts = [each[0] for each in rounds]
        for start in starts:
            self.row[start], self.reach_rows[start] = self.rows_end, (self.rows_end,) * 2
            self.rows_end += self.row_length
        first_column = self.streets[-1].handover.stop if self.streets else 0
        entries = self._add_bundles(starts, first_column)
        handover = slice(first_column, self._columns_end)
        first_row, first_group, actions = self.rows_end, len(self._groups), [0, 0]
        # Before the river there is one group, since the next street needs all its rows at once.
        most_rows = (
            GROUP_FLOATS // self.row_length
            if len(self.streets) == len(self.tree.streets) - 1
            else 2 * MAX_NODES
        )
        for nodes in _groups(rounds, most_rows):
            first_node, actions_before = len(self._nodes), tuple(actions)
            self._add_decisions(nodes, first_row, actions)
            self.group |= dict.fromkeys(nodes, len(self._groups))
            showdowns, folds, exits = (
                [node for node in nodes if node.kind == kind]
                for kind in ("showdown", "fold", "next card")
            )
            first, end = self._add_bundles(showdowns + folds)
            only_folds = first + -(-len(showdowns) // WIDTH)
            is_coarse = self._spot.is_quick and nodes[0].street == TURN
            all_ins = dict.fromkeys(end for end in exits if is_coarse and not end.children[0].moves)
            live = self._add_bundles([end for end in exits if end not in all_ins], handover.stop)
            after_live = handover.stop + len(range(*live)) * self._bundle_length
            self._groups.append(
                (
                    (first_node, len(self._nodes)),
                    (first, only_folds),
                    (only_folds, end),
                    live,
                    self._add_bundles(list(all_ins), after_live),
                    entries,
                    list(zip(actions_before, actions, strict=True)),
                )
            )
        groups = range(first_group, len(self._groups))
        self.streets.append(Street(groups, handover))

    def _add_decisions(self, nodes: list[Node], next_row: int, actions: list[int]) -> None:
        for node in nodes:
            if node.kind != "decision":
                continue
            self.number[node] = len(self._nodes)
            reach_rows = oop, ip = self.reach_rows[node]
            count, before = len(node.moves), actions[node.player]
            self._nodes.append((node.player, count, before, self.row[node], reach_rows, next_row))
            actions[node.player] += count
            for child in node.children:
                self.row[child] = next_row
                self.reach_rows[child] = (next_row, ip) if node.player == OOP else (oop, next_row)
                next_row += self.row_length
        self.rows_end = max(self.rows_end, next_row)

    def _add_bundles(self, nodes: list[Node], first_column: int = 0) -> tuple[int, int]:
        first = len(self._bundles)
        for bundle, start in enumerate(range(0, len(nodes), WIDTH)):
            columns = first_column + bundle * self._bundle_length
            self._bundles.append((nodes[start : start + WIDTH], columns))
        return first, len(self._bundles)

    @property
    def _columns_end(self) -> int:
        return max(start for _, start in self._bundles) + self._bundle_length

    @property
    def _bundle_length(self) -> int:
        return WIDTH * self.row_length


def _groups(rounds: list[Round], most_rows: int) -> Iterator[list[Node]]:
    """Runs of rounds. A run that fills most of the room ends where its bundles waste the least."""
    while rounds:
        rows, showdowns, terminals, ends = 0, 0, 0, []
        for count, each in enumerate(rounds, 1):
            rows += len(each)
            if rows > most_rows and count > 1:
                break
            showdowns += sum(node.kind == "showdown" for node in each)
            terminals += sum(node.kind != "decision" for node in each)
            waste = (-terminals % WIDTH + -showdowns % WIDTH / 2) / terminals
            ends.append((2 * rows < most_rows, waste, count))
        count = len(rounds) if len(ends) == len(rounds) else min(ends)[-1]
        yield [node for each in rounds[:count] for node in each]
        rounds = rounds[count:]
