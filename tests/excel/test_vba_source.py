"""What can be known of the VBA without running it."""

import re
from dataclasses import replace
from importlib import metadata
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pyopenvba import ExcelFile
from pyopenvba.interpreter import Interpreter, parse_module

from xlodds.hosts.checkup import SetupError
from xlodds.hosts.excel import build, vba_source
from xlodds.resources import VBA
from xlodds.sheet import FUNCTIONS

pytestmark = pytest.mark.filterwarnings("ignore:::oletools.olevba")

PYTHON = r"C:\Users\Zoë O'Neil\xlodds\Scripts\python.exe"
HELP_LIMIT = 255
LINE_LIMIT, CONTINUATION_LIMIT = 1023, 24


@pytest.fixture(scope="module")
def addin(tmp_path_factory):
    return build.write_addin(tmp_path_factory.mktemp("addin"), PYTHON)


def read_by_olevba(addin):
    from oletools.olevba import VBA_Parser  # here, so that its warnings are filtered

    found = VBA_Parser(str(addin)).extract_macros()
    return {name.partition(".")[0]: code.replace("\r\n", "\n") for _, _, name, code in found}


def declared_names(source):
    """Every procedure, constant, variable, parameter and label: each is declared with a type."""
    code = re.sub(r'"[^"]*"|\'.*', "", source)
    return {
        *re.findall(r"(\w+)(?:\(\))? As \w", code),
        *re.findall(r"(?:Function|Sub) (\w+)", code),
        *re.findall(r"^(\w+):$", code, re.MULTILINE),
    }


def test_olevba_reads_back_the_source(addin):
    held = read_by_olevba(addin)
    assert set(held) == {"Sheet1", *(path.stem for path in VBA.iterdir())}
    for path in VBA.iterdir():
        fixed_parts = re.split(r"\{\w+\}", path.read_text())
        pattern = r"(Attribute VB_[^\n]*\n)*" + ".+".join(map(re.escape, fixed_parts))
        assert re.fullmatch(pattern, held[path.stem], re.DOTALL), path.name


def test_the_project_is_well_formed(addin):
    with ExcelFile(addin) as file:
        assert not file.validate()


def test_the_wrappers_are_the_registry(addin):
    wrappers = parse_module(read_by_olevba(addin)["Wrappers"]).procedures
    assert {each.name: [a.name.rstrip("_") for a in each.params] for each in wrappers} == {
        name: [parameter.name for parameter in function.parameters]
        for name, function in FUNCTIONS.items()
    }
    for wrapper in wrappers:
        optional = [argument.optional for argument in wrapper.params]
        assert optional == sorted(optional), "VBA would not compile it"
        for parameter, is_optional in zip(
            FUNCTIONS[wrapper.name].parameters, optional, strict=True
        ):
            assert is_optional or not (parameter.optional or parameter.name == "board")
    assert not any(a.optional for each in wrappers if each.name == "CALLEV" for a in each.params)


def test_no_name_is_a_reserved_word(addin):
    held = read_by_olevba(addin)
    names = {name.lower() for source in held.values() for name in declared_names(source)}
    assert {"askpython", "dll_name", "failed", "outcome", "to_call", "request"} <= names
    assert not (names | set(map(str.lower, held))) & vba_source.RESERVED_WORDS


def test_a_parameter_is_renamed_where_vba_or_python_would_refuse_it():
    names = ["call", "type", "empty", "equity", "raise", "range"]
    model = FUNCTIONS["EQUITY"]
    function = replace(model, parameters=[replace(model.parameters[0], name=n) for n in names])
    expected = ["call_", "type_", "empty_", "equity_", "raise_", "range"]
    assert vba_source.parameter_names(function) == expected


def test_no_name_is_used_twice(addin):
    """Excel gives #NAME? for a function that shares its name with a module or a cell."""
    held = read_by_olevba(addin)
    procedures = [each.name for source in held.values() for each in _procedures(source)]
    names = [name.lower() for name in [*held, *procedures]]
    assert len(names) == len(set(names))
    assert not [name for name in FUNCTIONS if re.fullmatch(r"[A-Z]{1,3}\d+|R\d*C?\d*|C\d*", name)]


def _procedures(source):
    return parse_module(source.replace("WithEvents ", "")).procedures


def assert_fits_the_editor(source):
    assert source.isascii()
    assert max(map(len, source.splitlines())) <= LINE_LIMIT
    assert not re.search(rf"(.* _\n){{{CONTINUATION_LIMIT + 1}}}", source)


def test_the_source_fits_the_editor(addin):
    for source in read_by_olevba(addin).values():
        assert_fits_the_editor(source)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_fits_the_function_wizard(name):
    function = FUNCTIONS[name]
    assert function.parameters, "MacroOptions is never given an empty list of arguments"
    for text in (function.summary, *(parameter.help for parameter in function.parameters)):
        assert 0 < len(text) <= HELP_LIMIT, text


@pytest.mark.slow
@given(st.text(st.characters(max_codepoint=0xFFFF, codec="utf-8"), max_size=300))
@example('say "ah"')
@example("李" * 300)
def test_a_literal_reads_back_as_its_text(text):
    source = f"Function Spelt()\n    Spelt = {vba_source.literal(text)}\nEnd Function\n"
    assert_fits_the_editor(source)
    vba = Interpreter()
    vba.add_module(source)
    assert vba.run("Spelt") == text


def test_a_letter_beyond_16_bits_is_spelt_as_two():
    assert vba_source.literal("\N{PLAYING CARD ACE OF SPADES}") == "ChrW(55356) & ChrW(56481)"


@pytest.mark.parametrize(("branch", "bits"), [(1, 64), (2, 32)])
def test_each_office_declares_the_dll_of_the_installed_xlwings(monkeypatch, branch, bits):
    monkeypatch.setattr(metadata, "version", {"xlwings": "0.33.5"}.get)
    loader = vba_source.modules(build.settings_for())["Loader"]
    code = re.split(r"#If Win64 Then|#Else|#End If", loader)[branch]
    assert re.findall(r'"(.*)"', code) == [f"xlwings{bits}-0.33.5.dll"] * 2


def test_the_author_is_xlodds(addin):
    with ZipFile(addin) as file:
        properties = ElementTree.fromstring(file.read("docProps/core.xml"))
    assert "".join(properties.itertext()).split() == ["xlodds"]


def test_the_command_is_fixed_and_isolated(addin):
    assert build.settings_in(addin).command == f'"{PYTHON}" -E -P -m xlodds.hosts.excel $(CLSID)'


def test_a_path_that_the_dll_would_rewrite_is_refused(tmp_path):
    with pytest.raises(SetupError, match="plainer name"):
        build.write_addin(tmp_path, r"C:\$(money)\python.exe")
    assert not list(tmp_path.iterdir())


def test_a_workbook_is_offered_only_the_wrappers():
    offered = [path.stem for path in VBA.glob("*.bas") if "Private Module" not in path.read_text()]
    assert offered == ["Wrappers"]
