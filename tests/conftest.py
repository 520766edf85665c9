import io
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from semantics import Engine
from semantics.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def engine():
    return Engine()


@pytest.fixture(scope="session")
def sentence(engine):
    """The analysis of one sentence."""
    return lambda text: engine.analyze(text, "lines")[0]


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run a command in this process, with `stdin` as its input."""

    def run(*arguments, stdin=b""):
        path = tmp_path / "standard-input"
        path.write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
        with path.open("rb") as file:
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file))
            status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run
