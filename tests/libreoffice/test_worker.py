"""The worker process by itself, which needs no LibreOffice."""

import json
import subprocess
import sys

import pytest

from tests.excel.examples import example_arguments
from xlodds.hosts.checkup import python_options
from xlodds.hosts.libreoffice.worker import reply_to
from xlodds.sheet import FUNCTIONS


@pytest.mark.slow
def test_a_blank_cell_that_arrives_as_zero_misleads_only_where_the_manual_says():
    def reply(name, position, value):
        arguments = example_arguments(name)
        arguments += [None] * (position + 1 - len(arguments))
        arguments[position] = value
        return reply_to(json.dumps([name, arguments, False]).encode())

    differing = {
        (name, parameter.name)
        for name, function in FUNCTIONS.items()
        for position, parameter in enumerate(function.parameters)
        if parameter.optional and function.remembered
        if reply(name, position, 0.0) != reply(name, position, None)
    }
    assert differing <= {("ALLINEV", "board_cards"), ("BOTACTION", "behind")}


@pytest.mark.slow
def test_the_worker_ends_in_the_middle_of_a_long_call_when_its_input_closes():
    command = [sys.executable, *python_options("xlodds.hosts.libreoffice")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:

        def send(name, *arguments):
            worker.stdin.write(json.dumps([name, arguments, True]).encode() + b"\n")
            worker.stdin.flush()

        try:
            assert worker.stdout.readline().strip() == b"ready"
            send("NOSUCHFUNCTION", 0.0)
            send("POTODDS", 150.0, [[50.0]])
            send("MCEQUITY", "AA", "KK", 1e11)
            assert json.loads(worker.stdout.readline()) == [[[{"error": 525}]], False]
            assert json.loads(worker.stdout.readline()) == [[[0.25]], False]
            worker.stdin.close()
            assert worker.wait(timeout=30) == 0
            assert worker.stdout.read() == b""
        finally:
            worker.kill()
