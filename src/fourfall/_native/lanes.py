"""`Lanes`: a SIMD vector of integers that compiled code can use like an `int`.

Operators work on all lanes at once, and an `int` operand is copied to every lane. A comparison
gives all ones in the lanes where it holds and zero in the others, ready to be used as a mask.

A vector or a single number may also be *wide*, with 128 bits. Whatever meets a wide value becomes
wide, so one function serves both widths. To the type checker they are still `Lanes` and `int`.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, Protocol, Self, TypeVar

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model

from fourfall._native import wide
from fourfall._native.compiler import intrinsic
from fourfall._native.wide import INDEX, WORD, WORD_BITS, Emit, call_llvm, is_set, split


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


class BitsType(types.Type):
    """Numba's type for a vector or, with no `lanes`, for one wide number."""

    def __init__(self, lanes: int, words: int) -> None:
        self.lanes, self.words = lanes, words
        super().__init__(name=f"Bits{lanes}x{words}")


def bits_type(lanes: int, words: int) -> Any:
    return BitsType(lanes, words) if lanes or words > 1 else types.int64


def _lanes(*kinds: Any) -> int:
    return max(getattr(kind, "lanes", 0) for kind in kinds)


def _words(*kinds: Any) -> int:
    return max(getattr(kind, "words", 1) for kind in kinds)


def _common(*kinds: Any) -> Any:
    return bits_type(_lanes(*kinds), _words(*kinds))


def _narrow(*kinds: Any) -> Any:
    return bits_type(_lanes(*kinds), 1)


@register_model(BitsType)
class _BitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: BitsType) -> None:
        word = ir.VectorType(WORD, kind.lanes) if kind.lanes else WORD
        super().__init__(manager, kind, ir.ArrayType(word, kind.words) if kind.words > 1 else word)


def broadcast(builder: Any, word: Any, like: Any) -> Any:
    """`word` in every lane, if `like` is a vector type and `word` is not yet a vector."""
    if isinstance(word.type, ir.VectorType) or not isinstance(like, ir.VectorType):
        return word
    blank = ir.Constant(like, ir.Undefined)
    first = builder.insert_element(blank, word, INDEX(0))
    return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(INDEX, like.count), None))


def _alike(builder: Any, *values: Any, beside: Any = None) -> list[Any]:
    """The values, each with as many lanes and words as any of them, or as `beside` has lanes."""
    parts = [split(builder, value) for value in values]
    lowest = [words[0] for words in parts] + (split(builder, beside) if beside else [])
    vector = next((word.type for word in lowest if isinstance(word.type, ir.VectorType)), None)
    if any(map(wide.is_wide, values)):
        for words in (words for words in parts if len(words) == 1):
            words.append(builder.ashr(words[0], wide.constant(WORD_BITS - 1, words[0].type)))
    return [wide.join(builder, [broadcast(builder, w, vector) for w in words]) for words in parts]


def _define_operator(operation: Callable[..., Any], emit: Emit, result: Emit = _common) -> None:
    @infer_global(operation)
    class Typing(AbstractTemplate):
        def generic(self, arguments: Any, _keywords: Any) -> Any:
            kinds = [kind if isinstance(kind, BitsType) else types.int64 for kind in arguments]
            return signature(result(*kinds), *kinds) if _common(*kinds) != types.int64 else None

    def lower(_context: Any, builder: Any, _call: Any, values: Any) -> Any:
        return emit(builder, *_alike(builder, *values))

    lower_builtin(operation, BitsType)(lower)
    lower_builtin(operation, BitsType, BitsType)(lower)
    lower_builtin(operation, BitsType, types.Integer)(lower)
    lower_builtin(operation, types.Integer, BitsType)(lower)


def _emit_less(builder: Any, left: Any, right: Any) -> Any:
    return builder.sext(wide.is_less(builder, left, right), split(builder, left)[0].type)


_INSTRUCTIONS: dict[str, Emit] = {
    "and_ iand": wide.word_by_word(ir.IRBuilder.and_),
    "or_ ior": wide.word_by_word(ir.IRBuilder.or_),
    "xor ixor": wide.word_by_word(ir.IRBuilder.xor),
    "invert": wide.word_by_word(ir.IRBuilder.not_),
    "add iadd": wide.add,
    "sub isub": wide.subtract,
    "neg": lambda builder, value: wide.subtract(builder, value.type(None), value),
    "mul imul": ir.IRBuilder.mul,  # not for wide values
    "lshift ilshift": wide.shift_left,
    "rshift irshift": wide.shift_right,  # zeros come in from the left, unlike with an int
}
for _names, _emit in _INSTRUCTIONS.items():
    for _name in _names.split():
        _define_operator(getattr(operator, _name), _emit)
_define_operator(operator.lt, _emit_less, _narrow)
_define_operator(
    operator.ge, lambda builder, *pair: builder.not_(_emit_less(builder, *pair)), _narrow
)


def _emit_popcount(builder: Any, value: Any) -> Any:
    counts = (call_llvm(builder, "llvm.ctpop", word.type, word) for word in split(builder, value))
    return reduce(builder.add, counts)


@intrinsic(_narrow, _emit_popcount)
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
    holds = is_set(builder, mask)
    pick = wide.word_by_word(lambda builder, *pair: builder.select(holds, *pair))
    return pick(builder, *_alike(builder, chosen, otherwise, beside=mask))


@intrinsic(lambda mask, *pair: bits_type(_lanes(mask, *pair), _words(*pair)), _emit_select)
def select(mask: Bits, chosen: Bits | int, otherwise: Bits | int) -> Bits:
    """`chosen` where `mask` is not zero, and `otherwise` elsewhere."""
    return chosen if mask else otherwise  # type: ignore[return-value, unused-ignore]


def _emit_any_bit(builder: Any, value: Any) -> Any:
    flags = is_set(builder, value)
    if not isinstance(flags.type, ir.VectorType):
        return flags
    return is_set(builder, builder.bitcast(flags, ir.IntType(flags.type.count)))


@intrinsic(types.boolean, _emit_any_bit)
def any_bit(value: Lanes | int) -> bool:
    """Whether any bit is set, in any lane."""
    return bool(value)


def _emit_lane(builder: Any, value: Any, index: Any) -> Any:
    return wide.join(builder, [builder.extract_element(w, index) for w in split(builder, value)])


@intrinsic(lambda value, _: bits_type(0, value.words), _emit_lane)
def lane(value: Lanes, index: int) -> int:
    """The value in one lane."""
    raise NotImplementedError("only compiled code has lanes")


def _emit_words_of(builder: Any, value: Any) -> Any:
    words = split(builder, value)
    return cgutils.pack_array(builder, [*words, words[0].type(None)][:2])


@intrinsic(lambda value: types.UniTuple(_narrow(value), 2), _emit_words_of)
def words_of(value: Bits) -> tuple[Bits, Bits]:
    """The low and the high 64 bits. Only a wide value has any high ones."""
    raise NotImplementedError("Python has divmod")


def _emit_from_words(builder: Any, like: Any, *words: Any) -> Any:
    return wide.join(builder, list(words[: len(split(builder, like))]))


@intrinsic(0, _emit_from_words)
def from_words(like: int, low: int, high: int) -> int:
    """A number that is as wide as `like`."""
    raise NotImplementedError("Python has shifts")


@intrinsic(types.int64, lambda builder, v: call_llvm(builder, "llvm.vector.reduce.smax", WORD, v))
def highest(value: Lanes) -> int:
    """The largest value in any lane."""
    raise NotImplementedError("only compiled code has lanes")
