"""A check of a push-or-fold strategy that deals real cards and shares no code with the solver.

It has its own evaluator, side pots, bounties and ICM, and shuffles with numba's generator. It reads
the strategy only through the public charts. To save dealing, each hand that the other seats were
not dealt takes a turn in hero's seat.
"""

from typing import NamedTuple

import numba
import numpy as np

compiled = numba.njit(_nrt=False)

HANDS_IN_DECK = 23
REMEMBERED = 200_003  # a prime


class Table(NamedTuple):
    stacks: np.ndarray
    posted: np.ndarray  # antes and blinds
    dead: np.ndarray  # the big-blind ante
    prizes: np.ndarray  # zeros if chips count
    bounties: np.ndarray
    big_blind: float  # its worth, in the unit of the results
    others: np.ndarray  # the stacks at other tables
    bounty_pool: float
    folded: int  # how many seats gave up before a raise
    raised: np.ndarray  # how often the last seat holds each hand
    seats: np.ndarray  # their numbers from 1. A raiser decides last, so he is listed last


def table_of(stacks, blinds, prizes=(), bounties=None, others=(), bounty_pool=0, opened=None):
    """`opened` is a raiser's seat number, a grid of his hands, and the amount."""
    small, big, ante, big_blind_ante = [*blinds, 0, 0][:4]
    owed = [ante] * (len(stacks) - 2) + [ante + small, ante + big]
    seats, folded, raised = list(range(len(stacks))), 0, np.ones(169)
    if opened:
        folded, raised = opened[0] - 1, opened[1].ravel()
        owed[folded] = ante + opened[2]
        seats.append(seats.pop(folded))
    posted = list(map(min, stacks, owed))
    dead = [0] * (len(stacks) - 1) + [min(big_blind_ante, stacks[-1] - posted[-1])]
    field = len(stacks) + len(others)
    by_place = np.array([*(prizes or ()), *[0] * field][:field], float)
    worth = sum(by_place) / ((sum(stacks) + sum(others)) / big) if prizes else big
    columns = stacks, posted, dead, bounties or [0] * len(stacks)
    stacks, posted, dead, bounties = (np.array(column, float)[seats] for column in columns)
    more = float(worth), np.array(others, float), float(bounty_pool), folded, raised
    return Table(stacks, posted, dead, by_place, bounties, *more, np.array(seats) + 1)


def strategy_of(solved, table):
    """How often each hand goes all in, by seat and history: a bit for each earlier all-in."""
    count = len(table.seats)
    strategy = np.ones((count, 2 ** (count - 1), 169))
    strategy[: table.folded] = 0
    for seat in range(table.folded, count):
        for history in range(0, 2**seat, 2**table.folded):
            against = [table.seats[other] for other in range(seat) if history >> other & 1]
            if against or seat < count - 1:
                chart = solved.chart(table.seats[seat], against)
                strategy[seat, history] = np.nan_to_num(chart.frequency.ravel())
    return strategy


HIGHEST = np.zeros((6, 2**13), np.int64)
"""By a count and a set of ranks, the highest so many of them."""
for _ranks in range(1, 2**13):
    _top = 1 << _ranks.bit_length() - 1
    HIGHEST[1:, _ranks] = _top | HIGHEST[:-1, _ranks ^ _top]


@compiled
def straight(ranks):
    ladder = ranks << 1 | ranks >> 12
    return HIGHEST[1, ladder & ladder >> 1 & ladder >> 2 & ladder >> 3 & ladder >> 4]


@compiled
def hand_value(cards):
    """Of seven cards, with bit 13 × suit + rank for each. The higher wins."""
    held = pairs = trips = quads = flush = 0
    for suit in range(4):
        ranks = cards >> 13 * suit & 0x1FFF
        quads, trips, pairs = quads | trips & ranks, trips | pairs & ranks, pairs | held & ranks
        held |= ranks
        flush = ranks if HIGHEST[4, ranks] != ranks else flush
    three, two = HIGHEST[1, trips], HIGHEST[2, pairs]
    if straight(flush):
        return 8 << 26 | straight(flush)
    if quads:
        return 7 << 26 | quads << 13 | HIGHEST[1, held ^ quads]
    if three and pairs != three:
        return 6 << 26 | three << 13 | HIGHEST[1, pairs ^ three]
    if flush:
        return 5 << 26 | HIGHEST[5, flush]
    if straight(held):
        return 4 << 26 | straight(held)
    if three:
        return 3 << 26 | three << 13 | HIGHEST[2, held ^ three]
    if two != HIGHEST[1, pairs]:
        return 2 << 26 | two << 13 | HIGHEST[1, held ^ two]
    return 1 << 26 | two << 13 | HIGHEST[3, held ^ two] if two else HIGHEST[5, held]


