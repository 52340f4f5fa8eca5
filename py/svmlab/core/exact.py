"""The optimum in fractions. Floats only suggest where to start: the proof is in rational arithmetic."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svmlab.core.arrays import Array, Number
from svmlab.core.certificate import prove_exactly
from svmlab.core.newton import ActiveSet, Direction, balanced
from svmlab.core.problem import Problem
from svmlab.core.rational import as_fraction, as_fractions, divided, first_dependency, over_common_denominator
from svmlab.core.smo import bounds_on_b, room
from svmlab.errors import NotConvergedError

__all__ = ["MAX_EXACT_ROWS", "Exact", "ExactGram", "as_fraction", "has_exact_answer", "solve_exactly"]

MAX_EXACT_ROWS = 50


@dataclass(frozen=True)
class Exact:
    w: tuple[Fraction, ...] | None
    b: Fraction
    b_interval: tuple[Fraction, Fraction] | None
    multipliers: tuple[Fraction, ...]
    margins: tuple[Fraction, ...]
    norm_squared: Fraction
    objective: Fraction


class ExactGram:
    """A problem in rational numbers. The kernel matrix is `integers / denominator`."""

    def __init__(self, problem: Problem, budget: float = math.inf) -> None:
        self.budget = budget
        kernel = problem.kernel
        self.y = problem.y.astype(int).astype(object)
        self.C: Number = problem.C if math.inf == problem.C else as_fraction(problem.C)
        self.points, self.unit = over_common_denominator(as_fractions(problem.X))
        self.integers, self.denominator = self.points @ self.points.T, self.unit**2
        if kernel.name == "poly":
            terms = np.array([as_fraction(kernel.gamma) / self.denominator, as_fraction(kernel.coef0)])
            (gamma, coef0), denominator = over_common_denominator(terms)
            self.integers = (gamma * self.integers + coef0) ** kernel.degree
            self.denominator = denominator**kernel.degree

    def row(self, i: int) -> Array:
        return divided(self.integers[i], self.denominator)

    def scores(self, free: Array, coefficients: Array) -> tuple[Array, float]:
        return divided(*self._scores(slice(None), coefficients)), 0

    def _scores(self, rows: Array | slice, coefficients: Array) -> tuple[Array, int]:
        numerators, denominator = over_common_denominator(coefficients)
        denominator *= self.denominator
        return self.y[rows] * denominator - self.integers[rows] @ numerators, denominator

    def direction(self, free: Array, coefficients: Array) -> Direction:
        # Measured from the first free point, which takes up the others' changes, b drops out.
        block = self.integers[free[:, None], free]
        curvature = block[1:, 1:] - block[1:, :1] - block[:1, 1:] + block[:1, :1]
        common = math.gcd(*curvature.ravel().tolist()) or 1
        curvature //= common
        # Elimination takes size³ products of numbers with size × bits digits.
        self.budget -= len(free) ** 5 * (200 + abs(curvature).max().bit_length()) ** 2
        if self.budget < 0:
            raise NotConvergedError("solver.unproven_poly")
        scores, denominator = self._scores(free, coefficients)
        v = first_dependency(np.column_stack([curvature, scores[:1] - scores[1:]]))
        assert v is not None  # There are more columns than rows.
        change = np.append(-v[:-1].sum(keepdims=True), v[:-1])
        if v[-1]:
            return Direction(divided(change, v[-1] * common * (denominator // self.denominator)), False)
        return Direction(divided(change, 1 if change @ self.y[free] >= 0 else -1), True)


def has_exact_answer(problem: Problem) -> bool:
    return len(problem.y) <= MAX_EXACT_ROWS and problem.kernel.name != "rbf"


def solve_exactly(problem: Problem, near: Array, budget: float = math.inf) -> Exact:
    """The optimum, found from the float multipliers `near`. Raises `Unbounded` if there is none."""
    gram = ExactGram(problem, budget)
    y, C = gram.y, gram.C
    start = np.array([C if value == problem.C else Fraction(value) for value in near.tolist()])
    search = ActiveSet(gram, y, C, balanced(np.minimum(start, C), y, C))
    search.run(math.inf)
    multipliers = search.multipliers
    low, high = bounds_on_b(search.scores, *room(multipliers, y, C))
    b = (low + high) / 2
    margins, norm_squared, objective = prove_exactly(gram.integers, gram.denominator, y, C, multipliers, b)
    w = None
    if problem.kernel.name == "linear":
        numerators, denominator = over_common_denominator(multipliers)
        w = tuple(divided((numerators * y) @ gram.points, denominator * gram.unit))
    interval = (low, high) if low < high else None
    return Exact(w, b, interval, tuple(map(Fraction, multipliers)), tuple(margins), norm_squared, objective)
