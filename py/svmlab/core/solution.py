"""A proven optimum."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from svmlab.core.arrays import Array, Number, read_only
from svmlab.core.columns import BLOCK_ENTRIES
from svmlab.core.exact import Exact, has_exact_answer, solve_exactly
from svmlab.core.problem import Problem, as_points
from svmlab.errors import InputError


@dataclass(frozen=True, eq=False)
class Model:
    """f(x) = (lift(x) − middle) · weights + level: a form that keeps its digits far from the origin."""

    lift: Callable[[Array], Array]  # features, or kernel values against the support vectors
    middle: Array | int
    weights: Array
    level: Number = 0

    def __call__(self, X: Array) -> Array:
        return (self.lift(X) - self.middle) @ self.weights + self.level  # type: ignore[no-any-return]


@dataclass(frozen=True, eq=False)
class Solution:
    problem: Problem = field(repr=False)
    multipliers: Array  # λ, in the order of the rows
    w: Array | None  # None with a non-linear kernel
    b: float
    b_interval: tuple[float, float] | None  # every optimal b, where there is more than one
    primal: float
    dual: float
    norm_squared: float = field(repr=False)  # ‖w‖²
    margins: Array = field(repr=False)  # yᵢf(xᵢ)
    on_margin: Array = field(repr=False)  # yᵢf(xᵢ) = 1, but for rounding
    _model: Model = field(repr=False)
    _exact: Exact | None = field(repr=False, default=None)

    def __post_init__(self) -> None:
        for array in (self.multipliers, self.w, self.margins, self.on_margin):
            if array is not None:
                read_only(array)

    @property
    def classes(self) -> tuple[Any, Any]:
        """The −1 label, then the +1 label."""
        return self.problem.classes

    @property
    def gap(self) -> float:
        """The duality gap, relative to the primal value."""
        return abs(self.primal - self.dual) / self.primal

    @cached_property
    def support(self) -> Array:
        return read_only(np.flatnonzero(self.multipliers))

    @cached_property
    def roles(self) -> Array:
        """0 where λ = 0, 1 where 0 < λ < C, and 2 where λ = C."""
        return read_only((self.multipliers > 0).astype(np.int8) + (self.multipliers == self.problem.C))

    @cached_property
    def slacks(self) -> Array:
        return read_only(np.where((self.roles == 2) & ~self.on_margin, np.maximum(1 - self.margins, 0), 0))

    @cached_property
    def exact(self) -> Exact | None:
        """The same answer in fractions, proven. None past 50 rows, and with RBF."""
        if self._exact is None and has_exact_answer(self.problem):
            return solve_exactly(self.problem, self.multipliers)
        return self._exact

    @cached_property
    def unique(self) -> bool | None:
        """Is no other λ optimal? None where that is not known."""
        from svmlab.core.uniqueness import is_unique

        return is_unique(self.problem, self.roles, self.on_margin)

    def decision_function(self, X: Any) -> Array:
        """f(x) for each row of X: positive on the side of the +1 class."""
        points, columns = as_points(X), self.problem.X.shape[1]
        if len(points) and points.shape[1] != columns:
            raise InputError("solver.feature_count", expected=columns, found=points.shape[1])
        values = np.empty(len(points))
        block = max(16, BLOCK_ENTRIES // max(columns, len(self._model.weights)))
        with np.errstate(over="ignore"):
            for first in range(0, len(points), block):
                values[first : first + block] = self._model(points[first : first + block])
        return values

    def predict(self, X: Any) -> Array:
        """The label for each row of X."""
        alike = type(self.classes[0]) is type(self.classes[1])
        labels = np.array(self.classes, dtype=None if alike else object)
        return labels.take((self.decision_function(X) > 0).astype(int))

    def _repr_markdown_(self) -> str:
        """The worked answer, as a notebook shows it. The solver itself knows nothing of the lesson."""
        from svmlab.handout import markdown_of

        return markdown_of(self)
