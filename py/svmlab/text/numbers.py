"""How a number is written. A Fraction or int is known exactly; a float is not, and is marked as rounded."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

Number = Fraction | int | float

_LONGEST_DECIMAL = 8  # significant digits that are still worth printing in full
_EVERYDAY_DENOMINATOR = 25  # 3/4 and 4/25 read better than their decimals; 237/100 does not


class Written(NamedTuple):
    """± digits / denominator × 10^exponent, where the last two may be absent."""

    negative: bool
    digits: str
    denominator: str = ""
    exponent: int = 0
    rounded: bool = False


def write(value: Number, precision: int = 4, prefer_decimal: bool = False) -> Written:
    if isinstance(value, float):
        return _rounded(value, precision)
    top, bottom = abs(value.numerator), value.denominator
    is_short = 1 < bottom < 1000 and top < 10_000
    if not is_short or prefer_decimal or bottom > _EVERYDAY_DENOMINATOR:
        longest = max(precision, 12 if bottom == 1 or prefer_decimal else _LONGEST_DECIMAL)
        if bottom.bit_length() < 200 and top.bit_length() < 200:
            decimal = f"{top / bottom:.{longest}g}"
            if Decimal(decimal).as_integer_ratio() == (top, bottom):
                return _decimal(value < 0, decimal, rounded=False)
    if is_short:
        return Written(value < 0, str(top), str(bottom))
    return _rounded(float(value), precision)


def _rounded(value: float, precision: int) -> Written:
    # 12345.6 keeps its units digit, rather than becoming 12350.
    spec = ".0f" if 10**precision <= abs(value) < 1e7 else f".{precision}g"
    return _decimal(value < 0, format(abs(value), spec), rounded=True)


def _decimal(negative: bool, text: str, rounded: bool) -> Written:
    digits, _, power = text.partition("e")
    exponent = int(power or 0)
    if not power and len(digits) > 7 and digits.endswith("0000") and "." not in digits:
        return _decimal(negative, f"{Decimal(digits).normalize():e}", rounded)
    if 0 < exponent < 7:
        digits, exponent = f"{Decimal(text):f}", 0
    return Written(negative, digits, exponent=exponent, rounded=rounded)


def plain_number(value: Number, precision: int = 4) -> str:
    """For terminals and plot labels: 1/4, -2, 0.37 or ≈0.3333."""
    number = write(value, precision)
    return (
        ("≈" if number.rounded else "")
        + ("-" if number.negative else "")
        + number.digits
        + (f"/{number.denominator}" if number.denominator else "")
        + (f"e{number.exponent}" if number.exponent else "")
    )
