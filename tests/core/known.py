"""Small problems whose answers are known in fractions.

three-points and five-points are from Li Hang's Statistical Learning Methods; two-nearest from Manning,
Raghavan and Schütze's Introduction to Information Retrieval; eight-points from Tan, Steinbach and Kumar;
seven-points from An Introduction to Statistical Learning; xor-poly from Haykin's Neural Networks.
"""

from math import inf
from typing import NamedTuple


class Case(NamedTuple):
    """The answers are fractions with spaces between them. Multipliers that are not unique are left out."""

    X: list
    y: list
    C: float
    objective: str = ""
    b: str = ""
    w: str = ""
    multipliers: str = ""
    b_interval: str = ""
    kernel: dict | None = None

    @property
    def arguments(self):
        return {"X": self.X, "y": self.y, "C": self.C, **(self.kernel or {})}


SOLVED = {
    "three-points": Case(
        [[3, 3], [4, 3], [1, 1]],
        [1, 1, -1],
        inf,
        objective="1/4",
        b="-2",
        w="1/2 1/2",
        multipliers="1/4 0 1/4",
    ),
    "five-points": Case(
        [[1, 2], [2, 3], [3, 3], [2, 1], [3, 2]],
        [1, 1, 1, -1, -1],
        inf,
        objective="5/2",
        b="-2",
        w="-1 2",
        multipliers="1/2 0 2 0 5/2",
    ),
    "five-points-soft": Case(
        [[1, 2], [2, 3], [3, 3], [2, 1], [3, 2]],
        [1, 1, 1, -1, -1],
        1,
        objective="16/9",
        b="-1",
        w="-2/3 4/3",
        multipliers="5/9 0 8/9 4/9 1",
    ),
    "no-free-vector": Case(
        [[3, 3], [4, 3], [1, 1]],
        [1, 1, -1],
        0.1,
        objective="4/25",
        b="-3/10",
        w="1/5 1/5",
        multipliers="1/10 0 1/10",
        b_interval="-2/5 -1/5",
    ),
    "two-nearest": Case(
        [[1, 1], [2, 0], [2, 3]],
        [-1, -1, 1],
        inf,
        objective="2/5",
        b="-11/5",
        w="2/5 4/5",
        multipliers="2/5 0 2/5",
    ),
    "eight-points": Case(
        [
            [0.3858, 0.4687],
            [0.4871, 0.611],
            [0.9218, 0.4103],
            [0.7382, 0.8936],
            [0.1763, 0.0579],
            [0.4057, 0.3529],
            [0.9355, 0.8132],
            [0.2146, 0.0099],
        ],
        [1, -1, -1, -1, 1, 1, -1, 1],
        inf,
        objective="100000000/1525549",
        b="12103304/1525549",
        w="-10130000/1525549 -14230000/1525549",
        multipliers="100000000/1525549 100000000/1525549 0 0 0 0 0 0",
    ),
    "seven-points": Case(
        [[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]],
        [1, 1, 1, 1, -1, -1, -1],
        inf,
        objective="4",
        b="1",
        w="-2 2",
    ),
    "upright": Case(
        [[3, 1], [3, -1], [6, 1], [6, -1], [1, 0], [0, 1], [0, -1], [-1, 0]],
        [1, 1, 1, 1, -1, -1, -1, -1],
        inf,
        objective="1/2",
        b="-2",
        w="1 0",
        multipliers="1/4 1/4 0 0 1/2 0 0 0",
    ),
    "one-feature": Case([[1], [2], [3]], [-1, 1, 1], inf, objective="2", b="-3", w="2", multipliers="2 2 0"),
    "outlier": Case(
        [[0, 0], [1, 2], [4, 3], [3, 1], [4, 4], [5, 2]],
        [-1, -1, -1, 1, 1, 1],
        1,
        objective="132/49",
        b="-9/7",
        w="6/7 -2/7",
        multipliers="0 27/49 1 39/49 37/49 0",
    ),
    "xor-soft": Case(
        [[-1, -1], [-1, 1], [1, -1], [1, 1]],
        [-1, 1, 1, -1],
        1,
        objective="4",
        b="0",
        w="0 0",
        multipliers="1 1 1 1",
        b_interval="-1 1",
    ),
    "xor-poly": Case(
        [[-1, -1], [-1, 1], [1, -1], [1, 1]],
        [-1, 1, 1, -1],
        inf,
        objective="1/4",
        b="0",
        multipliers="1/8 1/8 1/8 1/8",
        kernel={"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1},
    ),
    "surrounded": Case(
        [[0, 0], [4, 0], [2, 4], [2, 1]],
        [-1, -1, -1, 1],
        1,
        objective="2",
        b="-1",
        w="0 0",
        multipliers="3/8 3/8 1/4 1",
    ),
    "twins-soft": Case(
        [[0, 0], [1, 1], [1, 1], [3, 2]],
        [-1, -1, 1, 1],
        1,
        objective="28/13",
        b="-1",
        w="6/13 4/13",
        multipliers="2/13 1 1 2/13",
    ),
    "hairline": Case(
        [[0, 0], [2, 0], [1, 1e-06], [1, 3]],
        [-1, -1, 1, 1],
        inf,
        objective="2000000000000",
        b="-1",
        w="0 2000000",
        multipliers="1000000000000 1000000000000 2000000000000 0",
    ),
    "far-away": Case(
        [[1000001, 1000002], [1000002, 1000003], [1000003, 1000003], [1000002, 1000001], [1000003, 1000002]],
        [1, 1, 1, -1, -1],
        inf,
        objective="5/2",
        b="-1000002",
        w="-1 2",
        multipliers="1/2 0 2 0 5/2",
    ),
    "tiny": Case(
        [[1e-06, 2e-06], [2e-06, 3e-06], [3e-06, 3e-06], [2e-06, 1e-06], [3e-06, 2e-06]],
        [1, 1, 1, -1, -1],
        inf,
        objective="2500000000000",
        b="-2",
        w="-1000000 2000000",
        multipliers="500000000000 0 2000000000000 0 2500000000000",
    ),
    "two-points": Case(
        [[0, 0], [1, 0]],
        [-1, 1],
        0.5,
        objective="7/8",
        b="-1/4",
        w="1/2 0",
        multipliers="1/2 1/2",
        b_interval="-1 1/2",
    ),
}

NOT_SEPARABLE = {
    "xor-hard": Case([[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, 1, 1, -1], inf),
    "twins-hard": Case([[0, 0], [1, 1], [1, 1], [3, 2]], [-1, -1, 1, 1], inf),
    "touching": Case([[0, 0], [2, 2], [1, 1], [0, 3]], [-1, -1, 1, 1], inf),
    "sandwich": Case([[0], [1], [2]], [1, -1, 1], inf),
}
