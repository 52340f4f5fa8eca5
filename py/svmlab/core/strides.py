"""A start for SMO with a kernel and a small C, where most support vectors end at λ = C.

SMO would send them there one pair a step. A stride sends many pairs at once, if that raises the dual.
"""

import math

import numpy as np

from svmlab.core.arrays import Array
from svmlab.core.gram import KernelSpace

FEWEST_PAIRS, MOST_PAIRS = 4, 16


def strided_start(space: KernelSpace, C: float) -> Array:
    y = space.y
    multipliers, scores = np.zeros(len(y)), y.astype(float)
    pairs = FEWEST_PAIRS
    while pairs >= FEWEST_PAIRS and len(y) >= 300 and math.isfinite(C):
        sides = [np.flatnonzero((multipliers == 0) & (y == label)) for label in (1, -1)]
        if min(map(len, sides)) <= pairs:
            break
        rising, falling = (side[np.argpartition(-(y * scores)[side], pairs)[:pairs]] for side in sides)
        if not scores[rising].min() - scores[falling].max() > 0.1:  # Near the margins, SMO chooses better.
            break
        stride = np.zeros(len(y))
        stride[rising], stride[falling] = C, -C
        change = space.times(stride)
        if stride @ (scores - change / 2) > 0:
            multipliers, scores = multipliers + abs(stride), scores - change
            pairs = min(2 * pairs, MOST_PAIRS)
        else:
            pairs //= 2
    return multipliers
