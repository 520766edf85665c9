"""Kernels are compiled with their helpers, in processes of their own with an empty cache."""

import os
import subprocess
import sys

import pytest

HELPERS = """
import numpy as np

def filled(values):
    result = np.zeros(len(values))
    for place in range(len(values)):
        result[place] = scaled(values[place])
    return result

def scaled(value):
    return max(value, 0) * {factor}
"""
KERNELS = """
from helpers import filled
from semantics.runtime.kernels import Kernel

@Kernel
def inner(values):
    return filled(values)

@Kernel
def outer(values):
    return inner(values)[-1]
"""
PRELUDE = """
import numpy as np
from kernels import inner, outer
outer.expect(10_000)
"""
NOTICE = "Compiling the fast routines"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)

    def run_with(code, factor=2):
        (tmp_path / "helpers.py").write_text(HELPERS.format(factor=factor))
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", PRELUDE + code]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        )
        return done.stdout.split(), done.stderr

    return run_with


def test_each_set_of_types_is_compiled_once_and_then_cached(run):
    whole, fraction = "print(outer(np.array([3])));", "print(outer(np.array([0.25])));"
    printed, notices = run(whole + fraction)
    assert (printed, notices.count(NOTICE)) == (["6.0", "0.5"], 1)
    assert run(fraction + whole) == (["0.5", "6.0"], "")


def test_editing_a_helper_renews_the_cache(run):
    code = "print(outer(np.array([3])))"
    assert [run(code, factor)[0] for factor in (2, 5)] == [["6.0"], ["15.0"]]


def test_a_program_s_own_numba_functions_work_after_a_kernel(run):
    code = """
outer(np.array([3]))
import numba
print(inner(np.array([4]))[0], numba.njit(lambda size: np.zeros(size).size + max(size, 0))(4))
"""
    assert run(code)[0] == ["8.0", "8"]


def test_a_pinned_kernel_goes_straight_to_its_code_only_if_it_has_one_version(run):
    code = """
from semantics.runtime.kernels import Pinned
for values in (np.array([3]), np.array([0.25])):
    pinned = Pinned(outer)
    print(pinned.run(values), pinned.run(2 * values), type(pinned.run).__name__[:7])
"""
    assert run(code)[0] == ["6.0", "12.0", "builtin", "0.5", "1.0", "method"]
