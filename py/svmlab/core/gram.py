"""Points known only through their kernel values: RBF, large polynomial kernels, and very wide tables."""

import numpy as np

from svmlab.core.arrays import EPSILON, Array, product
from svmlab.core.certificate import Evidence, evidence_from_kernel
from svmlab.core.columns import Against, Rows
from svmlab.core.problem import Problem
from svmlab.core.solution import Model


class KernelSpace:
    remoteness = 0.0

    def __init__(self, problem: Problem) -> None:
        self.problem, self.y = problem, problem.y
        self.against = against = Against(problem)
        self.diagonal, self.largest = against.diagonal, against.largest
        self.rows = Rows(against, problem.X)
        self.row = self.rows.row

    def times(self, coefficients: Array) -> Array:
        """Σₜ coefficientₜ Kₜₛ for each point s."""
        if abs(coefficients).sum() * self.largest < 1e7:
            return self.rows.times(coefficients)
        # Large terms must cancel. Products of their leading 19 bits add up exactly, and the rest is small.
        total, rest = np.zeros((2, len(self.y)))
        leading = _leading_bits(coefficients, abs(coefficients).max())
        for rows, block in self.rows.batches(np.flatnonzero(coefficients)):
            head = _leading_bits(block, self.largest)
            total += product(leading[rows], head)
            rest += product(coefficients[rows] - leading[rows], head) + product(
                coefficients[rows], block - head
            )
        return total + rest

    def rounding(self, multipliers: Array) -> float:
        return float(64 * EPSILON + 8 * self.against.error * np.sqrt(multipliers @ multipliers))

    def evidence(self, coefficients: Array) -> Evidence:
        return evidence_from_kernel(self.times(coefficients), coefficients, self.largest, self.against.error)

    def model(self, coefficients: Array) -> tuple[Model, float]:
        """wᵀφ(x), less a constant, and that constant."""
        if self.problem.kernel.name == "linear":
            w = coefficients @ self.against.points
            return Model(np.asarray, self.against.centre, w), self.against.centre @ w
        support = np.flatnonzero(coefficients)
        return Model(self.against.only(support), 0, coefficients[support]), 0.0


def _leading_bits(values: Array, largest: float) -> Array:
    unit = np.exp2(np.ceil(np.log2(largest)) - 19)
    return np.rint(values / unit) * unit  # type: ignore[no-any-return]
