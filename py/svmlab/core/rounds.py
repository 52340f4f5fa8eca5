"""SMO for kernels, in rounds: a burst of steps among the points that matter, then a leap by the free ones."""

from functools import cache, partial

import numpy as np

from svmlab.core.arrays import EPSILON, Array, product
from svmlab.core.gram import KernelSpace
from svmlab.core.leaps import gradient_leap, newton_leap
from svmlab.core.newton import balanced
from svmlab.core.smo import Smo, bounds_on_b, room

# In free multipliers: few are always worth factorising, and the largest blocks would take too much memory.
FEW, MAX_NEWTON, MAX_GRADIENT = 100, 1500, 3000


def climb_in_rounds(space: KernelSpace, C: float, multipliers: Array) -> Array:
    y = space.y
    scores = y - space.times(multipliers * y)
    refreshes, polishes = 2, 10
    effort = 0.0  # since the last Newton leap, counted in SMO steps
    for _ in range(300 + len(y)):
        can_rise, can_fall = room(multipliers, y, C)
        at_least, at_most = bounds_on_b(scores, can_rise, can_fall)
        violation, rounding = at_least - at_most, space.rounding(multipliers)
        count = int(np.count_nonzero(can_rise & can_fall))
        if not rounding < 1e-3:  # The multipliers have outgrown floats.
            break
        # Once the certificate would pass, go on to the last digits only while that is cheap.
        is_enough = violation < 1e-7 * min(1, np.ptp(y - scores) + 1e-5 * space.largest * multipliers.sum())
        polishes -= is_enough
        if not violation > max(rounding, 1e-12) or (is_enough and (count > FEW or polishes < 0)):
            if rounding < 1e-11 or not refreshes:
                break
            # With large multipliers the running scores drift.
            scores, refreshes = y - space.times(multipliers * y), refreshes - 1
            continue

        space.rows.make_room(wanted=can_rise & can_fall)
        rows = _working_set(scores, can_rise, can_fall, extra=100 + count // 4)
        row = space.row if len(rows) == len(y) else cache(partial(_part_of_row, space, rows))
        smo = Smo(row, space.diagonal[rows], y[rows], C, multipliers[rows], scores[rows])
        effort += smo.run(tolerance=0.3 * violation, max_steps=20 + min(count, 300))
        new = multipliers.copy()
        new[rows] = smo.multipliers

        is_free = smo.can_rise & smo.can_fall
        free = rows[is_free]
        # Factorise once the cheaper methods have cost as much as that would.
        by_newton = len(free) <= FEW or (len(free) <= MAX_NEWTON and effort >= (len(free) / 42) ** 3)
        if 1 < len(free) <= MAX_GRADIENT:
            new[free] = _leap(space, C, free, smo.scores[is_free], new[free], by_newton)
            effort = 0 if by_newton else effort + (len(free) / 60) ** 2

        scores -= space.times((new - multipliers) * y)
        multipliers = new
    return multipliers


def _part_of_row(space: KernelSpace, rows: Array, i: int) -> Array:
    return space.row(rows[i]).take(rows)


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
    space: KernelSpace, C: float, free: Array, scores: Array, multipliers: Array, by_newton: bool
) -> Array:
    """New values for the free multipliers, or the old ones if the leap would not raise the dual."""
    y, block = space.y[free], space.rows.block(free)
    start, lower, upper = multipliers * y, np.minimum(y * C, 0), np.maximum(y * C, 0)
    if by_newton:
        # The ridge turns a flat direction into a long one. It must outweigh rounding, yet not hold λ back.
        scale = abs(block).max() or 1.0
        ridge = max(min(1e-6 / multipliers.max(), 1e-10 * scale), (16 + len(free)) * EPSILON * scale)
        try:
            end = newton_leap(block, scores, start, lower, upper, ridge)
        except np.linalg.LinAlgError:
            return multipliers
    else:
        end = gradient_leap(block, scores, start, lower, upper)
    proposal = balanced(np.clip(end * y, 0, C), y, C, start.sum())
    change = proposal * y - start
    gain = change @ (scores - scores.mean() - product(change, block) / 2)
    return proposal if gain > 0 else multipliers
