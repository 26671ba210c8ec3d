"""What users have written against a release keeps working: `released.txt` only ever grows.

`python -m tests.test_released` adds the lines of whatever is new.
"""

import inspect
import json
import re
import typing
import zipfile
from functools import cache, cached_property
from pathlib import Path
from unittest import mock

import pytest
import typer
from typer.testing import CliRunner

import workbooks
import xlodds
from tests.test_python_arguments import RESULTS
from xlodds.cli import app
from xlodds.sheet import FUNCTIONS, WorksheetFunction

RELEASED = Path(__file__).with_name("released.txt")

# Users pass these on, but what is in them is ours to change.
OPAQUE = {"Column", "Game", "Move", "OmahaRange"}
# Calls in which `show` takes other words than it does in the function's example.
OTHER_COLUMNS = {
    "EQUITY in hi-lo": '=EQUITY("AhAs2d3d", "random", , , "misspelt", , , "o8")',
    "SHOWDOWN in hi-lo": '=SHOWDOWN("Ks9h4h5c7d", "AhAs2d3d", "misspelt", "o8")',
    "FLOPREPORT with classes": '=FLOPREPORT("AA", "KK", , "set", "texture misspelt")',
    "PUSHRANGES by seat": '=PUSHRANGES({6;8}, {0.5,1}, , , , "value misspelt")',
}
JSON_COMMANDS = [
    ["import", str(Path(__file__).parent / "histories/hands/pokerstars.txt")],
    ["equity", "Ah2dKcKs", "As2cQdJd", "--board=3h5c8dKd9d", "--game=o8"],
    ["tournament", "tight", "caller", "--runs=1"],
]


def formula_surface():
    for name, function in FUNCTIONS.items():
        for place, parameter in enumerate(function.parameters, 1):
            yield f"formula {name} {place} {parameter.name}"
            if parameter.optional:
                yield f"formula {name} default {parameter.name} {formula_default(parameter)}"
        yield from callable_with(f"formula {name}", [p.optional for p in function.parameters])


def formula_default(parameter):
    """Where the declared default is a blank, the help says what a blank means."""
    stated = re.search(
        r'"([\w-]+)" \(default\)|The default is (\d[\d,]*\d|[a-z, ]+(?=\. .*header))',
        parameter.help,
    )
    return default_text(parameter.default or (stated and (stated[1] or stated[2])))


def default_text(value):
    """A game by its name, and a tuple by its first part."""
    if value and isinstance(value, tuple):
        return default_text(value[0])
    return str(getattr(value, "name", value) or "blank")


def word_surface():
    """The words that an argument takes, which it lists when it is given another."""
    for name, function in FUNCTIONS.items():
        arguments = example_arguments(function)
        for place, parameter in enumerate(function.parameters):
            answer = function(*arguments[:place], "misspelt", *arguments[place + 1 :])
            yield from words_in(answer, f"{name} {parameter.name}")
    for name, formula in OTHER_COLUMNS.items():
        yield from words_in(xlodds.evaluate(formula), name)


def example_arguments(function):
    with mock.patch.object(WorksheetFunction, "_recall", autospec=True) as call:
        call.return_value = xlodds.evaluate("=1")
        xlodds.evaluate(function.example)
    given = call.call_args.args[1] if call.called else []
    return [*given, *[None] * (len(function.parameters) - len(given))]


def words_in(answer, name):
    """A column also keeps its place, since "all" shows the columns in this order."""
    listed = re.search(r'"misspelt" is not a ([\w ]+): choose (?:from )?(.*)\.', str(answer.causes))
    kind, words = (listed[1], re.split(", | or ", listed[2])) if listed else ("", [])
    for place, word in enumerate(words, 1):
        if kind in ("game", "hand class"):
            yield f"word {kind} {word}"
        elif kind == "column" and word not in ("all", "header"):
            yield f"word {name} {place} {word}"
        else:
            yield f"word {name} {word}"


