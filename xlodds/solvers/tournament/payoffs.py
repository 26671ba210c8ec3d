"""What each way that a push-or-fold hand can end is worth, in prizes or chips, and in bounties."""

from functools import cache
from itertools import product

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.engine.kernels.lanes import LANES
from xlodds.poker.busts import bust_prizes
from xlodds.poker.pots import side_pots, split
from xlodds.solvers.tournament.game import PushGame
from xlodds.solvers.tournament.kernels.icm import table_equities
from xlodds.solvers.tournament.kernels.play import Payoffs
from xlodds.study.icm_integral import prizes_beside


def equities_before(game: PushGame) -> Floats:
    return np.ravel(_equities(game, np.array([game.stacks]), np.zeros((1, game.players))))


def payoffs_of(game: PushGame) -> Payoffs:
    """Each player's gain on their equity before the hand, in every outcome."""
    by_stake = np.zeros((1 << game.players, game.players), np.int64)
    first_outcome = np.zeros(1 << game.players, np.int64)
    settled, outcomes = [], 0
    for ending in game.endings():
        all_in = sum(1 << player for player in ending)
        live = sorted(ending, key=lambda player: -game.stakes[player])
        by_stake[all_in, : len(live)], first_outcome[all_in] = live, outcomes
        settled.append(_settle(game, live))
        outcomes += len(_showdowns(len(live)))
    stacks, bounties = map(np.concatenate, zip(*settled, strict=True))
    return Payoffs(
        by_stake, first_outcome, _equities(game, stacks, bounties) - equities_before(game)
    )


def _settle(game: PushGame, live: list[int]) -> tuple[Floats, Floats]:
    """The stacks after each outcome of a showdown, and the bounties that each player collects."""
    bets = game.posted.copy()
    bets[live] = game.stakes[live]
    strengths = np.zeros((len(_showdowns(len(live))), game.players), np.int64)
    strengths[:, live] = _showdowns(len(live))
    stacks = np.tile(game.stakes - bets, (len(strengths), 1))

    is_live = [player in live for player in range(game.players)]
    last_pot_shares: dict[int, Floats] = {}
    for pot in side_pots(bets.tolist(), is_live, float(game.dead_money.sum())):
        shares = np.zeros(stacks.shape)
        shares[:, pot.seats] = split(strengths[:, pot.seats].T).T
        stacks += pot.amount * shares
        last_pot_shares |= dict.fromkeys(pot.seats, shares)

    # A bounty goes to the winners of the pot that held the busted player's last chips.
    bounties = np.zeros(stacks.shape)
    for player, shares in last_pot_shares.items():
        bounties += game.bounties[player] * (stacks[:, [player]] == 0) * shares
    return stacks, bounties


@cache
def _showdowns(players: int) -> Integers:
    """Hand strengths that bring about each outcome, in the order that `Payoffs` numbers them."""
    loses, ties, beats = range(3)
    results = np.array(
        [(beats, *rest) for rest in product((loses, ties, beats), repeat=players - 1)]
    )
    return np.where(results == loses, 0, np.cumsum(results == beats, axis=1))


def _equities(game: PushGame, stacks: Floats, bounties: Floats) -> Floats:
    """Prizes or chips, the bounties collected, and a share of the later ones by chips."""
    pool_left = np.maximum(game.bounty_pool - bounties.sum(axis=1, keepdims=True), 0)
    equities = stacks if game.prizes is None else _prize_equities(game, stacks)
    return np.asarray(equities + bounties + stacks / game.all_chips * pool_left)


def _prize_equities(game: PushGame, stacks: Floats) -> Floats:
    prizes, others, busted = np.array(game.prizes), np.array(game.others), stacks == 0
    rates = stacks / game.all_chips
    times, by_node = prizes_beside(others / game.all_chips, prizes, rates[~busted].min())
    by_node = by_node[: game.players]
    padding = -len(times) % LANES
    times, by_node = np.pad(times, (0, padding)), np.pad(by_node, [(0, 1), (0, padding)])
    paid_on_busting = bust_prizes(np.array(game.stacks), busted, prizes[len(others) :])
    return np.where(busted, paid_on_busting, table_equities(rates, times, by_node))
