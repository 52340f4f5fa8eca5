"""The one reader: a file's bytes, or pasted text, become named columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from svmlab.data.cells import Notation, fold, is_ambiguous, is_number, listing, notation_of, number, tidy
from svmlab.data.column import Column, read_column
from svmlab.data.delimited import read_delimited
from svmlab.data.exported import is_exported, unguard
from svmlab.data.grid import Grid, find_table
from svmlab.data.limits import check_bytes, check_shape
from svmlab.data.roles import find_label, is_id
from svmlab.data.sparse import is_sparse, read_sparse
from svmlab.errors import InputError
from svmlab.text import Message, message

Format = Literal["delimited", "xlsx", "libsvm"]

_DOCUMENT = re.compile(r'\s*(?:%PDF|<!doctype|<html|<\?xml|<svg|\{\\rtf|(?:\[\s*)?\{\s*")', re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\ue000-\uf8ff\ufffd]")


@dataclass(frozen=True, eq=False)
class Table:
    """`lines` has each row's number in the file. `label` is the label column, where one stands out."""

    format: Format
    columns: Sequence[Column]
    has_header: bool
    lines: Sequence[int]
    notes: list[Message]
    label: str | None
    label_candidates: Sequence[str]

    @property
    def row_count(self) -> int:
        return len(self.lines)

    def head(self, n: int) -> list[list[str]]:
        return [
            list(map(tidy, row)) for row in zip(*(column.texts(n) for column in self.columns), strict=True)
        ]

    def column(self, name: str) -> Column:
        """The column of this name, in any letter case, or else at this position from 1."""
        for spell in (str, fold):
            for column in self.columns:
                if spell(column.name) == spell(name):
                    return column
        if re.fullmatch(r"[0-9]{1,6}", name) and 1 <= int(name) <= len(self.columns):
            return self.columns[int(name) - 1]
        names = listing([column.name for column in self.columns], 40)
        raise InputError("data.no_such_column", name=listing([name]), columns=names)


def read_table(content: bytes | str) -> Table:
    check_bytes(len(content))
    if isinstance(content, bytes):
        if content.startswith(b"PK\x03\x04"):
            from svmlab.data.workbook import read_workbook

            return _from_grid("xlsx", read_workbook(content))
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError("data.old_workbook")
        content = _decode(content)
    lines = _lines(content)
    if is_sparse(lines):
        columns, numbers = read_sparse(lines)
        return Table("libsvm", columns, False, numbers, [message("data.note.sparse")], "y", ["y"])
    return _from_grid("delimited", read_delimited(lines))


def _decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"], threshold=1.0)
    if not matches:
        raise InputError("data.not_a_table")
    # The matches come best first, but on a short table that can put âˆ’3 ahead of UTF-8's −3.
    return str(max(matches, key=lambda match: "utf_8" in match.could_be_from_charset))


def _lines(text: str) -> list[str]:
    start = text[:2000]
    if _DOCUMENT.match(start) or len(_NOT_TEXT.findall(start)) > 3 + len(start) // 50:
        raise InputError("data.not_a_table")
    text = text.replace("\0", "").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip(" \t\n,;\x1a")
    # Blank lines are no rows, but only so many of them are worth splitting.
    check_shape(rows=text.count("\n") // 6)
    return text.split("\n")


def _from_grid(format: Format, grid: Grid) -> Table:
    header, body = find_table(grid)
    notes = body.notes
    flat, width = list(chain.from_iterable(body.rows)), len(body.rows[0])
    cells: list[Sequence[str]] = [flat[position::width] for position in range(width)]
    names = [tidy(name) for name in header] if header else [""] * len(cells)
    exported = is_exported(names)
    if exported:
        notes.append(message("data.note.results"))
        names, cells = [unguard(name) for name in names[:-3]], cells[:-3]
        cells[-1] = [unguard(cell) for cell in cells[-1]]

    notation = _notation(cells, grid.usual_comma_is_decimal, notes)
    columns = [read_column(name, column, notation) for name, column in zip(names, cells, strict=True)]
    columns = [column for column in columns if column.name or column.kind != "empty"]
    if not any(column.kind == "number" for column in columns):
        raise InputError("data.no_numbers")

    label: Column | None
    if exported:
        label, candidates = columns[-1], [columns[-1]]
    else:
        ids = [is_id(columns, position, header is not None) for position in range(len(columns))]
        columns = [replace(c, kind="id") if found else c for c, found in zip(columns, ids, strict=True)]
        label, candidates = find_label(columns)
    if header is None:
        notes.append(message("data.note.no_header"))
    named = _with_unique_names(columns, label)
    return Table(
        format,
        list(named.values()),
        header is not None,
        body.lines,
        notes,
        named[label].name if label else None,
        [named[column].name for column in candidates],
    )


def _notation(
    cells: list[Sequence[str]], usual_comma_is_decimal: bool | None, notes: list[Message]
) -> Notation:
    with_comma = [
        found
        for column in cells
        if "," in (text := "".join(column)) or "，" in text
        for found in [cell for cell in column if "," in cell or "，" in cell][:200]
        if is_number(found)
    ][:2000]
    if not with_comma:
        return Notation()
    others = [cell for column in cells[:100] for cell in column[:100] if "," not in cell]
    notation = notation_of(with_comma + others, usual_comma_is_decimal)
    example = next(filter(is_ambiguous, with_comma), with_comma[0])
    if (value := number(example, notation)) is not None:
        notes.append(message("data.note.comma", text=tidy(example), value=f"{value:.15g}"))
    return notation


def _with_unique_names(columns: list[Column], label: Column | None) -> dict[Column, Column]:
    """A column with no name is called after its position: x1, x2, …, and y for a label that comes last."""
    taken = {column.name for column in columns}
    copies: dict[str, int] = {}
    named: dict[Column, Column] = {}
    for position, column in enumerate(columns, 1):
        stem = column.name or ("y" if column is label and position == len(columns) else f"x{position}")
        name = stem
        if stem in copies or not column.name:
            while name in taken:
                copies[stem] = copies.get(stem, 1) + 1
                name = f"{stem} ({copies[stem]})"
        copies.setdefault(stem, 1)
        taken.add(name)
        named[column] = replace(column, name=name)
    return named
