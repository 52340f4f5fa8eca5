"""A start for SMO when the features are explicit: Mehrotra's interior-point method.

Its work does not grow with C or with the units of the columns, and each round solves one system only as
large as w. It never reaches 0 or C, so its multipliers are rounded to their likely roles.

    surplus = yf − 1 + ξ ≥ 0, paired with λ          ξ ≥ 0, paired with μ = C − λ
"""

import numpy as np

from svmlab.core.arrays import Array, inner_products, product
from svmlab.core.newton import balanced

MAX_ROUNDS = 150
STRIDE = 0.995  # of the way to the nearest bound
_OPPOSITES = np.array([[1.0], [-1.0]])


def interior_start(Z: Array, y: Array, C: float) -> Array:
    return balanced(C * _gathered(_followed(Z, y, C).rounded(), Z, y), y, C)


def _followed(Z: Array, y: Array, C: float) -> "_Path":
    """Try the shortcuts, the boldest first, until one misjudges next to no points."""
    if len(y) > 12_000 + 1000 * Z.shape[1] and min(np.count_nonzero(y > 0), np.count_nonzero(y < 0)) > 200:
        # A sample shows roughly where the margins are, and so which points are far from them.
        sample = np.argsort(y, kind="stable")[::8]
        pilot = _followed(Z[sample], y[sample], 8 * C)
        path = _Path(Z, y, C)
        beyond = product(pilot.wb * path.widths / pilot.widths, path.A) - 1
        count = min(len(y) // 4, 300 + 60 * Z.shape[1] + 4 * np.count_nonzero(beyond < 0))
        reach = np.partition(abs(beyond), count)[count]
        if reach > 0.1:
            path.dismiss(abs(beyond) <= reach, beyond)
            if path.follow(hurry=True):
                return path
    path = _Path(Z, y, C)
    if not path.follow(hurry=True):
        path = _Path(Z, y, C)
        path.follow(hurry=False)
    return path


class _Path:
    """The objective is divided by C, and each column by its width."""

    def __init__(self, Z: Array, y: Array, C: float) -> None:
        self.widths = widths = np.append(abs(Z).max(axis=0), 1)
        widths[widths == 0] = 1
        self.A = np.ascontiguousarray(np.vstack([Z.T, np.ones(len(y))]) * y / widths[:, None])
        self.ridge = np.append(1 / (C * widths[:-1] ** 2), 0)
        self.wb = np.zeros(len(widths))  # margins = wb @ A
        self.duals = np.array([[0.2], [0.8]]).repeat(len(y), axis=1)  # λ and μ
        self.slacks = np.array([[1.0], [2.0]]).repeat(len(y), axis=1)  # surplus and ξ
        self.everyone = self.A
        # Points far from the margins leave early, with λ at a bound and their pull on (w, b) kept.
        self.rows, self.shares, self.pull = np.arange(len(y)), np.zeros(len(y)), np.zeros(len(widths))

    def follow(self, hurry: bool) -> bool:
        """Run to the end. Says whether all but a few of the dismissed points were judged rightly."""
        for _ in range(MAX_ROUNDS):
            gap, size = np.vdot(self.duals, self.slacks), self.duals[0].sum() + self.shares.sum()
            if gap <= 1e-8 * min(1, 100 / len(self.shares)) * size or (moved := self._advance(gap)) is None:
                break
            if hurry and gap < 0.3 * size and len(self.rows) > 300 + 4 * len(self.A):
                beyond = self.slacks[0] - self.slacks[1]
                is_undecided = self.duals.min(axis=0) > 0.1 * self.duals[0].max()
                self.dismiss(is_undecided | (abs(beyond) < 4 * abs(moved).max()), beyond)
        wrong = (1 - 2 * self.shares) * (product(self.wb, self.everyone) - 1) < -1e-6
        wrong[self.rows] = False
        return bool(np.count_nonzero(wrong) <= 10)

    def _advance(self, gap: float) -> Array | None:
        """One round. Gives the change that it wanted in each margin, or None if it is stuck."""
        A, duals, slacks = self.A, self.duals, self.slacks
        ratios = slacks / duals
        weights = 1 / (ratios[0] + ratios[1])
        weighted = A * weights
        system = inner_products(weighted, A)
        system.flat[:: len(A) + 1] = system.diagonal() * (1 + 1e-14) + self.ridge
        try:
            inverse = np.linalg.inv(system)
        except np.linalg.LinAlgError:
            return None
        residual = A @ duals[0] + self.pull - self.ridge * self.wb

        def newton(aim: Array) -> tuple[Array, Array, Array, float]:
            wish = aim[0] - aim[1]
            d_wb = inverse @ (residual + weighted @ wish)
            d_duals = _OPPOSITES * (weights * (wish - product(d_wb, A)))
            d_slacks = aim - ratios * d_duals
            steepest = -min((d_duals / duals).min(), (d_slacks / slacks).min())
            return d_wb, d_duals, d_slacks, 1 / max(steepest, STRIDE)

        # Predict the way to the optimum; then correct for its curvature, and keep away from the bounds.
        _, d_duals, d_slacks, length = newton(-slacks)
        curvature, length = d_duals * d_slacks, min(length, 1)
        target = (1 - length + length**2 * curvature.sum() / gap) ** 3 * gap / duals.size
        d_wb, d_duals, d_slacks, length = newton((target - curvature) / duals - slacks)
        if not length > 1e-8:
            return None
        self.wb += STRIDE * length * d_wb
        duals += STRIDE * length * d_duals
        slacks += STRIDE * length * d_slacks
        return d_slacks[0] - d_slacks[1]  # type: ignore[no-any-return]

    def dismiss(self, stays: Array, beyond: Array) -> None:
        """Go on with only the points that stay, if that saves enough. `beyond` is yf − 1."""
        if 2 * len(self.A) < np.count_nonzero(stays) < 0.6 * len(stays):
            inside = ~stays & (beyond < 0)
            self.shares[self.rows[inside]] = 1
            self.pull += self.A @ inside.astype(float)
            self.rows = self.rows[stays]
            self.A, self.duals, self.slacks = (
                a.compress(stays, axis=1) for a in (self.A, self.duals, self.slacks)
            )

    def rounded(self) -> Array:
        """λ/C for every point. Of each pair, the one that is smaller for its kind is taken to be zero."""
        duals, slacks = self.duals, self.slacks
        shares = np.clip(duals[0], 0, 1)
        spread = min(1, np.ptp((slacks[0] - slacks[1] + 1) * self.A[-1]) + 1e-3)  # of f
        shares[duals[0] * spread < slacks[0] * shares.max()] = 0
        shares[duals[1] * spread < slacks[1]] = 1
        self.shares[self.rows] = shares
        return self.shares


def _gathered(shares: Array, Z: Array, y: Array) -> Array:
    """Where λ is far from unique, it is spread over many points. Gather it into few, among neighbours."""
    free = np.flatnonzero((shares > 0) & (shares < 1))
    if len(free) > 4 * Z.shape[1] + 20:
        free = free[np.lexsort((*Z[free].T[::-1], y[free]))]
        portion = min(1, shares[free].sum() / (2 * Z.shape[1] + 10))
        shares[free] = np.minimum(portion * np.diff(np.round(shares[free].cumsum() / portion), prepend=0), 1)
    return shares
