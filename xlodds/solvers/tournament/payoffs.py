"""What each way that a push-or-fold hand can end is worth, in prizes or chips, and in bounties."""

from functools import cache
from itertools import product

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.poker.busts import bust_order
from xlodds.poker.pots import side_pots, split
from xlodds.solvers.tournament.game import PushGame
from xlodds.solvers.tournament.kernels.icm import table_equities
from xlodds.solvers.tournament.kernels.play import Payoffs


def equities_before(game: PushGame) -> Floats:
    return np.ravel(_equities(game, np.array([game.stacks])))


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
    gains = _equities(game, stacks) + bounties - equities_before(game)
    return Payoffs(by_stake, first_outcome, gains)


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


def _equities(game: PushGame, stacks: Floats) -> Floats:
    if game.prizes is None:
        return stacks
    prizes, busted = np.array(game.prizes), stacks == 0
    equities = table_equities(stacks, prizes)
    higher, sharing = bust_order(np.array(game.stacks), busted)
    for place, prize in enumerate(prizes):
        equities += busted * (higher <= place) * (place < higher + sharing) * (prize / sharing)
    return equities