def python_surface(name, thing):
    yield f"python {name}"
    if inspect.isfunction(thing):
        parameters = inspect.signature(thing).parameters.values()
        for place, parameter in enumerate(parameters, 1):
            keyword = parameter.kind is parameter.KEYWORD_ONLY
            yield f"python {name} {'keyword' if keyword else place} {parameter.name}"
            if parameter.default is not parameter.empty:
                yield f"python {name} default {parameter.name} {default_text(parameter.default)}"
            if typing.get_origin(parameter.annotation) is typing.Unpack:
                (options,) = typing.get_args(parameter.annotation)
                yield from (f"python {name} keyword {key}" for key in options.__annotations__)
        optional = [parameter.default is not parameter.empty for parameter in parameters]
        yield from callable_with(f"python {name}", optional)
    elif inspect.isclass(thing):
        for place, field in enumerate(getattr(thing, "_fields", ()), 1):
            yield f"python {name} field {place} {field}"
        for member, value in members(thing).items():
            yield from python_surface(f"{name}.{member}", value)


def members(cls):
    """The public attributes and methods, with those that it inherits from our own classes."""
    found = {}
    for base in filter(is_ours, reversed(cls.__mro__)):
        assigned = re.findall(r"self\.(\w+)(?:: .*)? = ", inspect.getsource(base))
        found |= dict.fromkeys([*assigned, *inspect.get_annotations(base)]) | dict(vars(base))
    return {
        name: getattr(value, "__func__", value)
        for name, value in found.items()
        if name in ("__getitem__", "__setitem__") or not re.match(r"_|\w*COLUMNS$", name)
    }


def is_ours(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("xlodds.")


@cache
def public_things():
    """What `xlodds` exports, and the classes of all that can be reached from there."""
    things = {name: getattr(xlodds, name) for name in xlodds.__all__}
    waiting = list(things.values())
    while waiting:
        for cls in classes_in(result_types(waiting.pop())):
            if cls not in things.values() and cls.__name__ not in OPAQUE:
                package = f"{cls.__module__.split('.')[1]}." if cls.__name__ in things else ""
                things[package + cls.__name__] = cls
                waiting.append(cls)
    return things


def result_types(thing):
    if isinstance(thing, property | cached_property):
        thing = thing.fget if isinstance(thing, property) else thing.func
    if inspect.isfunction(thing):
        return [typing.get_type_hints(thing).get("return")]
    if not inspect.isclass(thing):
        return []
    fields, public = typing.get_type_hints(thing), members(thing)
    methods = (value for value in public.values() if not inspect.isclass(value))
    return [*map(fields.get, public), *(each for m in methods for each in result_types(m))]


def classes_in(types):
    for each in types:
        yield from [each] if is_ours(each) else classes_in(typing.get_args(each))


def frame_surface():
    for name, (result, *_) in RESULTS.items():
        yield from (f"frame {name} {title}" for title in result().columns())


def command_surface():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name}"
        for option in command.params:
            yield from (f"command {name} {flag}" for flag in option.opts)
            if not option.required:
                yield f"command {name} default {option.opts[0]} {default_text(option.default)}"


def json_surface():
    for command in JSON_COMMANDS:
        line = CliRunner().invoke(app, [*command, "--json"]).stdout.splitlines()[0]
        yield from (f"json {command[0]} {field}" for field in json.loads(line))


def sample_surface():
    for path in Path(workbooks.__file__).parent.glob("*.xlsx"):
        with zipfile.ZipFile(path) as sample:
            book = sample.read("xl/workbook.xml").decode()
        names = re.findall(r'<definedName [^>]*?\bname="(?!_xlnm)(.*?)"', book)
        yield from (f"sample {path.name} {name}" for name in names)


def callable_with(name, optional):
    """A line that goes if an argument stops being optional, or a required one is added."""
    yield f"{name} needs {optional.count(False)}"


@cache
def surface():
    python = (line for each in public_things().items() for line in python_surface(*each))
    formulas = {*formula_surface(), *word_surface(), *sample_surface()}
    return {*formulas, *python, *frame_surface(), *command_surface(), *json_surface()}


def released():
    return set(RELEASED.read_text("ascii").splitlines())


@pytest.mark.slow
def test_nothing_released_has_gone_or_moved():
    assert sorted(released() - surface()) == []


@pytest.mark.slow
def test_everything_public_is_recorded():
    assert sorted(surface() - released()) == []


def test_the_types_that_public_functions_return_are_exported():
    """The exception is `PlayedHand.all_in`, whose class has the name of the input `AllIn`."""
    assert set(public_things()) - set(xlodds.__all__) <= {"histories.AllIn"}


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | surface())), "ascii")
