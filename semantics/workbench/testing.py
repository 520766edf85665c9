"""Suites under pytest, a test an example."""

from pathlib import Path
from typing import Any

import pytest

from semantics.engine import File
from semantics.workbench.bench import Bench
from semantics.workbench.inquest import Inquest
from semantics.workbench.report import explanation
from semantics.workbench.suites import Example, read_suites


def cases(*files: File, lang: str | None = None, known: File | None = None) -> list[Any]:
    """Values for `pytest.mark.parametrize`. A known failure is marked `xfail`."""
    return [
        pytest.param(
            example,
            id=f"{Path(example.suite).stem}: {example.text}",
            marks=pytest.mark.xfail(bool(example.known_failure), reason=example.known_failure),
        )
        for example in read_suites(*files, lang=lang, known=known)
    ]


def assert_holds(example: Example, bench: Bench) -> None:
    """Fail the test with what `semantics check` would print."""
    outcomes = bench.run([example])
    if outcomes[0].failures:
        inquest = Inquest(bench, outcomes)
        pytest.fail(explanation(inquest.explained(outcomes)[0], inquest.rules()), pytrace=False)
