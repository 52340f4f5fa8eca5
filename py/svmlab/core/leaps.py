"""Two ways to move all the free multipliers at once, given their block of the kernel matrix.

Both work on the coefficients cₜ = λₜyₜ, each between its `lower` and `upper` bound, and keep Σ cₜ as it is.
They only propose: the caller takes a leap if it raises the dual.
"""

import math

import numpy as np

from svmlab.core.arrays import Array, product


def newton_leap(block: Array, scores: Array, start: Array, lower: Array, upper: Array, ridge: float) -> Array:
    """Head for the top, pinning each coefficient that meets a bound on the way.

    With block⁻¹ = GᵀG, the way to the top is Gᵀ(G scores). Each constraint only projects one direction out of
    the vector in brackets, so one factorisation serves for all the pins.
    """
    size, means = len(start), block.mean(axis=1)
    # While Σ cₜ is kept, a constant in a row or column changes nothing. These make it positive definite.
    system = block - means - means[:, None] + (means.mean() + abs(block).max() / size)
    system.flat[:: size + 1] += ridge
    G = _triangular_inverse(np.linalg.cholesky(system))
    now, way = start.copy(), G @ (scores - scores.mean())
    pins, loose, constraint = np.empty((size, size)), np.ones(size), G.sum(axis=1)
    for count in range(size - 1):
        for _ in range(2):  # The second pass removes the rounding of the first.
            constraint = constraint - product(pins[:count] @ constraint, pins[:count])
        pins[count] = pin = constraint / math.sqrt(constraint @ constraint)
        way -= (way @ pin) * pin
        change = loose * product(way, G)
        bounds = np.where(change > 0, upper, lower)
        speed = abs(change) / (abs(bounds - now) + 1e-300)
        k = speed.argmax()
        if not speed[k] > 1:
            return now + change
        now += change / speed[k]
        way *= 1 - 1 / speed[k]
        now[k], loose[k], constraint = bounds[k], 0, G[:, k]
    return now


def _triangular_inverse(L: Array) -> Array:
    """By halves, since NumPy's `inv` would not notice that half of L is zero."""
    half = len(L) // 2
    if half < 24:
        return np.linalg.inv(L)
    G = np.zeros(L.shape)
    G[:half, :half], G[half:, half:] = (
        _triangular_inverse(L[:half, :half]),
        _triangular_inverse(L[half:, half:]),
    )
    G[half:, :half] = -product(G[half:, half:], product(L[half:, :half], G[:half, :half]))
    return G


def gradient_leap(block: Array, scores: Array, start: Array, lower: Array, upper: Array) -> Array:
    """Conjugate gradients, for a block too large to invert. Whatever overshoots a bound is pinned to it."""
    now, slope = start.copy(), scores - scores.mean()
    ease = 1 / (block.diagonal() - 2 * block.mean(axis=1) + block.mean())  # 1 / curvature, or 0 once pinned
    goal = 1e-3 * (slope @ (ease * slope))
    for _ in range(3):
        shares = ease / ease.sum()
        direction, previous = np.zeros(len(now)), 1.0
        for _ in range(20):
            slope -= slope @ shares
            uphill = ease * slope
            size = uphill @ slope
            if not size > goal:
                break
            direction, previous = uphill + size / previous * direction, size
            bend = product(direction, block)
            length = size / (direction @ bend)
            now += length * direction
            slope -= length * bend
        correction = np.clip(now, lower, upper) - now
        if not correction.any():
            break
        ease[correction != 0] = 0
        correction -= ease * (correction.sum() / ease.sum())
        now = np.where(ease > 0, now + correction, np.clip(now, lower, upper))
        slope -= product(correction, block)
    return now
