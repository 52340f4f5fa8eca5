"""The kernels, with scikit-learn's parameters.

linear   K(x, z) = xᵀz
poly     K(x, z) = (γ xᵀz + coef0)^degree
rbf      K(x, z) = exp(−γ ‖x − z‖²)
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement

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
            return np.exp(self.exponent(A.astype(float), B.astype(float)))  # type: ignore[no-any-return]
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

    def exponent(self, A: Array, B: Array) -> Array:
        """−γ‖a − b‖², from differences, so that it is accurate however far the points are from the origin."""
        total = np.zeros((len(A), len(B)))
        for a, b in zip(A.T, B.T, strict=True):
            difference = a[:, None] - b
            difference *= difference
            total += difference
        total *= -self.gamma
        return total

    def dimension(self, columns: int) -> float:
        """How many numbers `features` gives for each point."""
        if self.name == "rbf":
            return math.inf
        if self.name == "linear":
            return columns
        return math.comb(columns + (self.coef0 > 0) + self.degree - 1, self.degree)

    def features(self, X: Array) -> Array:
        """The map φ with K(x, z) = φ(x)ᵀφ(z), for the linear and polynomial kernels."""
        if self.name == "linear":
            return X
        factors = list(math.sqrt(self.gamma) * X.T)
        if self.coef0 > 0:
            factors.append(np.full(len(X), math.sqrt(self.coef0)))
        monomials = []
        for chosen in combinations_with_replacement(range(len(factors)), self.degree):
            repeats = math.prod(math.factorial(chosen.count(k)) for k in set(chosen))
            weight = math.sqrt(Fraction(math.factorial(self.degree), repeats))
            monomials.append(math.prod((factors[k] for k in chosen), start=weight))
        return np.array(monomials).T
