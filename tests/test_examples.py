"""The suites in examples/, a test an example."""

from pathlib import Path

import pytest

from semantics.workbench import Bench
from semantics.workbench.testing import assert_holds, cases

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture(scope="module")
def bench(engine):
    return Bench(engine)


@pytest.mark.parametrize("example", cases(EXAMPLES, known=EXAMPLES / "known-failures.txt"))
def test_example(example, bench):
    assert_holds(example, bench)