@compiled
def settle(table, all_in, values, worth, work):
    """Put each seat's chips, or its prize equity, and the bounties that it won into `worth`."""
    seats = len(worth)
    bets, chips, unplaced = work[0], work[1], work[2]
    for seat in range(seats):
        behind = table.stacks[seat] - table.dead[seat]
        bets[seat] = behind if all_in >> seat & 1 else table.posted[seat]
        chips[seat], worth[seat] = behind - bets[seat], 0

    pot, contenders, busted = 0.0, all_in, 0
    for seat in range(seats):
        pot += table.dead[seat]
    while contenders:
        level, best, winners = np.inf, 0, 0
        for seat in range(seats):
            if contenders >> seat & 1:
                level, best = min(level, bets[seat]), max(best, values[seat])
        for seat in range(seats):
            winners += contenders >> seat & (values[seat] == best)
            pot += min(bets[seat], level)
            bets[seat] -= min(bets[seat], level)
        bounty, staying = 0.0, contenders
        for seat in range(seats):
            if contenders >> seat & 1 and bets[seat] < 1e-9:
                staying ^= 1 << seat
                if values[seat] < best and not chips[seat]:
                    bounty, busted = bounty + table.bounties[seat], busted | 1 << seat
        for seat in range(seats):
            if contenders >> seat & 1 and values[seat] == best:
                chips[seat] += pot / winners
                worth[seat] += bounty / winners
        pot, contenders = 0.0, staying

    # The rest of the field follows the table's seats, and what is left of the pool goes by chips.
    field, pool, all_chips = seats + len(table.others), table.bounty_pool, 0.0
    for seat in range(field):
        if seat < seats:
            pool -= worth[seat]
        else:
            chips[seat] = table.others[seat - seats]
        all_chips += chips[seat]
    for seat in range(seats * (table.bounty_pool > 0)):
        worth[seat] += pool * chips[seat] / all_chips

    if not table.prizes[0]:
        for seat in range(seats):
            worth[seat] += chips[seat]
        return
    # Places are handed out from the top: by chips while any are left, then by the starting stacks.
    for left in range(2**field):
        unplaced[left] = left == 2**field - 1
    for left in range(2**field - 1, 0, -1):
        if unplaced[left]:
            place, total, largest, ties = field, 0.0, 0.0, 0
            for seat in range(field):
                if left >> seat & 1:
                    place, total = place - 1, total + chips[seat]
                    largest = max(largest, table.stacks[seat] if seat < seats else 0)
            for seat in range(seats):
                ties += left >> seat & (table.stacks[seat] == largest)
            for seat in range(field):
                if left >> seat & 1 and table.prizes[place]:
                    share = chips[seat] / total if total else (table.stacks[seat] == largest) / ties
                    if seat < seats:
                        worth[seat] += unplaced[left] * share * table.prizes[place]
                    unplaced[left ^ 1 << seat] += unplaced[left] * share


@compiled
def result_of(table, all_in, values, hero, keys, results, work):
    """Hero's result, remembered by how many of the hands shown each seat beats."""
    key = 0
    for seat in range(results.shape[1]):
        key *= 10
        if all_in >> seat & 1:
            key += 1
            for other in range(results.shape[1]):
                key += all_in >> other & (values[seat] > values[other])
    slot = key % REMEMBERED
    if keys[slot] != key:
        keys[slot] = key
        settle(table, all_in, values, results[slot], work)
    return results[slot, hero]


