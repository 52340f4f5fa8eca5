"""Independent answers from SciPy, and scikit-learn's meaning of the kernel parameters."""

import math

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from sklearn.svm import SVC

import svmlab
from tests.core.checks import assert_optimal, assert_overlap, kernel_matrix, random_problem


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_dual_agrees_with_a_general_optimiser(kernel):
    for seed in range(24):
        X, y = random_problem(seed, 5 + seed)
        C = (0.1, 1, 10, 0.5, 3)[seed % 5]
        solution = svmlab.solve(X, y, C, kernel, degree=2, coef0=1)
        Q = kernel_matrix(solution.problem.kernel, X, X) * np.outer(y, y)
        found = minimize(
            lambda a, Q=Q: (a @ Q @ a / 2 - a.sum(), Q @ a - 1),
            np.zeros(len(y)),
            jac=True,
            method="SLSQP",
            bounds=[(0, C)] * len(y),
            constraints={"type": "eq", "fun": y.dot, "jac": lambda _, y=y: y},
            options={"ftol": 1e-12, "maxiter": 1000},
        )
        assert solution.dual == pytest.approx(-found.fun, rel=1e-6)


@pytest.mark.parametrize("rows", [4, 15, 80])
def test_verdicts_agree_with_linear_programming(rows):
    verdicts = set()
    for seed in range(90):
        X, y = random_problem(seed, rows, 2 + seed % 5)
        A = -y[:, None] * np.column_stack([X, np.ones(rows)])
        separable = linprog(np.zeros(A.shape[1]), A, -np.ones(rows), bounds=(None, None)).success
        verdicts.add(separable)
        if separable:
            assert_optimal(svmlab.solve(X, y, math.inf))
        else:
            with pytest.raises(svmlab.NotSeparableError) as caught:
                svmlab.solve(X, y, math.inf)
            assert_overlap(caught.value, X, y)
    assert verdicts == {True, False}


def test_uniqueness_agrees_with_linear_programming():
    random, verdicts = np.random.default_rng(0), set()
    for seed in range(150):
        X, y = random_problem(1 + 6 * seed, 4 + seed % 9)
        solution = svmlab.solve(X, y, (0.5, 1, 10)[seed % 3])
        A = np.vstack([X.T * y, y, np.ones(len(y))])  # The optima share w, Σ λᵢyᵢ and Σ λᵢ.
        direction = random.normal(size=len(y))
        ends = [
            linprog(sign * direction, A_eq=A, b_eq=A @ solution.multipliers, bounds=(0, solution.problem.C)).x
            for sign in (1, -1)
        ]
        assert solution.unique is np.allclose(*ends, atol=1e-6)
        verdicts.add(solution.unique)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "settings",
    [
        {"kernel": "rbf"},
        {"kernel": "rbf", "gamma": "auto"},
        {"kernel": "poly"},
        {"kernel": "poly", "coef0": 2},
    ],
)
def test_parameters_mean_what_they_mean_in_scikit_learn(settings):
    X, y = random_problem(2, 120, 3)
    theirs = SVC(tol=1e-9, **settings).fit(X, y).decision_function(X / 2)
    assert svmlab.solve(X, y, **settings).decision_function(X / 2) == pytest.approx(theirs, abs=1e-3)
