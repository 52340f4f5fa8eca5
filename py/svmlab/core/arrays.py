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
    return np.einsum("ik,jk->ij", A, B) if sys.platform == "emscripten" else A @ B.T  # type: ignore[no-any-return]


def product(A: Array, B: Array) -> Array:
    """A @ B, for a matrix B with long rows."""
    return np.einsum("...k,kj->...j", A, B) if sys.platform == "emscripten" else A @ B  # type: ignore[no-any-return]


def central_values(columns: Array) -> Array:
    """The value nearest the mean of each column. Subtracting a value of the data keeps whole numbers whole."""
    nearest = abs(columns - columns.mean(axis=0)).argmin(axis=0)
    return columns[nearest, np.arange(columns.shape[1])]
