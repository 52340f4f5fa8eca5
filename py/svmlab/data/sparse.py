"""LIBSVM's format: each line is a label, then index:value for every feature that is not zero."""

import math
import re

import numpy as np

from svmlab.data.cells import Notation, excerpt
from svmlab.data.column import Column, read_column
from svmlab.data.limits import SAMPLE_LINES, check_shape
from svmlab.errors import InputError

_PAIR = re.compile(r"\d+:[^:,;]*")


def is_sparse(lines: list[str]) -> bool:
    words = [word for line in lines[:SAMPLE_LINES] for word in line[:200].partition("#")[0].split()[1:]]
    return 3 * sum(1 for word in words if _PAIR.fullmatch(word)) >= 2 * len(words) > 0


def read_sparse(lines: list[str]) -> tuple[list[Column], list[int]]:
    """The columns, with the label last, and the line number of each row."""
    records = {n: text for n, line in enumerate(lines, 1) if (text := line.partition("#")[0].strip())}
    check_shape(len(records), cells=sum(text.count(":") for text in records.values()))
    # Indices rise along a line, so the last ones tell the width at once.
    last_indices = (text.rpartition(":")[0][-18:].rpartition(" ")[2] for text in records.values())
    check_shape(len(records), max((int(index) for index in last_indices if index.isdecimal()), default=0))

    labels: list[str] = []
    indices: list[int] = []
    values: list[float] = []
    counts: list[int] = []
    for line, text in records.items():
        label, *pairs = text.split()
        if ":" in label:
            raise InputError("data.sparse.no_label", row=line)
        entries = _entries(pairs, line)
        labels.append(label)
        indices += entries
        values += entries.values()
        counts.append(len(entries))

    first = 0 if 0 in indices else 1
    width = max(indices, default=0) + 1 - first
    check_shape(len(records), width)
    X = np.zeros((width, len(records)))
    X[np.array(indices, dtype=np.intp) - first, np.repeat(np.arange(len(records)), counts)] = values
    features = [Column(f"x{index}", "number", column) for index, column in enumerate(X, first)]
    return [*features, read_column("y", labels, Notation())], list(records)


def _entries(pairs: list[str], line: int) -> dict[int, float]:
    entries: dict[int, float] = {}
    for pair in pairs:
        index_text, _, value_text = pair.partition(":")
        try:
            index, value = int(index_text), float(value_text)
        except ValueError:
            index, value = -1, math.nan
        if index < 0 or not math.isfinite(value) or "_" in pair:
            raise InputError("data.sparse.bad_pair", row=line, text=excerpt(pair))
        if index in entries:
            raise InputError("data.sparse.repeated", row=line, index=index)
        entries[index] = value
    return entries
