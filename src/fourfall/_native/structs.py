"""Structs in raw memory, for kernels whose state has some structure.

A struct is a class whose fields are `int`s, or arrays such as `Annotated[Words, 4]` and
`Annotated[StructArray[Other], 4]`. Compiled code holds it as a pointer. Nothing checks any bounds.
"""

import operator
from functools import cache
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numba.core import types
from numba.core.imputils import lower_builtin, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import NativeValue, models, register_model, unbox

from fourfall._native.memory import WORD_BYTES, MemoryBlock
from fourfall._native.wide import WORD

Kind = TypeVar("Kind", bound="Struct")
Kind_co = TypeVar("Kind_co", covariant=True)


class StructArray(Protocol[Kind_co]):
    def __getitem__(self, index: int, /) -> Kind_co: ...


class Struct:
    """Python can read and write the fields of one from `allocate`, and pass it to a kernel."""

    _view: ClassVar[Any]
    _address: ClassVar[int]

    def __getattr__(self, name: str) -> Any:
        field = _layout(type(self)).fields.get(name)
        if field is None:
            raise AttributeError(name)
        if field.struct:
            return _PythonStructArray(
                field.struct, self._view[name], self._address + field.offset * WORD_BYTES
            )
        return self._view[name] if field.is_array else int(self._view[name])

    def __setattr__(self, name: str, value: Any) -> None:
        if _layout(type(self)).fields[name].is_array:
            self._view[name][: len(value)] = value
        else:
            self._view[name] = value

    @property
    def _numba_type_(self) -> Any:
        return _StructType(type(self))


def allocate(kind: type[Kind]) -> Kind:
    """A struct of zeros. Assigning a list to an array of words fills its start."""
    block = MemoryBlock(_layout(kind).words)
    return _bound(kind, block.array.view(_layout(kind).dtype)[0], block.address)


def copy_fields(source: Kind, target: Kind) -> None:
    """The target may be of a subclass, whose other fields stay as they are."""
    for name in _layout(type(source)).fields:
        target._view[name] = source._view[name]


def _bound(kind: type[Kind], view: Any, address: int) -> Kind:
    struct = kind()
    vars(struct).update(_view=view, _address=address)
    return struct


class _PythonStructArray(NamedTuple):
    kind: type[Struct]
    views: Any
    address: int

    def __getitem__(self, index: Any) -> Any:
        kind, views, address = self
        return _bound(kind, views[index], address + index * _layout(kind).dtype.itemsize)


class _StructField(NamedTuple):
    offset: int
    is_array: bool
    struct: type[Struct] | None


class _StructLayout(NamedTuple):
    fields: dict[str, _StructField]
    words: int
    dtype: Any


def _layout(kind: type) -> _StructLayout:
    return _measured(kind)


@cache
def _measured(kind: type) -> _StructLayout:
    fields, formats, words = {}, [], 0
    for name, hint in get_type_hints(kind, include_extras=True).items():
        if name.startswith("_"):
            continue
        array, *count = get_args(hint) or [None]
        inner = next(iter(get_args(array)), None)
        fields[name] = _StructField(words, bool(count), inner)
        formats.append((name, _layout(inner).dtype if inner else np.int64, tuple(count)))
        words += np.dtype(cast(Any, formats[-1][1:])).itemsize // WORD_BYTES
    return _StructLayout(fields, words, np.dtype(cast(Any, formats)))


class _StructType(types.Type):
    def __init__(self, kind: type[Struct], is_array: bool = False) -> None:
        self.kind, self.is_array = kind, is_array
        super().__init__(name=f"{kind.__module__}.{kind.__name__}{'[]' * is_array}")


@register_model(_StructType)
class _StructModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _StructType) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@unbox(_StructType)
def _unbox(_type: Any, struct: Any, unboxer: Any) -> Any:
    address = unboxer.pyapi.object_getattr_string(struct, "_address")
    number = unboxer.pyapi.long_as_longlong(address)
    unboxer.pyapi.decref(address)
    return NativeValue(unboxer.builder.inttoptr(number, WORD.as_pointer()))


@infer_getattr
class _StructAttributes(AttributeTemplate):
    key = _StructType

    def generic_resolve(self, owner: _StructType, name: str) -> Any:
        field = _layout(owner.kind).fields[name]
        if field.struct:
            return _StructType(field.struct, is_array=True)
        return types.CPointer(types.int64) if field.is_array else types.int64


@lower_getattr_generic(_StructType)
def _get(_context: Any, builder: Any, owner: _StructType, pointer: Any, name: str) -> Any:
    field = _layout(owner.kind).fields[name]
    place = builder.gep(pointer, [WORD(field.offset)], inbounds=True)
    return place if field.is_array else builder.load(place)


@lower_setattr_generic(_StructType)
def _set(context: Any, builder: Any, call: Any, values: Any, name: str) -> None:
    place = builder.gep(
        values[0], [WORD(_layout(call.args[0].kind).fields[name].offset)], inbounds=True
    )
    builder.store(context.cast(builder, values[1], call.args[1], types.int64), place)


@infer_global(operator.getitem)
class _StructIndexing(AbstractTemplate):
    def generic(self, arguments: Any, _keywords: Any) -> Any:
        if isinstance(array := arguments[0], _StructType) and array.is_array:
            return signature(_StructType(array.kind), array, types.int64)
        return None


@lower_builtin(operator.getitem, _StructType, types.Integer)
def _item(_context: Any, builder: Any, call: Any, values: Any) -> Any:
    offset = builder.mul(values[1], WORD(_layout(call.args[0].kind).words))
    return builder.gep(values[0], [offset], inbounds=True)
