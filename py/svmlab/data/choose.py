"""From a table to a dataset: the label, the features and the classes, and an account of what was left out."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from svmlab.core.labels import order_labels
from svmlab.data.cells import excerpt, fold, is_ambiguous, listing, number, tidy
from svmlab.data.column import Column
from svmlab.data.dataset import Dataset
from svmlab.data.limits import MAX_CLASSES
from svmlab.data.roles import class_key, is_label_name
from svmlab.data.table import Table, read_table
from svmlab.errors import InputError
from svmlab.text import Message, message

if TYPE_CHECKING:
    from numpy.typing import NDArray

_UNLABELLED = -1


class UnclearLabelError(InputError):
    """No column stands out as the label. `candidates` names those that could be it."""

    def __init__(self, candidates: Sequence[str]) -> None:
        super().__init__("data.unclear_label" if candidates else "data.no_label", columns=listing(candidates))
        self.candidates = tuple(candidates)


@dataclass(frozen=True, eq=False)
class Reading:
    """`all_classes` counts the rows of every class in the file, chosen or not.

    `doubt` is the one of the `notes`, if any, that a person should settle before anything is solved.
    """

    dataset: Dataset
    lines: NDArray[np.intp]  # the file's row number for each row of the dataset
    notes: list[Message]
    all_classes: list[tuple[str, int]]
    doubt: Message | None

    @property
    def needs_review(self) -> bool:
        return self.doubt is not None


def choose(
    table: Table,
    label: str | None = None,
    features: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
) -> Reading:
    """Whatever is not given is inferred, and noted. `classes` keeps its order: negative, then positive."""
    notes = list(table.notes)
    if len(table.columns) < 2:
        raise InputError("data.one_column")
    if label is None:
        if table.label is None:
            raise UnclearLabelError([name for name in table.label_candidates if name not in (features or ())])
        notes.append(message("data.note.label", column=excerpt(table.label)))
    target = table.column(table.label or "" if label is None else label)
    if features is None:
        used = _usual_features(table, target, notes)
    else:
        used = _named_features(table, target, features)

    names, labels = _read_labels(target, notes)
    all_classes = list(
        zip(names, np.bincount(labels + 1, minlength=len(names) + 1)[1:].tolist(), strict=True)
    )
    chosen = list(range(len(names))) if classes is None else _find_classes(target, names, classes)
    if len(chosen) > MAX_CLASSES:
        raise InputError(
            "data.limit.classes", column=excerpt(target.name), count=len(chosen), limit=MAX_CLASSES
        )
    renumber = np.full(len(names) + 1, _UNLABELLED)
    renumber[chosen] = range(len(chosen))
    in_question = (renumber[labels] != _UNLABELLED) | (labels == _UNLABELLED)
    if not in_question.all():
        others = [name for index, name in enumerate(names) if index not in chosen]
        notes.append(message("data.note.other_classes", classes=listing(others), count=np.sum(~in_question)))
    labels = renumber[labels]

    X = _numbers(table, used, in_question)
    kept = in_question & (labels != _UNLABELLED) & ~np.isnan(X).any(axis=1)
    if len(gaps := np.flatnonzero(in_question & ~kept)):
        lines = listing([table.lines[row] for row in gaps[:13]])
        notes.append(message("data.note.missing", count=len(gaps), rows=lines))

    counts = np.bincount(labels[kept], minlength=len(chosen))
    present = [names[index] for index, count in zip(chosen, counts, strict=True) if count]
    if not present:
        raise InputError("data.no_complete_rows")
    if len(present) == 1:
        raise InputError("data.one_class", column=excerpt(target.name), name=excerpt(present[0]))
    lone = [
        message(
            "data.note.lone_class",
            row=table.lines[row],
            column=excerpt(target.name),
            text=excerpt(texts[row]),
        )
        for texts in [target.texts()]
        for row in np.flatnonzero(kept & (counts[labels] == 1)).tolist()
        if counts.sum() >= max(2 * len(present), 6 if len(present) > 2 else 20)
    ]
    labels = (np.cumsum(counts > 0, dtype=np.intp) - 1)[labels[kept]]
    dataset = Dataset(X[kept], labels, tuple(present), tuple(column.name for column in used), target.name)
    doubt = lone[0] if lone and classes is None and len(present) > 2 else None
    return Reading(dataset, np.array(table.lines, dtype=np.intp)[kept], notes + lone, all_classes, doubt)


def read_rows(content: bytes | str, features: Sequence[str]) -> NDArray[np.float64]:
    """New points to predict: the named features, or without a header the columns in order."""
    table = read_table(content)
    if table.format == "libsvm":
        written = {column.name: column.values for column in table.columns}
        if not any(name in written for name in features):
            raise InputError("data.wrong_width", columns=listing(features), count=len(features))
        return np.column_stack([written.get(name, np.zeros(table.row_count)) for name in features])
    used = _matching_columns(table, features)
    X = _numbers(table, used, np.ones(table.row_count, dtype=bool))
    for row, position in np.argwhere(np.isnan(X))[:1]:
        raise InputError("data.missing_cell", row=table.lines[row], column=excerpt(features[position]))
    return X


def _matching_columns(table: Table, features: Sequence[str]) -> Sequence[Column]:
    names = {fold(column.name) for column in table.columns}
    found = [fold(name) in names for name in features]
    by_position = all(name[:1] == "x" and name[1:].isdigit() for name in features)
    if not table.has_header and len(table.columns) == len(features):
        return table.columns
    if all(found) or (table.has_header and (any(found) or not by_position)):
        return [table.column(name) for name in features]
    numeric = [column for column in table.columns if column.kind == "number"]
    if len(numeric) == len(features) + 1:
        numeric = [
            column for column in numeric if column.name != table.label or np.any(column.values % 1 > 0)
        ]
    if len(numeric) != len(features):
        raise InputError("data.wrong_width", columns=listing(features), count=len(features))
    return numeric


def _usual_features(table: Table, target: Column, notes: list[Message]) -> list[Column]:
    groups: defaultdict[str, list[Column]] = defaultdict(list)
    for column in table.columns:
        if column is target:
            continue
        group: str = column.kind
        if group == "number" and is_label_name(column.name) and is_label_name(target.name):
            group = "label"
        elif group == "number" and column.is_mostly_empty:
            group = "empty"
        groups[group].append(column)
    used = groups.pop("number", [])
    if not used:
        raise InputError("data.no_features", column=excerpt(target.name))
    for group, columns in groups.items():
        notes.append(message(f"data.note.left_out.{group}", columns=listing([c.name for c in columns], 40)))
    return used


def _named_features(table: Table, target: Column, features: Sequence[str]) -> list[Column]:
    by_name = {column.name: column for column in table.columns}
    used = list(dict.fromkeys(by_name.get(name) or table.column(name) for name in features))
    if not used:
        raise InputError("data.none_chosen")
    if target in used:
        raise InputError("data.label_as_feature", column=excerpt(target.name))
    return used


def _numbers(table: Table, columns: Sequence[Column], rows: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The columns side by side, with NaN for what is missing. A typo in one of the `rows` is refused."""
    for column in columns:
        for row in column.typos:
            if rows[row]:
                text = column.texts()[row]
                fault = "data.ambiguous_number" if is_ambiguous(text) else "data.not_a_number"
                raise InputError(fault, row=table.lines[row], column=excerpt(column.name), text=excerpt(text))
    return np.column_stack([column.values for column in columns])


