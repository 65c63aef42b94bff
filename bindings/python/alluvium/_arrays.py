"""Checks the arrays that go into a world, so that none is cut short or wrapped round in silence."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import error_of


def shaped(given: ArrayLike, name: str, *shape: int | str) -> NDArray[Any]:
    """A side that is given as a word may have any length."""
    array = np.asarray(given)
    if array.ndim != len(shape) or any(
        isinstance(wanted, int) and wanted != side for wanted, side in zip(shape, array.shape, strict=True)
    ):
        raise error_of("bad_value", f"'{name}' must have the shape ({', '.join(map(str, shape))}), not {array.shape}")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"'{name}' must hold numbers, not {array.dtype}")
    return array


def whole(array: NDArray[Any], name: str, dtype: type[np.unsignedinteger[Any]]) -> NDArray[Any]:
    if array.dtype != dtype and array.size > 0:
        if array.dtype.kind == "f":
            raise TypeError(f"'{name}' must hold whole numbers, not {array.dtype}")
        if array.min() < 0 or int(array.max()) > np.iinfo(dtype).max:
            raise error_of("bad_value", f"'{name}' must hold numbers from 0 to {np.iinfo(dtype).max}")
    return np.ascontiguousarray(array, dtype)
