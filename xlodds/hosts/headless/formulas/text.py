"""The text of a formula: parsing it, and editing it token by token so that quoted text is safe."""

import re
from collections.abc import Callable, Container
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from xlodds.errors import quoted
from xlodds.hosts.headless.addresses import Offset, read_corners
from xlodds.hosts.headless.contents import UncomputableError
from xlodds.hosts.headless.formulas import library
from xlodds.hosts.headless.formulas.library import BUILTINS, Node, lexer, nodes
from xlodds.sheet import FUNCTIONS

MAX_FORMULA_CHARACTERS = 8192  # as in Excel
MAX_LITERAL_CHARACTERS = 255  # between one pair of quotes, as in Excel

_OUR_FILE = re.compile(r"(?:^|[\\/:\[])xlodds(?: ?\(\d+\))?\.xlam?\]?$", re.IGNORECASE)
_BARE_COLUMN = re.compile(r"\[\[#This Row\],((?:'.|[^\[\]'])+)\]")
_LINK = re.compile(r"\[([0-9]{1,9})\]")
_CALL_PREFIXES = re.compile(r"^(?:_xl(?:l|udf|fn)\.)*(?:org\.xlodds\.addin\.)?", re.IGNORECASE)


class Token(NamedTuple):
    text: str
    kind: str  # "call" (such as `SUM(`), "reference", "text" or "other"


@lru_cache(maxsize=1024)
def tokens_of(text: str) -> tuple[Token, ...] | None:
    """Tokens that join to make `text` again, or None if it is not a formula."""
    tokens: list[Token] = []
    try:
        found = lexer.tokenize(text)
    except ValueError:
        return None
    for token in found:
        kind = "call" if token.kind is lexer.Kind.FUNCTION else "other"
        if token.kind is lexer.Kind.OPERAND:
            kind = "text" if token.text.startswith('"') else "reference"
        if token.text == "(" and tokens and tokens[-1].kind == "reference":  # as in `[1]!EQUITY(`
            tokens[-1] = Token(f"{tokens[-1].text}(", "call")
        else:
            tokens.append(Token(token.text, kind))
    return tuple(tokens)


def rewritten(text: str, rewrite: Callable[[Token], str]) -> str:
    return "".join(map(rewrite, tokens)) if (tokens := tokens_of(text)) else text


def is_our_addin(path: str) -> bool:
    return bool(_OUR_FILE.search(path))


def our_function(called: str, foreign_links: Container[int] = ()) -> str | None:
    """The plain name, if `called` is one of our functions as some program saves it."""
    file, _, name = called.rpartition("!")
    file = file.strip("'")
    if link := _LINK.fullmatch(file):
        if int(link[1]) in foreign_links:
            return None
    elif file and not is_our_addin(file):
        return None
    name = _CALL_PREFIXES.sub("", name).upper()
    return name if name in FUNCTIONS else None


@lru_cache(maxsize=1024)
def parse(text: str, foreign_links: frozenset[int] = frozenset()) -> Node:
    """`text` has no leading =."""

    def simplified(token: Token) -> str:
        if token.kind == "reference":  # XlsxWriter stores [@Pot] as [[#This Row],Pot]
            return _BARE_COLUMN.sub(r"[[#This Row],[\1]]", token.text)
        if token.kind != "call" or "!" not in token.text:
            return token.text
        # A function in another file gets a name that parses, and that no function has.
        called = token.text[:-1]
        elsewhere = f"{called.rpartition('!')[2]}_in_another_file"
        return f"{our_function(called, foreign_links) or elsewhere}("

    if len(text) > MAX_FORMULA_CHARACTERS:
        raise UncomputableError(f"A formula has at most {MAX_FORMULA_CHARACTERS:,} characters.")
    try:
        return library.parser.parse(rewritten(text, simplified) if set("![") & set(text) else text)
    except RecursionError:
        fault = "it is too deep"
    except ArithmeticError:
        fault = "a number in it is too large"
    except ValueError as error:
        fault = str(error).partition(" at position")[0][:80]
        if fault.startswith("expected ','") and ";" in text:
            fault = "separate arguments with commas, not semicolons"
    raise UncomputableError(f"The formula {quoted('=' + text)} cannot be read: {fault}.")