def _read_labels(column: Column, notes: list[Message]) -> tuple[list[str], NDArray[np.intp]]:
    """The classes in order, each under its commonest spelling, and every row's index into them."""
    cells = column.texts()
    counts = Counter(cells)
    keys = {cell: key for cell in counts if (key := class_key(cell)) is not None}
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for cell, key in keys.items():
        spellings[key][tidy(cell) if number(key) is None else key] += counts[cell]
    names = {
        key: max(found, key=lambda name: (found[name], -len(name), name)) for key, found in spellings.items()
    }
    if any(len(found) > 1 for found in spellings.values()) and order_labels(names.values()) != [
        names[key] for key in order_labels(names)
    ]:
        # YES sorts before no. Which spelling happens to be commonest must not decide which class is +1.
        names = {key: key for key in names}
    for key, found in spellings.items():
        if len(found) > 1:
            notes.append(
                message("data.note.merged", spellings=listing(sorted(found)), name=excerpt(names[key]))
            )
    ordered = order_labels(names.values())
    position = {name: index for index, name in enumerate(ordered)}
    index = {cell: position[names[keys[cell]]] if cell in keys else _UNLABELLED for cell in counts}
    return ordered, np.fromiter(map(index.__getitem__, cells), np.intp, len(cells))


def _find_classes(target: Column, names: list[str], wanted: Sequence[str]) -> list[int]:
    position = {class_key(name): index for index, name in enumerate(names)}
    for name in wanted:
        if class_key(name) not in position:
            raise InputError(
                "data.no_such_class", name=excerpt(name), column=excerpt(target.name), classes=listing(names)
            )
    chosen = list(dict.fromkeys(position[class_key(name)] for name in wanted))
    if len(chosen) < 2:
        raise InputError("data.two_classes_needed", classes=listing(names))
    return chosen
