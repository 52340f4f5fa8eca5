"""From λ* to the whole answer: b*, the margins, and the certificate without which there is no answer."""

from dataclasses import replace
from functools import partial

import numpy as np

from svmlab.core.arrays import EPSILON, Array
from svmlab.core.certificate import certify
from svmlab.core.exact import Exact
from svmlab.core.features import FeatureSpace
from svmlab.core.gram import KernelSpace
from svmlab.core.kernels import Kernel
from svmlab.core.problem import Problem
from svmlab.core.rational import as_fractions
from svmlab.core.smo import bounds_on_b, room
from svmlab.core.solution import Model, Solution
from svmlab.errors import NotConvergedError

Space = FeatureSpace | KernelSpace


def recover(problem: Problem, space: Space, multipliers: Array) -> Solution:
    y, C = problem.y, problem.C
    coefficients = multipliers * y
    evidence = space.evidence(coefficients)
    # A free support vector is in both groups, so it pins b. With none, b may have room.
    low, high = bounds_on_b(y - evidence.outputs, *room(multipliers, y, C))
    b = (low + high) / 2
    margins, primal, dual, stretch = certify(y, C, multipliers, b, evidence)

    tolerance = max(1e-9 * min(1, np.ptp(evidence.outputs)), 16 * evidence.rounding, low - high, 1e-15)
    on_margin = (abs(margins - 1) <= tolerance) | ((multipliers > 0) & (multipliers < C))
    model, shift = space.model(coefficients)
    linear = problem.kernel.name == "linear"
    return Solution(
        problem,
        multipliers,
        w=model.weights * stretch if linear else None,
        b=float((b - shift) * stretch),
        b_interval=(float(low - shift), float(high - shift)) if high - low > 2 * tolerance else None,
        primal=primal,
        dual=dual,
        norm_squared=float(evidence.norm_squared)
        if np.ptp(evidence.outputs) > 16 * evidence.rounding
        else 0.0,
        margins=margins,
        on_margin=on_margin,
        _model=replace(model, level=b),
    )


def from_fractions(problem: Problem, exact: Exact, rough: Solution | None) -> Solution:
    """The floats nearest to an answer that is already proven. `rough` is what floats made of it."""
    try:
        multipliers, margins = np.array(exact.multipliers, dtype=float), np.array(exact.margins, dtype=float)
        w = None if exact.w is None else np.array(exact.w, dtype=float)
        objective, b = float(exact.objective), float(exact.b)
        interval = exact.b_interval and (float(exact.b_interval[0]), float(exact.b_interval[1]))
        norm_squared = float(exact.norm_squared)
    except OverflowError:
        raise NotConvergedError("solver.out_of_range") from None
    if objective < 1e-300:
        raise NotConvergedError("solver.out_of_range")
    on_margin = np.array([margin == 1 for margin in exact.margins])
    if w is None and rough and np.allclose(rough.margins, margins, rtol=1e-7, atol=1e-7):
        model = rough._model
    else:
        model = _model(problem, exact, multipliers, w, margins)
    return Solution(
        problem,
        multipliers,
        w,
        b,
        interval,
        objective,
        objective,
        norm_squared,
        margins,
        on_margin,
        model,
        exact,
    )


def _model(problem: Problem, exact: Exact, multipliers: Array, w: Array | None, margins: Array) -> Model:
    X, y, kernel = problem.X, problem.y, problem.kernel
    if w is not None:
        anchor = abs(margins).argmin()
        if (EPSILON * (abs(X - X[anchor]) @ abs(w)) > 1e-3 * np.maximum(1, abs(margins))).any():
            raise NotConvergedError("solver.too_close")
        return Model(np.asarray, X[anchor], w, y[anchor] * margins[anchor])
    support = np.flatnonzero(multipliers)
    coefficients = (multipliers * y)[support]
    if (abs(kernel(X, X[support])) @ abs(coefficients)).max() < 1e9:
        return Model(partial(kernel, B=X[support]), 0, coefficients, float(exact.b))
    # The sum would cancel away all its digits in floats.
    fractions = np.array(exact.multipliers)[support] * y[support].astype(int).astype(object)
    return Model(partial(_exact_kernel, kernel, as_fractions(X[support])), 0, fractions, exact.b)


def _exact_kernel(kernel: Kernel, vectors: Array, points: Array) -> Array:
    return kernel(as_fractions(points), vectors)
