"""Have Numba compile a kernel with all that it calls, or load it from Numba's cache."""

import gc
import linecache
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from inspect import isfunction
from types import FunctionType
from typing import Any
from zlib import crc32

import numba
import numpy as np
from numba.core import event
from numba.extending import overload

if numba.version_info.short == (0, 68):
    from semantics.runtime.single_pass import single_pass
else:
    from contextlib import nullcontext as single_pass  # type: ignore[assignment]

log = logging.getLogger(__name__)

Function = Callable[..., Any]

_MAKING_ARRAYS = frozenset(["empty", "zeros", "ones", "full", "copy"])


def compiled(kernel: Function) -> Function:
    """It is loaded or compiled when it is first called with each set of types."""
    if numba.config.DISABLE_JIT:
        return np.errstate(over="ignore")(kernel)
    for helper in _helpers(kernel):
        _register(helper)
    dispatcher: Any = numba.njit(nogil=True, no_cfunc_wrapper=True, error_model="numpy")(
        _stamped(kernel)
    )
    with suppress(RuntimeError):  # there is no folder to write in
        _use_cache(dispatcher)
    dispatcher.compile = partial(_compile, dispatcher, dispatcher.compile)
    return dispatcher  # type: ignore[no-any-return]


def _compile(dispatcher: Any, compile_for: Function, types: Any) -> Any:
    watching = event.install_listener("numba:compile", _Watcher(dispatcher))
    with watching, single_pass(dispatcher):
        with suppress(OSError):  # the disk is full, so it is compiled but not cached
            compile_for(types)
        return compile_for(types)


def _body(helper: Function) -> Function:
    return getattr(helper, "to_compile", helper)


@cache
def _helpers(caller: Function) -> frozenset[Function]:
    """The functions and kernels that it calls, directly or not."""
    body = _body(caller)
    named = map(body.__globals__.get, body.__code__.co_names)
    called: list[Any] = [each for each in named if isfunction(each) or hasattr(each, "to_compile")]
    return frozenset(called).union(*map(_helpers, called))


@cache
def _register(helper: Function) -> None:
    """Let compiled code call the helper."""
    names = [name for each in (helper, *_helpers(helper)) for name in _body(each).__code__.co_names]
    makes_arrays = not _MAKING_ARRAYS.isdisjoint(names)
    options = {
        "_nrt": makes_arrays,  # counting references would take longer than a small helper's work
        "forceinline": not makes_arrays,
        "error_model": "numpy",
    }
    overload(helper, jit_options=options, strict=False)(lambda *types, **named: _body(helper))


def _stamped(kernel: Function) -> Function:
    """A copy whose name, and so its place in the cache, changes with its helpers' files.

    Numba itself watches only the kernel's own file. Neither sees a constant change in a file that
    has no helper: after editing one, delete `__pycache__` beside the kernel.
    """
    files = sorted({_body(helper).__code__.co_filename for helper in _helpers(kernel)})
    stamp = crc32("".join(line for file in files for line in linecache.getlines(file)).encode())
    copy = FunctionType(kernel.__code__, kernel.__globals__)
    copy.__qualname__ = f"{kernel.__name__}_{stamp:08x}"
    return copy


def _use_cache(dispatcher: Any) -> None:
    """Numba loads all of its compiler before it reads its cache, which needs only the runtime.

    Skipping that saves time and memory. A Numba that lacks these names takes the long way.
    """
    dispatcher.enable_caching()
    with suppress(AttributeError, ImportError):
        from numba.core.runtime import rtsys

        rtsys.initialize(dispatcher.targetctx)
        dispatcher._cache.load_overload = dispatcher._cache._load_overload


class _Watcher(event.Listener):
    """Tells the user why the first run is slow, and tidies up after each function."""

    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher = dispatcher

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self._dispatcher:
            _announce()

    def on_end(self, ended: Any) -> None:
        gc.collect(1)  # a batch pauses the collector, but the compiler leaves many cycles


@cache
def _announce() -> None:
    log.warning("Compiling the fast routines. This happens once, and takes seconds.")
