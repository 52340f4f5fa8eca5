"""Points known only through their kernel values: RBF, large polynomial kernels, and very wide tables."""

from collections.abc import Callable

import numpy as np

from svmlab.core.arrays import EPSILON, Array
from svmlab.core.certificate import Evidence, evidence_from_kernel
from svmlab.core.features import central_values
from svmlab.core.newton import Direction
from svmlab.core.problem import Problem

CACHE_ENTRIES = 25_000_000  # 200 MB
BLOCK_ENTRIES = 32_000  # A block of work that stays in the processor's cache.


class Columns:
    """Kernel values against fixed points, up to terms that Σ λₜyₜ = 0 cancels or that b absorbs."""

    def __init__(self, problem: Problem, rows: Array | slice) -> None:
        self.kernel = kernel = problem.kernel
        self.centre = central_values(problem.X) * (kernel.name != "poly")
        centred = problem.X - self.centre
        self.points = centred[rows]
        self.squares = np.einsum("ij,ij->i", self.points, self.points)
        self.extent = kernel.gamma * np.einsum("ij,ij->i", centred, centred).max()

    def __call__(self, X: Array) -> Array:
        kernel, A = self.kernel, X - self.centre
        if kernel.name != "rbf":
            return kernel.of_products(A @ self.points.T)
        exponent = kernel.exponent(A, self.points)
        # With a tiny γ every value is nearly 1, and only the difference from 1 has any digits.
        return (np.expm1 if self.extent < 1 else np.exp)(exponent, out=exponent)  # type: ignore[no-any-return]

    def diagonal(self) -> Array:
        if self.kernel.name == "rbf":
            return np.full(len(self.points), float(self.extent >= 1))
        return self.kernel.of_products(self.squares)


class KernelSpace:
    remoteness = 0.0

    def __init__(self, problem: Problem) -> None:
        self.problem, self.y = problem, problem.y
        self.columns = Columns(problem, slice(None))
        self.diagonal = self.columns.diagonal()
        self.largest = float(self.diagonal.max() or min(1, 4 * self.columns.extent))
        self.rows: dict[int, Array] = {}

    def row(self, i: int) -> Array:
        if i not in self.rows:
            if len(self.rows) * len(self.y) > CACHE_ENTRIES:
                del self.rows[next(iter(self.rows))]
            self.rows[i] = self.columns(self.problem.X[i : i + 1])[0]
        return self.rows[i]

    def times(self, coefficients: Array) -> Array:
        total = np.zeros(len(self.y))
        for i in np.flatnonzero(coefficients).tolist():
            total += coefficients[i] * self.row(i)
        return total

    def direction(self, free: Array, coefficients: Array) -> Direction:
        rows = np.array([self.row(i) for i in free.tolist()])
        block, scores = rows[:, free], self.y[free] - rows @ coefficients
        curvature = block[1:, 1:] - block[1:, :1] - block[:1, 1:] + block[0, 0]
        curvature.flat[:: len(free)] += 16 * EPSILON * self.largest + 1e-200
        change = np.linalg.solve(curvature, scores[1:] - scores[0])
        return Direction(np.append(-change.sum(), change), False)

    def scores(self, free: Array, coefficients: Array) -> tuple[Array, float]:
        rounding = 8 * EPSILON * (8 + self.largest * np.linalg.norm(coefficients))
        return self.y - self.times(coefficients), float(rounding)

    def rescale(self, factor: float) -> None:
        pass

    def evidence(self, coefficients: Array) -> Evidence:
        return evidence_from_kernel(self.times(coefficients), coefficients, self.largest)

    def outputs(self, coefficients: Array) -> Callable[[Array], Array]:
        support = np.flatnonzero(coefficients)
        columns, weights = Columns(self.problem, support), coefficients[support]
        return lambda X: columns(X) @ weights

    def weights(self, coefficients: Array) -> Array:
        return coefficients @ self.columns.points  # type: ignore[no-any-return]

    def shift(self, coefficients: Array) -> float:
        return (
            float(self.weights(coefficients) @ self.columns.centre)
            if self.problem.kernel.name == "linear"
            else 0.0
        )
