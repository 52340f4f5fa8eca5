"""`solve`: a proven optimum, a proven verdict, or an honest refusal.

    problem → search (SMO and its helpers) → recovery (w*, b*) → certificate → Solution

Where floats leave a small problem in doubt, fractions decide it.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from svmlab.core.arrays import Array
from svmlab.core.certificate import confirm_overlap
from svmlab.core.exact import MAX_EXACT_ROWS, has_exact_answer, solve_exactly
from svmlab.core.features import FeatureSpace
from svmlab.core.gram import KernelSpace
from svmlab.core.lifting import MAX_MONOMIALS, dimension
from svmlab.core.newton import Unbounded
from svmlab.core.problem import MAX_KERNEL_ROWS, Problem, make_problem
from svmlab.core.recovery import Space, from_fractions, recover
from svmlab.core.search import search
from svmlab.core.separability import NotSeparableError, refuse_twins
from svmlab.core.solution import Solution
from svmlab.errors import NotConvergedError

Answer = Solution | NotSeparableError | None

MANY_FEATURES = 150  # Past this, kernel values are usually the quicker way.
MAX_FEATURE_ENTRIES = 10_000_000
EXACT_BUDGET = 2e13  # About two seconds of work in fractions.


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
    of a similar problem, and only saves time. The result is proven optimal. Otherwise this raises
    `InputError`, `NotSeparableError` or `NotConvergedError`.
    """
    return solve_problem(make_problem(X, y, C, kernel, gamma, degree, coef0), start)


def solve_problem(problem: Problem, start: Any = None) -> Solution:
    if math.inf == problem.C and problem.kernel.name != "linear":
        refuse_twins(problem)
    with np.errstate(all="ignore"):  # Whatever overflows, the certificate rejects.
        hint = _hint(problem, start)
        answer, multipliers, is_clear = _in_floats(problem, hint)
        if answer is None and hint is not None:
            answer, multipliers, is_clear = _in_floats(problem, None)
        if has_exact_answer(problem) and not is_clear:
            answer = _in_fractions(problem, multipliers, answer) or answer
    if isinstance(answer, Solution):
        return answer
    raise answer or NotConvergedError(f"solver.unproven_{problem.kernel.name}")


def _in_floats(problem: Problem, hint: Array | None) -> tuple[Answer, Array, bool]:
    """The answer if one was certified, the multipliers reached, and whether rounding had no say in them."""
    multipliers = np.zeros(len(problem.y))
    is_hard = math.isinf(problem.C)
    for space in _spaces(problem):
        try:
            try:
                multipliers = search(space, problem.C, hint)
                if is_hard and multipliers.max() < math.inf:
                    hint = multipliers  # If they are growing without end, they point to the overlap.
            except Unbounded as overlap:
                assert isinstance(space, FeatureSpace)
                confirm_overlap(space.Z, problem.y, overlap.ray)
                return NotSeparableError(problem, overlap.ray), overlap.ray, False
            solution = recover(problem, space, multipliers)
        except (NotConvergedError, np.linalg.LinAlgError):
            continue
        return solution, multipliers, has_exact_answer(problem) and not _is_close_call(solution, space)
    return None, np.where(np.isfinite(multipliers), multipliers, 0), False


def _in_fractions(problem: Problem, near: Array, rough: Answer) -> Answer:
    try:
        exact = solve_exactly(problem, near, EXACT_BUDGET)
    except Unbounded as overlap:
        return NotSeparableError(problem, overlap.ray)
    except NotConvergedError:
        return None
    return from_fractions(problem, exact, rough if isinstance(rough, Solution) else None)


def _spaces(problem: Problem) -> Iterator[Space]:
    """The ways of holding the points, the most promising first."""
    rows, columns = problem.X.shape
    features = dimension(problem.kernel, columns)
    linear = problem.kernel.name == "linear"
    explicit = linear or features <= min(MAX_MONOMIALS, MAX_FEATURE_ENTRIES / rows)
    if math.isinf(problem.C):  # There is no interior-point start, so features get slow sooner.
        is_many = features > MANY_FEATURES / 3 and rows <= MAX_KERNEL_ROWS
    else:
        is_many = features > MANY_FEATURES and not (linear and rows > 3 * features)
    if is_many or not explicit:
        yield KernelSpace(problem)
    if explicit:
        yield FeatureSpace(problem)


def _hint(problem: Problem, start: Any) -> Array | None:
    if start is None or len(problem.y) <= MAX_EXACT_ROWS or np.shape(start) != problem.y.shape:
        return None
    hint = np.array(start, dtype=float)
    return np.clip(hint, 0, problem.C) if np.isfinite(hint).all() else None


def _is_close_call(solution: Solution, space: Space) -> bool:
    """Could rounding have decided a point's role, or cost the answer its sixth digit?"""
    problem, multipliers, free = solution.problem, solution.multipliers, solution.roles == 1
    return bool(
        (np.minimum(multipliers, problem.C - multipliers)[free] < 1e-6 * multipliers.max()).any()
        or (abs(solution.margins[~free] - 1) < 1e-6).any()
        or np.ptp(solution.margins * problem.y) < 1e-6
        or (1 + space.remoteness) * (100 + multipliers.max() * space.largest) > 1e7
        or solution.gap > 1e-11
        or (isinstance(space, KernelSpace) and not solution.unique)
    )
