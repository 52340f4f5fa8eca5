"""The few shapes that every plot and chart is made of."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from svmlab.text import Message
from svmlab.text.numbers import Number, plain_number

Record = dict[str, Any]
Shape = Literal[
    "path",  # through its points
    "segments",  # between the first two points, the next two, and so on
    "polygon",
    "arrow",
    "line",  # endless, through two points
    "band",  # endless, between the line through two points and its parallel through a third
    "normal",  # a short arrow from the first point towards the second
    "disc",  # its centre, then a corner of the box around it
    "dot",
    "ring",
    "label",
]
Tone = Literal["ink", "margin", "muted", "accent", "good", "bad", "negative", "positive"]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def mark(shape: Shape, points: Iterable[Iterable[Any]], tone: Tone, label: str = "", **extra: Any) -> Record:
    """`extra` may hold `dashed`, `bold`, and `row` for a mark that lights up with its point."""
    spots = [[float(value) for value in point] for point in points]
    return {"shape": shape, "points": spots, "tone": tone, "label": label, **extra}


def class_tone(sign: float) -> Tone:
    return "positive" if sign > 0 else "negative"


def subscripted(symbol: str, row: int) -> str:
    return symbol + str(row + 1).translate(_SUBSCRIPTS)


def short(value: Number) -> str:
    return plain_number(value, 3).replace("-", "−")


def valued(name: str, value: Number) -> str:
    text = short(value)
    return f"{name} ≈ {text[1:]}" if text.startswith("≈") else f"{name} = {text}"


def chart(caption: Message, axes: Sequence[str], marks: list[Record], **options: Any) -> Record:
    """A small figure, framed around its marks unless `frame` is given. `square` asks for equal scales."""
    return {"kind": "chart", "caption": caption, "axes": list(axes), "marks": marks, **options}
