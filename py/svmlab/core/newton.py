"""SMO's finish: once it is known which multipliers are free, one linear system gives their values.

SMO soon finds roughly who the support vectors are, but can zigzag for long over the digits. Here all the
free multipliers move at once, to where their points lie exactly on the margins. One that meets 0 or C on
the way stays there, and a point that breaks KKT is set free: an active-set method. It runs on floats and
on Fractions, and ends at a vertex, so with few support vectors.
"""

import math
from typing import NamedTuple, Protocol

import numpy as np

from svmlab.core.arrays import Array, Number
from svmlab.core.smo import room
from svmlab.errors import NotConvergedError


class Direction(NamedTuple):
    change: Array  # of λₜyₜ, for each free point
    is_ray: bool  # It leaves w as it is and never lowers the dual, so only a bound can end it.


class Geometry(Protocol):
    """Both methods take the coefficients λₜyₜ."""

    def direction(self, free: Array, coefficients: Array) -> Direction: ...

    def scores(self, free: Array, coefficients: Array) -> tuple[Array, float]:
        """SMO's scores, once the free points are on their margins, and the rounding error in them."""


class Unbounded(Exception):
    """The hard margin's dual grows without end along these multipliers: nothing separates the classes."""

    def __init__(self, ray: Array) -> None:
        self.ray = ray


def balanced(multipliers: Array, y: Array, C: Number, total: Number = 0) -> Array:
    """Restore Σ λₜyₜ = 0, disturbing the free multipliers in preference to those at a bound."""
    multipliers = multipliers.copy()
    excess = multipliers @ y - total
    if excess == 0:
        return multipliers
    free = np.flatnonzero((multipliers > 0) & (multipliers < C))
    for t in free:
        wanted = multipliers[t] - excess * y[t]
        if 0 <= wanted <= C:
            multipliers[t] = wanted
            return multipliers
        bound = 0 if wanted < 0 else C
        excess += (bound - multipliers[t]) * y[t]
        multipliers[t] = bound
    heavy = np.flatnonzero((y * excess > 0) & (multipliers > 0))
    if multipliers.dtype == object or abs(excess) > 1e-12 * multipliers.sum():
        multipliers[heavy] = np.minimum(
            np.maximum(multipliers[heavy].cumsum() - abs(excess), 0), multipliers[heavy]
        )
    return multipliers


class ActiveSet:
    def __init__(self, geometry: Geometry, y: Array, C: Number, multipliers: Array) -> None:
        self.geometry, self.y, self.C = geometry, y, C
        self.multipliers = multipliers.copy()
        self.free = np.flatnonzero((multipliers > 0) & (multipliers < C))
        self.stalled = False

    def run(self, max_entries: float) -> bool:
        """Set at most so many points free. Says whether the KKT conditions were reached."""
        entries = 0
        while True:
            while len(self.free) > 1 and not self._move():
                pass
            self.scores, self.tolerance = self.geometry.scores(self.free, self.multipliers * self.y)
            entering = self._violator()
            if entering is None or entries >= max_entries:
                return entering is None
            self.free = np.append(self.free, entering)
            entries += 1

    def _move(self) -> bool:
        """Go toward the best values of the free multipliers. Says whether no bound got in the way."""
        change, is_ray = self.geometry.direction(self.free, self.multipliers * self.y)
        moving = np.flatnonzero(change)
        rows = self.free[moving]
        change, old = change[moving] * self.y[rows], self.multipliers[rows]
        bounded = np.flatnonzero((change < 0) | (math.inf > self.C))
        bounds = np.where(change[bounded] < 0, 0, np.array(self.C, dtype=old.dtype))
        reach = (bounds - old[bounded]) / change[bounded]
        if is_ray and not len(reach):
            ray = np.zeros_like(self.multipliers)
            ray[rows] = change
            raise Unbounded(ray)
        arrives = not is_ray and (not len(reach) or reach.min() >= 1)
        length = 1 if arrives else reach.min()
        if not length < math.inf:
            raise NotConvergedError("solver.out_of_range")
        self.multipliers[rows] = np.minimum(np.maximum(old + length * change, 0), self.C)
        self.stalled = length == 0
        if not arrives:
            first = min(np.flatnonzero(reach == length), key=lambda k: rows[bounded[k]])
            self.multipliers[rows[bounded[first]]] = bounds[first]
            self.free = self.free[self.free != rows[bounded[first]]]
        return arrives

    def _violator(self) -> int | None:
        can_rise, can_fall = room(self.multipliers, self.y, self.C)
        if not len(self.free):
            self.free = np.array([np.where(can_rise, self.scores, -math.inf).argmax()])
        lead = self.scores - self.scores[self.free[0]]
        violation = np.maximum(np.where(can_rise, lead, 0), np.where(can_fall, -lead, 0))
        violation[self.free] = 0
        if violation.max() <= self.tolerance:
            return None
        # After a step of no length, taking the earliest point (Bland's rule) prevents going round in circles.
        return int((violation > self.tolerance if self.stalled else violation).argmax())
