"""Pointers and four-lane arithmetic for compiled code.

The simplex spends its time in loops of about 28 numbers, too short for the compiler to vectorise
well by itself. These few operations are plain LLVM, so they suit any processor.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 4
BYTE_LANES = 32

_DOUBLES = ir.VectorType(ir.DoubleType(), LANES)
_INDEX = ir.IntType(32)
_operation: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


_lanes = _Lanes()
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _DOUBLES))


def _vector_at(builder: Any, start: Any, offset: Any, lanes: int) -> Any:
    vector = ir.VectorType(start.type.pointee, lanes)
    return builder.bitcast(builder.gep(start, [offset]), vector.as_pointer())


@_operation
def pointer(_: Any, array: Any, offset: Any) -> Any:
    """The address of an item of a contiguous array, counted flat. Indexing it checks nothing."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])

    return types.CPointer(array.dtype)(array, types.intp), emit


@_operation
def load(_: Any, start: Any, offset: Any) -> Any:
    """Four doubles, or four bytes as doubles."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        loaded = builder.load(_vector_at(builder, values[0], values[1], LANES), align=1)
        return loaded if start.dtype == types.float64 else builder.uitofp(loaded, _DOUBLES)

    return _lanes(start, types.intp), emit


@_operation
def store(_: Any, start: Any, offset: Any, lanes: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> None:
        builder.store(values[2], _vector_at(builder, values[0], values[1], LANES), align=1)

    return types.void(start, types.intp, lanes), emit


@_operation
def spread(_: Any, number: Any) -> Any:
    """One number in every lane."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        first = builder.insert_element(_DOUBLES(None), values[0], _INDEX(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, LANES)(None))

    return _lanes(types.float64), emit


@_operation
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a × b + c."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        kind = ir.FunctionType(_DOUBLES, [_DOUBLES] * 3)
        name = f"llvm.fmuladd.v{LANES}f64"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

    return _lanes(a, b, c), emit


@_operation
def larger(_: Any, a: Any, b: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *values), *values)

    return _lanes(a, b), emit


@_operation
def total(_: Any, lanes: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        a, b, c, d = (builder.extract_element(values[0], _INDEX(i)) for i in range(LANES))
        return builder.fadd(builder.fadd(a, c), builder.fadd(b, d))

    return types.float64(lanes), emit


@_operation
def any_above(_: Any, first: Any, second: Any, offset: Any) -> Any:
    """Whether any of 32 bytes at `first` is above its match at `second`."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        a, b = (
            builder.load(_vector_at(builder, start, values[2], BYTE_LANES), align=1)
            for start in values[:2]
        )
        mask = builder.bitcast(builder.icmp_unsigned(">", a, b), ir.IntType(BYTE_LANES))
        return builder.icmp_unsigned("!=", mask, mask.type(0))

    return types.boolean(first, second, types.intp), emit
