"""What users have written against a release keeps working: `released.txt` only ever grows.

`python -m tests.test_released` adds the lines of whatever is new.
"""

import dataclasses
import inspect
from pathlib import Path

import typer

import xlodds
from xlodds.cli import app
from xlodds.sheet import FUNCTIONS

RELEASED = Path(__file__).with_name("released.txt")


def formula_surface():
    for name, function in FUNCTIONS.items():
        for place, parameter in enumerate(function.parameters, 1):
            yield f"formula {name} {place} {parameter.name}"
        yield from callable_with(f"formula {name}", [p.optional for p in function.parameters])


def python_surface(name, thing):
    yield f"python {name}"
    if inspect.isfunction(thing):
        parameters = inspect.signature(thing).parameters.values()
        for place, parameter in enumerate(parameters, 1):
            keyword = parameter.kind is parameter.KEYWORD_ONLY
            yield f"python {name} {'keyword' if keyword else place} {parameter.name}"
        optional = [parameter.default is not parameter.empty for parameter in parameters]
        yield from callable_with(f"python {name}", optional)
    elif inspect.isclass(thing):
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
        members = dict.fromkeys(field.name for field in fields) | dict(vars(thing))
        for member, value in members.items():
            if not member.startswith("_") or member in ("__getitem__", "__setitem__"):
                yield from python_surface(f"{name}.{member}", getattr(value, "__func__", value))


def command_surface():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name}"
        yield from (f"command {name} {flag}" for option in command.params for flag in option.opts)


def callable_with(name, optional):
    """A line that goes if an argument stops being optional, or a required one is added."""
    yield f"{name} needs {optional.count(False)}"


def surface():
    names = (python_surface(name, getattr(xlodds, name)) for name in xlodds.__all__)
    return {*formula_surface(), *command_surface(), *(line for lines in names for line in lines)}


def released():
    return set(RELEASED.read_text("ascii").splitlines())


def test_nothing_released_has_gone_or_moved():
    assert sorted(released() - surface()) == []


def test_everything_public_is_recorded():
    assert sorted(surface() - released()) == []


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | surface())), "ascii")
