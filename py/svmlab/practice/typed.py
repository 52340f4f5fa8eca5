"""A number as a student types it. A fraction or integer is exact; a decimal stands for a small range."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from svmlab import InputError

_DECIMAL = r"(?:[0-9]{1,20}\.?[0-9]{0,20}|\.[0-9]{1,20})"
_NUMBER = re.compile(rf"([+-]?{_DECIMAL}(?:e[+-]?[0-9]{{1,2}})?)(?:/([+-]?{_DECIMAL}))?")
_LOOKALIKES = str.maketrans("−–—⁄。", "---/.")


@dataclass(frozen=True)
class Range:
    middle: Fraction
    radius: Fraction = Fraction(0)

    @property
    def low(self) -> Fraction:
        return self.middle - self.radius

    @property
    def high(self) -> Fraction:
        return self.middle + self.radius

    def meets(self, low: Fraction | int, high: Fraction | int) -> bool:
        return self.low <= high and low <= self.high


def parse(text: str, field: str) -> Range:
    # NFKC would run "1½" together into 11/2, and "1 1/2" must not become that either.
    if re.search(r"\d\s+\d|\d[¼-¾⅐-⅞²³¹]", text[:100]):
        raise InputError("practice.not_a_number", field=field, text=text[:40])
    tidy = "".join(unicodedata.normalize("NFKC", text[:100]).translate(_LOOKALIKES).lower().split())
    if not tidy:
        raise InputError("practice.empty", field=field)
    found = _NUMBER.fullmatch(tidy.replace(",", "."))
    if not found or (found[2] and not Fraction(found[2])):
        raise InputError("practice.not_a_number", field=field, text=text[:40])
    value = Fraction(found[1]) / Fraction(found[2] or 1)
    if found[2] or not value or found[1].lstrip("+-").isdigit():
        return Range(value)
    return Range(
        value, Fraction(10) ** (Decimal(found[1]).adjusted() - 2) / 2
    )  # half a unit in the third figure
