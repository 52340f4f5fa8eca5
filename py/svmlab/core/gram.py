"""Points known only through their kernel values: RBF, large polynomial kernels, and very wide tables."""

from collections.abc import Callable

import numpy as np

from svmlab.core.arrays import EPSILON, Array
from svmlab.core.certificate import Evidence, evidence_from_kernel
from svmlab.core.columns import Against, Rows
from svmlab.core.problem import Problem


class KernelSpace:
    remoteness = 0.0

    def __init__(self, problem: Problem) -> None:
        self.problem, self.y = problem, problem.y
        self.against = against = Against(problem.kernel, problem.X)
        self.diagonal, self.largest = against.diagonal, against.largest
        self.rows = Rows(lambda rows: against(problem.X[rows]), len(problem.y))
        self.row, self.times = self.rows.row, self.rows.times

    def rounding(self, multipliers: Array) -> float:
        return float(4 * EPSILON * (16 + self.largest * np.sqrt(multipliers @ multipliers)))

    def rescale(self, factor: float) -> None:
        pass

    def evidence(self, coefficients: Array) -> Evidence:
        return evidence_from_kernel(self.times(coefficients), coefficients, self.largest)

    def outputs(self, coefficients: Array) -> Callable[[Array], Array]:
        support = np.flatnonzero(coefficients)
        against, weights = Against(self.problem.kernel, self.problem.X, support), coefficients[support]
        return lambda X: against(X) @ weights

    def weights(self, coefficients: Array) -> Array:
        return coefficients @ self.against.points  # type: ignore[no-any-return]

    def shift(self, coefficients: Array) -> float:
        linear = self.problem.kernel.name == "linear"
        return float(self.weights(coefficients) @ self.against.centre) if linear else 0.0
