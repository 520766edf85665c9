"""Have Numba optimise a kernel's helpers once, as part of the kernel.

Left alone, it optimises each function and turns it into machine code, and does both again inside
every caller, which makes the first run's wait half as long again. This reaches into Numba, so it
is imported only on the version that it was tested with. It also keeps the cache small.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite.binding import parse_assembly
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys


class _KernelCode(JITCodeLibrary):
    """Code that is optimised once, as a whole, with its helpers in it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager(opt=2)
        passes.run(self._final_module, builder)

    def serialize_using_object_code(self) -> tuple[str, str, tuple[bytes, bytes]]:
        """Nothing links to a kernel, so its cache needs no LLVM code, which is slow to read."""
        nothing = parse_assembly("").as_bitcode()
        return self.name, "object", (self._get_compiled_object(), nothing)

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return int(self._codegen._engine.get_function_address(name))


class _HelperCode(_KernelCode):
    """Code that is only ever linked into other code, so it has no address of its own."""

    @property
    def codegen(self) -> "_HelperCode":
        return self  # for `set_env`, which would look the address up

    def set_env(self, name: str, environment: Any) -> None:
        pass

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        for variable in self._final_module.global_variables:
            if "NumbaEnv" in variable.name:
                variable.linkage = "internal"  # or the cached kernel would import its helpers
        self._finalized = True


@contextmanager
def single_pass(dispatcher: Any) -> Iterator[None]:
    """For the time that the dispatcher compiles its kernel."""
    codegen = dispatcher.targetctx.codegen()

    def create_library(name: str) -> Any:
        is_kernel = name == dispatcher.py_func.__qualname__
        return (_KernelCode if is_kernel else _HelperCode)(codegen, name)

    with global_compiler_lock:  # so that no other thread's code is affected
        rtsys.initialize(dispatcher.targetctx)
        codegen.create_library = create_library
        try:
            yield
        finally:
            del codegen.create_library
