"""Sequential minimal optimisation (SMO): climb the dual, two multipliers at a time.

    maximise     D(λ) = Σ λᵢ − ½ ΣΣ λᵢλⱼyᵢyⱼKᵢⱼ
    subject to   0 ≤ λᵢ ≤ C   and   Σ λᵢyᵢ = 0

    yᵢ    the label of point i, +1 or −1
    Kᵢⱼ   the inner product of points i and j, or their kernel value
    C     the price of slack; infinite for the hard margin

Σ λᵢyᵢ = 0 forbids moving one multiplier alone, so we move two: λᵢyᵢ rises and λⱼyⱼ falls by the same
amount. Along that line D is a parabola, and the top of a parabola has a formula.

One number for each point tells us all that we need, its score:

    scoreₜ = yₜ − Σₛ λₛyₛKₛₜ

It is the b that would put point t exactly on its margin. It is also the slope of D as λₜyₜ rises. So a
pair can gain just when scoreᵢ > scoreⱼ, with room for i to rise and for j to fall. When no such pair is
left, some b lies between the two groups of scores. Those are the KKT conditions, and λ is optimal.

The same code runs on floats and on Fractions.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmlab.core.arrays import Array, Number

# Stands in for η = 0 when pairs are ranked, and only then.
NEARLY_FLAT = 1e-100


class Move(NamedTuple):
    """The working of one step, in terms of λⱼ."""

    eta: Number  # η, the parabola's curvature
    low: Number  # L
    high: Number  # H
    unclipped: Number | None  # the top of the parabola; a straight line (η = 0) has none
    clipped: Number  # the new λⱼ


def room(multipliers: Array, y: Array, C: Number) -> tuple[Array, Array]:
    """For each point: can λₜyₜ rise, and can it fall, without λₜ leaving [0, C]?"""
    below_c, above_zero, positive = multipliers < C, multipliers > 0, y > 0
    return np.where(positive, below_c, above_zero), np.where(positive, above_zero, below_c)


def bounds_on_b(scores: Array, can_rise: Array, can_fall: Array) -> tuple[Number, Number]:
    """KKT asks for at_least ≤ b ≤ at_most. Until λ is optimal, the two are the wrong way round."""
    return scores[can_rise].max(initial=-math.inf), scores[can_fall].min(initial=math.inf)


class Smo:
    """Feasible multipliers with their scores. `row(i)` gives Kᵢₜ for all t, and `diagonal` holds Kₜₜ."""

    def __init__(
        self,
        row: Callable[[int], Array],
        diagonal: Array,
        y: Array,
        C: Number,
        multipliers: Array,
        scores: Array,
    ) -> None:
        self.row, self.diagonal, self.y, self.C = row, diagonal, y, C
        self.multipliers, self.scores = multipliers.copy(), scores.copy()
        self.can_rise, self.can_fall = room(multipliers, y, C)

    def run(self, tolerance: float, max_steps: int) -> int:
        """The whole algorithm: while some pair breaks KKT, improve it. Returns the number of steps."""
        steps = 0
        while steps < max_steps and (pair := self.choose_pair(tolerance)):
            self.step(*pair)
            steps += 1
        return steps

    def choose_pair(self, tolerance: float) -> tuple[int, int] | None:
        """The next pair, or None if no pair breaks the KKT conditions by more than the tolerance.

        i has the highest score among the points that can rise. j is the partner that promises most: a
        parabola with slope s and curvature η has its top s²/2η higher. Ties go to the earlier point.
        """
        i = int(np.where(self.can_rise, self.scores, -math.inf).argmax())
        slope = np.where(self.can_fall, self.scores[i] - self.scores, 0)
        if slope.max() <= tolerance:
            return None
        eta = self.diagonal[i] + self.diagonal - 2 * self.row(i)
        promise = slope * abs(slope) / np.maximum(eta, NEARLY_FLAT)
        return i, int(promise.argmax())

    def step(self, i: int, j: int) -> Move:
        """Move λᵢ and λⱼ to the best place that they can reach while all the others stay still."""
        y_i, y_j = self.y[i], self.y[j]
        old_i, old_j = self.multipliers[i], self.multipliers[j]
        row_i, row_j = self.row(i), self.row(j)

        # The errors Eₜ = f(xₜ) − yₜ are b − scoreₜ, so b cancels in Eᵢ − Eⱼ.
        slope = y_j * (self.scores[j] - self.scores[i])  # yⱼ(Eᵢ − Eⱼ), the slope of D as λⱼ grows
        eta = max(row_i[i] + row_j[j] - 2 * row_i[j], 0)  # ‖xᵢ − xⱼ‖², which only rounding makes negative
        low, high = self.segment(i, j)

        if eta > 0:
            unclipped = old_j + slope / eta
            new_j = min(max(unclipped, low), high)
        else:
            # Two points in one place. D is a straight line, so go to its higher end, if it has one.
            unclipped = None
            end = high if slope > 0 else low
            new_j = end if slope != 0 and end < math.inf else old_j

        new_i = self.partner(i, j, new_j)
        self.place(i, new_i)
        self.place(j, new_j)
        self.scores -= (new_i - old_i) * y_i * row_i + (new_j - old_j) * y_j * row_j
        return Move(eta, low, high, unclipped, new_j)

    def segment(self, i: int, j: int) -> tuple[Number, Number]:
        """L and H: how far λⱼ can go before it, or λᵢ with it, leaves [0, C]."""
        C, old_i, old_j = self.C, self.multipliers[i], self.multipliers[j]
        if self.y[i] == self.y[j]:
            total = old_i + old_j  # One grows as the other shrinks.
            return (total - C if total > C else 0), min(C, total)
        lead = old_j - old_i  # Both grow, or both shrink.
        return max(0, lead), (C + lead if lead < 0 else C)

    def partner(self, i: int, j: int, new_j: Number) -> Number:
        """The λᵢ that keeps Σ λₜyₜ = 0, written so that rounding cannot make it just miss 0 or C."""
        C, old_i, old_j = self.C, self.multipliers[i], self.multipliers[j]
        if new_j == old_j:
            return old_i
        if self.y[i] == self.y[j]:
            return min(old_i + old_j - new_j, C)
        lead = old_j - old_i
        return C if new_j == C + lead else min(new_j - lead, C)

    def place(self, t: int, multiplier: Number) -> None:
        self.multipliers[t] = multiplier
        below_c, above_zero = multiplier < self.C, multiplier > 0
        self.can_rise[t], self.can_fall[t] = (below_c, above_zero) if self.y[t] > 0 else (above_zero, below_c)
