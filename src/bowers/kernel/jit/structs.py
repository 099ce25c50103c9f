"""Structs in a kernel, and in the numpy arrays that carry them there.

numba's own records would do, but it makes a whole array object for each use of a list in one. That is slower
to run, and much slower to compile, than the bare addresses used here.
"""

# mypy: disable-error-code="no-untyped-call, untyped-decorator"

import operator
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.typing.templates import AttributeTemplate
from numpy.typing import NDArray

from bowers.kernel import struct
from bowers.kernel.jit.lowering import lowers
from bowers.kernel.jit.memory import LINE, aligned, data_of
from bowers.kernel.struct import S, Struct, StructType

Structs: TypeAlias = NDArray[np.void]
"""An array of structs. Python reads a field by its name, and a kernel uses `struct_at` or `structs_in`."""

_extending: Any = extending  # its type stubs leave out what is used here
_types: Any = types
_WORD = ir.IntType(64)


@cache
def dtype_of(kind: StructType) -> np.dtype[np.void]:
    items = [field.item if isinstance(field.item, str) else dtype_of(field.item) for field in kind.fields]
    shapes = [(field.capacity,) if field.capacity else () for field in kind.fields]
    return np.dtype(list(zip([field.name for field in kind.fields], items, shapes, strict=True)), align=True)


def zeros(kind: StructType, size: int) -> Structs:
    return aligned(size, dtype_of(kind))


def packed(*structs: Struct) -> Structs:
    """Structs of one kind, as an array."""
    array = zeros(type(structs[0]), len(structs))
    array[:] = [_values(each) for each in structs]
    return array


def _values(struct: Struct) -> tuple[Any, ...]:
    """As numpy takes a record. A list of structs is filled out with empty ones."""
    values = []
    for name, item, capacity in type(struct).fields:
        value = getattr(struct, name)
        if isinstance(item, str):
            values.append(value)
        elif capacity:
            values.append([*map(_values, value), *[_values(item())] * (capacity - len(value))])
        else:
            values.append(_values(value))
    return tuple(values)


def struct_at(kind: type[S], array: Structs, row: int) -> S:
    """Only a kernel can call this."""
    raise NotImplementedError


def structs_in(kind: type[S], array: Structs) -> Sequence[S]:
    """Only a kernel can call this, and it can only index the result."""
    raise NotImplementedError


def size_of(kind: StructType) -> int:
    """In bytes."""
    return dtype_of(kind).itemsize


