import math

import numpy as np
import pytest

from svmlab.examples import example
from svmlab.lesson.case import Case
from svmlab.practice.challenge import challenge
from svmlab.study import Settings, Study


def case_of(name, C):
    return Case(Study(example(name).dataset, Settings(C=C)), (0, 1))


@pytest.mark.parametrize(
    ("handles", "share"),
    [([[0, 4], [4, 0]], 1), ([[4, 0], [0, 4]], 1), ([[2, 0], [2, 1]], 2**-0.5), ([[3.5, 0], [3.5, 1]], 0)],
)
def test_a_hard_margin_scores_the_share_of_the_widest_margin(handles, share):
    assert challenge(case_of("three-points", math.inf), handles, False)["share"] == pytest.approx(share)


def test_the_solvers_own_soft_line_scores_in_full():
    assert challenge(case_of("five-points", 1.0), [[-1.5, 0], [2.5, 2]], False)["share"] == pytest.approx(1)


@pytest.mark.parametrize("seed", range(10))
def test_a_soft_line_gets_the_best_band_that_it_can_have(seed):
    case = case_of("overlap", 0.5)
    start, end = handles = np.random.default_rng(seed).uniform(2, 7, (2, 2))
    normal = np.array([start[1] - end[1], end[0] - start[0]]) / np.linalg.norm(end - start)
    problem, s = case.solution.problem, np.linspace(-6, 6, 24001)
    distances = problem.y * ((problem.X - start) @ normal)
    least = (s**2 / 2 + 0.5 * np.maximum(0, 1 - np.outer(s, distances)).sum(axis=1)).min()
    assert challenge(case, handles.tolist(), False)["share"] == pytest.approx(
        case.solution.primal / least, rel=1e-3
    )
