"""Points as explicit feature vectors zₜ = φ(xₜ), centred: the linear kernel, and small polynomial ones.

Here w is kept as a vector of its own. Summing λₜyₜzₜ loses its digits when C is large or a column is in
large units; asking the free points to lie on their margins does not.
"""

from collections.abc import Callable

import numpy as np

from svmlab.core.arrays import EPSILON, Array, central_values
from svmlab.core.certificate import Evidence, evidence_from_features
from svmlab.core.newton import Direction
from svmlab.core.problem import Problem

# Directions this much thinner than the widest count as flat, once every column has the same scale.
FLAT = 1e-13


class FeatureSpace:
    def __init__(self, problem: Problem) -> None:
        self.y, self.kernel = problem.y, problem.kernel
        features = problem.kernel.features(problem.X)
        self.centre = central_values(features)
        centred = features - self.centre
        widths = abs(centred).max(axis=0)
        # Householder's QR keeps the digits of narrow columns only if the wide ones come first.
        self.columns = np.argsort(-widths, kind="stable")[: np.count_nonzero(widths)]
        self.widths = widths[self.columns]
        self.Z = np.asfortranarray(centred[:, self.columns])
        self.diagonal = np.einsum("ij,ij->i", self.Z, self.Z)
        self.largest = float(self.diagonal.max())
        self.w = np.zeros(len(self.columns))
        self.remoteness = float((abs(self.centre[self.columns]) / self.widths).max(initial=0))

    def row(self, i: int) -> Array:
        return self.Z @ self.Z[i]  # type: ignore[no-any-return]

    def times(self, coefficients: Array) -> Array:
        return self.Z @ (coefficients @ self.Z)  # type: ignore[no-any-return]

    def direction(self, free: Array, coefficients: Array) -> Direction:
        # Measured from the first free point, which takes up the others' changes, b drops out.
        some = free[: len(self.w) + 2]
        edges, rises = self.Z[some[1:]] - self.Z[some[0]], self.y[some[1:]] - self.y[some[0]]
        dependency = self._dependency(edges)
        if dependency is not None:
            change = np.zeros(len(free))
            change[0], change[1 : len(some)] = -dependency.sum(), dependency
            change[abs(change) < 10 * FLAT] = 0
            return Direction(change if dependency @ rises >= 0 else -change, True)
        Q, R = np.linalg.qr(edges.T, mode="complete" if len(self.w) < 4 * len(free) + 50 else "reduced")
        along, across = Q[:, : len(edges)], Q[:, len(edges) :]
        inverse = np.linalg.inv(R[: len(edges)])
        total = coefficients @ self.Z
        w = across @ (total @ across) if len(Q) == Q.shape[1] else total - along @ (total @ along)
        for _ in range(3):  # The first pass puts the free points on their margins; the others mend rounding.
            w += along @ ((rises - edges @ w) @ inverse)
        self.w = w
        change = inverse @ ((w - total) @ along)
        return Direction(np.append(-change.sum(), change), False)

    def _dependency(self, edges: Array) -> Array | None:
        """Weights, not all zero, under which the edges sum to nothing."""
        too_many = len(edges) > len(self.w)
        if not len(self.w):
            return np.ones(1)
        U, sizes, _ = np.linalg.svd(edges / self.widths, full_matrices=too_many)
        return U[:, -1] if too_many or sizes[-1] <= FLAT * sizes[0] else None

    def scores(self, free: Array, coefficients: Array) -> tuple[Array, float]:
        if len(free) < 2:
            self.w = coefficients @ self.Z
        # A component that is nothing but the rounding of its sum is zero.
        noise = 8 * EPSILON * abs(coefficients).sum() * self.widths
        self.w[(abs(self.w) <= noise) & (abs(self.w) * self.widths <= 1e-11)] = 0
        rounding = 64 * EPSILON * (1 + abs(self.w) @ self.widths) + min(noise @ self.widths, 1e-10)
        return self.y - self.Z @ self.w, rounding

    def rescale(self, factor: float) -> None:
        self.w = self.w * factor

    def evidence(self, coefficients: Array) -> Evidence:
        return evidence_from_features(self.Z, coefficients, self.w)

    def outputs(self, coefficients: Array) -> Callable[[Array], Array]:
        """The function x ↦ wᵀ(φ(x) − centre), which keeps no hold on the training data."""
        kernel, centre, w = self.kernel, self.centre, self.weights(coefficients)
        return lambda X: (kernel.features(X) - centre) @ w

    def weights(self, coefficients: Array) -> Array:
        w = np.zeros(len(self.centre))
        w[self.columns] = self.w
        return w

    def shift(self, coefficients: Array) -> float:
        return float(self.centre[self.columns] @ self.w)