class _Address(_types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        # A record's own name spells out every field, and would be repeated in the name of each function.
        super().__init__(f"{type(self).__name__}{zlib.crc32(str(target).encode())}")


class Ref(_Address):
    """Of a struct."""


class Items(_Address):
    """Of a list."""


def ref_to(kind: StructType) -> Any:
    return Ref(numba.from_dtype(dtype_of(kind)))


def _as_read(stored: Any) -> Any:
    """Every integer is read as a word, so that a function is not compiled again for each width."""
    if isinstance(stored, _types.Record):
        return Ref(stored)
    if isinstance(stored, _types.NestedArray):
        return Items(stored.dtype)
    return types.int64 if isinstance(stored, _types.Integer) else stored


def _bytes(context: Any, stored: Any) -> int:
    is_record = isinstance(stored, _types.Record)
    return int(stored.size if is_record else context.get_abi_sizeof(context.get_data_type(stored)))


def _load(context: Any, builder: Any, stored: Any, place: Any) -> Any:
    if isinstance(stored, _types.Record | _types.NestedArray):
        return place
    pointer = builder.bitcast(place, context.get_data_type(stored).as_pointer())
    return context.cast(builder, context.unpack_value(builder, stored, pointer), stored, _as_read(stored))


def _store(context: Any, builder: Any, stored: Any, place: Any, kind: Any, value: Any) -> None:
    if isinstance(stored, _types.Record | _types.NestedArray):
        raise TypingError("A struct or a list is not copied by `=`. Use `assign`.")
    pointer = builder.bitcast(place, context.get_data_type(stored).as_pointer())
    context.pack_value(builder, stored, context.cast(builder, value, kind, stored), pointer)


def _field(builder: Any, ref: Any, start: Any, name: str) -> Any:
    return builder.gep(start, [_WORD(ref.target.offset(name))], inbounds=True)


def _item(context: Any, builder: Any, stored: Any, start: Any, kind: Any, place: Any) -> Any:
    place = context.cast(builder, place, kind, types.int64)
    return builder.gep(start, [builder.mul(place, _WORD(_bytes(context, stored)))], inbounds=True)


for _kind in (Ref, Items):
    _extending.register_model(_kind)(_extending.models.OpaqueModel)


@_extending.typeof_impl.register(StructType)
def _type_of_a_class(kind: StructType, _: Any) -> Any:
    return _types.TypeRef(ref_to(kind))


@_extending.infer_getattr
class _Fields(AttributeTemplate):
    key = Ref

    def generic_resolve(self, ref: Any, name: str) -> Any:  # type: ignore[override]
        return _as_read(ref.target.typeof(name)) if name in ref.target.fields else None


@_extending.lower_getattr_generic(Ref)
def _get_field(context: Any, builder: Any, ref: Any, start: Any, name: str) -> Any:
    return _load(context, builder, ref.target.typeof(name), _field(builder, ref, start, name))


@_extending.lower_setattr_generic(Ref)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (ref, kind), (start, value) = signature.args, arguments
    _store(context, builder, ref.target.typeof(name), _field(builder, ref, start, name), kind, value)


@_extending.type_callable(operator.getitem)
def _type_of_an_item(_: Any) -> Any:
    return lambda items, place: _as_read(items.target) if isinstance(items, Items) else None


@_extending.type_callable(operator.setitem)
def _type_of_setting(_: Any) -> Any:
    return lambda items, place, value: types.none if isinstance(items, Items) else None


@_extending.lower_builtin(operator.getitem, Items, types.Any)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    stored = signature.args[0].target
    place = _item(context, builder, stored, arguments[0], signature.args[1], arguments[1])
    return _load(context, builder, stored, place)


@_extending.lower_builtin(operator.setitem, Items, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    stored = signature.args[0].target
    place = _item(context, builder, stored, arguments[0], signature.args[1], arguments[1])
    _store(context, builder, stored, place, signature.args[2], arguments[2])
    return context.get_dummy_value()


def _checked(kind: Any, array: Any) -> Any:
    if array.dtype != kind.instance_type.target:
        raise TypingError("The array holds another kind of struct.")
    return array.dtype


@lowers(structs_in, lambda kind, array: Items(_checked(kind, array)))
def _structs_in(context: Any, builder: Any, kinds: Any, _: Any, array: Any) -> Any:
    return builder.bitcast(data_of(context, builder, kinds[1], array), cgutils.voidptr_t)


@lowers(struct_at, lambda kind, array, row: Ref(_checked(kind, array)))
def _struct_at(context: Any, builder: Any, kinds: Any, _: Any, array: Any, row: Any) -> Any:
    return _item(
        context, builder, kinds[1].dtype, _structs_in(context, builder, kinds, _, array), kinds[2], row
    )


@lowers(size_of, types.int64)
def _size_of(context: Any, builder: Any, kinds: Any, _: Any) -> Any:
    return _WORD(kinds[0].instance_type.target.size)


@lowers(struct.local, lambda kind: kind.instance_type)
def _local(context: Any, builder: Any, kinds: Any, _: Any) -> Any:
    ref = kinds[0].instance_type
    with builder.goto_entry_block():
        room = builder.alloca(ir.ArrayType(cgutils.int8_t, ref.target.size))
    room.align = LINE
    start = builder.bitcast(room, cgutils.voidptr_t)
    _clear(context, builder, [ref], start)
    return start


@lowers(struct.clear, types.none)
def _clear(context: Any, builder: Any, kinds: Any, start: Any) -> None:
    cgutils.memset(builder, start, _WORD(kinds[0].target.size), 0)


@lowers(struct.assign, lambda target, source: types.none if target == source else None)
def _assign(context: Any, builder: Any, kinds: Any, target: Any, source: Any) -> None:
    cgutils.raw_memcpy(builder, target, source, _WORD(kinds[0].target.size), 1)
