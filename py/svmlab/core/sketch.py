"""A start for SMO with the RBF kernel in the plane, where a few features nearly give the kernel.

Pivoted Cholesky finds those features, and the interior-point method solves their linear problem.
"""

import math

import numpy as np

from svmlab.core.arrays import Array, product
from svmlab.core.gram import KernelSpace
from svmlab.core.interior import interior_start

MAX_FEATURES = 120


def sketched_start(space: KernelSpace, C: float) -> Array:
    """Zero where a sketch would not pay."""
    rows, columns = space.problem.X.shape
    if space.problem.kernel.name != "rbf" or math.inf == C or rows < 300 or columns > 2:
        return np.zeros(rows)
    first = space.row(0)  # Features are measured from the first point, as Σ λₜyₜ = 0 allows.
    unexplained = space.diagonal - 2 * first + first[0]
    features = np.empty((MAX_FEATURES, rows))
    count = 0
    while count < MAX_FEATURES and unexplained.max() > max(0.01 / C, 1e-13 * space.largest):
        i = int(unexplained.argmax())
        row = space.row(i) - first - first[i] + first[0] - product(features[:count, i], features[:count])
        features[count] = row / math.sqrt(unexplained[i])
        unexplained -= features[count] ** 2
        count += 1
    if not count or unexplained.mean() > 0.01 * space.largest:
        return np.zeros(rows)
    return interior_start(features[:count].T, space.y, C)
