"""More than two classes, straight from arrays."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from svmlab.core.labels import order_labels
from svmlab.core.problem import as_points
from svmlab.core.solution import Solution
from svmlab.data.dataset import Dataset
from svmlab.data.limits import MAX_CLASSES
from svmlab.errors import InputError
from svmlab.study.settings import Settings
from svmlab.study.study import Study

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, eq=False)
class OneAgainstOne:
    """`solutions[negative, positive]` is the proven optimum for the rows of those two classes."""

    classes: tuple[Any, ...]
    solutions: dict[tuple[Any, Any], Solution] = field(repr=False)
    study: Study = field(repr=False)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label with the most votes for each row. A tie goes to the earlier class."""
        alike = len({type(label) for label in self.classes}) == 1
        return np.array(self.classes, dtype=None if alike else object)[self.study.predict(X)]


def one_against_one(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    kernel: str = "linear",
    gamma: float | str = "scale",
    degree: int = 3,
    coef0: float = 0.0,
    standardize: bool = False,
) -> OneAgainstOne:
    """Solves every pair of the classes in `y`, with the settings of `svmlab.solve`."""
    points, given = as_points(X), np.array(y, dtype=object)
    if not len(points):
        raise InputError("solver.no_points")
    if given.shape not in ((len(points),), (len(points), 1)):
        raise InputError("solver.label_count", rows=len(points), labels=given.size)
    labels = given.ravel().tolist()
    for row, label in enumerate(labels, 1):
        if label is None or label != label:
            raise InputError("solver.missing_label", row=row)
    classes = tuple(order_labels(labels))
    if len(classes) == 1:
        raise InputError("solver.one_class", label=classes[0])
    if len(classes) > MAX_CLASSES:
        raise InputError("data.limit.classes", column="y", count=len(classes), limit=MAX_CLASSES)

    features = tuple(f"x{position + 1}" for position in range(points.shape[1]))
    indices = np.array([classes.index(label) for label in labels], dtype=np.intp)
    dataset = Dataset(points, indices, tuple(map(str, classes)), features, "y")
    study = Study(dataset, Settings(C, kernel, gamma, degree, coef0, standardize))
    solutions = {}
    for negative, positive in study.pairs:
        solution, names = study.solve((negative, positive)), (classes[negative], classes[positive])
        solutions[names] = replace(solution, problem=replace(solution.problem, classes=names))
    return OneAgainstOne(classes, solutions, study)
