"""How the entrants did over many tournaments."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from xlodds.display import METHOD, TRIALS, Column, Tabular, Use
from xlodds.engine.estimate import standard_error
from xlodds.play.player import Fault, Player


@dataclass(frozen=True, repr=False)
class Standings(Tabular):
    """A value for each entrant, in the order given."""

    names: tuple[str, ...]
    win: tuple[float, ...]
    """The share of the tournaments won."""
    stderr: tuple[float, ...]
    finish: tuple[float, ...]
    """The mean place, where the winner's is 1."""
    finish_stderr: tuple[float, ...]
    faults: tuple[tuple[Fault, ...], ...]
    runs: int

    COLUMNS = (
        Column("Strategy", "names", use=Use.LABEL),
        Column("Win", "win", ".1%"),
        Column("StdErr", "stderr", ".1%"),
        Column("Finish", "finish", ".2f"),
        Column("FinishErr", "finish_stderr", ".2f", Use.PRINT | Use.DETAIL),
        Column("Strategy", "names", use=Use.ON_REQUEST),
        TRIALS,
        METHOD,
    )

    @property
    def trials(self) -> int:
        return self.runs

    def __repr__(self) -> str:
        lines = [super().__repr__(), _counted(self.runs, "tournament")]
        for entrant, (name, faults) in enumerate(zip(self.names, self.faults, strict=True), 1):
            lines += [
                f"{name} (entrant {entrant}): {_counted(times, kind)}, the first {first}"
                for kind, times, first in faults
            ]
        return "\n".join(lines)


class Tally:
    """Places are whole or halves, so these sums are exact."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._players = players
        self._runs = 0
        self._wins = [0] * len(players)
        self._sums = [0.0] * len(players)
        self._squares = [0.0] * len(players)

    def add(self, places: Sequence[float]) -> None:
        self._runs += 1
        self._wins[places.index(1)] += 1
        for entrant, place in enumerate(places):
            self._sums[entrant] += place
            self._squares[entrant] += place * place

    def standings(self) -> Standings:
        return Standings(
            names=tuple(player.name for player in self._players),
            win=tuple(wins / self._runs for wins in self._wins),
            stderr=self._stderr(self._wins, self._wins, span=1),
            finish=tuple(total / self._runs for total in self._sums),
            finish_stderr=self._stderr(self._sums, self._squares, span=len(self._players) - 1),
            faults=tuple(player.faults() for player in self._players),
            runs=self._runs,
        )

    def _stderr(self, sums: ArrayLike, squares: ArrayLike, span: int) -> tuple[float, ...]:
        """Of each entrant's mean, from the sum of its values and the sum of their squares."""
        spread = np.maximum(np.subtract(squares, np.square(sums) / self._runs), 0)
        return tuple(standard_error(spread / self._runs**2, self._runs, span).tolist())


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
