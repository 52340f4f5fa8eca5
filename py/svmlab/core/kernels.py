"""The kernels, with scikit-learn's parameters.

linear   K(x, z) = xᵀz
poly     K(x, z) = (γ xᵀz + coef0)^degree
rbf      K(x, z) = exp(−γ ‖x − z‖²)
"""

from dataclasses import dataclass

import numpy as np

from svmlab.core.arrays import Array, Number
from svmlab.core.rational import as_fraction

KERNELS = ("linear", "poly", "rbf")


@dataclass(frozen=True)
class Kernel:
    name: str = "linear"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, A: Array, B: Array) -> Array:
        """K(a, b) for each row a of A and b of B. Arrays of Fractions stay exact, except with RBF."""
        A, B = np.asarray(A), np.asarray(B)
        if self.name == "rbf":
            return np.exp(-self.gamma * squared_distances(A.astype(float), B.astype(float)))
        return self.of_products(A @ B.T)

    def of_products(self, products: Array) -> Array:
        """The linear or polynomial kernel, from the inner products xᵀz."""
        if self.name == "linear":
            return products
        number: Number = as_fraction if products.dtype == object else float
        base = number(self.gamma) * products + number(self.coef0)
        power: Array = base
        for _ in range(self.degree - 1):  # Many times faster than NumPy's general power.
            power = power * base
        return power


def squared_distances(A: Array, B: Array) -> Array:
    """From differences, so that they are accurate however far the points are from the origin."""
    total = np.zeros((len(A), len(B)))
    for a, b in zip(A.T, np.ascontiguousarray(B.T), strict=True):
        difference = a[:, None] - b
        difference *= difference
        total += difference
    return total
