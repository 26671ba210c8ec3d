"""Counterfactual regret minimisation at one decision node, sixteen hands at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Singles
from xlodds.engine.kernels.compiling import inlined, shared_body
from xlodds.engine.kernels.lanes import Lanes, select, store
from xlodds.solvers.postflop.kernels.sixteens import WIDTH, in_registers, load16, zeros
from xlodds.solvers.postflop.kernels.storage import (
    load_average,
    load_regret,
    store_average,
    store_regret,
)
from xlodds.solvers.postflop.kernels.structs import (
    ADOPT_BEST_RESPONSE,
    BEST_RESPONSE,
    TRAIN,
    Memory,
    Task,
    Work,
)

FREE = -1
LEAST_TOTAL = 1e-30  # of a hand's weights. One over much less would overflow a float


class Decision(NamedTuple):
    """A node on one board."""

    actions: Sequence[int]
    hands: int
    row: int
    first_child: int
    row_length: int
    stored_at: int
    locked_at: int  # or FREE


Visit = Callable[[Task, Memory, Decision, Singles, Singles], None]


@shared_body
def unrolled(visit: Visit, task: Task, memory: Memory, node: Decision, work: Work) -> None:
    """Nearly all nodes have two or three actions and no lock. As constants, these make LLVM unroll
    the loops over actions, which is over twice as fast."""
    if node.locked_at == FREE and len(node.actions) == 2:
        visit(task, memory, _plain(node, (0, 1)), work.rows, in_registers())
    elif node.locked_at == FREE and len(node.actions) == 3:
        visit(task, memory, _plain(node, (0, 1, 2)), work.rows, in_registers())
    else:
        visit(task, memory, node, work.rows, work.frequencies)


@inlined
def _plain(node: Decision, actions: Sequence[int]) -> Decision:
    return Decision(
        actions, node.hands, node.row, node.first_child, node.row_length, node.stored_at, FREE
    )


@inlined
def split_reach(
    task: Task, memory: Memory, node: Decision, rows: Singles, frequencies: Singles
) -> None:
    """The villain acts: share out his reach among the children, and add it to his average."""
    for hand in range(0, node.hands, WIDTH):
        _fill_strategy(task, memory, node, hand, frequencies)
        reach = load16(rows, node.row + hand)
        for action in node.actions:
            frequency = load16(frequencies, action * WIDTH)
            if node.locked_at != FREE:
                frequency *= _lock(node, memory, hand, FREE)
                frequency += _lock(node, memory, hand, action)
            store(rows, _child(node, action) + hand, reach * frequency)
            if task.mode == TRAIN:
                at = _stored_at(node, hand, action)
                taking = (reach + task.tremble) * load16(frequencies, action * WIDTH)
                average = taking + (load_average(memory, at) - taking) * task.average_discount
                store_average(memory, at, average, task.rounding)


@inlined
def add_values(node: Decision, rows: Singles, hero_hands: int) -> None:
    """The villain acts: the children's values are already weighted by his reach."""
    for hand in range(0, hero_hands, WIDTH):
        value = load16(rows, node.first_child + hand)
        for action in range(1, len(node.actions)):
            value += load16(rows, _child(node, action) + hand)
        store(rows, node.row + hand, value)


@inlined
def choose(task: Task, memory: Memory, node: Decision, rows: Singles, frequencies: Singles) -> None:
    """The hero acts: find the value of his strategy, and what he regrets not having done."""
    for hand in range(0, node.hands, WIDTH):
        if task.mode >= BEST_RESPONSE:
            value = _best_value(task, memory, node, rows, hand)
        else:
            value = _played_value(task, memory, node, rows, hand, frequencies)
        if node.locked_at != FREE:
            value *= _lock(node, memory, hand, FREE)
            for action in node.actions:
                taken = _lock(node, memory, hand, action)
                value += taken * load16(rows, _child(node, action) + hand)
        store(rows, node.row + hand, value)


@inlined
def _played_value(
    task: Task, memory: Memory, node: Decision, rows: Singles, hand: int, frequencies: Singles
) -> Lanes:
    _fill_strategy(task, memory, node, hand, frequencies)
    value = zeros()
    for action in node.actions:
        value += load16(frequencies, action * WIDTH) * load16(rows, _child(node, action) + hand)
    if task.mode == TRAIN:
        for action in node.actions:
            at = _stored_at(node, hand, action)
            regret = load_regret(memory, at)
            regret *= select(regret > 0, zeros() + task.positive_discount, task.negative_discount)
            regret += load16(rows, _child(node, action) + hand) - value
            store_regret(memory, at, regret, task.rounding)
    return value


@inlined
def _best_value(task: Task, memory: Memory, node: Decision, rows: Singles, hand: int) -> Lanes:
    best = zeros() - np.inf
    for action in node.actions:
        value = load16(rows, _child(node, action) + hand)
        if node.locked_at != FREE:
            value = select(_allowed(node, memory, hand, action) > 0, value, best)
        best = select(value > best, value, best)
    if task.mode == ADOPT_BEST_RESPONSE:
        for action in node.actions:
            is_best = load16(rows, _child(node, action) + hand) == best
            store_average(
                memory, _stored_at(node, hand, action), select(is_best, zeros() + 1, 0), 0
            )
    return best


@inlined
def _fill_strategy(
    task: Task, memory: Memory, node: Decision, hand: int, frequencies: Singles
) -> None:
    """For what is not locked: regret matching while training, and otherwise the average."""
    total, choices = zeros(), zeros()
    for action in node.actions:
        if task.mode == TRAIN:
            regret = load_regret(memory, _stored_at(node, hand, action))
            weight = select(regret > 0, regret, 0)
        else:
            weight = load_average(memory, _stored_at(node, hand, action))
        allowed = _allowed(node, memory, hand, action)
        store(frequencies, action * WIDTH, weight * allowed)
        total, choices = total + weight * allowed, choices + allowed
    if task.mode != TRAIN:
        total = _drop_rare_actions(node, total * task.rarest, frequencies)
    spare = select(total > LEAST_TOTAL, zeros(), 1)  # with no weight, every action is as likely
    scale = 1 / (total + spare * choices)
    for action in node.actions:
        weight = load16(frequencies, action * WIDTH) + spare * _allowed(node, memory, hand, action)
        store(frequencies, action * WIDTH, weight * scale)


@inlined
def _drop_rare_actions(node: Decision, least: Lanes, weights: Singles) -> Lanes:
    """Thresholding: what the first iterations tried never quite fades from the average."""
    total = zeros()
    for action in node.actions:
        weight = load16(weights, action * WIDTH)
        weight *= select(weight > least, zeros() + 1, 0)  # or LLVM would use slow masked stores
        store(weights, action * WIDTH, weight)
        total += weight
    return total


@inlined
def _child(node: Decision, action: int) -> int:
    return node.first_child + action * node.row_length


@inlined
def _stored_at(node: Decision, hand: int, action: int) -> int:
    return node.stored_at + hand * len(node.actions) + action * WIDTH


@inlined
def _lock(node: Decision, memory: Memory, hand: int, action: int) -> Lanes:
    start = node.locked_at + hand * (2 * len(node.actions) + 1)
    return load16(memory.locked, start + (action + 1) * WIDTH)


@inlined
def _allowed(node: Decision, memory: Memory, hand: int, action: int) -> Lanes:
    if node.locked_at == FREE:
        return zeros() + 1
    return _lock(node, memory, hand, len(node.actions) + action)
