"""The views beside one EQUITY call, and ALLINEV beside OMPEval: `python -m benchmarks.study`.

Our side is timed as a sheet calls it, from cells to cells, with no remembered results.
"""

import sys
from dataclasses import replace
from functools import partial
from random import Random

from pokerfast.equity import equity as ompeval

from benchmarks.rows import CALL, FLOP, OPEN, TIGHT
from benchmarks.timing import best_time, duration, in_units, times
from xlodds.display import text_table
from xlodds.poker.cards import DECK, cards_text
from xlodds.sheet import FUNCTIONS, Block
from xlodds.study import flop_report

MATCHES = {
    "OPEN, CALL": (OPEN, CALL),
    "TIGHT, CALL": (TIGHT, CALL),
    "random, random": ("random", "random"),
}
VIEWS = ("NEXTCARD", "EQUITYGRID", "COMBOEQUITY")
FLOP_SAMPLE = 40
SESSION_ROWS = 5_000

AFRESH = {name: replace(function, remembered=False) for name, function in FUNCTIONS.items()}


def main() -> None:
    header = ["Ranges", "EQUITY", *VIEWS]
    print(text_table(header, map(_views, MATCHES)), end="\n\n")
    _sessions()
    _flop_report()
    _omaha_classes()


def _views(match: str) -> list[str]:
    hero, villain = MATCHES[match]
    arguments = dict.fromkeys(["EQUITY", *VIEWS], (hero, villain, FLOP, ""))
    arguments["EQUITYGRID"] = villain, FLOP, "", hero
    calls = [partial(AFRESH[name], *cells) for name, cells in arguments.items()]
    if causes := [cause for call in calls for cause in call().causes]:
        sys.exit(causes[0])
    whole, *views = map(best_time, calls)
    return [match, duration(whole), *(times(view / whole) for view in views)]


def _sessions() -> None:
    hands, longer = _all_ins(SESSION_ROWS), _all_ins(10 * SESSION_ROWS)
    ours = partial(AFRESH["ALLINEV"], *_columns(hands))
    answers: list[float] = []
    their_time = best_time(
        lambda: answers.extend(ompeval([hero, other], board)[0] for hero, other, board in hands)
    )
    for hand, (equity, _), answer in zip(hands, ours().cells, answers, strict=False):
        if not isinstance(equity, float) or abs(equity - answer) > 1e-9:
            sys.exit(f"{hand}: xlodds gives {equity} and OMPEval {answer}")
    our_time, longer_time = best_time(ours), best_time(partial(ours.func, *_columns(longer)))
    ratio = their_time / our_time
    row = [f"{len(hands):,}", duration(our_time), duration(their_time), times(ratio)]
    print(text_table(["ALLINEV rows", "xlodds", "OMPEval", "Ratio"], [row]))
    growth = times(longer_time / our_time)
    print(f"{len(longer):,} rows take {duration(longer_time)}, {growth} as long.")


def _flop_report() -> None:
    """From text, with the cache of reports emptied. OMPEval is timed on a sample of the flops."""

    def ours() -> flop_report.FlopReport:
        flop_report._by_flop.cache_clear()
        return flop_report.flop_report(OPEN, CALL, threads=1)

    report = ours()
    rows = Random(0).sample(range(len(report.flops)), FLOP_SAMPLE)
    answers: list[float] = []
    their_time = best_time(
        lambda: answers.extend(ompeval([OPEN, CALL], report.flops[row])[0] for row in rows)
    )
    if max(abs(report.equity[rows] - answers[:FLOP_SAMPLE])) > 1e-9:
        sys.exit("The flop report disagrees with OMPEval.")
    our_time, their_time = best_time(ours), their_time * len(report.flops) / FLOP_SAMPLE
    ratio = their_time / our_time
    print(f"\nFLOPREPORT: {duration(our_time)}, {in_units(our_time)}")
    print(f"OMPEval: {duration(their_time)}, {times(ratio)}")


def _omaha_classes() -> None:
    """From cells to cells, on a flop with every kind of draw."""
    print()
    for game in "plo4", "plo4-hilo":
        ours = partial(AFRESH["RANGEHITS"], "random", "8h7h2c", None, None, None, game)
        if causes := ours().causes:
            sys.exit(causes[0])
        seconds = best_time(ours)
        print(f"RANGEHITS of random in {game}: {duration(seconds)}, {in_units(seconds)}")


def _all_ins(count: int) -> list[tuple[str, str, str]]:
    """Two hands and a board: a third each before the flop, on it and on the turn."""
    source = Random(count)
    deals = (source.sample(DECK, 4 + (0, 3, 4)[row % 3]) for row in range(count))
    return [(cards_text(deal[:2]), cards_text(deal[2:4]), cards_text(deal[4:])) for deal in deals]


def _columns(hands: list[tuple[str, str, str]]) -> list[Block]:
    rows = [(*hand, 200.0, 100.0) for hand in hands]
    return [[[cell] for cell in column] for column in zip(*rows, strict=True)]


if __name__ == "__main__":
    main()
