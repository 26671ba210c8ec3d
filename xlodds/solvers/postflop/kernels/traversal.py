"""A walk over the game tree, without recursion: it follows a list of steps.

Each board is dealt, and each group of its betting is descended, settled and ascended. The steps of
the next street's boards come before the ascent. Last, the board's values are collected.
"""

from xlodds.arrays import Shorts
from xlodds.engine.kernels.compiling import allocation_free_kernel, inlined, shared_body
from xlodds.engine.kernels.lanes import store
from xlodds.solvers.postflop.kernels.buckets import check_down, gather, scatter, settle_buckets
from xlodds.solvers.postflop.kernels.decisions import (
    FREE,
    Decision,
    add_values,
    choose,
    split_reach,
    unrolled,
)
from xlodds.solvers.postflop.kernels.showdowns import sweep
from xlodds.solvers.postflop.kernels.sixteens import (
    WIDTH,
    columns_to_rows,
    load16,
    padded,
    rows_to_columns,
    zeros,
)
from xlodds.solvers.postflop.kernels.structs import (
    ASCEND,
    CHECK_DOWN,
    COLLECT,
    DEAL,
    DESCEND,
    GATHER,
    OWN_ROWS,
    SETTLE,
    SETTLE_BUCKETS,
    Boards,
    Buckets,
    FlatTree,
    Memory,
    Struct,
    Structs,
    Task,
    Work,
)


@allocation_free_kernel
def walk(
    steps: Structs,
    tasks: Structs,
    betting: FlatTree,
    boards: Boards,
    buckets: Buckets,
    memory: Memory,
    work: Work,
) -> None:
    """Take the steps once for each task."""
    for each in tasks:
        _take_steps(steps, _as_task(each), betting, boards, buckets, memory, work)


@inlined
def _as_task(listed: Struct) -> Task:
    """As plain values, which the hot loops can keep in registers."""
    return Task(
        listed.mode,
        listed.hero,
        listed.positive_discount,
        listed.negative_discount,
        listed.average_discount,
        listed.rounding,
        listed.rarest,
        listed.tremble,
    )


@inlined
def _take_steps(
    steps: Structs,
    task: Task,
    betting: FlatTree,
    boards: Boards,
    buckets: Buckets,
    memory: Memory,
    work: Work,
) -> None:
    for step in steps:
        board, group = boards.boards[step.board], betting.groups[step.group]
        hero, villain = task.hero, 1 - task.hero
        if step.kind == DEAL:
            if step.board == 0:
                for place, reach in enumerate(memory.starting_reach[villain]):
                    work.reach_between[place * WIDTH] = reach
            _deal(betting, group, boards.hands[step.board, villain], board.hands[villain], work)
        elif step.kind == DESCEND:
            _descend(task, betting, group, boards, board, memory, work)
        elif step.kind == SETTLE:
            hands, combos = boards.hands[step.board, hero], boards.combos[step.board, villain]
            regrets = _regrets(hero, group, board, memory)
            _settle(hero, betting, group, board, hands, combos, work, regrets)
        elif step.kind == ASCEND:
            _ascend(task, betting, group, boards, board, memory, work)
        elif step.kind == COLLECT:
            _collect(betting, group, boards.hands[step.board, hero], board.hands[hero], work)
        elif step.kind == CHECK_DOWN:
            check_down(hero, betting, group, boards, step.board, buckets, work)
        elif step.kind == GATHER:
            gather(hero, betting, group, buckets, step.board - buckets.first_class, work)
        elif step.kind == SETTLE_BUCKETS:
            settle_buckets(hero, betting, group, buckets, step.board - buckets.first_class, work)
        else:
            scatter(hero, betting, group, buckets, step.board - buckets.first_class, work)


@inlined
def _deal(betting: FlatTree, group: Struct, hands: Structs, count: int, work: Work) -> None:
    """Take the villain's reach from the street before, into this board's order of hands."""
    for bundle in range(group.entries[0], group.entries[1]):
        start = betting.bundle_columns[bundle]
        for place in range(padded(count)):
            reach = load16(work.reach_between, start + hands[place].parent)
            store(work.reach, place * WIDTH, reach)
        columns_to_rows(work.reach, count, work.rows, betting.bundle_rows[bundle, OWN_ROWS])


