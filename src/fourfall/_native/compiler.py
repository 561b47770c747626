"""Decorators that turn plain Python functions into machine code.

Keep `:=` out of such functions: Numba cannot type it in a condition.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, register_jitable

from fourfall._native.cache import DiskCache
from fourfall._native.threads import COMPILING

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels work on raw pointers, so they need no reference counting and no checks that raise.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inlined(function: Function) -> Function:
    """Let compiled code call `function` at no cost. From Python it stays plain Python."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """Compile a function that is large or recursive, for other compiled code to call."""
    # Unless it is told, Numba takes `forceinline` from whichever caller it compiles first.
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=False, **_OPTIONS)(function)
    return cast(Function, compiled)


def kernel(function: Function) -> Function:
    """Compile an entry point. It releases the GIL, and its machine code is cached on disk."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = DiskCache(function)
    return cast(Function, dispatcher)


def load(entry: Function, *example: object, on_compile: Callable[[], None]) -> Function:
    """Ready a kernel for arguments like `example`. Calls `on_compile` if it is not on disk."""
    dispatcher: Any = entry
    with COMPILING:
        wanted = tuple(numba.typeof(value) for value in example)
        if wanted not in dispatcher.overloads and not dispatcher._cache.holds(wanted):
            on_compile()
        return cast(Function, dispatcher.compile(wanted))


def intrinsic(result: Any, emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """Have compiled code replace each call of a function by LLVM instructions.

    `emit(builder, *values)` writes them. `result` is a Numba type, the index of the argument
    whose type the result shares, or a function of the arguments' types.
    """

    def type_of_result(arguments: list[Any]) -> Any:
        if isinstance(result, types.Type):
            return result
        return arguments[result] if isinstance(result, int) else result(*arguments)

    def register(function: Function) -> Function:
        class Typing(AbstractTemplate):
            key = function

            def generic(self, arguments: Any, _keywords: Any) -> Any:
                plain = [types.unliteral(argument) for argument in arguments]
                return signature(type_of_result(plain), *plain)

        infer_global(function, types.Function(Typing))

        @lower_builtin(function, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            value = emit(builder, *values)
            return context.get_dummy_value() if result is types.none else value

        return function

    return register


@intrinsic(types.none, lambda builder: builder.function.attributes.add("noinline"))
def never_inline() -> None:
    """Keep the subroutine that calls this from being copied into its own callers."""
