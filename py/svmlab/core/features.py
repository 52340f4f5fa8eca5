"""Points as explicit feature vectors zₜ = φ(xₜ), centred: the linear kernel, and small polynomial ones.

Here w is kept as a vector of its own. Summing λₜyₜzₜ loses its digits when C is large or a column is in
large units; asking the free points to lie on their margins does not.
"""

import numpy as np

from svmlab.core.arrays import EPSILON, Array, central_values
from svmlab.core.certificate import Evidence, evidence_from_features
from svmlab.core.lifting import feature_map
from svmlab.core.newton import Direction
from svmlab.core.problem import Problem
from svmlab.core.solution import Model

# Directions this much thinner than the widest count as flat, once every column has the same scale.
FLAT = 1e-13


class FeatureSpace:
    def __init__(self, problem: Problem) -> None:
        self.y, self.lift = problem.y, feature_map(problem.kernel, problem.X)
        centred = self.lift(problem.X)
        self.middle: Array | int = 0 if problem.kernel.name == "linear" else central_values(centred)
        centred -= self.middle
        widths = abs(centred).max(axis=0)
        # Householder's QR keeps the digits of narrow columns only if the wide ones come first.
        self.columns = np.argsort(-widths, kind="stable")[: np.count_nonzero(widths)]
        self.widths = widths[self.columns]
        self.Z = np.asfortranarray(centred[:, self.columns])
        self.diagonal = np.einsum("ij,ij->i", self.Z, self.Z)
        self.largest = float(self.diagonal.max())
        self.w = np.zeros(len(self.columns))
        # How much larger the coordinates are than their differences.
        spans = np.ptp(problem.X, axis=0) if problem.kernel.name == "poly" else widths
        self.remoteness = float((abs(self.lift.centre)[spans > 0] / spans[spans > 0]).max(initial=0))

    def row(self, i: int) -> Array:
        return self.Z @ self.Z[i]  # type: ignore[no-any-return]

    def direction(self, free: Array, coefficients: Array) -> Direction:
        # Measured from the first free point, which takes up the others' changes, b drops out.
        points, labels = self.Z[free[: len(self.w) + 2]], self.y[free[: len(self.w) + 2]]
        edges, rises = points[1:] - points[0], labels[1:] - labels[0]
        count, change = len(edges), np.zeros(len(free))
        is_independent = count <= len(self.w)
        if is_independent:
            Q, R = np.linalg.qr(edges.T, mode="complete" if len(self.w) < 2 * count + 50 else "reduced")
            is_independent = (abs(R.diagonal()) > 1e-5 * self.widths[0]).all()  # beyond doubt
        if not is_independent and (weights := self._dependency(edges)) is not None:
            change[0], change[1 : count + 1] = -weights.sum(), weights
            change[abs(change) < 10 * FLAT] = 0
            return Direction(change if weights @ rises >= 0 else -change, True)

        # Along the edges the margins fix w. Across them it is the sum, to which the free points add nothing.
        along, across, inverse = Q[:, :count], Q[:, count:], np.linalg.inv(R[:count])
        total = coefficients @ self.Z
        w = across @ (total @ across) if len(Q) == Q.shape[1] else total - along @ (total @ along)
        for _ in range(3):  # The first pass puts the free points on their margins; the others mend rounding.
            w += along @ ((rises - edges @ w) @ inverse)
        self.w = w
        change[1:] = inverse @ ((w - total) @ along)
        change[0] = -change.sum()
        return Direction(change, False)

    def _dependency(self, edges: Array) -> Array | None:
        """Weights, not all zero, under which the edges sum to nothing."""
        if len(edges) > len(self.w):
            return np.linalg.qr(edges / self.widths, mode="complete")[0][:, -1]
        U, sizes, _ = np.linalg.svd(edges / self.widths, full_matrices=False)
        return U[:, -1] if sizes[-1] <= FLAT * sizes[0] else None

    def scores(self, free: Array, coefficients: Array) -> tuple[Array, float]:
        if len(free) < 2:
            self.w = coefficients @ self.Z
        # A component that is nothing but the rounding of its sum is zero.
        noise = 8 * EPSILON * abs(coefficients).sum() * self.widths
        self.w[(abs(self.w) <= noise) & (abs(self.w) * self.widths <= 1e-11)] = 0
        rounding = 64 * EPSILON * (1 + abs(self.w) @ self.widths) + min(noise @ self.widths, 1e-10)
        return self.y - self.Z @ self.w, rounding

    def evidence(self, coefficients: Array) -> Evidence:
        return evidence_from_features(self.Z, self.lift.errors[self.columns], coefficients, self.w)

    def model(self, coefficients: Array) -> tuple[Model, float]:
        """wᵀφ(x), less a constant, and that constant."""
        w = np.zeros(len(self.lift.errors))
        w[self.columns] = self.w
        return Model(self.lift, self.middle, w), float((self.lift.omitted + self.middle) @ w)