@inlined
def _descend(
    task: Task,
    betting: FlatTree,
    group: Struct,
    boards: Boards,
    board: Struct,
    memory: Memory,
    work: Work,
) -> None:
    villain = 1 - task.hero
    for number in range(group.nodes[0], group.nodes[1]):
        node = betting.nodes[number]
        if node.player == villain:
            decision = _decision(betting, number, node.reach_rows[villain], boards.locks, board)
            unrolled(split_reach, task, memory, decision, work)
    for bundle in range(group.exits[0], group.all_ins[1]):
        start, rows = betting.bundle_columns[bundle], betting.bundle_rows[bundle, villain]
        rows_to_columns(work.rows, rows, board.hands[villain], work.reach_between[start:])
        for place in range(padded(board.hands[task.hero])):
            store(work.values_between, start + place * WIDTH, zeros())


@inlined
def _settle(
    hero: int,
    betting: FlatTree,
    group: Struct,
    board: Struct,
    hands: Structs,
    combos: Structs,
    work: Work,
    regrets: Shorts,
) -> None:
    count = board.hands[hero]
    portion = len(regrets) // max(group.folds[1] - group.showdowns[0], 1) + 1
    for place in range(count, padded(count)):
        store(work.values, place * WIDTH, zeros())
    for bundle in range(group.showdowns[0], group.folds[1]):
        rows = betting.bundle_rows[bundle]
        rows_to_columns(work.rows, rows[1 - hero], board.hands[1 - hero], work.reach)
        payoffs, showdown = betting.payoffs[bundle, hero], bundle < group.folds[0]
        sweep(hands, count, combos, payoffs, showdown, work, regrets[:portion])
        regrets = regrets[portion:]
        columns_to_rows(work.values, count, work.rows, rows[OWN_ROWS])


@shared_body
def _regrets(player: int, group: Struct, board: Struct, memory: Memory) -> Shorts:
    hands, shorts = padded(board.hands[player]), 1 if memory.compact else 2
    start = board.start[player] + group.actions[player, 0] * hands
    end = board.start[player] + group.actions[player, 1] * hands
    return memory.regrets[shorts * start : shorts * end]


@inlined
def _ascend(
    task: Task,
    betting: FlatTree,
    group: Struct,
    boards: Boards,
    board: Struct,
    memory: Memory,
    work: Work,
) -> None:
    count = board.hands[task.hero]
    for bundle in range(group.exits[0], group.all_ins[1]):
        values = work.values_between[betting.bundle_columns[bundle] :]
        columns_to_rows(values, count, work.rows, betting.bundle_rows[bundle, OWN_ROWS])
    for number in range(group.nodes[1] - 1, group.nodes[0] - 1, -1):
        node = betting.nodes[number]
        decision = _decision(betting, number, node.row, boards.locks, board)
        if node.player == task.hero:
            unrolled(choose, task, memory, decision, work)
        else:
            add_values(decision, work.rows, count)


@inlined
def _collect(betting: FlatTree, group: Struct, hands: Structs, count: int, work: Work) -> None:
    """Add the hero's values to those of the street before, weighted by the board's chance."""
    for bundle in range(group.entries[0], group.entries[1]):
        rows_to_columns(work.rows, betting.bundle_rows[bundle, OWN_ROWS], count, work.values)
        start = betting.bundle_columns[bundle]
        for place in range(count):
            at = start + hands[place].parent
            value = load16(work.values, place * WIDTH) * hands[place].share
            store(work.values_between, at, load16(work.values_between, at) + value)


@inlined
def _decision(betting: FlatTree, number: int, row: int, locks: Structs, board: Struct) -> Decision:
    node, locked_at = betting.nodes[number], FREE
    for lock in range(board.locks[0], board.locks[1]):
        if locks[lock].node == number:
            locked_at = locks[lock].start
    hands = padded(board.hands[node.player])
    stored_at = board.start[node.player] + node.actions_before * hands
    return Decision(
        range(node.actions), hands, row, node.first_child, betting.row_length, stored_at, locked_at
    )
