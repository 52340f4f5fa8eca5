"""A problem is checked once, here, so that the rest of the solver can trust it."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlab.core.arrays import Array, read_only
from svmlab.core.kernels import KERNELS, Kernel
from svmlab.core.labels import order_labels
from svmlab.errors import InputError

MAX_KERNEL_ROWS = 20_000
MAX_DEGREE = 50


@dataclass(frozen=True, eq=False)
class Problem:
    X: Array  # N × d, as given
    y: Array  # ±1
    C: float  # infinite for the hard margin
    kernel: Kernel
    classes: tuple[Any, Any]  # the −1 label, then the +1 label


def make_problem(
    X: Any,
    y: Any,
    C: float = 1.0,
    kernel: str = "linear",
    gamma: float | str = "scale",
    degree: int = 3,
    coef0: float = 0.0,
) -> Problem:
    points = as_points(X)
    if not len(points):
        raise InputError("solver.no_points")
    signs, classes = _signs(y, len(points))
    if not _number(C) > 0:
        raise InputError("solver.bad_c", value=C)
    return Problem(
        read_only(points), read_only(signs), float(C), _kernel(points, kernel, gamma, degree, coef0), classes
    )


def as_points(X: Any) -> Array:
    """A table of finite floats with a row for each point. A flat list is points on a line."""
    try:
        if np.iscomplexobj(X):
            raise TypeError
        points = np.array(X, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError):
        raise _unreadable(X) from None
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2 or (len(points) and not points.shape[1]):
        raise InputError("solver.not_a_table")
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0]
        raise InputError("solver.not_a_number", row=row + 1, column=column + 1, value=points[row, column])
    return points


def _unreadable(X: Any) -> InputError:
    cells = np.array(X, dtype=object)
    if cells.ndim == 2:
        for (row, column), cell in np.ndenumerate(cells):
            if not math.isfinite(_number(cell)):
                return InputError("solver.not_a_number", row=row + 1, column=column + 1, value=cell)
    return InputError("solver.not_a_table")


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _signs(y: Any, rows: int) -> tuple[Array, tuple[Any, Any]]:
    labels = np.array(y, dtype=object)
    if labels.shape not in ((rows,), (rows, 1)):
        raise InputError("solver.label_count", rows=rows, labels=labels.size)
    names = labels.ravel().tolist()
    try:
        classes = order_labels(names)
    except TypeError:
        raise InputError("solver.label_count", rows=rows, labels=labels.size) from None
    for label in classes:
        if label is None or label != label:
            raise InputError("solver.missing_label", row=names.index(label) + 1)
    if len(classes) == 1:
        raise InputError("solver.one_class", label=classes[0])
    if len(classes) > 2:
        raise InputError("solver.many_classes", count=len(classes))
    return np.where(labels.ravel() == classes[1], 1.0, -1.0), (classes[0], classes[1])


def _kernel(points: Array, name: str, gamma: float | str, degree: int, coef0: float) -> Kernel:
    if name not in KERNELS:
        raise InputError("solver.bad_kernel", value=name)
    if name == "linear":
        return Kernel()
    if len(points) > MAX_KERNEL_ROWS:
        raise InputError("solver.too_many_rows", rows=len(points), limit=MAX_KERNEL_ROWS)
    if gamma == "scale":
        with np.errstate(all="ignore"):
            gamma = float(1 / (points.shape[1] * points.var())) if np.ptp(points) else 1.0
    elif gamma == "auto":
        gamma = 1 / points.shape[1]
    if not 0 < _number(gamma) < math.inf:
        raise InputError("solver.bad_gamma", value=gamma)
    if name == "rbf":
        return Kernel(name, float(gamma))
    if _number(degree) not in range(1, MAX_DEGREE + 1):
        raise InputError("solver.bad_degree", value=degree, limit=MAX_DEGREE)
    if not 0 <= _number(coef0) < math.inf:
        raise InputError("solver.bad_coef0", value=coef0)
    return Kernel(name, float(gamma), int(float(degree)), float(coef0))
