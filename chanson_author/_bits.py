"""The processor's own instructions for sets of bits, which Numba doesn't offer.

Only compiled functions can call them.
"""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic


def _population(_typing: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.zext(builder.ctpop(values[0]), context.get_value_type(types.int64))

    return types.int64(mask), emit


def _trailing_zeros(_typing: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        zeros = builder.cttz(values[0], context.get_constant(types.boolean, False))
        return builder.zext(zeros, context.get_value_type(types.int64))

    return types.int64(mask), emit


count_bits = cast(Callable[[Any], int], intrinsic(_population))
lowest_bit = cast(Callable[[Any], int], intrinsic(_trailing_zeros))
