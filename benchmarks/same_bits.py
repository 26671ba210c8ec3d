"""Whether AVX-512 changes any answer: `python -m benchmarks.same_bits`, on a processor that has it.

Seeded questions that reach every kernel are answered twice, once by code compiled for AVX2.
"""

import multiprocessing
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any

import xlodds
from benchmarks.processor import compile_for_avx2, has_avx512
from benchmarks.rows import CALL, CROWDED, OPEN, ROWS
from xlodds.poker.cards import cards_text
from xlodds.poker.games import read_game

TRIALS = 200_000
TABLES_PER_GAME = {"holdem": 200, "short-deck": 40, "plo4": 30, "plo5": 10, "plo4-hilo": 20}
HOLDEM_RANGES = ["random", "40%", "12%", "TT+:0.3,AQ+,KQs:0.7,T9s,87s:0.01"]
OMAHA_RANGES = ["random", "30%"]


def main() -> None:
    if not has_avx512():
        sys.exit("This processor has no AVX-512.")
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as two:
        native, older = two.map(answers, [False, True])
    if differing := [question for question in native if native[question] != older[question]]:
        sys.exit("\n".join(["These answers differ:", *differing]))
    print(f"All {len(native)} answers have the same bits with and without AVX-512.")


def answers(avx2: bool) -> dict[str, str]:
    """Each question and its answer, as text that shows every digit."""
    if avx2:
        compile_for_avx2()
    found = {
        f"{ask.func.__name__}{ask.args} {ask.keywords}": repr(ask().to_frame().to_dict("list"))
        for ask in _questions()
    }
    solved = xlodds.solve(OPEN, CALL, "Qs9d7c4h", pot=10, stack=30)
    found["solve"] = repr((solved.ev, solved.exploitability, solved.iterations))
    return found


def _questions() -> Iterator[partial[Any]]:
    for row in ROWS:
        yield partial(xlodds.equity, row.players, row.board, row.dead)
    for players in CROWDED.values():
        yield partial(xlodds.equity, players, trials=TRIALS)
    yield partial(xlodds.equity, ["15%"] * 7, trials=TRIALS, game="plo4")
    yield partial(xlodds.final_hands, "random", game="plo4")
    yield partial(xlodds.flop_report, OPEN, CALL)
    yield partial(xlodds.all_in_icm, "", ["AhKh", CALL, "7c6c"], [30, 20, 10], [65, 35])
    yield partial(xlodds.push_ranges, [6, 10, 8, 7], [0.5, 1], prizes=[65, 35])
    chance = Random(0)
    for game, count in TABLES_PER_GAME.items():
        for seed in range(count):
            players, board = _random_table(game, chance)
            yield partial(xlodds.equity, players, board, trials=TRIALS, seed=seed, game=game)
            yield partial(xlodds.equity, players[:2], board, game=game)
            if game == "holdem" and board:
                yield partial(xlodds.combo_equity, players[0], players[1:3], board)


def _random_table(name: str, chance: Random) -> tuple[list[str], str]:
    game = read_game(name)
    deck = chance.sample(game.deck, len(game.deck))

    def deal(count: int) -> str:
        return cards_text([deck.pop() for _ in range(count)])

    ranges = OMAHA_RANGES if game.is_omaha else HOLDEM_RANGES
    players = [
        chance.choice(ranges) if chance.random() < 0.6 else deal(game.hole_cards)
        for _ in range(chance.randint(2, 5))
    ]
    return players, deal(chance.choice([0, 3, 4, 5]))


if __name__ == "__main__":
    main()
