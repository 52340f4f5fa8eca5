"""Exact arithmetic on arrays. The work is done in integers, which are far faster than Fractions."""

import math
from fractions import Fraction

import numpy as np

from svmlab.core.arrays import Array


def as_fraction(x: float) -> Fraction:
    """A float means its shortest decimal: 0.1 is 1/10."""
    return Fraction(repr(float(x)))


def as_fractions(values: Array) -> Array:
    return np.array([as_fraction(x) for x in values.ravel().tolist()], dtype=object).reshape(values.shape)


def over_common_denominator(fractions: Array) -> tuple[Array, int]:
    """Integers, and the one denominator that turns them into the given fractions."""
    entries = fractions.ravel().tolist()
    denominator = math.lcm(*(x.denominator for x in entries))
    integers = [x.numerator * (denominator // x.denominator) for x in entries]
    return np.array(integers, dtype=object).reshape(fractions.shape), denominator


def divided(integers: Array, denominator: int) -> Array:
    return np.array([Fraction(n, denominator) for n in integers.tolist()], dtype=object)


def first_dependency(matrix: Array) -> Array | None:
    """Integers v ≠ 0 with matrix @ v = 0 that end at the earliest possible column, or None if there are none.

    This is Bareiss's elimination, in which every division is exact.
    """
    rows = matrix.copy()
    previous = 1
    for k in range(rows.shape[1]):
        candidates = np.flatnonzero(rows[k:, k])
        if not len(candidates):
            v = np.zeros(rows.shape[1], dtype=object)
            v[k] = previous
            for i in reversed(range(k)):
                v[i] = -(rows[i, i + 1 :] @ v[i + 1 :]) // rows[i, i]
            return v
        if candidates[0]:
            rows[[k, k + candidates[0]]] = rows[[k + candidates[0], k]]
        below = rows[k + 1 :, k + 1 :]
        below[:] = (below * rows[k, k] - rows[k + 1 :, k, None] * rows[k, k + 1 :]) // previous
        previous = rows[k, k]
    return None
