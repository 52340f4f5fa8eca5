"""Labelled points with their names."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Dataset:
    """Row i is the point `X[i]`, of the class `classes[labels[i]]`. Of two classes, the later one is +1."""

    X: NDArray[np.float64]
    labels: NDArray[np.intp]
    classes: tuple[str, ...]
    features: tuple[str, ...]
    label: str
