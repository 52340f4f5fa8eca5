"""The judge. It shares no code with the solver, and takes nothing on trust from it.

Any feasible λ has a dual value below the optimum, and any feasible (w, b) a primal value above it. When
the two meet, both are optimal.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from svmlab.core.arrays import EPSILON, Array, Number
from svmlab.core.rational import divided, over_common_denominator
from svmlab.errors import NotConvergedError

MAX_GAP = 1e-6
MAX_KKT_ERROR = 1e-6
MAX_OVERLAP_ERROR = 1e-12  # relative to the width of each column
MAX_RESIDUAL = 1e-10  # in an equation, relative to the size of its terms


class Evidence(NamedTuple):
    """What an answer comes to, worked out afresh from the data."""

    outputs: Array  # wᵀφ(xᵢ)
    norm_squared: float  # ‖w‖²
    dual_norm_squared: float  # ‖Σ λᵢyᵢφ(xᵢ)‖²
    reach: float  # the size of the terms that add up to an output
    rounding: float  # how far the outputs may be off
    dual_rounding: float  # how far the dual value may be off for any other reason


class Certificate(NamedTuple):
    margins: Array
    primal: float
    dual: float
    stretch: float  # The primal value is that of (w, b) times this, which is 1 but for rounding.


def evidence_from_features(features: Array, errors: Array, coefficients: Array, w: Array) -> Evidence:
    """Check that w = Σ λᵢyᵢφ(xᵢ), as nearly as such a sum can tell. Each feature may be off by its error."""
    widths, total = abs(features).max(axis=0), coefficients @ features
    _require((abs(w - total) <= MAX_RESIDUAL * abs(coefficients).sum() * widths).all())
    errors = errors + EPSILON / 2 * widths
    doubt = errors * math.sqrt(coefficients @ coefficients)  # in each component of the total
    reach = abs(coefficients).sum() * (widths @ widths)
    return Evidence(features @ w, float(w @ w), total @ total, reach, errors @ abs(w), doubt @ doubt)


def evidence_from_kernel(outputs: Array, coefficients: Array, largest: float, error: float) -> Evidence:
    """The outputs are Σ λᵢyᵢK(xᵢ, ·). No kernel value exceeds `largest`, and each may be off by `error`."""
    norm_squared = max(float(coefficients @ outputs), 0.0)
    reach, rounding = largest * abs(coefficients).sum(), error * math.sqrt(coefficients @ coefficients)
    return Evidence(outputs, norm_squared, norm_squared, reach, rounding, 0.0)


def certify(y: Array, C: float, multipliers: Array, b: float, evidence: Evidence) -> Certificate:
    """Check feasibility, KKT and the duality gap, or raise `NotConvergedError`."""
    total = multipliers.sum()
    _require(multipliers.min() >= 0 and multipliers.max() <= C)
    _require(abs(multipliers @ y) <= MAX_RESIDUAL * total)

    margins = y * (evidence.outputs + b)
    shortfall = (1 - margins[multipliers < C]).max(initial=0)
    excess = (margins[multipliers > 0] - 1).max(initial=0)
    _require(evidence.rounding <= 10 * MAX_KKT_ERROR)
    # At a tiny C every margin is nearly ±1, so KKT must hold on the scale of the little that f varies.
    scale = min(1, np.ptp(evidence.outputs) + 1e-5 * evidence.reach)
    _require(max(shortfall, excess) <= MAX_KKT_ERROR * scale + 8 * (evidence.rounding + EPSILON))

    # A large C makes a slack of mere rounding dear, and a hard margin forbids it. Stretching removes it.
    dual = total - evidence.dual_norm_squared / 2
    stretch, primal = 1.0, primal_value(C, margins, evidence.norm_squared)
    if not primal - dual <= 1e-3 * MAX_GAP * primal < math.inf:
        wider = 1 + shortfall * 1.001 + 1e-15
        stretched = primal_value(C, wider * margins, wider**2 * evidence.norm_squared)
        if stretched < primal:
            stretch, primal = wider, stretched
    doubt = evidence.rounding * math.sqrt(multipliers @ multipliers) + evidence.dual_rounding
    _require(abs(primal - dual) + doubt <= MAX_GAP * primal < math.inf)
    return Certificate(margins, float(primal), float(dual), float(stretch))


def primal_value(C: Number, margins: Array, norm_squared: Number) -> Number:
    """½‖w‖² + CΣξᵢ, which is infinite where a hard margin is broken."""
    slack = (1 - margins[margins < 1]).sum()
    return norm_squared / 2 + (C * slack if slack else 0)


def confirm_overlap(features: Array, y: Array, ray: Array) -> None:
    """Check that these weights, on each class, give the same point to within rounding."""
    _require(ray.min() >= 0 and abs(ray @ y) < MAX_OVERLAP_ERROR * ray.sum())
    _require((abs((ray * y) @ features) <= MAX_OVERLAP_ERROR * ray.sum() * abs(features).max(axis=0)).all())


def prove_exactly(
    gram: Array, denominator: int, y: Array, C: Number, multipliers: Array, b: Fraction
) -> tuple[Array, Fraction, Fraction]:
    """With no tolerance, for K = gram / denominator. Gives the margins, ‖w‖² and the optimum."""
    numerators, unit = over_common_denominator(multipliers)
    _require(numerators.min() >= 0 and multipliers.max() <= C and numerators @ y == 0)
    outputs, denominator = gram @ (numerators * y), denominator * unit
    margins = divided(y * (outputs * b.denominator + b.numerator * denominator), denominator * b.denominator)
    norm_squared = Fraction((numerators * y) @ outputs, denominator * unit)
    dual = Fraction(numerators.sum(), unit) - norm_squared / 2
    _require(primal_value(C, margins, norm_squared) == dual)
    return margins, norm_squared, dual


def _require(condition: object) -> None:
    if not condition:
        raise NotConvergedError("solver.unproven_linear")
