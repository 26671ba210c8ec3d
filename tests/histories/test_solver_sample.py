"""Writing a hand into the solver's sample never waits for a long solve."""

from zipfile import ZipFile

import pytest

from xlodds.cli.histories.solver_sample import write_sample
from xlodds.solvers.postflop import problem


@pytest.mark.slow
def test_a_long_solve_is_left_for_the_spreadsheet_program(tmp_path, monkeypatch):
    monkeypatch.setattr(problem.SpotProblem, "estimate", lambda *_: 600)
    monkeypatch.setattr(problem.SpotProblem, "steps", lambda *_: pytest.fail("It solved."))
    causes = write_sample({"Pot": 12.345}, tmp_path / "hand.xlsx")
    assert "Solving starts when you open the workbook." in causes
    with ZipFile(tmp_path / "hand.xlsx") as file:
        assert any(b"<v>12.345</v>" in file.read(part) for part in file.namelist())
