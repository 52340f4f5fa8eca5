"""`solve`: a proven optimum, a proven verdict, or an honest refusal."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from svmlab.core.arrays import Array
from svmlab.core.exact import has_exact_answer, solve_exactly, MAX_EXACT_ROWS
from svmlab.core.features import FeatureSpace
from svmlab.core.gram import KernelSpace
from svmlab.core.newton import Unbounded
from svmlab.core.problem import Problem, make_problem
from svmlab.core.recovery import Space, from_fractions, recover
from svmlab.core.search import search
from svmlab.core.separability import NotSeparableError, refuse_twins
from svmlab.core.solution import Solution
from svmlab.errors import NotConvergedError


def solve(
    X: Any,
    y: Any,
    C: float = 1.0,
    kernel: str = "linear",
    gamma: float | str = "scale",
    degree: int = 3,
    coef0: float = 0.0,
    *,
    start: Any = None,
) -> Solution:
    """Train a support vector machine on the rows of X, whose labels y take two values.

    `C=math.inf` is the hard margin. The kernel's parameters are scikit-learn's. `start` is the multipliers
    of a similar problem, and only saves time. Raises `InputError`, `NotSeparableError` or `NotConvergedError`.
    """
    return solve_problem(make_problem(X, y, C, kernel, gamma, degree, coef0), start)


def solve_problem(problem: Problem, start: Any = None) -> Solution:
    if problem.C == math.inf and problem.kernel.name != "linear":
        refuse_twins(problem)
    near = np.zeros(len(problem.y))
    with np.errstate(all="ignore"):  # Whatever overflows, the certificate rejects.
        for space in _spaces(problem):
            try:
                near = search(space, problem.y, problem.C, _hint(problem, start))
                solution = recover(problem, space, near)
            except Unbounded as overlap:
                if not has_exact_answer(problem):
                    raise NotSeparableError(problem, overlap.ray) from None
                near = overlap.ray
                break
            except (NotConvergedError, np.linalg.LinAlgError):
                continue
            if not (has_exact_answer(problem) and _is_close_call(solution, space)):
                return solution
            break
        if not has_exact_answer(problem):
            raise NotConvergedError(f"solver.unproven_{problem.kernel.name}")
        try:
            return from_fractions(problem, solve_exactly(problem, np.where(np.isfinite(near), near, 0)))
        except Unbounded as overlap:
            raise NotSeparableError(problem, overlap.ray) from None


def _spaces(problem: Problem) -> Iterator[Space]:
    rows, columns = problem.X.shape
    dimension = problem.kernel.dimension(columns)
    if dimension > 150:
        yield KernelSpace(problem)
    if dimension * rows <= 2e7:
        yield FeatureSpace(problem)


def _hint(problem: Problem, start: Any) -> Array | None:
    if start is None or len(problem.y) <= MAX_EXACT_ROWS or np.shape(start) != problem.y.shape:
        return None
    hint = np.array(start, dtype=float)
    return np.clip(hint, 0, problem.C) if np.isfinite(hint).all() else None


def _is_close_call(solution: Solution, space: Space) -> bool:
    """Could rounding have decided a point's role, or cost the answer its sixth digit?"""
    multipliers, free = solution.multipliers, solution.roles == 1
    near_bound = np.minimum(multipliers, solution.problem.C - multipliers)[free] < 1e-6 * multipliers.max()
    near_margin = abs(solution.margins[~free] - 1) < 1e-6
    sensitivity = (1 + space.remoteness) * (100 + multipliers.max() * space.largest)
    return bool(near_bound.any() or near_margin.any() or sensitivity > 1e7 or np.ptp(solution.margins * solution.problem.y) < 1e-6 or solution.gap > 1e-11)
