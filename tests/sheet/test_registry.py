import random
import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import pytest

import xlodds
from xlodds.hosts.reference import reference_page
from xlodds.sheet import FUNCTIONS, ErrorValue, registry
from xlodds.sheet.arguments import AnyRange, PlayedGame, Text

ODD_CELLS = [
    *[None, "", " ", True, False, ErrorValue.REF],
    *[0.0, 1.0, 2.0, 3.0, -1.0, 0.5, 22.0, 1e-300, 1e308, -1e308],
    *["AhKh", "QsQd", "Ah", "AA", "none", "AA:0", "Ks9h4h", "Ks9h4h2c2d", "all", "x", "\x00", "=1"],
]


@pytest.mark.slow
def test_the_reference_page_is_what_the_registry_makes():
    page = Path(__file__).parents[2] / "docs" / "functions.md"
    assert page.read_text("utf-8") == reference_page()


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_examples_give_no_error(function):
    answer = xlodds.evaluate(function.example)
    assert not answer.causes
    assert not any(isinstance(cell, ErrorValue) for row in answer.cells for cell in row)


@pytest.mark.slow
@pytest.mark.parametrize("name", FUNCTIONS)
def test_odd_arguments_give_cells_and_never_an_exception(name, monkeypatch):
    """Each call is the function's own example with one or two arguments changed."""
    function, shuffler, calls = FUNCTIONS[name], random.Random(name), []
    monkeypatch.setattr(type(function), "__call__", record_into(calls, type(function).__call__))
    xlodds.evaluate(function.example)
    names = [parameter.name for parameter in function.parameters]
    for _ in range(40):
        arguments = [*calls[0], *[None] * (len(names) - len(calls[0]))]
        for quick in {"trials", "runs"}.intersection(names):
            arguments[names.index(quick)] = 2.0
        places = [place for place, name in enumerate(names) if name not in ("trials", "runs")]
        for place in shuffler.choices(places, k=shuffler.choice([1, 2])):
            rows, columns = shuffler.choice([(1, 1), (1, 1), (2, 1), (1, 2), (2, 2)])
            arguments[place] = [shuffler.choices(ODD_CELLS, k=columns) for _ in range(rows)]
        answer = function(*arguments)
        assert len({len(row) for row in answer.cells}) == 1
        has_error = any(isinstance(cell, ErrorValue) for row in answer.cells for cell in row)
        assert has_error == bool(answer.causes), arguments


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_the_help_for_show_names_the_columns_that_it_accepts(function, monkeypatch):
    calls = []
    monkeypatch.setattr(type(function), "__call__", record_into(calls, type(function).__call__))
    xlodds.evaluate(function.example)
    for place, parameter in enumerate(function.parameters):
        if parameter.name == "show":
            (cause,) = function(*[*calls[0], *[None] * place][:place], "misspelt").causes
            choices = re.split(", | or ", cause.partition("choose ")[2].rstrip("."))
            assert all(choice in parameter.help for choice in set(choices) - {"all"})
            assert ("win," in parameter.help) == ("win" in choices)


def record_into(calls, original):
    def call(function, *arguments, **options):
        calls.append(arguments)
        return original(function, *arguments, **options)

    return call


def test_results_are_remembered_and_true_is_not_one():
    computed = []
    function = replace(
        FUNCTIONS["ODDSERRORS"],
        name="ECHO",
        remembered=True,
        compute=lambda block, *others: computed.append(block) or block,
    )
    answers = [function(cell).cells[0][0] for cell in (1.0, True, 1.0)]
    assert [type(answer) for answer in answers] == [float, bool, float]
    assert len(computed) == 2


def test_the_type_and_not_the_name_says_which_argument_is_the_game(monkeypatch):
    monkeypatch.setattr(registry, "FUNCTIONS", {})

    @registry.worksheet_function("=SIZE()")
    def size(hands: AnyRange, variant: PlayedGame = None, game: Annotated[Text, "?"] = "x") -> str:
        """Names what it was given."""
        return f"{hands.count} {variant.name} {game}"

    assert registry.FUNCTIONS["SIZE"]("AAKK", "omaha", 0.0).cells == (("36 plo4 x",),)


@pytest.mark.slow
@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_a_lone_zero_is_a_blank_in_an_optional_argument(function, monkeypatch):
    """That is how LibreOffice passes a blank cell. The manual names the two exceptions."""
    calls = []
    monkeypatch.setattr(type(function), "__call__", record_into(calls, type(function).__call__))
    xlodds.evaluate(function.example)
    given = [*calls[0], *[None] * (len(function.parameters) - len(calls[0]))]
    for place, parameter in enumerate(function.parameters):
        if not parameter.optional or parameter.name in ("board_cards", "behind"):
            continue
        if parameter.name.startswith("argument"):  # ODDSERRORS hands these on as they are
            continue
        if parameter.read([[0.0]]) != parameter.read([[None]]):  # such as [0] and [] for amounts
            zero, blank = ([*given[:place], cell, *given[place + 1 :]] for cell in (0.0, None))
            assert function(*zero) == function(*blank), parameter.name
