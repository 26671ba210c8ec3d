import pytest

from tests.headless import books
from xlodds.hosts.headless import open_workbook
from xlodds.sheet import FUNCTIONS, Answer


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.xlsx"


@pytest.fixture
def book_of(path):
    return lambda *cells, **more: open_workbook(books.write(path, *cells, **more))


@pytest.fixture
def calls(monkeypatch):
    """The arguments of each call of ECHO, a worksheet function that gives back its first."""
    made = []

    def echo(*blocks):
        made.append(blocks)
        return Answer(tuple(map(tuple, blocks[0])))

    monkeypatch.setitem(FUNCTIONS, "ECHO", echo)
    return made
