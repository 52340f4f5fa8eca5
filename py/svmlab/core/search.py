"""How SMO and its helpers take turns."""

import math

import numpy as np

from svmlab.core.arrays import Array
from svmlab.core.features import FeatureSpace
from svmlab.core.interior import interior_start
from svmlab.core.newton import ActiveSet, balanced
from svmlab.core.recovery import Space
from svmlab.core.rounds import climb_in_rounds
from svmlab.core.smo import Smo


def search(space: Space, y: Array, C: float, hint: Array | None) -> Array:
    """Multipliers that should be optimal. The certificate has the last word."""
    # Below this C every point of the smaller class has λ = C, and the answer just shrinks in step with C.
    reach = space.largest
    small = 1 / (4 * min((y > 0).sum(), (y < 0).sum()) * reach) if reach else C
    working = max(C, float(small))
    if hint is not None:
        hint = balanced(np.where(hint >= C, working, hint * (working / C if C < math.inf else 1)), y, working)
    multipliers = _climb(space, y, working, hint)
    multipliers[multipliers < 1e-13 * multipliers.max()] = 0
    multipliers[multipliers > working * (1 - 1e-13)] = working
    if working == C:
        return multipliers
    space.rescale(C / working)
    return multipliers / working * C


def _climb(space: Space, y: Array, C: float, hint: Array | None) -> Array:
    multipliers = np.zeros(len(y))
    if not isinstance(space, FeatureSpace):
        return climb_in_rounds(space, y, C, multipliers if hint is None else hint)
    if hint is not None:
        finish = ActiveSet(space, y, C, hint)
        if finish.run(8):
            return finish.multipliers
        multipliers = finish.multipliers
    if isinstance(space, FeatureSpace) and C < math.inf and len(y) > 12:
        finish = ActiveSet(space, y, C, balanced(interior_start(space.Z, y, C), y, C))
        if finish.run(20):
            return finish.multipliers
        multipliers = finish.multipliers
    scores = y - space.times(multipliers * y)
    for _ in range(200):
        smo = Smo(space.row, space.diagonal, y, C, multipliers, scores)
        smo.run(1e-9, 8 if isinstance(space, FeatureSpace) else len(y) // 4 + 10)
        finish = ActiveSet(space, y, C, smo.multipliers)
        if finish.run(50 if isinstance(space, FeatureSpace) else 3):
            break
        multipliers, scores = finish.multipliers, finish.scores
    return finish.multipliers
