"""Is λ* the only optimum? w* always is, but points on the margins can often share their weight in other ways.

λ can move by δ if δ lives on the margins, keeps Σ λᵢyᵢφ(xᵢ) and Σ λᵢyᵢ, and points inward at 0 and C.
"""

import math

import numpy as np

from svmlab.core.arrays import Array
from svmlab.core.features import FeatureSpace
from svmlab.core.kernels import Kernel
from svmlab.core.lifting import MAX_MONOMIALS, dimension, feature_map
from svmlab.core.newton import ActiveSet, Unbounded
from svmlab.core.problem import Problem

MAX_ENTRIES = 1_000_000
NEGLIGIBLE = 1e-9


def is_unique(problem: Problem, roles: Array, on_margin: Array) -> bool | None:
    """None where finding out would be too much work."""
    X, y, roles = problem.X[on_margin], problem.y[on_margin], roles[on_margin]
    if len(y) < 2:
        return True
    if problem.kernel.name == "rbf":
        # Distinct places are independent, so only points in one place can trade weight.
        places: dict[bytes, list[int]] = {}
        for row, role in zip(X + 0.0, roles.tolist(), strict=True):
            places.setdefault(row.tobytes(), []).append(role)
        return not any(len(group) > 1 and set(group) not in ({0}, {2}) for group in places.values())
    count = dimension(problem.kernel, X.shape[1])
    if count > MAX_MONOMIALS or len(y) * count > MAX_ENTRIES:
        return True if len(y) ** 2 <= MAX_ENTRIES and _independent(problem.kernel(X, X)) else None
    features = feature_map(problem.kernel, X)(X)
    vectors = features - features[0]
    widths = np.maximum(abs(vectors).max(axis=0), 1e-6 * abs(features).max(axis=0))
    vectors = np.column_stack([vectors[:, widths > 0] / widths[widths > 0], np.ones(len(y))])
    inward = (vectors * (y * (1 - roles))[:, None])[roles != 1]
    if (roles == 1).any():
        _, sizes, span = np.linalg.svd(vectors[roles == 1], full_matrices=False)
        if np.count_nonzero(sizes > NEGLIGIBLE) < np.count_nonzero(roles == 1):
            return False
        inward -= inward @ span.T @ span  # The free multipliers can make up for any of this part.
    return not len(inward) or not _surround_origin(inward)


def _independent(gram: Array) -> bool:
    lengths = np.sqrt(gram.diagonal())
    return bool(lengths.all() and np.linalg.eigvalsh(gram / lengths / lengths[:, None])[0] > NEGLIGIBLE)


def _surround_origin(vectors: Array) -> bool:
    """Is 0 in their convex hull? That is itself a hard-margin problem."""
    _, sizes, span = np.linalg.svd(vectors, full_matrices=False)
    points = np.vstack([vectors @ span[sizes > NEGLIGIBLE].T, np.zeros(np.count_nonzero(sizes > NEGLIGIBLE))])
    y = np.append(np.ones(len(vectors)), -1)
    space = FeatureSpace(Problem(points, y, math.inf, Kernel(), (-1, 1)))
    try:
        ActiveSet(space, y, math.inf, np.zeros(len(y))).run(100 + 20 * points.shape[1])
    except Unbounded:
        return True
    return bool(np.linalg.norm(space.w) * NEGLIGIBLE > 1)
