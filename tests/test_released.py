"""What users have written by following the manual keeps working.

`released.txt` has a line for each thing that the manual documents. `python -m tests.test_released`
adds those that are new. A line is deleted only by hand, with an upgrade step in the changelog.

Each `..._surface` gives lines, and whether the manual documents each.
"""

import inspect
import json
import re
import typing
import zipfile
from collections import defaultdict
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from unittest import mock

import pytest
import typer
from typer.testing import CliRunner

import workbooks
import xlodds
from tests.manual import documents
from tests.test_python_arguments import RESULTS
from xlodds.cli import app
from xlodds.sheet import FUNCTIONS, WorksheetFunction
from xlodds.sheet.columns import titles_text

RELEASED = Path(__file__).with_name("released.txt")

# Users pass these on, but what is in them is ours to change.
OPAQUE = {"Column", "Game", "Move", "OmahaRange"}
# The manual documents these by a rule, or with no name.
OF_EVERY_CLASS = {"to_frame", "__getitem__", "__setitem__"}
# The manual shows these words nearby, but for something else.
NAMESAKES = {
    *("PlayedHand.all_in", "PushRanges.of", "PushRanges.columns"),
    *("histories.AllIn.equity", "histories.AllIn.share", "histories.AllIn.street"),
    *("Range.combos", "Range.count", "Range.grid", "Range.hand"),
}
# Calls in which `show` takes other words than it does in the function's example.
OTHER_COLUMNS = {
    "EQUITY in hi-lo": '=EQUITY("AhAs2d3d", "random", , , "misspelt", , , "o8")',
    "SHOWDOWN in hi-lo": '=SHOWDOWN("Ks9h4h5c7d", "AhAs2d3d", "misspelt", "o8")',
    "FLOPREPORT with classes": '=FLOPREPORT("AA", "KK", , "set", "texture misspelt")',
    "PUSHRANGES by seat": '=PUSHRANGES({6;8}, {0.5,1}, , , , "value misspelt")',
    "PUSHRANGES as read": '=PUSHRANGES({6;8}, {0.5,1}, , , , "table misspelt")',
}
JSON_COMMANDS = [
    ["import", str(Path(__file__).parent / "histories/hands/pokerstars.txt")],
    ["equity", "Ah2dKcKs", "As2cQdJd", "--board=3h5c8dKd9d", "--game=o8"],
    ["tournament", "tight", "caller", "--runs=1"],
]


def formula_surface():
    """The function reference documents all of this, and all the words below."""
    for name, function in FUNCTIONS.items():
        yield f"formula {name} needs {sum(not p.optional for p in function.parameters)}", True
        for place, parameter in enumerate(function.parameters, 1):
            yield f"formula {name} {place} {parameter.name}", True
            if parameter.optional and (default := formula_default(parameter)):
                yield f"formula {name} default {parameter.name} {default}", True


def formula_default(parameter):
    if parameter.columns:
        return titles_text(parameter.columns.offered()[0]).lower()
    return default_text(parameter.default)


def default_text(value):
    """A game by its name, a tuple by its first part, and a blank as no text."""
    if value and isinstance(value, tuple | list):
        return default_text(value[0])
    return str(getattr(value, "name", value) or "")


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
            yield f"word {kind} {word}", True
        elif kind == "column" and word not in ("all", "header"):
            yield f"word {name} {place} {word}", True
        else:
            yield f"word {name} {word}", True


def python_surface(name, thing, is_documented):
    yield f"python {name}", is_documented
    if inspect.isfunction(thing):
        yield from ((line, is_documented and shown) for line, shown in signature(name, thing))
    elif inspect.isclass(thing):
        places = {field: place for place, field in enumerate(getattr(thing, "_fields", ()), 1)}
        for member, value in members(thing).items():
            shown = member in OF_EVERY_CLASS or documents(member, names_for(thing))
            shown &= f"{name}.{member}" not in NAMESAKES
            yield from python_surface(f"{name}.{member}", value, shown)
            if member in places:
                yield f"python {name} field {places[member]} {member}", shown


def signature(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    yield f"python {name} needs {sum(p.default is p.empty for p in parameters)}", True
    for place, parameter in enumerate(parameters, 1):
        if typing.get_origin(parameter.annotation) is typing.Unpack:
            (options,) = typing.get_args(parameter.annotation)
            for key in options.__annotations__:
                yield f"python {name} keyword {key}", documents(key)
            continue
        keyword, shown = parameter.kind is parameter.KEYWORD_ONLY, documents(parameter.name)
        required = parameter.default is parameter.empty
        yield f"python {name} {'keyword' if keyword else place} {parameter.name}", shown
        if not required and (default := default_text(parameter.default)):
            yield f"python {name} default {parameter.name} {default}", shown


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


def names_for(cls):
    """What the manual may call a class: its name, or that of a function or member that gives it."""
    return {cls.__name__, cls.__name__.lower(), *givers()[cls]}


@cache
def givers():
    found = defaultdict(set)
    for name, thing in public_things().items():
        if inspect.isclass(thing):
            hints = typing.get_type_hints(thing)
            given = {m: [hints.get(m), *result_types(v)] for m, v in members(thing).items()}
        else:
            given = {name: result_types(thing)}
        for giver, types in given.items():
            for cls in classes_in(types):
                found[cls].add(giver)
    return found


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
        yield from ((f"frame {name} {title}", documents(title)) for title in result().columns())


def command_surface():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name}", documents(name, ["xlodds"])
        for option in command.params:
            flags = [flag for flag in option.opts if flag.startswith("-")]
            yield from ((f"command {name} {flag}", documents(flag)) for flag in flags)
            if default := default_text(option.default):
                yield (
                    f"command {name} default {option.opts[0]} {default}",
                    documents(option.opts[0]),
                )


def json_surface():
    for command in JSON_COMMANDS:
        line = CliRunner().invoke(app, [*command, "--json"]).stdout.splitlines()[0]
        yield from ((f"json {command[0]} {field}", documents(field)) for field in json.loads(line))


def sample_surface():
    """The manual gives a rule for the names of the check lines."""
    for path in Path(workbooks.__file__).parent.glob("*.xlsx"):
        with zipfile.ZipFile(path) as sample:
            book = sample.read("xl/workbook.xml").decode()
        for name in re.findall(r'<definedName [^>]*?\bname="(?!_xlnm)(.*?)"', book):
            yield (
                f"sample {path.name} {name}",
                name.endswith("Check") or documents(name, [path.stem]),
            )


@cache
def surface():
    """Whether the manual documents each line."""
    found = {}
    for name, thing in public_things().items():
        found.update(python_surface(name, thing, name in xlodds.__all__ and documents(name)))
    found.update(chain(formula_surface(), word_surface(), sample_surface()))
    found.update(chain(frame_surface(), command_surface(), json_surface()))
    return found


def documented():
    return {line for line, is_documented in surface().items() if is_documented}


def released():
    return set(RELEASED.read_text("ascii").splitlines())


@pytest.mark.slow
def test_nothing_released_has_gone_or_moved():
    assert sorted(released() - set(surface())) == []


@pytest.mark.slow
def test_everything_documented_is_recorded():
    assert sorted(documented() - released()) == []


def test_the_types_that_public_functions_return_are_exported():
    """The exception is `PlayedHand.all_in`, whose class has the name of the input `AllIn`."""
    assert set(public_things()) - set(xlodds.__all__) <= {"histories.AllIn"}


if __name__ == "__main__":
    lines = sorted(released() | documented())
    RELEASED.write_text("".join(f"{line}\n" for line in lines), "ascii")
