"""The judge must turn down each kind of wrong answer."""

import math
from fractions import Fraction

import numpy as np
import pytest

import svmlab
from svmlab.core import solver
from svmlab.core.certificate import certify, confirm_overlap, evidence_from_features, prove_exactly
from tests.core.checks import random_problem

X, Y = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])


def judge(multipliers=(0.25, 0, 0.25), w=None, b=-2, C=math.inf, errors=(0, 0)):
    multipliers = np.array(multipliers)
    w = (multipliers * Y) @ X if w is None else np.array(w)
    return certify(Y, C, multipliers, b, evidence_from_features(X, np.array(errors), multipliers * Y, w))


def test_the_optimum_passes():
    assert judge()[1:] == (0.25, 0.25, 1)
    assert judge((1e-8, 0, 1e-8), b=1 - 12e-8, C=1e-8).primal == pytest.approx(2e-8)


@pytest.mark.parametrize(
    "fault",
    [
        {"C": 0.2},
        {"b": -2.00001},
        {"w": (0.5, 0.50001)},
        {"multipliers": (0.25, 0, 0.2501), "w": (0.5, 0.5)},
        {"multipliers": (0.3, 0, 0.3), "b": -2.4},
        {"multipliers": (0.25, -1e-15, 0.25)},
        {"b": math.nan},
        {"errors": (1e-3, 0)},
        # The gap is a few parts in 10⁸, but the wrong point carries the weight.
        {"multipliers": (0, 1e-8, 1e-8), "b": 1 - 18e-8, "C": 1e-8},
    ],
)
def test_faults_are_refused(fault):
    with pytest.raises(svmlab.NotConvergedError):
        judge(**fault)


def test_fractions_have_no_tolerance():
    gram, y = (X @ X.T).astype(int).astype(object), Y.astype(int).astype(object)
    multipliers = np.array([Fraction(1, 4), 0, Fraction(1, 4)])
    assert prove_exactly(gram, 1, y, 1, multipliers, Fraction(-2))[2] == Fraction(1, 4)
    with pytest.raises(svmlab.NotConvergedError):
        prove_exactly(gram, 1, y, 1, multipliers, Fraction(1, 10**40) - 2)


def test_a_false_overlap_is_refused():
    with pytest.raises(svmlab.NotConvergedError):
        confirm_overlap(X, Y, np.array([0.5, 0.5, 1]))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_a_faulty_search_never_reaches_the_caller(kernel, monkeypatch):
    search = solver.search
    monkeypatch.setattr(solver, "search", lambda *arguments: search(*arguments) * 0.999)
    with pytest.raises(svmlab.NotConvergedError):
        svmlab.solve(*random_problem(0, 80), kernel=kernel)
