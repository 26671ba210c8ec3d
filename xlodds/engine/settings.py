"""How hard to work for an answer, and where."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Literal, get_args

from xlodds import limits
from xlodds.errors import UnreadableError, quoted

Method = Literal["auto", "exact", "simulate"]
Device = Literal["cpu", "gpu"]

MOST_THREADS = 1024


@dataclass(frozen=True)
class Settings:
    """A number of trials asks for a simulation, unless the method is "exact". So does a GPU."""

    method: Method = "auto"
    trials: int | None = None
    seed: int = 0
    threads: int | None = None  # by default, one for each processor
    executor: Executor | None = None
    device: Device = "cpu"

    def __post_init__(self) -> None:
        _check_choice("method", self.method, _METHODS)
        _check_choice("device", self.device, _DEVICES)
        if self.device == "gpu":
            if self.method == "exact":
                raise UnreadableError("A GPU only simulates: for an exact answer, use the cpu.")
            object.__setattr__(self, "method", "simulate")
        trials = limits.checked_trials(self.trials) if self.trials else None
        object.__setattr__(self, "trials", trials)
        object.__setattr__(self, "seed", limits.checked_seed(self.seed))
        if self.threads is not None:
            threads = limits.whole_number("threads", self.threads, 1, MOST_THREADS)
            object.__setattr__(self, "threads", threads)


_METHODS, _DEVICES = get_args(Method), get_args(Device)


def _check_choice(name: str, choice: str, choices: tuple[str, ...]) -> None:
    if choice not in choices:
        raise UnreadableError(f"{quoted(choice)} is not a {name}: choose {', '.join(choices)}.")


DEFAULT = Settings()
