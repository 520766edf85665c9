"""Array functions that Numba compiles once there is enough work to repay loading it.

A sentence or two is done sooner by the interpreter than Numba can start. Kernels use integers
or 64-bit floats, so that both ways give the same result.

A kernel may call plain functions and other kernels, which are compiled with it. A call from Python
costs as much as a sentence's work in a small kernel, so a stage makes few of them.
"""

import threading
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

INTERPRETED_WORDS = 120

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Helper = TypeVar("Helper", bound=Callable[..., Any])


def compiled_as(loop: Helper) -> Callable[[Helper], Helper]:
    """Give a helper that uses NumPy a loop with the same result, for Numba to compile instead."""

    def note(helper: Helper) -> Helper:
        vars(helper)["to_compile"] = loop
        return helper

    return note


class Kernel(Generic[Arguments, Result]):
    """A function that is interpreted at first, and compiled once there is enough work."""

    _words = 0  # that all kernels have been told to expect: once one loads Numba, the rest may
    _lock = threading.Lock()

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        update_wrapper(self, function)
        self.to_compile = function
        self._compiled: Callable[Arguments, Result] | None = None

    @staticmethod
    def expect(words: int) -> None:
        """Announce work that is coming."""
        Kernel._words += words

    def versions(self) -> list[Any]:
        """Its compiled code for each set of types that it has been called with."""
        return list(getattr(self._compiled, "overloads", {}).values())

    def __call__(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        if self._compiled is None:
            if self._words <= INTERPRETED_WORDS:
                with np.errstate(over="ignore"):  # hashes wrap around, as they do when compiled
                    return self.to_compile(*arguments, **named)
            from semantics.runtime.compiling import compiled  # it loads Numba

            with self._lock:
                self._compiled = self._compiled or compiled(self.to_compile)
        return self._compiled(*arguments, **named)


class Pinned(Generic[Arguments, Result]):
    """A kernel for one stage, which always gives it the same tables and arrays of the same types.

    Numba looks at the types of every array in every call. That takes a thirtieth of the time of a
    lone sentence, so here it is done only until the kernel's code for those types is known.
    """

    def __init__(self, kernel: Kernel[Arguments, Result]) -> None:
        self._kernel = kernel
        self.run: Callable[Arguments, Result] = self._checked

    def _checked(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        result, versions = self._kernel(*arguments, **named), self._kernel.versions()
        if len(versions) == 1:
            self.run = versions[0].entry_point
        return result