@numba.njit(_nrt=False)
def deal_into(sums, table, strategy, decks, seed, numbers, keys, results, work):
    np.random.seed(seed)
    seats, raiser = len(strategy), -1
    for weight in table.raised:  # a raiser cannot hold just any spare hand
        raiser = seats - 1 if weight < 1 else raiser
    deck, hands, scores, values = numbers[0], numbers[1], numbers[2], numbers[3]
    luck, known = work[3], work[4]
    for card in range(52):
        deck[card] = card
    while decks:
        board = 0
        for top in range(51):
            other = top + int(np.random.random() * (52 - top))
            deck[top], deck[other] = deck[other], deck[top]
            board |= (top >= 46) << deck[top]
        for pile in range(HANDS_IN_DECK):
            a, b = deck[2 * pile], deck[2 * pile + 1]
            top_row, low_row = 12 - max(a % 13, b % 13), 12 - min(a % 13, b % 13)
            hands[pile] = 13 * top_row + low_row if a // 13 == b // 13 else 13 * low_row + top_row
            scores[pile] = hand_value(board | 1 << a | 1 << b)
        if np.random.random() >= table.raised[hands[seats - 1]]:
            continue
        decks -= 1
        for seat in range(seats):
            values[seat], luck[seat] = scores[seat], np.random.random()

        history = 0
        for hero in range(seats):
            pushed, folded = history | 1 << hero, history
            for seat in range(hero + 1, seats):
                pushed |= (luck[seat] < strategy[seat, pushed, hands[seat]]) << seat
                folded |= (luck[seat] < strategy[seat, folded, hands[seat]]) << seat
            # A player who has nothing more to put in, or who is left alone, does not fold.
            has_choice = False
            for seat in range(seats):
                if seat > hero or history >> seat & 1:
                    has_choice |= table.stacks[seat] - table.dead[seat] > table.posted[hero]
            has_choice &= table.stacks[hero] - table.dead[hero] > table.posted[hero]
            has_choice &= hero >= table.folded
            if not has_choice:
                folded = pushed = folded if hero < table.folded else pushed
            if_folded = result_of(table, folded, values, hero, keys, results, work)

            # Hands that stand alike among the others' have the same result.
            for standing in range(2 * seats):
                known[standing] = np.nan
            for turn in range(seats - 1, seats if hero == raiser else HANDS_IN_DECK):
                pile = turn if turn >= seats else hero
                standing = 0
                for seat in range(seats):
                    above = (scores[pile] > scores[seat]) + (scores[pile] >= scores[seat])
                    standing += above * ((pushed & ~(1 << hero)) >> seat & 1)
                if np.isnan(known[standing]):
                    values[hero] = scores[pile]
                    known[standing] = result_of(table, pushed, values, hero, keys, results, work)
                gain = (known[standing] - if_folded) * has_choice
                cell = sums[hero, history, hands[pile]]
                result = known[standing] - (1 - strategy[hero, history, hands[pile]]) * gain
                cell[0], cell[1], cell[2] = cell[0] + 1, cell[1] + gain, cell[2] + gain * gain
                cell[3] += result
            values[hero] = scores[hero]
            history |= (luck[hero] < strategy[hero, history, hands[hero]]) << hero


class Sample(NamedTuple):
    """Sums by batch, seat, history and hand."""

    hands: np.ndarray
    gains: np.ndarray  # of going all in over folding
    squares: np.ndarray
    results: np.ndarray


def deal(table, strategy, decks, seeds):
    """A batch of so many decks for each seed."""
    seats = len(strategy)
    sums = np.zeros((len(seeds), *strategy.shape, 4))
    memory = np.zeros(REMEMBERED, np.int64), np.zeros((REMEMBERED, seats)), np.zeros((5, 512))
    for batch, seed in zip(sums, seeds, strict=True):
        deal_into(batch, table, strategy, decks, seed, np.zeros((4, 52), np.int64), *memory)
    return Sample(*np.moveaxis(sums, -1, 0))


def best_reply(strategy, sample):
    """Each hand switches to the other action where that looks better by 1.5 standard errors."""
    hands, gains, squares = (sums.sum(axis=0) for sums in sample[:3])
    is_clear = (hands >= 30) & (np.abs(gains) > 1.5 * np.sqrt(squares))
    return np.where(is_clear, gains > 0, strategy)


def per_hand(sums, sample):
    """Each seat's mean over the batches, and its standard error."""
    means = sums.sum(axis=(2, 3)) / sample.hands.sum(axis=(2, 3))
    return means.mean(axis=0), means.std(axis=0, ddof=1) / np.sqrt(len(means))


def gains_by_deviating(table, strategy, picking, pricing):
    """In big blinds a hand, with standard errors. The reply is picked and priced on other cards."""
    change = best_reply(strategy, picking) - strategy
    return per_hand(change * pricing.gains / table.big_blind, pricing)
