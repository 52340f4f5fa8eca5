"""Evaluates a printed formula as a reader with a calculator would. It shares no code with the lesson."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise


@dataclass(frozen=True)
class Value:
    """A number, and how far rounding may have moved it."""

    at: Fraction
    doubt: Fraction = Fraction(0)

    def __add__(self, other):
        return Value(self.at + other.at, self.doubt + other.doubt)

    def __mul__(self, other):
        doubt = abs(self.at) * other.doubt + abs(other.at) * self.doubt + self.doubt * other.doubt
        return Value(self.at * other.at, doubt)

    def through(self, function):
        """For a monotone function."""
        middle, *ends = (Fraction(function(self.at + step)) for step in (0, -self.doubt, self.doubt))
        return Value(middle, max(abs(end - middle) for end in ends) + abs(middle) / 10**14)


MINUS = Value(Fraction(-1))
NOISE = (
    r"\\(allowbreak|Bigl|Bigr|bigl|bigr|displaystyle)|\\[, ]|\\pt\{\d+\}|,\s*\\dots|_\{i > \d+\}|\\underbrace"
)
NUMBER = r"\d+(?:\.\d+)?(?:\{\\times\}10\^\{-?\d+\})?"


def decimal(token):
    return Decimal(re.sub(r"\{\\times\}10\^\{(.*)\}", r"e\1", token))


def add(a, b):
    return [p + q for p, q in zip(a, b, strict=False)]


def times(a, b):
    assert len(a) == 1 or len(b) == 1
    return [p * q for p in a for q in b]


class Parser:
    """Every value is a list: a scalar has one component. `names` maps patterns to functions of their
    groups.
    """

    def __init__(self, source, names):
        self.rest, self.names = (
            re.sub(NOISE, " ", re.sub(r",\\allowbreak\\ \\dots", "", source)).strip(),
            names,
        )

    def take(self, pattern):
        found = re.match(pattern, self.rest)
        if found:
            self.rest = self.rest[found.end() :].lstrip()
        return found

    def whole(self):
        value = self.sum()
        assert not self.rest, f"cannot read {self.rest}"
        return value

    def sum(self):
        value = times([MINUS], self.product()) if self.take("-") else self.take(r"\+?") and self.product()
        while sign := self.take("[-+]"):
            if not self.take(r"\\cdots"):
                value = add(value, times([MINUS], self.product()) if sign[0] == "-" else self.product())
        return value

    def product(self):
        value = self.power()
        while self.rest and not re.match(r"[-+,)}]", self.rest):
            if self.take("/"):
                value = times(value, [self.power()[0].through(lambda x: 1 / x)])
            else:
                self.take(r"\\cdot\b")
                value = times(value, self.power())
        return value

    def power(self):
        value = self.atom()
        if found := self.take(r"\^\{?(\d)\}?" if self.rest.startswith("^{") else r"\^(\d)"):
            return [math.prod([value[0]] * int(found[1]), start=Value(Fraction(1)))]
        return value

    def listed(self, closer):
        items = self.sum()
        while self.take(","):
            items += self.sum()
        assert self.take(closer), f"unclosed before {self.rest}"
        return items

    def atom(self):
        for pattern, meaning in self.names.items():
            if found := self.take(pattern):
                groups = [int(group) - 1 for group in found.groups()]
                value = meaning(*groups, *([self.listed(r"\)")] if pattern.endswith(r"\(") else []))
                return [
                    v if isinstance(v, Value) else Value(Fraction(v))
                    for v in (value if isinstance(value, list) else [value])
                ]
        if found := self.take(rf"\\rd\{{({NUMBER})\}}"):
            number = decimal(found[1])
            last_place = min(number.adjusted() - 3, number.as_tuple().exponent)  # at least four figures
            return [Value(Fraction(number), Fraction(10) ** last_place / 2)]
        if found := self.take(NUMBER):
            return [Value(Fraction(decimal(found[0])))]
        if self.take(r"\\frac"):
            top, (bottom,) = self.atom(), self.atom()
            return times(top, [bottom.through(lambda x: 1 / x) if bottom.doubt else Value(1 / bottom.at)])
        if found := self.take(r"\\(sqrt|exp)"):
            return [self.atom()[0].through(getattr(math, found[1]))]
        if found := self.take(r"\\(max|min)"):
            items = self.atom()
            return [
                Value({"max": max, "min": min}[found[1]](v.at for v in items), max(v.doubt for v in items))
            ]
        opener = self.take(r"[({]")
        assert opener, f"cannot read {self.rest}"
        return self.listed(r"\)" if opener[0] == "(" else r"\}")


def evaluate(source, names):
    return Parser(source, names).whole()


def check_equation(source, names, tolerance=0):
    """= must hold exactly, and ≈ to within the digits printed. `tolerance` is for answers known only in
    floats.
    """
    parts = re.split(r" (=|\\approx) ", source)
    assert len(parts) > 1, f"no relation in {source}"
    for (left, right), relation in zip(pairwise(parts[::2]), parts[1::2], strict=True):
        assert (relation == "=") == (r"\rd" not in left + right), f"rounding is not marked in {source}"
        a, b = evaluate(left, names), evaluate(right, names)
        assert len(a) == len(b) or r"\dots" in source, source
        for p, q in zip(a, b, strict=False):
            allowed = p.doubt + q.doubt + tolerance * (1 + abs(p.at))
            assert abs(p.at - q.at) <= allowed, f"{left} is {float(p.at)} but {right} is {float(q.at)}"
