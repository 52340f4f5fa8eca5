"""Which class is −1 and which is +1. The answer never depends on the order of the rows."""

import math
from collections.abc import Iterable
from typing import Any

# By code point 正 sorts before 负, and 阳 before 阴: the opposite of what they mean.
_SIGNS = {"负": -1, "負": -1, "阴": -1, "陰": -1, "正": 1, "阳": 1, "陽": 1}


def order_labels(labels: Iterable[Any]) -> list[Any]:
    """The distinct labels in order: numbers by value, then words. Of two, the later is +1."""
    return sorted(set(labels), key=_rank)


def _rank(label: Any) -> tuple[int, float, str]:
    text = str(label)
    try:
        value = float(label.replace("−", "-") if isinstance(label, str) else label)
    except (TypeError, ValueError, OverflowError):
        value = math.nan
    if math.isfinite(value):
        return 0, value, text
    return 1, _SIGNS.get(text.strip()[:1], 0), text
