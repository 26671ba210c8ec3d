"""What installing and checking an add-in have in common, whichever program it is for."""

import math
from typing import NamedTuple

# Of the 44 rivers only the queen of clubs saves the queens: the queen of hearts makes a flush.
KNOWN_FUNCTION = "EQUITY"
KNOWN_ARGUMENTS = ("AhKh", "QsQd", "Ks9h4h2c")
KNOWN_ANSWER = 43 / 44


class SetupError(OSError):
    """An add-in cannot be installed, removed or run here. The message says what to mend."""


class Finding(NamedTuple):
    sound: bool
    text: str


def known_formula(separator: str = ",") -> str:
    arguments = separator.join(f'"{argument}"' for argument in KNOWN_ARGUMENTS)
    return f"{KNOWN_FUNCTION}({arguments})"


def known_answer_finding(result: object, route: str) -> Finding:
    if isinstance(result, float) and math.isclose(result, KNOWN_ANSWER, rel_tol=1e-12):
        return Finding(True, f"={known_formula()} gives {result:.6f} {route}.")
    return Finding(
        False,
        f"={known_formula()} gives {result} {route}, not {KNOWN_ANSWER:.6f}. "
        "Install xlodds again, then run `xlodds install`.",
    )


def python_options(module: str) -> list[str]:
    """How a host runs `module`: neither its variables nor its current folder may supply code."""
    return ["-E", "-P", "-m", module]