@cache
def check_count(name: str, count: int) -> None:
    if not library.takes(name, count):
        arguments = "argument" if count == 1 else "arguments"
        raise UncomputableError(f"{name} does not take {count} {arguments}.")


def moved(text: str, offset: Offset) -> str:
    """The formula as it reads when copied by `offset`."""

    def move(token: Token) -> str:
        sheet, bang, address = token.text.rpartition("!")
        if token.kind != "reference" or not (corners := read_corners(address)):
            return token.text
        return sheet + bang + ":".join(str(corner.moved(offset)) for corner in corners)

    return rewritten(text, move) if any(offset) else text


def as_stored(typed: str) -> str:
    """A typed formula as a file spells it, with prefixes such as `_xlfn.` and long text split."""
    if any(map(_is_array_with_long_text, nodes.walk(parse(typed)))):
        return typed  # it cannot be split, and so cannot be saved
    return library.with_file_prefixes(rewritten(typed, _respelled))


def check_for_excel(stored: str) -> None:
    """Refuse a formula for which Excel would call the whole file damaged."""
    for node in nodes.walk(parse(stored)):
        _check_node(node)


def _is_array_with_long_text(node: Node) -> bool:
    items = chain.from_iterable(node.rows if isinstance(node, nodes.ArrayLiteral) else ())
    return any(isinstance(item, str) and len(_pieces(item)) > 1 for item in items)


def _check_node(node: Node) -> None:
    if _is_array_with_long_text(node):
        raise UncomputableError(
            f"Excel allows at most {MAX_LITERAL_CHARACTERS} characters in a text between braces. "
            "Put it in a cell, or build the list with VSTACK."
        )
    if isinstance(node, nodes.Call):
        check_count(node.function, len(node.args))
        if needed := library.REFERENCE_ARGUMENTS.get(node.function):
            for number in sorted(needed.within(len(node.args))):
                if not _may_be_reference(node.args[number]):
                    raise UncomputableError(
                        f"Excel needs a range of cells as argument {number + 1} of {node.function}."
                    )


def _may_be_reference(node: Node) -> bool:
    if isinstance(node, nodes.Paren):
        return _may_be_reference(node.inner)
    if isinstance(node, nodes.Call):
        returns_reference = node.function in {*library.RETURNS_REFERENCE, "ANCHORARRAY"}
        return returns_reference or not (node.function in BUILTINS or our_function(node.name))
    if isinstance(node, nodes.Binary | nodes.Unary | nodes.Postfix):
        return node.op in (":", " ", ",", "#", "@")
    return not isinstance(node, nodes.Number | nodes.Text | nodes.Logical | nodes.ArrayLiteral)


def _respelled(token: Token) -> str:
    if token.kind == "reference":
        return re.sub(r"\[@(\[.*\]|[^\[\]]*)\]$", _this_row, token.text)
    if token.kind == "text" and len(pieces := _pieces(token.text[1:-1].replace('""', '"'))) > 1:
        return "({})".format("&".join(nodes.render(nodes.Text(piece)) for piece in pieces))
    return token.text


def _pieces(text: str) -> list[str]:
    """Excel counts UTF-16 units, of which a playing-card character takes two."""
    size = MAX_LITERAL_CHARACTERS // (2 if max(text, default="") > "\uffff" else 1)
    return [text[start : start + size] for start in range(0, len(text), size)]


def _this_row(match: re.Match[str]) -> str:
    columns = match[1] if match[1].startswith("[") else f"[{match[1]}]"
    return f"[[#This Row],{columns}]" if match[1] else "[#This Row]"
