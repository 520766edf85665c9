"""A quicker way to compile a function that only other compiled functions call.

Numba optimises each function and turns it into machine code, and does both again inside every
caller. Here a helper stays as LLVM's plain code until its kernel takes it in, which saves about a
third of the first run's wait. This reaches into Numba, so it is used only on tested versions.
"""

from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

NEWEST_TESTED = (0, 68)


class _PlainCode(JITCodeLibrary):
    """Code that is only ever linked into other code, so it has no address of its own."""

    @property
    def codegen(self) -> "_PlainCode":
        return self  # for `set_env`, which would look the address up

    def set_env(self, name: str, environment: Any) -> None:
        pass

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(Compiler):
    """Numba's usual steps, which end in plain code."""

    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, _PlainCode(target.codegen(), "helper"), *others)


HELPER_COMPILER = _HelperCompiler if numba.version_info.short <= NEWEST_TESTED else Compiler
