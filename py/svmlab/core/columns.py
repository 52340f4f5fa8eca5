"""Kernel values in bulk: computed in blocks, and kept while there is room."""

import math
from collections.abc import Callable

import numpy as np

from svmlab.core.arrays import Array, central_values, product
from svmlab.core.kernels import Kernel

CACHE_ENTRIES = 20_000_000  # 160 MB
BLOCK_ENTRIES = 64_000  # A block of work that stays in the processor's cache.


class Against:
    """Kernel values of any points against some rows of X, up to terms that Σ λₜyₜ = 0 cancels or b absorbs."""

    def __init__(self, kernel: Kernel, X: Array, rows: Array | slice = slice(None)) -> None:
        self.kernel = kernel
        self.centre = central_values(X) * (kernel.name != "poly")
        centred = X - self.centre
        squares = np.einsum("ij,ij->i", centred, centred)
        self.points, self.columns = centred[rows], np.ascontiguousarray(centred[rows].T)
        if kernel.name != "rbf":
            self.diagonal = kernel.of_products(squares[rows])
            self.largest = float(self.diagonal.max())
            return
        self.extent = float(kernel.gamma * squares.max())
        # With a tiny γ every value is nearly 1, and only the difference from 1 has any digits.
        self.less_one = self.extent < 1
        self.diagonal = np.full(len(self.points), 0.0 if self.less_one else 1.0)
        self.largest = min(1.0, 4 * self.extent)
        # −‖a − b‖² = (a, ‖a‖², 1) · (2b, −1, −‖b‖²), and exp2 is faster than exp.
        rate = kernel.gamma * (1 if self.less_one else 1 / math.log(2))
        self.columns = rate * np.vstack([2 * self.columns, -np.ones(len(self.points)), -squares[rows]])

    def __call__(self, X: Array) -> Array:
        kernel, A = self.kernel, X - self.centre
        if kernel.name != "rbf":
            return kernel.of_products(product(A, self.columns))
        if self.extent > 100:  # The expanded square would lose the small distances, which are all that count.
            return kernel(A, self.points)
        lifted = np.ones((len(A), len(self.columns)))
        lifted[:, :-2], lifted[:, -2] = A, (A * A).sum(axis=1)
        exponent = product(lifted, self.columns)
        return (np.expm1 if self.less_one else np.exp2)(exponent, out=exponent)  # type: ignore[no-any-return]


class Rows:
    """A square matrix whose rows are computed when first needed."""

    def __init__(self, compute: Callable[[Array], Array], size: int) -> None:
        self.compute, self.size = compute, size
        self.store = np.empty((min(size, CACHE_ENTRIES // size), size))
        self.slots = np.full(size, -1)
        self.used = 0
        self.batch = max(8, BLOCK_ENTRIES // size)

    def row(self, i: int) -> Array:
        if self.slots[i] < 0:
            if self.used == len(self.store):
                return self.compute(np.array([i]))[0]  # type: ignore[no-any-return]
            self.fetch(np.array([i]))
        return self.store[self.slots[i]]  # type: ignore[no-any-return]

    def fetch(self, rows: Array) -> None:
        missing = rows[self.slots[rows] < 0][: len(self.store) - self.used]
        for first in range(0, len(missing), self.batch):
            some = missing[first : first + self.batch]
            self.store[self.used : self.used + len(some)] = self.compute(some)
            self.slots[some] = np.arange(self.used, self.used + len(some))
            self.used += len(some)

    def block(self, rows: Array, columns: Array) -> Array:
        parts = (self._whole(rows[first : first + self.batch]) for first in range(0, len(rows), self.batch))
        return np.concatenate([part.take(columns, axis=1) for part in parts])

    def times(self, coefficients: Array) -> Array:
        """Σ coefficientₜ × row t."""
        rows = np.flatnonzero(coefficients)
        self.fetch(rows)
        kept = rows[self.slots[rows] >= 0]
        total = np.zeros(self.size)
        if 2 * len(kept) > self.used:
            weights = np.zeros(self.used)
            weights[self.slots[kept]] = coefficients[kept]
            total += product(weights, self.store[: self.used])
            rows = rows[self.slots[rows] < 0]
        for first in range(0, len(rows), self.batch):
            some = rows[first : first + self.batch]
            total += product(coefficients[some], self._whole(some))
        return total

    def _whole(self, rows: Array) -> Array:
        self.fetch(rows)
        slots = self.slots[rows]
        whole = self.store[slots]
        if slots.min() < 0:
            whole[slots < 0] = self.compute(rows[slots < 0])
        return whole  # type: ignore[no-any-return]
