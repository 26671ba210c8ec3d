"""The examples in docs/strategies.md give what the page shows."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

from xlodds.play.strategies import BUILT_IN
from xlodds.play.view import View

PAGE = (Path(__file__).parents[2] / "docs" / "strategies.md").read_text("utf-8")


def example(language):
    (block,) = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    return block


@pytest.mark.slow
def test_from_a_strategy_of_ten_lines_to_its_standings(tmp_path):
    assert len(example("python").splitlines()) <= 10
    (tmp_path / "my_bots.py").write_text(example("python"))
    command, shown = example("console").removeprefix("$ ").split("\n", 1)
    words = [sys.executable, "-m", *command.split()]
    assert subprocess.check_output(words, cwd=tmp_path, text=True) == shown


@pytest.mark.slow
def test_the_python_session():
    session = doctest.DocTestParser().get_doctest(example("pycon"), {}, "strategies", None, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert attempted > failed == 0


def test_every_field_of_a_view_and_every_built_in_is_described():
    names = [name for name in vars(View) if not name.startswith("_")] + list(BUILT_IN)
    assert [name for name in names if not re.search(rf"`(view\.)?{name}[`(]", PAGE)] == []
