"""Kernel values in bulk: computed in blocks, and kept while there is room."""

import copy
import math
from collections.abc import Iterator

import numpy as np

from svmlab.core.arrays import EPSILON, Array, central_values, product
from svmlab.core.kernels import squared_distances
from svmlab.core.problem import Problem

CACHE_ENTRIES = 20_000_000  # 160 MB
BLOCK_ENTRIES = 64_000  # A block of work that stays in the processor's cache.


class Against:
    """Kernel values against the training points, up to terms that Σ λₜyₜ = 0 cancels or b absorbs."""

    def __init__(self, problem: Problem) -> None:
        self.kernel = kernel = problem.kernel
        self.centre = central_values(problem.X) * (kernel.name != "poly")
        self.points = problem.X - self.centre
        squares = np.einsum("ij,ij->i", self.points, self.points)
        if kernel.name != "rbf":
            self.columns = np.ascontiguousarray(self.points.T)
            self.diagonal = kernel.of_products(squares)
            self.largest = float(self.diagonal.max())
            self.error = EPSILON / 2 * self.largest * (kernel.degree if kernel.name == "poly" else 1)
            return
        extent = float(kernel.gamma * squares.max())
        # With a tiny γ every value is nearly 1, and only the difference from 1 has any digits.
        self.less_one = extent < 0.25
        self.diagonal = np.full(len(squares), 0.0 if self.less_one else 1.0)
        self.largest = min(1.0, 4 * extent)
        # −‖a − b‖² = (a, ‖a‖², 1) · (2b, −1, −‖b‖²) is quick, but loses digits that a large γ or C needs.
        self.expanded = extent < 3 or extent * max(problem.C, 1) < 1e5
        self.error = EPSILON / 4 * (self.largest + extent * self.expanded)
        self.rate = kernel.gamma * (1 if self.less_one else 1 / math.log(2))  # exp2 is faster than exp.
        self.columns = np.ascontiguousarray(np.vstack([2 * self.points.T, -np.ones(len(squares)), -squares]))
        self.columns *= self.rate

    def only(self, rows: Array) -> "Against":
        fewer = copy.copy(self)
        fewer.points, fewer.columns = self.points[rows], self.columns.take(rows, axis=1)
        return fewer

    def __call__(self, X: Array) -> Array:
        return self.values(self.prepared(X))

    def prepared(self, X: Array) -> Array:
        """The part of the work that depends on X alone."""
        A = X - self.centre
        is_expanded = self.kernel.name == "rbf" and self.expanded
        return np.column_stack([A, (A * A).sum(axis=1), np.ones(len(A))]) if is_expanded else A

    def values(self, prepared: Array, out: Array | None = None) -> Array:
        if self.kernel.name != "rbf":
            values = self.kernel.of_products(product(prepared, self.columns))
            return np.positive(values, out=out)  # +x, for the sake of `out`
        if self.expanded:
            exponent = product(prepared, self.columns)
        else:
            exponent = -self.rate * squared_distances(prepared, self.points)
        return (np.expm1 if self.less_one else np.exp2)(exponent, out=exponent if out is None else out)


class Rows:
    """The kernel matrix, whose rows are computed when first needed."""

    def __init__(self, against: Against, X: Array) -> None:
        self.values, self.points = against.values, against.prepared(X)
        self.size = size = len(X)
        self.store = np.empty((min(size, CACHE_ENTRIES // size), size))
        self.slots = np.full(size, -1)
        self.used = 0
        self.batch = max(8, BLOCK_ENTRIES // size)

    def row(self, i: int) -> Array:
        if self.slots[i] < 0:
            if self.used == len(self.store):
                return self.values(self.points[i : i + 1])[0]  # type: ignore[no-any-return]
            self._keep(slice(i, i + 1), 1)
        return self.store[self.slots[i]]  # type: ignore[no-any-return]

    def fetch(self, rows: Array) -> None:
        missing = rows[self.slots[rows] < 0][: len(self.store) - self.used]
        for first in range(0, len(missing), self.batch):
            some = missing[first : first + self.batch]
            self._keep(some, len(some))

    def _keep(self, rows: Array | slice, count: int) -> None:
        self.values(self.points[rows], self.store[self.used : self.used + count])
        self.slots[rows] = np.arange(self.used, self.used + count)
        self.used += count

    def make_room(self, wanted: Array) -> None:
        """If the store is nearly full, forget all rows but those that the mask wants."""
        if self.used + 100 < len(self.store) or len(self.store) == self.size:
            return
        self.slots[~wanted] = -1
        rows = np.flatnonzero(self.slots >= 0)
        for slot, i in enumerate(rows[self.slots[rows].argsort()].tolist()):
            self.store[slot], self.slots[i] = self.store[self.slots[i]], slot
        self.used = len(rows)

    def batches(self, rows: Array) -> Iterator[tuple[Array, Array]]:
        """The given rows a few at a time: their numbers, and their values."""
        self.fetch(rows)
        for first in range(0, len(rows), self.batch):
            some = rows[first : first + self.batch]
            slots = self.slots[some]
            values = self.store[slots]
            if slots.min() < 0:
                values[slots < 0] = self.values(self.points[some[slots < 0]])
            yield some, values

    def block(self, rows: Array) -> Array:
        if self.slots[rows].min() >= 0:
            return self.store[self.slots[rows, None], rows]  # type: ignore[no-any-return]
        return np.concatenate([values.take(rows, axis=1) for _, values in self.batches(rows)])

    def times(self, coefficients: Array) -> Array:
        rows = np.flatnonzero(coefficients)
        self.fetch(rows)
        kept = rows[self.slots[rows] >= 0]
        total = np.zeros(self.size)
        if 2 * len(kept) > self.used:  # Quicker to go through the whole store than to copy rows out of it.
            weights = np.zeros(self.used)
            weights[self.slots[kept]] = coefficients[kept]
            total += product(weights, self.store[: self.used])
            rows = rows[self.slots[rows] < 0]
        for some, values in self.batches(rows):
            total += product(coefficients[some], values)
        return total
