"""The stated limits on input. Anything past one is refused before work starts."""

from numbers import Real

from xlodds.errors import LimitError, UnreadableError, quoted

MAX_PLAYERS = 23
MAX_TRIALS = 10**11
MAX_CHARACTERS = 32_767  # what a cell holds
MAX_OMAHA_CHARACTERS = 10_000_000  # room for every four-card hand with a long weight
MAX_ROWS = 100_000
MAX_SEED = 2**53  # the largest whole number that a cell holds exactly


def at_most(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise LimitError(f"{count:,} {things} are too many: the limit is {limit:,}.")


def whole_number(name: str, value: float, least: int, most: int) -> int:
    """`value` as an int. A float such as 1e6 will do, since that is what a cell holds."""
    if not isinstance(value, Real):
        raise UnreadableError(f"{name} must be a number, not {quoted(value)}.")
    if not least <= value <= most or value != int(value):
        given = str(value).removesuffix(".0")
        raise LimitError(f"{name} must be a whole number from {least:,} to {most:,}, not {given}.")
    return int(value)


def checked_trials(trials: float) -> int:
    return whole_number("trials", trials, 1, MAX_TRIALS)


def checked_seed(seed: float) -> int:
    return whole_number("seed", seed, -MAX_SEED, MAX_SEED)
