"""SMO for kernels, in rounds: a burst of steps among the points that matter, then a leap by all the free ones."""

from functools import cache

import numpy as np

from svmlab.core.arrays import EPSILON, Array, product
from svmlab.core.gram import KernelSpace
from svmlab.core.leaps import gradient_leap, newton_leap, P
from svmlab.core.newton import balanced
from svmlab.core.smo import Smo, bounds_on_b, room

MAX_LEAP = 3000  # free multipliers; their block of the kernel matrix then takes 72 MB
STAT = {}


def climb_in_rounds(space: KernelSpace, y: Array, C: float, multipliers: Array) -> Array:
    scores = y - space.times(multipliers * y)
    refreshes = 2  # With large multipliers, the running scores drift.
    effort = 0.0  # since the last Newton leap, counted in SMO steps
    STAT.update(rounds=0, steps=0, leaps=0, cg=0, bad=0)
    for _ in range(300 + len(y)):
        can_rise, can_fall = room(multipliers, y, C)
        at_least, at_most = bounds_on_b(scores, can_rise, can_fall)
        violation, rounding = at_least - at_most, space.rounding(multipliers)
        count = np.count_nonzero(can_rise & can_fall)
        if rounding > 1e-3:  # The multipliers have outgrown floats.
            break
        if not violation > max(rounding, 1e-12 if count <= 100 else 1e-7):
            if rounding < 1e-11 or not refreshes:
                break
            scores, refreshes = y - space.times(multipliers * y), refreshes - 1
            continue
        STAT["rounds"] += 1

        rows = _working_set(scores, can_rise, can_fall, P["q"] + count // 4)
        row = space.row if len(rows) == len(y) else cache(lambda i, rows=rows: space.row(rows[i]).take(rows))
        smo = Smo(row, space.diagonal[rows], y[rows], C, multipliers[rows], scores[rows])
        steps = smo.run(violation * P["frac"], P["mn"] + min(count, P["mx"]))
        effort += steps
        STAT["steps"] += steps
        new = multipliers.copy()
        new[rows] = smo.multipliers

        is_free = smo.can_rise & smo.can_fall
        free = rows[is_free]
        # Invert once the cheaper methods have cost as much as inverting would.
        invert = effort >= (len(free) / P["nd"]) ** 3 or len(free) < 60
        if 1 < len(free) <= MAX_LEAP and (invert or len(free) > P["big"]):
            STAT["leaps" if invert else "cg"] += 1
            new[free] = _leap(space, free, smo.scores[is_free], y[free], C, new[free], invert)
            effort = 0 if invert else effort + (len(free) / 60) ** 2

        scores -= space.times((new - multipliers) * y)
        multipliers = new
    return multipliers


def _working_set(scores: Array, can_rise: Array, can_fall: Array, extra: int) -> Array:
    """The free points, and from each side those that break KKT most, or come nearest to it."""
    chosen = can_rise & can_fall
    if 2 * (np.count_nonzero(chosen) + 2 * extra) > len(scores):
        return np.arange(len(scores))
    for able, calm in ((can_rise & ~can_fall, -scores), (can_fall & ~can_rise, scores)):
        rows = np.flatnonzero(able)
        chosen[rows[np.argpartition(calm[rows], extra)[:extra]] if len(rows) > extra else rows] = True
    return np.flatnonzero(chosen)


def _leap(
    space: KernelSpace, free: Array, scores: Array, y: Array, C: float, multipliers: Array, invert: bool
) -> Array:
    block, start = space.rows.block(free), multipliers * y
    face = block, scores, start, np.minimum(y * C, 0), np.maximum(y * C, 0)
    if invert:
        scale = max(abs(block).max(), space.largest * (space.problem.kernel.name == "rbf")) or 1.0
        # The ridge makes a flat direction a long one. It must be too slight to hold back large multipliers.
        ridge = max(min(P["ridge"] / multipliers.max(), 1e-10 * scale), (16 + len(free)) * EPSILON * scale)
        end = newton_leap(*face, ridge)
    else:
        end = gradient_leap(*face)
    proposal = balanced(np.clip(end * y, 0, C), y, C, start.sum())
    change = proposal * y - start
    gain = change @ (scores - scores.mean() - product(change, block) / 2)
    STAT["bad"] += not gain > 0
    return proposal if gain > 0 else multipliers
