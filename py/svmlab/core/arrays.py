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
