"""The feature map φ, with K(x, z) = φ(x)ᵀφ(z): x itself, or its monomials.

Each map gives φ(x) less the constant `omitted`, which only b notices, and says what `errors` it may have.
"""

import math
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np

from svmlab.core.arrays import EPSILON, Array, central_values
from svmlab.core.kernels import Kernel

MAX_MONOMIALS = 2000


def dimension(kernel: Kernel, columns: int) -> float:
    if kernel.name == "rbf":
        return math.inf
    if kernel.name == "linear":
        return columns
    return math.comb(columns + (kernel.coef0 > 0) + kernel.degree - 1, kernel.degree)


class Centring:
    """The linear kernel's map. Moving every point by the same amount changes only b."""

    def __init__(self, X: Array) -> None:
        self.centre = self.omitted = central_values(X)
        self.errors = np.zeros(X.shape[1])

    def __call__(self, X: Array) -> Array:
        return X - self.centre


class Monomials:
    """The polynomial kernel's map: all products of `degree` factors, taken from √γ·x and √coef0.

    Far from the origin these products are nearly proportional, and their differences are lost to rounding.
    The data cannot be moved, but it can be turned, which no inner product notices. With the first axis
    through the data, only the first factor is large, and it is kept as `reach` plus a small part.
    """

    def __init__(self, kernel: Kernel, X: Array) -> None:
        self.kernel, self.centre = kernel, central_values(X)
        spread, distance = np.linalg.norm(X - self.centre, axis=1).max(), np.linalg.norm(self.centre)
        self.turned = bool(distance > 4 * spread)
        self.blur = 2 * EPSILON * math.sqrt(kernel.gamma) * spread * self.turned
        if self.turned:
            self.axes = np.linalg.qr(self.centre[:, None], mode="complete")[0]
            self.axes *= np.sign(self.centre @ self.axes[:, 0])
            along, constant = math.sqrt(kernel.gamma) * distance, math.sqrt(kernel.coef0)
            self.reach = np.hypot(along, constant)
            self.tilt = along / self.reach, -constant / self.reach
        # How far each feature may be off: through its own rounding, and through that of the turn.
        sizes = abs(self._factors(X)).max(axis=0, keepdims=True)
        blurs = np.full(sizes.shape, self.blur)
        if self.turned and kernel.coef0 > 0:
            blurs[0, -1] *= -self.tilt[1]
        plain, blurred = self._products(sizes)[0], self._products(sizes + 1e6 * blurs * (sizes > 0))[0]
        self.errors = EPSILON * math.sqrt(kernel.degree) * plain / 2 + (blurred - plain) / 1e6
        self.omitted = np.zeros(len(plain))
        self.omitted[0] = self.reach**kernel.degree if self.turned else 0

    def __call__(self, X: Array) -> Array:
        return self._products(self._factors(X))

    def _factors(self, X: Array) -> Array:
        root = math.sqrt(self.kernel.gamma)
        if self.turned:
            factors = root * (X - self.centre) @ self.axes
            factors[abs(factors) <= self.blur] = 0
            last = factors[:, 0] * self.tilt[1]
            factors[:, 0] *= self.tilt[0]
        else:
            factors, last = root * X, np.full(len(X), math.sqrt(self.kernel.coef0))
        return np.column_stack([factors, last]) if self.kernel.coef0 > 0 else factors

    def _products(self, factors: Array) -> Array:
        degree, small_part = self.kernel.degree, factors[:, 0]
        columns = [small_part + self.reach if self.turned else small_part, *factors.T[1:]]
        products = []
        for chosen in combinations_with_replacement(range(len(columns)), degree):
            orderings = math.factorial(degree) // math.prod(map(math.factorial, Counter(chosen).values()))
            products.append(math.prod((columns[k] for k in chosen), start=math.sqrt(orderings)))
        if self.turned:  # firstᵖ − reachᵖ, without subtracting
            products[0] = small_part * sum(
                columns[0] ** k * self.reach ** (degree - 1 - k) for k in range(degree)
            )
        return np.array(products).T


def feature_map(kernel: Kernel, X: Array) -> Centring | Monomials:
    return Centring(X) if kernel.name == "linear" else Monomials(kernel, X)
