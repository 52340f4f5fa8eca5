"""Names for the types that the solver passes around."""

import sys
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = np.ndarray

# A float, or a Fraction where the same code runs in exact arithmetic.
Number: TypeAlias = Any

EPSILON = sys.float_info.epsilon


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def inner_products(A: Array, B: Array) -> Array:
    """A @ B.T. WebAssembly's NumPy has no BLAS, and there `einsum` is about twice as fast."""
    return np.einsum("ik,jk->ij", A, B) if sys.platform == "emscripten" else A @ B.T


def product(A: Array, B: Array) -> Array:
    """A @ B, for a matrix B with long rows."""
    return np.einsum("...k,kj->...j", A, B) if sys.platform == "emscripten" else A @ B


def central_values(columns: Array) -> Array:
    """Each column's value nearest to its mean. Subtracting it keeps whole numbers whole."""
    nearest = abs(columns - columns.mean(axis=0)).argmin(axis=0)
    return np.take_along_axis(columns, nearest[None], axis=0).ravel()
