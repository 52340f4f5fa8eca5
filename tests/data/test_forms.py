"""One small table, saved and typed in the ways that people do. Each must read as the clean one does."""

import io

import numpy as np
import openpyxl
import pytest

from svmlab.data.choose import choose
from svmlab.data.table import read_table

HEADER = ["height", "weight", "kind"]
X = [[1.5, 1200.25], [2.25, 3.5], [-3.1, 4], [4.75, 5.5], [5, 6.125], [0.5, 7]]
KINDS = ["cat", "dog", "cat", "dog", "dog", "cat"]
BODY = [[str(a), str(b), kind] for (a, b), kind in zip(X, KINDS, strict=True)]


def joined(separator=",", rows=(HEADER, *BODY), end="\n"):
    return "".join(separator.join(row) + end for row in rows)


CLEAN = joined()
EUROPEAN = joined(";").replace(".", ",")
FULL_WIDTH = {code: code + 0xFEE0 for code in b"0123456789,.-"}

WITH_HEADER = {
    "clean": CLEAN,
    "tabs": joined("\t"),
    "semicolons": joined(";"),
    "spaces": joined(" "),
    "aligned": "".join(f"{a:>9} {b:>9}   {c}\n" for a, b, c in (HEADER, *BODY)),
    "uneven tabs": joined("\t").replace("\t3.5", "\t\t3.5").replace("\t7", "\t\t\t7"),
    "padded": joined(" , "),
    "full width": CLEAN.translate(FULL_WIDTH),
    "some full-width commas": CLEAN.replace(",d", "，d"),
    "enumeration commas": joined("、"),
    "CRLF": joined(end="\r\n"),
    "CR": joined(end="\r"),
    "doubled CR": joined(end="\r\r\n"),
    "trailing separators": joined(end=",,\n") + ",,,,\n,,,,\n",
    "empty first column": "".join("," + line for line in CLEAN.splitlines(keepends=True)),
    "quoted": joined(rows=[[f'"{cell}"' for cell in row] for row in (HEADER, *BODY)]),
    "decimal commas": EUROPEAN,
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "quoted decimal commas": joined(
        rows=[[f'"{c.replace(".", ",")}"' for c in row] for row in (HEADER, *BODY)]
    ),
    "thousands commas": CLEAN.replace("1200.25", '"1,200.25"'),
    "thousands points": EUROPEAN.replace("1200", "1.200"),
    "thousands spaces": EUROPEAN.replace("1200", "1\u202f200"),
    "currency and percent": CLEAN.replace("3.5", "$3.5").replace("0.5", "50%"),
    "minus sign": CLEAN.replace("-", "−"),
    "titles": "Survey of pets, 2024\n\nRows,6\n" + CLEAN,
    "title over spaces": "A survey of the pets in 2024\n" + joined(" "),
    "group names": "size,,what\n" + CLEAN,
    "units": CLEAN.replace("kind\n", "kind\n(cm),(g),\n"),
    "footer": CLEAN + "\nSource: our own scales\n",
    "repeated header": joined(rows=[HEADER, *BODY[:3], HEADER, *BODY[3:]]),
    "NumPy's header": "# Pets\n# " + joined(" "),
    "commented-out row": CLEAN + "# 9,9,cat\n",
    "Excel's sep line": "sep=;\n" + joined(";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "".join(f"| {' | '.join(row)} |\n" for row in (HEADER, ["---"] * 3, *BODY)),
    "untidy labels": CLEAN.replace("cat", " Cat ", 1).replace("dog", "ＤＯＧ.", 1),
    "R's row names": joined(" ", [HEADER, *([f'"{n}"', *row] for n, row in enumerate(BODY, 1))]),
    "pandas' index": joined(rows=[["", *HEADER], *([str(n * 3), *row] for n, row in enumerate(BODY))]),
    "label first": joined(rows=[[c, a, b] for a, b, c in (HEADER, *BODY)]),
    "remarks": joined(rows=[[*HEADER, "note"], *([*row, "checked"] for row in BODY)]),
    "line break in a remark": joined(rows=[["note", *HEADER], *([f'"a,\n{row[0]}"', *row] for row in BODY)]),
}
WITHOUT_HEADER = {
    "bare": joined(rows=BODY),
    "title only": "Pets\n" + joined(rows=BODY),
    "row counter": joined(rows=[[str(n), *row] for n, row in enumerate(BODY, 1)]),
    "points in brackets": "".join(f"({a}, {b}), {c}\n" for a, b, c in BODY),
    "brackets, then a space": "".join(f"({a},{b}) {c}\n" for a, b, c in BODY),
    "LIBSVM": "".join(f"{c} 1:{a} 2:{b} # a remark\n" for a, b, c in BODY),
    "LIBSVM from zero": "".join(f"{c}\t0:{a} 1:{b}\r\n" for a, b, c in BODY),
}


def assert_is_the_sample(content):
    reading = choose(read_table(content))
    assert reading.dataset.X.tolist() == X
    assert [reading.dataset.classes[label] for label in reading.dataset.labels] == KINDS
    assert reading.dataset.classes == ("cat", "dog")
    assert not reading.needs_review
    return reading.dataset


@pytest.mark.parametrize("form", WITH_HEADER)
def test_with_a_header(form):
    for content in (WITH_HEADER[form], WITH_HEADER[form].encode()):
        dataset = assert_is_the_sample(content)
        assert [*dataset.features, dataset.label] == HEADER


@pytest.mark.parametrize("form", WITHOUT_HEADER)
def test_without_a_header(form):
    assert assert_is_the_sample(WITHOUT_HEADER[form]).label == "y"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "Soë Dârâ"),
        ("utf-8-sig", "含糖率"),
        ("utf-16", "含糖率"),
        ("gbk", "含糖率"),
        ("cp1252", "Température élevée"),
    ],
)
def test_encodings(encoding, name):
    assert assert_is_the_sample(CLEAN.replace("weight", name).encode(encoding)).features == ("height", name)


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


