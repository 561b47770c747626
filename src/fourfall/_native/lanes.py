"""`Lanes`: a SIMD vector of 64-bit integers that compiled code can use like an `int`.

Operators work on all lanes at once, and an `int` operand is copied to every lane. A comparison
gives all ones in the lanes where it holds and zero in the others, ready to be used as a mask.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, Self, TypeVar

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model

from fourfall._native.compiler import intrinsic

WORD = ir.IntType(64)
INDEX = ir.IntType(32)


class Lanes(Protocol):
    """The type checker's view of a vector. Vectors exist only inside compiled code."""

    def __and__(self, other: Self | int) -> Self: ...
    def __rand__(self, other: int) -> Self: ...
    def __or__(self, other: Self | int) -> Self: ...
    def __ror__(self, other: int) -> Self: ...
    def __xor__(self, other: Self | int) -> Self: ...
    def __rxor__(self, other: int) -> Self: ...
    def __add__(self, other: Self | int) -> Self: ...
    def __radd__(self, other: int) -> Self: ...
    def __sub__(self, other: Self | int) -> Self: ...
    def __rsub__(self, other: int) -> Self: ...
    def __mul__(self, other: Self | int) -> Self: ...
    def __rmul__(self, other: int) -> Self: ...
    def __lshift__(self, other: Self | int) -> Self: ...
    def __rshift__(self, other: Self | int) -> Self: ...
    def __lt__(self, other: Self | int) -> Self: ...
    def __ge__(self, other: Self | int) -> Self: ...
    def __invert__(self) -> Self: ...
    def __neg__(self) -> Self: ...


Bits = TypeVar("Bits", int, Lanes)


class LanesType(types.Type):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(name=f"Lanes{count}")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: LanesType) -> None:
        super().__init__(manager, numba_type, ir.VectorType(WORD, numba_type.count))


def broadcast(builder: Any, value: Any, like: Any) -> Any:
    """`value` in every lane, if `like` is a vector type and `value` is not yet a vector."""
    if isinstance(value.type, ir.VectorType) or not isinstance(like, ir.VectorType):
        return value
    blank = ir.Constant(like, ir.Undefined)
    first = builder.insert_element(blank, value, INDEX(0))
    return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(INDEX, like.count), None))


def call_llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Call one of LLVM's own functions, in the variant for the first value's type."""
    kind = values[0].type
    suffix = f"v{kind.count}i{kind.element.width}" if isinstance(kind, ir.VectorType) else kind
    function_type = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, function_type, f"{name}.{suffix}")
    return builder.call(function, values)


def _comparison(symbol: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, left, right: builder.sext(
        builder.icmp_signed(symbol, left, right), left.type
    )


def _define_operator(operation: Callable[..., Any], emit: Callable[..., Any]) -> None:
    @infer_global(operation)
    class Typing(AbstractTemplate):
        def generic(self, arguments: Any, _keywords: Any) -> Any:
            vector = next((kind for kind in arguments if isinstance(kind, LanesType)), None)
            if vector is None:
                return None
            return signature(vector, *(a if a == vector else types.int64 for a in arguments))

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        vector = context.get_value_type(call.return_type)
        return emit(builder, *(broadcast(builder, value, vector) for value in values))

    lower_builtin(operation, LanesType)(lower)
    lower_builtin(operation, LanesType, LanesType)(lower)
    lower_builtin(operation, LanesType, types.Integer)(lower)
    lower_builtin(operation, types.Integer, LanesType)(lower)


_INSTRUCTIONS = {
    "and_": ("and_", "iand"),
    "or_": ("or_", "ior"),
    "xor": ("xor", "ixor"),
    "add": ("add", "iadd"),
    "sub": ("sub", "isub"),
    "mul": ("mul", "imul"),
    "shl": ("lshift", "ilshift"),
    "lshr": ("rshift", "irshift"),  # zeros come in from the left, unlike with an int
    "not_": ("invert",),
}
for _instruction, _operations in _INSTRUCTIONS.items():
    for _operation in _operations:
        _define_operator(getattr(operator, _operation), getattr(ir.IRBuilder, _instruction))
_define_operator(operator.neg, lambda builder, value: builder.sub(value.type(None), value))
_define_operator(operator.lt, _comparison("<"))
_define_operator(operator.ge, _comparison(">="))


@intrinsic(0, lambda builder, value: call_llvm(builder, "llvm.ctpop", value.type, value))
def popcount(value: Bits) -> Bits:
    """The number of bits that are set."""
    raise NotImplementedError("Python has int.bit_count")


@intrinsic(0, lambda builder, bits: call_llvm(builder, "llvm.cttz", WORD, bits, cgutils.false_bit))
def lowest_bit(bits: int) -> int:
    """The index of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


def _emit_bit_length(builder: Any, bits: Any) -> Any:
    return builder.sub(WORD(64), call_llvm(builder, "llvm.ctlz", WORD, bits, cgutils.false_bit))


@intrinsic(0, _emit_bit_length)
def bit_length(bits: int) -> int:
    """How many bits a number that is not negative needs."""
    return bits.bit_length()


def _emit_select(builder: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    holds = builder.icmp_signed("!=", mask, mask.type(None))
    return builder.select(holds, *(broadcast(builder, v, mask.type) for v in (chosen, otherwise)))


@intrinsic(0, _emit_select)
def select(mask: Bits, chosen: Bits | int, otherwise: Bits | int) -> Bits:
    """`chosen` where `mask` is not zero, and `otherwise` elsewhere."""
    return chosen if mask else otherwise  # type: ignore[return-value, unused-ignore]


@intrinsic(0, lambda builder, *pair: call_llvm(builder, "llvm.smin", pair[0].type, *pair))
def minimum(left: Lanes, right: Lanes) -> Lanes:
    """The smaller value in each lane."""
    raise NotImplementedError("only compiled code has lanes")


def _emit_any_lane(builder: Any, value: Any) -> Any:
    flags = builder.icmp_signed("!=", value, value.type(None))
    packed = builder.bitcast(flags, ir.IntType(value.type.count))
    return builder.icmp_signed("!=", packed, packed.type(0))


@intrinsic(types.boolean, _emit_any_lane)
def any_lane(value: Lanes) -> bool:
    """Whether any lane is not zero."""
    raise NotImplementedError("only compiled code has lanes")


@intrinsic(types.int64, lambda builder, value, index: builder.extract_element(value, index))
def lane(value: Lanes, index: int) -> int:
    """The value in one lane."""
    raise NotImplementedError("only compiled code has lanes")


@intrinsic(types.int64, lambda builder, v: call_llvm(builder, "llvm.vector.reduce.smax", WORD, v))
def highest(value: Lanes) -> int:
    """The largest value in any lane."""
    raise NotImplementedError("only compiled code has lanes")
