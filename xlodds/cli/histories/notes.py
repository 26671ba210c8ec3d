"""What `xlodds import` prints: its totals, and what they leave out or pool."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from xlodds.display import text_table
from xlodds.errors import quoted
from xlodds.histories.hands import PlayedHand
from xlodds.histories.importing import Skipped
from xlodds.histories.names import likeliest_heroes
from xlodds.histories.report.sheet import counted
from xlodds.histories.sites import SITES
from xlodds.histories.summaries import PlayedTournament
from xlodds.histories.totals import Result, WinRate, before_rake_note, by_currency, totals_of
from xlodds.histories.tournament_totals import (
    TournamentTotals,
    left_out_notes,
    tournament_totals,
    tournaments_by_currency,
)

REASONS_SHOWN = 10


def reading_lines(found: tuple[int, int], kept: tuple[int, int]) -> Iterator[str]:
    """Each pair is a number of hands and of tournaments."""

    def both(counts: tuple[int, int]) -> str:
        parts = zip(counts, ("hand", "tournament result"), found, strict=True)
        return " and ".join(counted(count, noun) for count, noun, any_found in parts if any_found)

    yield f"Read {both(found)}."
    if kept != found:
        yield f"The filters keep {both(kept)}."


def totals_lines(
    results: Sequence[Result], tournaments: Sequence[PlayedTournament]
) -> Iterator[str]:
    if totals := {currency: totals_of(group) for currency, group in by_currency(results).items()}:
        rows = (
            [currency, f"{t.hands:,}", f"{t.net:+,.2f}", f"{t.adjusted:+,.2f}", _rate(t.win_rate)]
            for currency, t in totals.items()
        )
        yield text_table(["Currency", "Hands", "Winnings", "All-in adjusted", "bb/100"], rows)
    if groups := tournaments_by_currency(tournaments):
        rows = ([currency, *_figures(tournament_totals(g))] for currency, g in groups.items())
        yield text_table(["Currency", "Tournaments", "Buy-ins", "Profit", "ROI", "Cashed"], rows)
    notes = (
        before_rake_note(results),
        *left_out_notes(tournaments),
        _names_note(results, tournaments),
    )
    yield from filter(None, notes)


def estimate_line(work: str, unsolved: int, noun: str, seconds_needed: float) -> str:
    seconds = math.ceil(seconds_needed)
    time = counted(seconds, "second") if seconds < 100 else counted(round(seconds / 60), "minute")
    return (
        f"{work}, with {counted(unsolved, f'new {noun}')} to solve: about {time}. "
        f"If you stop it, the {noun}s that are done are kept."
    )


def skipped_lines(skipped: Sequence[Skipped]) -> Iterator[str]:
    """A line for each kind of reason, with its first case."""
    kinds = Counter(entry.reason.partition(":")[0] for entry in skipped)
    if skipped:
        yield f"Skipped {len(skipped):,}:"
    for kind, count in kinds.most_common(REASONS_SHOWN):
        first = next(entry for entry in skipped if entry.reason.partition(":")[0] == kind)
        where = f"{first.file}, hand {first.hand_id}" if first.hand_id else first.file
        yield f"  {where}: {first.reason}" + (f" (and {count - 1:,} more)" if count > 1 else "")


def unclaimed_lines(hands: Sequence[PlayedHand]) -> Iterator[str]:
    if hands:
        count = counted(len(hands), "hand")
        yield f"The totals leave out {count} with no hero. {ask_for_hero(hands)}"


def ask_for_hero(hands: Sequence[PlayedHand]) -> str:
    return f"Say which player you are with --hero NAME. {likeliest_heroes(h.net for h in hands)}."


def _names_note(results: Sequence[Result], tournaments: Sequence[PlayedTournament]) -> str:
    names = Counter(SITES[r.hand.site].screen_name(r.hand.hero or "") for r in results)
    names.update(played.hero for played in tournaments if played.hero)
    if len(names) < 2:
        return ""
    listed = ", ".join(f"{quoted(name)} ({count:,})" for name, count in names.most_common())
    return f"The totals pool {len(names)} screen names: {listed}. For one, add --player NAME."


def _rate(rate: WinRate) -> str:
    return f"{rate.mean:+,.1f}" + ("" if rate.stderr is None else f" ± {rate.stderr:,.1f}")


def _figures(totals: TournamentTotals) -> list[str]:
    roi = "" if totals.roi is None else f"{totals.roi:+,.1%}"
    roi += "" if totals.stderr is None else f" ± {totals.stderr:,.1%}"
    money = f"{totals.buy_ins:,.2f}", f"{totals.profit:+,.2f}"
    return [f"{totals.tournaments:,}", *money, roi, f"{totals.cashed:.0%}"]
