"""How SMO and its helpers take turns. Nothing here is trusted: the certificate has the last word."""

import math

import numpy as np

from svmlab.core.arrays import Array
from svmlab.core.features import FeatureSpace
from svmlab.core.gram import KernelSpace
from svmlab.core.interior import interior_start
from svmlab.core.newton import ActiveSet, balanced
from svmlab.core.rounds import climb_in_rounds
from svmlab.core.sketch import sketched_start
from svmlab.core.smo import Smo
from svmlab.core.strides import strided_start

FEW_ROWS = 12  # Up to here, a better start costs more than it saves.


def search(space: FeatureSpace | KernelSpace, C: float, hint: Array | None) -> Array:
    y = space.y
    # Below this C, every point of the smaller class has λ = C and the answer just shrinks in step with C.
    # Working there keeps f from vanishing beside the labels.
    small = (
        1 / (4 * min(np.count_nonzero(y > 0), np.count_nonzero(y < 0)) * space.largest)
        if space.largest
        else 0
    )
    working = small if C < small < math.inf else C
    if hint is not None:
        # The multipliers that were at the old C, if it was smaller, are likely to be at the new one.
        if math.inf > C and np.count_nonzero(hint == hint.max()) > 2 and hint.any():
            hint = hint / hint.max() * working
        hint = balanced(hint, y, working)
    if isinstance(space, FeatureSpace):
        multipliers = _climb_with_features(space, working, hint)
        space.w *= 1 if working == C else C / working
    else:
        if hint is None:
            hint = sketched_start(space, working)
        multipliers = climb_in_rounds(space, working, hint if hint.any() else strided_start(space, working))
    multipliers[multipliers < 1e-13 * multipliers.max()] = 0
    multipliers[multipliers > working * (1 - 1e-13)] = working
    return multipliers if working == C else multipliers / working * C


def _climb_with_features(space: FeatureSpace, C: float, hint: Array | None) -> Array:
    y, (rows, columns) = space.y, space.Z.shape
    multipliers = np.zeros(rows)
    if hint is not None and np.count_nonzero((hint > 0) & (hint < C)) <= 2 * columns + 10:
        finish = ActiveSet(space, y, C, hint)
        if finish.run(6 if math.isfinite(C) else 50 + columns):
            return finish.multipliers
    if math.isfinite(C) and rows > FEW_ROWS and columns <= 2 * rows:
        multipliers = interior_start(space.Z, y, C)
    else:
        multipliers = _burst(space, C, multipliers, y)
    best = -math.inf
    for _ in range(40):
        finish = ActiveSet(space, y, C, multipliers)
        if finish.run(50 + min(rows, columns)):
            break
        dual = finish.multipliers.sum() - space.w @ space.w / 2
        if not dual > best:  # Only rounding is left.
            break
        best, multipliers = dual, _burst(space, C, finish.multipliers, finish.scores)
    return finish.multipliers


def _burst(space: FeatureSpace, C: float, multipliers: Array, scores: Array) -> Array:
    smo = Smo(space.row, space.diagonal, space.y, C, multipliers, scores)
    smo.run(tolerance=1e-9, max_steps=2 + len(space.w))
    return smo.multipliers
