"""The verdict that nothing separates the classes, and its proof: a point that lies in both convex hulls."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from svmlab.core.arrays import Array, read_only
from svmlab.core.exact import has_exact_answer, solve_exactly
from svmlab.core.newton import Unbounded
from svmlab.core.problem import Problem
from svmlab.errors import SvmLabError


class NotSeparableError(SvmLabError):
    """`weights` sum to 1 in each class, and give both the same `point` (None in a kernel's feature space)."""

    def __init__(self, problem: Problem, ray: Array) -> None:
        linear = problem.kernel.name == "linear"
        super().__init__("solver.not_separable" if linear else "solver.not_separable_kernel")
        self._problem, self._ray = problem, 2 * ray / ray.sum()
        self.weights = read_only(self._ray.astype(float))
        positive = problem.y > 0
        self.point = self.weights[positive] @ problem.X[positive] if linear else None

    def __reduce__(self) -> tuple[object, ...]:
        return NotSeparableError, (self._problem, self._ray)

    @cached_property
    def exact_weights(self) -> tuple[Fraction, ...] | None:
        """The weights as fractions, where rational arithmetic confirms them."""
        weights, rows = self._ray, np.flatnonzero(self._ray)
        if weights.dtype != object:
            ray = exact_ray(self._problem, rows)
            if ray is None:
                return None
            weights = 2 * ray / ray.sum()
        return tuple(map(Fraction, weights))


def exact_ray(problem: Problem, rows: Array) -> Array | None:
    """Exact multipliers on these few rows along which the dual has no bound, if there are any."""
    few = replace(problem, X=problem.X[rows], y=problem.y[rows])
    if has_exact_answer(few):
        try:
            solve_exactly(few, np.ones(len(rows)))
        except Unbounded as proof:
            ray = np.zeros(len(problem.y), dtype=object)
            ray[rows] = proof.ray
            return ray
    return None


def refuse_twins(problem: Problem) -> None:
    """No kernel separates one place with both labels. RBF separates everything else."""
    places = [row.tobytes() for row in problem.X + 0.0]  # Adding zero turns −0 into 0.
    negatives = {places[t]: t for t in np.flatnonzero(problem.y < 0).tolist()}
    for t in np.flatnonzero(problem.y > 0).tolist():
        if places[t] in negatives:
            ray = np.zeros(len(places), dtype=object)
            ray[[t, negatives[places[t]]]] = Fraction(1)
            raise NotSeparableError(problem, ray)
