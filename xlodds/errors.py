"""What bad input raises. A message names the offending text and, where it can, the remedy."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager


class OddsError(ValueError):
    """Input that has no answer. A caller who knows more may change the `game_advice`."""

    def __init__(self, cause: str, game_advice: str = "") -> None:
        super().__init__(cause)
        self.game_advice = game_advice

    def __str__(self) -> str:
        return f"{self.args[0]} {self.game_advice}" if self.game_advice else str(self.args[0])


class UnreadableError(OddsError):
    """Input that cannot be read, or could be read in two ways: `#VALUE!` in a cell."""


class ImpossibleDealError(OddsError):
    """A deal that cannot happen: `#N/A` in a cell."""


class LimitError(OddsError):
    """A number outside its limit: `#NUM!` in a cell."""


class NoDeviceError(OddsError):
    """A GPU was asked for, and there is none to use."""


@contextmanager
def blaming(part: str) -> Iterator[None]:
    """Start the message of any error with the part of the input that was being read."""
    try:
        yield
    except OddsError as error:
        error.args = (f"{part}: {error.args[0]}",)
        raise


def quoted(text: object) -> str:
    """The user's own words for a message: on one line, and short enough to read."""
    words = " ".join(str(text).split())
    return f'"{words}"' if len(words) <= 40 else f'"{words[:37]}..."'


def choose(given: object, choices: Collection[str], kind: str) -> str:
    """The one of the lower-case `choices` that the user typed, in any letter case."""
    if (choice := str(given).strip().lower()) in choices:
        return choice
    raise not_a_choice(given, choices, kind)


def not_a_choice(given: object, choices: Collection[str], kind: str) -> UnreadableError:
    *others, last = choices
    return UnreadableError(
        f"{quoted(given)} is not a {kind}: choose {', '.join(others)} or {last}."
    )
