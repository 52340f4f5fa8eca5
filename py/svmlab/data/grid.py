"""Rows of cells as a file holds them, and where the table stands among them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from svmlab.data.cells import fold, is_number, is_word, listing, number, tidy
from svmlab.data.exported import is_exported
from svmlab.data.limits import SAMPLE_LINES, check_shape
from svmlab.data.roles import is_label_name
from svmlab.errors import InputError
from svmlab.text import Message, message

# The layout shows in the first columns of even the widest table.
_SAMPLE_COLUMNS = 40


@dataclass
class Grid:
    """A file's rows that are not blank. `lines` has their numbers, as an editor or spreadsheet shows them."""

    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    usual_comma_is_decimal: bool | None = None
    is_sheet: bool = False  # In a sheet a long row has a side note. In text it has a separator too many.

    def add(self, line: int, row: list[str]) -> None:
        while row and not row[-1].strip():
            row.pop()
        if row:
            self.rows.append(row)
            self.lines.append(line)


def find_table(grid: Grid) -> tuple[list[str] | None, Grid]:
    """The header, if there is one, and the data below it in rows of one length."""
    rows = grid.rows
    if not rows:
        raise InputError("data.empty")
    sample = rows[:SAMPLE_LINES]
    with_numbers = [row for row in sample if any(map(is_number, row[:_SAMPLE_COLUMNS] + row[-1:]))]
    if not with_numbers:
        raise InputError("data.no_rows" if len(rows) == 1 and len(rows[0]) > 1 else "data.no_numbers")
    width = usual_length(with_numbers)
    start = _first_data_row(sample, [row for row in with_numbers if len(row) == width])
    header_at = _header_row(rows[:start], width)
    header = None if header_at is None else rows[header_at]

    stop = len(rows)
    while width > 1 and stop > start + 1 and _is_remark(rows[stop - 1], width):
        stop -= 1
    kept = [index for index in range(start, stop) if rows[index] != header]
    if not kept:
        raise InputError("data.no_rows")
    body = Grid([rows[i] for i in kept], [grid.lines[i] for i in kept], list(grid.notes))
    if len(kept) + (header is not None) < len(rows):
        skipped = sorted(set(range(len(rows))) - {header_at, *kept})
        body.notes.append(message("data.note.skipped", rows=listing([grid.lines[i] for i in skipped])))

    if header and len(header) == width - 1 and _starts_with_row_names(body.rows[:SAMPLE_LINES]):
        header = ["", *header]
    width = max(width, len(header or ()), max(map(len, body.rows)) if grid.is_sheet else 0)
    check_shape(len(kept), width)
    for row, line in zip(body.rows, body.lines, strict=True):
        if len(row) > width:
            raise InputError("data.long_row", row=line, found=len(row), expected=width)
        if len(row) < width:
            row.extend([""] * (width - len(row)))
    return header and header + [""] * (width - len(header)), body


def usual_length(rows: Sequence[Sequence[str]]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda length: (counts[length], length))


def _is_remark(row: list[str], width: int) -> bool:
    return len(row) == 1 and any(map(str.isalpha, row[0])) and not _is_badly_separated(row, width)


def _is_badly_separated(row: list[str], width: int) -> bool:
    """A row of data typed with another separator than the rest, such as `1 2 yes` among commas."""
    words = re.split(r"[\s,;，；]+", " ".join(row).strip())
    return len(row) < len(words) == width and is_number(words[0])


def _first_data_row(sample: list[list[str]], typical: list[list[str]]) -> int:
    width = len(typical[0])
    numeric = [
        column
        for column in sorted({*range(min(width, _SAMPLE_COLUMNS)), width - 1})
        if 2 * sum(is_number(row[column]) for row in typical[-30:]) >= len(typical[-30:])
    ]

    def numbers_and_words(row: list[str]) -> tuple[int, int]:
        cells = [row[column] for column in numeric if column < len(row)]
        return sum(map(is_number, cells)), sum(map(is_word, cells))

    def is_flawed_data(row: list[str]) -> bool:
        has_label = len(row) == width and any(row[-1] == other[-1] for other in typical if other is not row)
        if _is_badly_separated(row, width) or (has_label and row[0].lstrip(" +-")[:1].isdigit()):
            return True
        numbers, words = numbers_and_words(row)
        if len(row) < width and is_word(row[0]) and (0 in numeric or not numbers):
            return False
        return numbers >= words

    def is_clean(row: list[str]) -> bool:
        numbers, words = numbers_and_words(row)
        return len(row) >= width and numbers > words == 0

    start = sample.index(next(filter(is_clean, sample), typical[-1]))
    # A typo or a gap in the first rows must not make them pass for titles.
    while start and is_flawed_data(sample[start - 1]):
        start -= 1
    return start + _is_header_of_numbers(sample[start], sample[start + 1 :])


def _is_header_of_numbers(row: list[str], below: list[list[str]]) -> bool:
    """Columns can be named by numbers: 0, 1, 2 as pandas does, or years or wavelengths beside `class`."""

    def is_alone(column: int) -> bool:
        return all(fold(other[column]) != fold(row[column]) for other in below if column < len(other))

    if is_exported(row) or any(is_label_name(row[end]) and is_alone(end) for end in (0, len(row) - 1)):
        return True
    numbers = [number(cell) for cell in row if is_number(cell)]
    counts_up = len(numbers) > 1 and numbers == list(range(len(numbers)))
    return counts_up and len(below) >= 10 and is_alone(len(row) - 1)


def _header_row(above: list[list[str]], width: int) -> int | None:
    """Group names may stand above the column names and units below them: the names are the most varied."""

    def merit(index: int) -> tuple[int, int]:
        names = {tidy(cell) for cell in above[index] if not re.fullmatch(r"\s*(?:[(\[（].*|-?)\s*", cell)}
        return min(len(names), width), index

    def is_wide_enough(row: list[str]) -> bool:
        filled = sum(1 for cell in row if cell.strip())
        return filled >= min(2, width) and 2 * len(row) > width

    nearest = range(max(0, len(above) - 3), len(above))
    return max((index for index in nearest if is_wide_enough(above[index])), key=merit, default=None)


def _starts_with_row_names(rows: list[list[str]]) -> bool:
    """R and pandas print a name or a count before each row, and nothing for it in the header."""
    first = [row[0].strip() for row in rows]
    counts_up = any(first == [str(n) for n in range(origin, origin + len(rows))] for origin in (0, 1))
    return len(rows) >= 4 and (counts_up or (len(set(first)) == len(rows) and all(map(is_word, first))))
