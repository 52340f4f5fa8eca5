"""A start for SMO when the features are explicit: Mehrotra's interior-point method.

Its work does not grow with C or with the units of the columns, and each round solves one system only as
large as w. It never reaches 0 or C, so its multipliers are rounded to their likely roles.

    surplus = yf − 1 + ξ ≥ 0, paired with λ          ξ ≥ 0, paired with μ = C − λ
"""

import numpy as np

from svmlab.core.arrays import Array

MAX_ROUNDS = 150


def interior_start(Z: Array, y: Array, C: float) -> Array:
    N, d = Z.shape
    widths = np.append(abs(Z).max(axis=0), 1)
    A = np.vstack([Z.T, np.ones(N)]) * y / widths[:, None]  # margins = (w, b) @ A, in scaled units
    ridge = np.append(1 / (C * widths[:-1] ** 2), 0)  # The objective is divided by C.
    wb = np.zeros(d + 1)
    duals = np.full((2, N), 0.5)  # λ/C and μ/C
    slacks = np.ones((2, N))  # surplus and ξ
    slacks[1] = 2
    for _ in range(MAX_ROUNDS):
        products = duals * slacks
        gap = products.sum()
        if gap <= 1e-8 * duals[0].sum() / max(1, N / 100):
            break
        ratios = slacks / duals
        weights = 1 / (ratios[0] + ratios[1])
        weighted = A * weights
        system = weighted @ A.T
        system.flat[:: d + 2] = system.diagonal() * (1 + 1e-14) + ridge
        try:
            inverse = np.linalg.inv(system)
        except np.linalg.LinAlgError:
            break
        residual = A @ duals[0] - ridge * wb

        def newton(aim: Array) -> tuple[Array, Array, Array, float]:
            pull = aim[0] - aim[1]
            d_wb = inverse @ (residual + weighted @ pull)
            d_lambda = weights * (pull - d_wb @ A)
            d_duals = np.array([d_lambda, -d_lambda])
            d_slacks = aim - ratios * d_duals
            steepest = -min((d_duals / duals).min(), (d_slacks / slacks).min())
            return d_wb, d_duals, d_slacks, 1 / max(steepest, 0.995)

        _, d_duals, d_slacks, length = newton(-slacks)
        second_order = d_duals * d_slacks
        length = min(length, 1)
        target = (1 - length + length**2 * second_order.sum() / gap) ** 3 * gap / (2 * N)
        d_wb, d_duals, d_slacks, length = newton((target - second_order) / duals - slacks)
        if not length > 1e-8:
            break
        length *= 0.995
        wb += length * d_wb
        duals += length * d_duals
        slacks += length * d_slacks
    return C * _rounded(duals, slacks, Z, y)


def _rounded(duals: Array, slacks: Array, Z: Array, y: Array) -> Array:
    shares = np.clip(duals[0], 0, 1)
    spread = min(1, np.ptp((slacks[0] - slacks[1] + 1) * y) + 1e-3)
    shares[duals[0] * spread < slacks[0] * shares.max()] = 0
    shares[duals[1] * spread < slacks[1]] = 1
    free = np.flatnonzero((shares > 0) & (shares < 1))
    if len(free) > 4 * Z.shape[1] + 20:
        # λ is far from unique, and shared out among many points. Gather it into few, among neighbours.
        free = free[np.lexsort((*Z[free].T[::-1], y[free]))]
        portion = min(1, shares[free].sum() / (2 * Z.shape[1] + 10))
        shares[free] = np.minimum(portion * np.diff(np.round(shares[free].cumsum() / portion), prepend=0), 1)
    return shares
