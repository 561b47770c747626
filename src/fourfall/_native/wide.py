"""LLVM instructions for 128-bit integers, each kept as a low and a high 64-bit word.

The words may be vectors. LLVM has vectors of 128-bit integers too, but it takes them apart, which
costs forty times the instructions. Every function here also takes plain 64-bit values.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

WORD_BITS = 64
WORD = ir.IntType(WORD_BITS)
INDEX = ir.IntType(32)

Emit = Callable[..., Any]


def is_wide(value: Any) -> bool:
    return isinstance(value.type, ir.ArrayType)


def split(builder: Any, value: Any) -> list[Any]:
    """The words of a value, the lowest first."""
    return cgutils.unpack_tuple(builder, value) if is_wide(value) else [value]


def join(builder: Any, words: list[Any]) -> Any:
    return cgutils.pack_array(builder, words) if len(words) > 1 else words[0]


def constant(number: int, like: Any) -> Any:
    """A number in every lane of the type `like`."""
    return like([number] * like.count if isinstance(like, ir.VectorType) else number)


def call_llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Call one of LLVM's own functions, in the variant for the first value's type."""
    kind = values[0].type
    suffix = f"v{kind.count}i{kind.element.width}" if isinstance(kind, ir.VectorType) else kind
    function_type = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, function_type, f"{name}.{suffix}")
    return builder.call(function, values)


def word_by_word(emit: Emit) -> Emit:
    def each(builder: Any, *values: Any) -> Any:
        columns = zip(*(split(builder, value) for value in values), strict=True)
        return join(builder, [emit(builder, *words) for words in columns])

    return each


def is_set(builder: Any, value: Any) -> Any:
    """A flag for each lane: whether it is not zero."""
    low, *high = split(builder, value)
    either = builder.or_(low, *high) if high else low
    return builder.icmp_signed("!=", either, either.type(None))


def add(builder: Any, left: Any, right: Any) -> Any:
    if not is_wide(left):
        return builder.add(left, right)
    low, high = split(builder, word_by_word(ir.IRBuilder.add)(builder, left, right))
    carry = builder.icmp_unsigned("<", low, split(builder, left)[0])
    return join(builder, [low, builder.add(high, builder.zext(carry, low.type))])


def subtract(builder: Any, left: Any, right: Any) -> Any:
    if not is_wide(left):
        return builder.sub(left, right)
    low, high = split(builder, word_by_word(ir.IRBuilder.sub)(builder, left, right))
    borrow = builder.icmp_unsigned("<", split(builder, left)[0], split(builder, right)[0])
    return join(builder, [low, builder.sub(high, builder.zext(borrow, low.type))])


def shift_left(builder: Any, value: Any, count: Any) -> Any:
    if not is_wide(value):
        return builder.shl(value, count)
    (low, high), (bits, is_far) = split(builder, value), _distance(builder, count)
    near = [builder.shl(low, bits), call_llvm(builder, "llvm.fshl", low.type, high, low, bits)]
    return _either(builder, is_far, [low.type(None), near[0]], near)


def shift_right(builder: Any, value: Any, count: Any) -> Any:
    if not is_wide(value):
        return builder.lshr(value, count)
    (low, high), (bits, is_far) = split(builder, value), _distance(builder, count)
    near = [call_llvm(builder, "llvm.fshr", low.type, high, low, bits), builder.lshr(high, bits)]
    return _either(builder, is_far, [near[1], low.type(None)], near)


def is_less(builder: Any, left: Any, right: Any) -> Any:
    """A flag for each lane. The values have signs."""
    if not is_wide(left):
        return builder.icmp_signed("<", left, right)
    (low, high), (other_low, other_high) = split(builder, left), split(builder, right)
    by_low = builder.icmp_unsigned("<", low, other_low)
    by_high = builder.icmp_signed("<", high, other_high)
    return builder.select(builder.icmp_signed("==", high, other_high), by_low, by_high)


def _distance(builder: Any, count: Any) -> tuple[Any, Any]:
    """A shift within a word, and whether it is by a whole word more. Constants fold both away."""
    count = split(builder, count)[0]
    last = constant(WORD_BITS - 1, count.type)
    return builder.and_(count, last), builder.icmp_unsigned(">", count, last)


def _either(builder: Any, flag: Any, chosen: list[Any], otherwise: list[Any]) -> Any:
    pairs = zip(chosen, otherwise, strict=True)
    return join(builder, [builder.select(flag, *pair) for pair in pairs])
