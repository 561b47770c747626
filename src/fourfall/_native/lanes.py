"""`Lanes`: a SIMD vector of integers that compiled code can use like an `int`.

Operators work on all lanes at once, and an `int` operand is copied to every lane. A comparison
gives all ones in the lanes where it holds and zero in the others, ready to be used as a mask.

A vector or a single number may also be *wide*, with 128 bits. Whatever meets a wide value becomes
wide, so one function serves both widths. To the type checker they are still `Lanes` and `int`.
"""

from functools import reduce
from typing import Any, Protocol, Self, TypeVar

from llvmlite import ir
from numba.core import cgutils, types

from fourfall._native import wide
from fourfall._native.compiler import intrinsic
from fourfall._native.operators import alike, bits_type, lanes_in, narrow_type, words_in
from fourfall._native.wide import INDEX, WORD, call_llvm, is_set, split

LANES = 4  # one AVX2 register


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


def _emit_popcount(builder: Any, value: Any) -> Any:
    counts = (call_llvm(builder, "llvm.ctpop", word.type, word) for word in split(builder, value))
    return reduce(builder.add, counts)


@intrinsic(narrow_type, _emit_popcount)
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
    return pick(builder, *alike(builder, chosen, otherwise, beside=mask))


@intrinsic(lambda mask, *pair: bits_type(lanes_in(mask, *pair), words_in(*pair)), _emit_select)
def select(mask: Bits, chosen: Bits | int, otherwise: Bits | int) -> Bits:
    """`chosen` where `mask` is not zero, and `otherwise` elsewhere."""
    return chosen if mask else otherwise  # type: ignore[return-value, unused-ignore]


def _emit_lanes_set(builder: Any, value: Any) -> Any:
    flags = is_set(builder, value)
    if isinstance(flags.type, ir.VectorType):
        flags = builder.bitcast(flags, ir.IntType(flags.type.count))
    return builder.zext(flags, WORD)


@intrinsic(types.int64, _emit_lanes_set)
def lanes_set(value: Lanes) -> int:
    """One bit for each lane, which is set if the lane is not zero."""
    raise NotImplementedError("only compiled code has lanes")


@intrinsic(types.boolean, lambda builder, value: is_set(builder, _emit_lanes_set(builder, value)))
def any_bit(value: Lanes | int) -> bool:
    """Whether any bit is set, in any lane."""
    return bool(value)


def _emit_short_product(builder: Any, value: Any, factor: Any) -> Any:
    halves = ir.VectorType(INDEX, 2 * LANES)
    pair = [builder.bitcast(each, halves) for each in alike(builder, value, factor)]
    return builder.bitcast(builder.mul(*pair), value.type)


@intrinsic(0, _emit_short_product)
def short_product(value: Lanes, factor: int) -> Lanes:
    """The low 32 bits of the product, for a `value` that fits them. AVX2 has no wider multiply."""
    raise NotImplementedError("only compiled code has lanes")


def _emit_words_of(builder: Any, value: Any) -> Any:
    words = split(builder, value)
    return cgutils.pack_array(builder, [*words, words[0].type(None)][:2])


@intrinsic(lambda value: types.UniTuple(narrow_type(value), 2), _emit_words_of)
def words_of(value: Bits) -> tuple[Bits, Bits]:
    """The low and the high 64 bits. Only a wide value has any high ones."""
    raise NotImplementedError("Python has divmod")


def _emit_from_words(builder: Any, like: Any, words: Any) -> Any:
    return words if wide.is_wide(like) else split(builder, words)[0]


@intrinsic(0, _emit_from_words)
def from_words(like: int, words: tuple[int, int]) -> int:
    """The number with this low and high word, as wide as `like`."""
    raise NotImplementedError("Python has shifts")


def _emit_highest(builder: Any, value: Any) -> Any:
    short = builder.trunc(value, ir.VectorType(INDEX, LANES))
    return builder.sext(call_llvm(builder, "llvm.vector.reduce.smax", INDEX, short), WORD)


@intrinsic(types.int64, _emit_highest)
def highest(value: Lanes) -> int:
    """The largest value in any lane. All must fit 32 bits, where AVX2 has an instruction for it."""
    raise NotImplementedError("only compiled code has lanes")


def _emit_spread(builder: Any, bits: Any) -> Any:
    vectors = [ir.VectorType(WORD, LANES)(None) for _ in split(builder, bits)]
    _, one = alike(builder, bits, WORD(1))
    both = wide.word_by_word(ir.IRBuilder.and_)
    for index in map(INDEX, range(LANES)):
        pairs = zip(vectors, split(builder, bits), strict=True)
        vectors = [builder.insert_element(vector, word, index) for vector, word in pairs]
        bits = both(builder, bits, wide.subtract(builder, bits, one))
    tails = wide.join(builder, vectors)
    return both(builder, tails, wide.subtract(builder, tails.type(None), tails))


@intrinsic(lambda bits: bits_type(LANES, words_in(bits)), _emit_spread)
def spread(bits: int) -> Lanes:
    """Each of the lowest bits that are set, in a lane of its own."""
    raise NotImplementedError("only compiled code has lanes")
