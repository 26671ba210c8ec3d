"""The arguments of each function's example, so that a test can call every function there is."""

from openpyxl.formula import Tokenizer

from xlodds.sheet import FUNCTIONS


def example_arguments(name):
    """None where one is left out, and a list of rows for an array constant."""
    tokens = [t for t in Tokenizer(FUNCTIONS[name].example).items if t.type != t.WSPACE]
    assert tokens[0].value == f"{name}(", "an example starts with its own function"
    arguments, array, sign = [None], None, 1
    for token in tokens[1:-1]:
        match token.type, token.value:
            case "ARRAY", "{":
                arguments[-1] = array = [[]]
            case "ARRAY", "}":
                array = None
            case "SEP", ";":
                array.append([])
            case "SEP", ",":
                if array is None:
                    arguments.append(None)
            case "OPERATOR-PREFIX", "-":
                sign = -1
            case "OPERAND", text:
                value, sign = _literal(token.subtype, text, sign), 1
                if array is None:
                    arguments[-1] = value
                else:
                    array[-1].append(value)
            case _:
                raise AssertionError(f"{token.value} in the example of {name} is not a literal")
    return arguments if tokens[1:-1] else []


def example_result(name):
    """Rows of cells, with a blank as the "" that a spreadsheet shows."""
    return shown(FUNCTIONS[name](*example_arguments(name)).cells)


def shown(cells):
    return [["" if cell is None else cell for cell in row] for row in cells]


def _literal(kind, text, sign):
    if kind == "TEXT":
        return text[1:-1].replace('""', '"')
    return text == "TRUE" if kind == "LOGICAL" else sign * float(text)