NUMBERS = [HEADER, *([*point, kind] for point, kind in zip(X, KINDS, strict=True))]


@pytest.mark.parametrize(
    "sheets",
    [
        [NUMBERS],
        [[HEADER, *BODY]],
        [[["About"], ["Rows", 6]], [], NUMBERS],
        [[["Pets"], [], *([None, *row] for row in NUMBERS)]],
        [[*NUMBERS[:2], [*NUMBERS[2], None, "mean", 1.8], *NUMBERS[3:]]],
    ],
    ids=["plain", "numbers as text", "later sheet", "title and margin", "side note"],
)
def test_workbooks(sheets):
    assert assert_is_the_sample(workbook(*sheets)).features == ("height", "weight")


def test_names_of_several_words_between_aligned_spaces():
    text = "body height  body weight  kind\n" + joined(" ", BODY)
    assert assert_is_the_sample(text).features == ("body height", "body weight")


@pytest.mark.parametrize("header", [["0", "1", "2"], ["0", "1", "kind"], ["2019", "2020", "class"]])
def test_names_that_are_numbers(header):
    table = read_table(joined(rows=[header, *BODY, *BODY]))
    assert [column.name for column in table.columns] == header
    assert table.row_count == 12


def test_a_sparse_file_is_filled_with_zeros():
    dataset = choose(read_table("+1 3:2\n-1\n-1 2:5 1:4\n")).dataset
    assert dataset.X.tolist() == [[0, 0, 2], [0, 0, 0], [4, 5, 0]]
    assert dataset.classes == ("-1", "1")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("1,234;2,5;a\n2;3;b", 1.234),
        ("1,234;2,500;a\n2;3;b", 1.234),
        ("1,234\t2.5\ta\n2\t3\tb", 1234),
        ('"1,234",2,a\n2,3,b', 1234),
        ("1.234;1.002,5;a\n2;3,5;b", 1234),
        ("1.234;2;a\n2;3;b", 1.234),
    ],
)
def test_other_cells_settle_what_a_mark_means(text, first):
    assert choose(read_table(text)).dataset.X[0, 0] == first


def test_every_float_is_read_back_exactly():
    values = np.random.default_rng(1).normal(size=(50, 2)) * 10.0 ** np.arange(-25, 25)[:, None]
    text = "".join(f"{a!r},{b!r},{n % 2}\n" for n, (a, b) in enumerate(values.tolist()))
    assert np.array_equal(choose(read_table(text)).dataset.X, values)


def test_preview():
    table = read_table("Pets\nid, a,a,,kind\n7,1, 2,,cat\n8,3,4,,dog\n9,5,6,,dog\n")
    columns = [(column.name, column.kind) for column in table.columns]
    assert columns == [("id", "id"), ("a", "number"), ("a (2)", "number"), ("kind", "text")]
    assert (table.format, table.has_header, table.row_count, list(table.lines)) == (
        "delimited",
        True,
        3,
        [3, 4, 5],
    )
    assert table.head(2) == [["7", "1", "2", "cat"], ["8", "3", "4", "dog"]]
    assert {"id": "data.note.skipped", "values": {"rows": "1"}} in table.notes
