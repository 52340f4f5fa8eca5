"""What a column is for: whether it only numbers the rows, and whether it is the label."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from svmlab.data.cells import MISSING, fold, number, shortest
from svmlab.data.column import Column
from svmlab.data.limits import MAX_CLASSES

_LABEL_NAME = re.compile(r"(class[ _]?)?labels?|class|target|outcome|类别|类别标[记签]|标签|标记|分类")
# These have few values, but describe a row more often than they classify it.
_ATTRIBUTE_NAME = re.compile(r"year|month|day|sex|gender|age|fold|split|set|batch|年份?|月份?|性别|年龄")
_ID_NAME = re.compile(
    r"(.*[ _.-])?id|id[ _.-].*|(row|serial|sample|case|sl|s)?[ _.]*(no|nr|num|number)\.?|rowid|userid"
    r"|index|idx|row|row[ _.]?names|obs|#|unnamed: 0|.*[编序学]号|行号"
)
_COORDINATE_NAME = re.compile(r"[xy]_?[\d₀-₉]*")


def is_label_name(name: str) -> bool:
    return bool(_LABEL_NAME.fullmatch(fold(name)))


def class_key(cell: str) -> str | None:
    """Cells with one key are one class: `Yes`, `yes.` and ` YES`, or `+1` and `1.0`. None is no label."""
    text = fold(cell)
    if text in MISSING:
        return None
    value = number(text)
    return (text.rstrip(".") or text) if value is None else shortest(value)


def is_id(columns: Sequence[Column], position: int, has_header: bool) -> bool:
    """Typed points often have x = 1, 2, 3, so counting up is not enough: it takes a name, or many rows."""
    column = columns[position]
    rows = len(column.values)
    name = fold(column.name)
    named = _ID_NAME.fullmatch(name) or re.search(r"[a-z]I[dD]$", column.name)
    unnamed_first = has_header and not name and position == 0
    if column.kind == "text":
        return bool(named or unnamed_first) and 2 * len(set(column.texts())) > rows + 1
    known = ~np.isnan(column.values)
    values = column.values[known]
    if column.kind == "empty" or not len(values) or np.any(values != np.floor(values)):
        return False
    if named or unnamed_first:
        return 2 * len(set(values.tolist())) > rows or (name == "id" and position == 0)
    if len(values) < max(10 if name else 5, rows / 2) or _COORDINATE_NAME.fullmatch(name):
        return False
    if any(np.array_equal(values, np.flatnonzero(known) + origin) for origin in (0, 1)):
        return (position == 0 and len(columns) > 3) or (rows >= 20 and len(columns) > 2)
    # The layout of many UCI files: a case number, the class in words, then the measurements.
    leads_a_label = position == 0 and not has_header and len(columns) > 3 and columns[1].kind == "text"
    return leads_a_label and rows >= 20 and values.min() >= 1000 and len(set(values.tolist())) > 0.9 * rows


def find_label(columns: Sequence[Column]) -> tuple[Column | None, list[Column]]:
    """The label where one reading stands out, and every column that could be it."""
    usable = [column for column in columns if column.kind != "id" and not _is_side_note(column)]
    sizes = {column: count for column in usable if (count := _class_count(column))}
    candidates = [column for column in sizes if sizes[column] > 1]
    if not usable:
        return None, []

    names = [fold(column.name) for column in usable]
    named = [column for column in sizes if is_label_name(column.name)]
    if not named and "x" not in names:
        named = [column for column in candidates if fold(column.name) == "y" and sizes[column] == 2]
    if named:
        return (named[0] if len(named) == 1 else None), candidates

    likely = [column for column in candidates if not _ATTRIBUTE_NAME.fullmatch(fold(column.name))]
    strong = [column for column in likely if column.kind == "text" or sizes[column] == 2]
    first, last = usable[0], usable[-1]
    if len(usable) > 2 and last.kind == "text" and last.name and sizes.get(last) == 1:
        # The same remark on every row, unless these are a few points of one class.
        label, _ = find_label([column for column in usable if sizes.get(column) != 1])
        if label and (label.kind == "text" or len(label.values) >= 10):
            return label, candidates
    if last in likely:
        return (last if sizes[last] == 2 or strong in ([], [last]) else None), candidates
    if sizes.get(last) == 1:
        # Most likely points of one class, which is worth saying.
        return (None if any(column.kind == "text" for column in strong) else last), candidates
    if last in candidates:
        return (last if candidates == [last] and sizes[last] == 2 else None), candidates
    if len(strong) == 1 and (strong[0].kind == "text" or strong[0] is first or last.kind == "text"):
        return strong[0], candidates
    return (first if likely == [first] and sizes[first] <= 10 else None), candidates


def _is_side_note(column: Column) -> bool:
    return column.kind == "empty" or (column.is_mostly_empty and not is_label_name(column.name))


def _class_count(column: Column) -> int | None:
    """How many classes the column would make, not counting stray typos; None if it holds measurements."""
    fractions = column.values[column.values > np.floor(column.values)] if column.kind == "number" else ()
    if len(set(fractions[:10])) > 2:
        return None
    cells = column.texts()
    counts: Counter[str | None] = Counter()
    for cell, count in Counter(cells).items():
        counts[class_key(cell)] += count
        if len(counts) > MAX_CLASSES + 1:
            return None
    del counts[None]
    few = 3 if column.kind == "text" or len(cells) > 3 else 2
    if len(counts) > (2 if len(fractions) else max(few, len(cells) // 2)):
        return None
    repeated = sum(1 for count in counts.values() if count > 1)
    return 2 if repeated == 2 and len(counts) == 3 else len(counts)
