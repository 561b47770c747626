"""Values that the compiler treats as constants.

The Numba *type* of a `Constants` object carries the object itself. A kernel that takes one is
compiled, and cached, once for each distinct value, with its attributes folded into the code.
"""

from dataclasses import astuple
from functools import cached_property
from typing import Any, cast

from numba.core import types
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, models, register_model, unbox

from fourfall._native.lanes import Lanes
from fourfall._native.operators import bits_type
from fourfall._native.wide import WORD_BITS


class Wide(int):
    """An attribute, or a lane of one, that compiled code sees as 128 bits."""


class Constants:
    """Base of frozen dataclasses whose attributes are ints or come from `constant_lanes`."""

    @cached_property
    def _numba_type_(self) -> Any:
        return _ConstantsType(self)


def constant_lanes(values: list[int]) -> Lanes:
    """An attribute that compiled code sees as a vector."""
    return cast(Lanes, values)


class _ConstantsType(types.Dummy):
    def __init__(self, value: Constants) -> None:
        # Not the object itself: it holds this type, and a cycle would upset the pickled cache.
        self.kind, self.arguments = type(value), astuple(cast(Any, value))
        super().__init__(name=repr(value))

    def attribute(self, name: str) -> Any:
        return getattr(self.kind(*self.arguments), name)


register_model(_ConstantsType)(models.OpaqueModel)


@unbox(_ConstantsType)
def _unbox(_type: Any, _object: Any, unboxer: Any) -> Any:
    return NativeValue(unboxer.context.get_dummy_value())


def _type_of(constant: Any) -> Any:
    lanes, sample = (len(constant), constant[0]) if isinstance(constant, list) else (0, constant)
    return bits_type(lanes, 2 if isinstance(sample, Wide) else 1)


def _word(constant: Any, index: int) -> Any:
    if isinstance(constant, list):
        return [_word(value, index) for value in constant]
    return constant >> index * WORD_BITS & (1 << WORD_BITS) - 1


@infer_getattr
class _ConstantAttributes(AttributeTemplate):
    key = _ConstantsType

    def generic_resolve(self, owner: _ConstantsType, name: str) -> Any:
        return _type_of(owner.attribute(name))


@lower_getattr_generic(_ConstantsType)
def _lower_attribute(context: Any, _builder: Any, owner: Any, _value: Any, name: str) -> Any:
    constant = owner.attribute(name)
    kind = _type_of(constant)
    if getattr(kind, "words", 1) > 1:
        constant = [_word(constant, index) for index in range(kind.words)]
    return context.get_value_type(kind)(constant)
