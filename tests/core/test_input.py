import math

import numpy as np
import pytest

import svmlab
from svmlab.core.labels import order_labels
from svmlab.core.problem import make_problem
from svmlab.text import LANGUAGES, plain

GOOD = {"X": [[3, 3], [4, 3], [1, 1]], "y": [1, 1, -1]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": [], "y": []}, "no_points"),
        ({"y": [1, 1, 1]}, "one_class"),
        ({"y": [1, 2, 3]}, "many_classes"),
        ({"y": [1, 2]}, "label_count"),
        ({"y": [1, None, 2]}, "missing_label"),
        ({"y": np.array([1, math.nan, 1])}, "missing_label"),
        ({"X": [[1, 2], [3], [4, 5]]}, "not_a_table"),
        ({"X": [[], [], []]}, "not_a_table"),
        ({"X": None}, "not_a_table"),
        ({"X": [[1, 2], [3, "four"], [4, 5]]}, "not_a_number"),
        ({"X": [[1, 2], [3, math.inf], [4, 5]]}, "not_a_number"),
        ({"X": [[1, 2], [3, None], [4, 5]]}, "not_a_number"),
        ({"X": np.ones((3, 2)) * 1j}, "not_a_number"),
        *(({"C": C}, "bad_c") for C in (0, -1, math.nan, "big", None)),
        ({"kernel": "sigmoid"}, "bad_kernel"),
        *(({"kernel": "rbf", "gamma": gamma}, "bad_gamma") for gamma in (0, -1, math.inf, "wide")),
        *(({"kernel": "poly", "degree": degree}, "bad_degree") for degree in (0, 2.5, 10**9)),
        ({"kernel": "poly", "coef0": -1}, "bad_coef0"),
        ({"kernel": "rbf", "X": np.arange(20_001), "y": np.arange(20_001) % 2}, "too_many_rows"),
    ],
)
def test_bad_input_is_named_in_each_language(change, cause):
    with pytest.raises(svmlab.InputError) as caught:
        svmlab.solve(**GOOD | change)
    assert caught.value.message["id"] == f"solver.{cause}"
    assert len({plain(caught.value.message, language) for language in LANGUAGES}) == len(LANGUAGES)


def test_a_bad_cell_is_located():
    with pytest.raises(svmlab.InputError, match="Row 2, column 1 holds “x”"):
        svmlab.solve([[1, 2], ["x", 3]], [0, 1])


def test_new_points_need_the_same_features():
    with pytest.raises(svmlab.InputError, match="2 features"):
        svmlab.solve(**GOOD).predict([[1, 2, 3]])


@pytest.mark.parametrize(
    "ordered",
    [
        ["2", "10"],
        ["−1", "+1"],
        [False, True],
        ["no", "yes"],
        ["-", "+"],
        ["负", "正"],
        ["负类", "正类"],
        ["阴性", "阳性"],
        ["否", "是"],
        ["正常", "肿瘤"],
        [-3, "0.5", 7, "cat", "dog"],
    ],
)
def test_labels_have_one_order(ordered):
    assert order_labels(ordered * 2) == order_labels(ordered[::-1]) == ordered


def test_the_later_label_is_positive():
    solution = svmlab.solve([[0], [1]], ["正", "负"], math.inf)
    assert solution.classes == ("负", "正")
    assert solution.w == pytest.approx([-2])
    assert solution.predict([[-5], [5]]).tolist() == ["正", "负"]


def test_gamma_comes_from_the_raw_data():
    assert make_problem([[0, 0], [4, 4]], [0, 1], kernel="rbf").kernel.gamma == 1 / 8
    assert make_problem([[4, 4], [4, 4]], [0, 1], kernel="rbf").kernel.gamma == 1
