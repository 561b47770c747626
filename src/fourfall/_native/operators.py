"""Teach Numba the type of vectors and wide numbers, and Python's operators on them."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model

from fourfall._native import wide
from fourfall._native.wide import INDEX, WORD, WORD_BITS, Emit, split


class BitsType(types.Type):
    """Numba's type for a vector or, with no `lanes`, for one wide number."""

    def __init__(self, lanes: int, words: int) -> None:
        self.lanes, self.words = lanes, words
        super().__init__(name=f"Bits{lanes}x{words}")


def bits_type(lanes: int, words: int) -> Any:
    return BitsType(lanes, words) if lanes or words > 1 else types.int64


def lanes_in(*kinds: Any) -> int:
    return max(getattr(kind, "lanes", 0) for kind in kinds)


def words_in(*kinds: Any) -> int:
    return max(getattr(kind, "words", 1) for kind in kinds)


def _common_type(*kinds: Any) -> Any:
    return bits_type(lanes_in(*kinds), words_in(*kinds))


def narrow_type(*kinds: Any) -> Any:
    return bits_type(lanes_in(*kinds), 1)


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


def alike(builder: Any, *values: Any, beside: Any = None) -> list[Any]:
    """The values, each with as many lanes and words as any of them, or as `beside` has lanes."""
    parts = [split(builder, value) for value in values]
    lowest = [words[0] for words in parts] + (split(builder, beside) if beside else [])
    vector = next((word.type for word in lowest if isinstance(word.type, ir.VectorType)), None)
    if any(map(wide.is_wide, values)):
        for words in (words for words in parts if len(words) == 1):
            words.append(builder.ashr(words[0], wide.constant(WORD_BITS - 1, words[0].type)))
    return [wide.join(builder, [broadcast(builder, w, vector) for w in words]) for words in parts]


def _define_operator(
    operation: Callable[..., Any], emit: Emit, result: Emit = _common_type
) -> None:
    @infer_global(operation)
    class Typing(AbstractTemplate):
        def generic(self, arguments: Any, _keywords: Any) -> Any:
            kinds = [kind if isinstance(kind, BitsType) else types.int64 for kind in arguments]
            return (
                signature(result(*kinds), *kinds) if _common_type(*kinds) != types.int64 else None
            )

    def lower(_context: Any, builder: Any, _call: Any, values: Any) -> Any:
        return emit(builder, *alike(builder, *values))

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
_define_operator(operator.lt, _emit_less, narrow_type)
_define_operator(
    operator.ge, lambda builder, *pair: builder.not_(_emit_less(builder, *pair)), narrow_type
)
