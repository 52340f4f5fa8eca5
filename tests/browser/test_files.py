"""Your own data in, and the worked solution out."""

import io
import json
import os
import random
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    answer,
    download,
    enter,
    link,
    open_file,
    paste,
    points_of,
    press,
    settle,
    state_of,
)

FIVE = [(1, 2, "是"), (2, 3, "是"), (3, 3, "是"), (2, 1, "否"), (3, 2, "否")]
FIVE_SOFT = ([-2 / 3, 4 / 3], -1)
HOSTILE = "<img src=x onerror=alert(1)>$\\bad$"
real_files = pytest.mark.skipif(
    "SVMLAB_DATA" not in os.environ, reason="SVMLAB_DATA names no folder of real files"
)


def five_as(separator, head="长,宽,类别"):
    return "\r\n".join(separator.join(map(str, row)) for row in [head.split(","), *FIVE])


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes for week 7"])
    sheet = book.create_sheet("data")
    for row in [("长", "宽", "类别"), *FIVE]:
        sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("where", ["hosted", "one file"])
def test_every_format_gives_the_same_answer(visit, one_file, where):
    page = visit(one_file if where == "one file" else "")
    for name, content in {
        "commas.csv": five_as(","),
        "gbk.csv": five_as("，").encode("gbk"),
        "utf16.txt": five_as("\t").encode("utf-16"),
        "semicolons.csv": five_as(",0;", "a,b,c").replace("a,0;b,0", "a;b"),
        "book.xlsx": workbook(),
        "sparse": "".join(f"{'+1' if label == '是' else '-1'} 1:{a} 2:{b}\n" for a, b, label in FIVE),
    }.items():
        open_file(page, name, content)
        assert answer(page) == FIVE_SOFT, name
        press(page, "Undo")
        assert answer(page) == ([0.5, 0.5], -2)


def test_a_table_can_be_pasted_typed_or_dropped(visit):
    page = visit()
    paste(page, five_as("\t"))
    assert answer(page) == FIVE_SOFT
    press(page, "Open")
    page.get_by_role("textbox", name="Or paste a table").fill("0,-1\n2,+1")
    press(page, "Read this table")
    assert answer(page) == ([1], -1)
    files = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'f.csv')); return d }",
        five_as(","),
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    assert answer(page) == FIVE_SOFT


def test_a_bad_file_is_refused_with_the_work_intact(visit, tmp_path):
    page = visit()
    for content, cause in [
        (bytes(range(256)) * 40, "not a table"),
        ("1,2,0\n3,4,1\n" * 150_000, "200,000"),
        (b"", ""),
    ]:
        open_file(page, "bad.csv", content)
        expect(page.locator("[data-testid=message].bad")).to_contain_text(cause)
    (tmp_path / "huge.csv").write_bytes(b"1,2,0\n" * 9_000_000)
    page.get_by_test_id("file").set_input_files(tmp_path / "huge.csv")
    expect(page.get_by_test_id("message")).to_contain_text("50 MB")
    open_file(page, "typo.csv", five_as(",").replace("2,1,", "2,l,"))
    expect(page.get_by_role("dialog")).to_contain_text("Row 5")
    assert points_of(page) == [3, 3, 4, 3, 1, 1]


@real_files
def test_real_files_give_the_expected_answers(visit):
    folder, page = Path(os.environ["SVMLAB_DATA"]), visit()
    for row in json.loads((folder / "expected.json").read_bytes()):
        options = shlex.split(row["options"].replace("--hard", "--hard yes"))
        given = dict(zip(options[::2], options[1::2], strict=True))
        open_file(page, row["file"], (folder / row["file"]).read_bytes())
        if "--classes" in given:
            if "--label" in given:
                expect(page.get_by_role("dialog")).to_contain_text("not clear which column")
                page.get_by_label("Label column").select_option(given["--label"])
            else:
                press(page, "See how it was read")
            for group, key in [("Features", "--features"), ("Classes", "--classes")]:
                settle(page)
                for box in (
                    page.get_by_role("dialog").get_by_role("group", name=group).locator("label").all()
                    if key in given
                    else []
                ):
                    if box.inner_text().split(" (")[0] not in given[key].split(","):
                        box.click()
                        settle(page)
            press(page, "Solve with these")
        if "--kernel" in given:
            page.get_by_label("Kernel", exact=True).first.select_option("rbf")
            enter(page, "Kernel γ (empty: from the data)", given["--gamma"])
        enter(page, "C", given.get("-C", "1"))
        press(page, "Hard" if "--hard" in given else "Soft")
        assert float(page.get_by_test_id("primal").get_attribute("data-value")) == pytest.approx(
            row["objective"], rel=2e-6
        ), row
        if "w" in row:
            w, b = answer(page)
            assert [*w, b] == pytest.approx([*row["w"], row["b"]], rel=2e-5), row


def test_many_classes_features_and_a_hold_out(visit):
    page = visit("?example=iris")
    expect(page.get_by_test_id("votes").locator("path")).to_have_count(3)
    press(page, "setosa against versicolor")
    expect(page.locator(".plot-title")).to_contain_text("setosa against versicolor")
    press(page, "Data")
    press(page, "All 4 features")
    expect(page.get_by_test_id("plot")).to_contain_text("along w")
    page.get_by_label("Standardise each").check()
    page.get_by_label("Rows kept out").select_option("0.2")
    expect(page.locator(".panel")).to_contain_text("of the 30 held-out rows")
    assert sum(map(int, page.locator("[data-testid=confusion] td").all_inner_texts())) == 30
    page.get_by_role("textbox", name="New rows").fill("5,3.4,1.5,0.2\n7,3,6,2.2")
    press(page, "Predict")
    expect(page.locator("[data-testid=predictions] td:last-child")).to_have_text(["setosa", "virginica"])
    assert download(page, "Save as CSV (rows: 2)").decode().splitlines()[2] == '7.0,3.0,6.0,2.2,"virginica"'
    press(page, "Lesson")
    expect(page.locator("#summary table")).to_contain_text("In the original units")
    expect(page.locator("#summary table")).to_contain_text("petal width (cm)")


def test_long_work_shows_progress_and_can_be_cancelled(visit):
    page, draw = visit(), random.Random(1)
    open_file(
        page,
        "noise.csv",
        "".join(f"{draw.random():.5f},{draw.random():.5f},{k % 2}\n" for k in range(15_000)),
    )
    solved = answer(page)
    expect(page.locator(".canvas canvas")).to_be_visible()
    page.get_by_label("Kernel", exact=True).first.select_option("rbf")
    gamma = page.get_by_role("textbox", name="Kernel γ").first
    gamma.fill("3000")
    gamma.press("Enter")
    expect(page.locator(".progress")).to_contain_text("Solving", timeout=10_000)
    expect(page.locator("#summary .answer")).to_have_css("opacity", "0.25")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_test_id("message")).to_contain_text("Stopped")
    page.get_by_label("Kernel", exact=True).first.select_option("linear")
    assert answer(page)[1] == pytest.approx(solved[1], abs=1e-4)


@pytest.mark.parametrize("where", ["hosted", "one file"])
def test_every_export(visit, one_file, where, tmp_path):
    page = visit(one_file if where == "one file" else "")
    paste(page, five_as(",", f"{HOSTILE},=1+1,类别"))
    expect(page.get_by_test_id("plot")).to_contain_text(HOSTILE)
    assert page.locator("main img").count() == 0
    press(page, "Export")
    assert r"\frac{16}{9}" in download(page, "Markdown").decode()
    assert r"\textbackslash{}bad" in download(page, "LaTeX").decode()
    picture = ElementTree.fromstring(download(page, "SVG"))
    assert HOSTILE in picture.itertext()
    assert download(page, "PNG").startswith(b"\x89PNG")
    assert b"b^* =" not in download(page, "Exercise sheet") and b"b^* =" in download(page, "Answer key")
    (tmp_path / "check.py").write_bytes(download(page, "Python script"))
    assert (
        "1.7777"
        in subprocess.run(
            [sys.executable, tmp_path / "check.py"], capture_output=True, text=True, check=True
        ).stdout
    )
    table = download(page, "Points as CSV")
    assert b'"\'=1+1"' in table
    data = state_of(page)["work"]["data"]
    open_file(page, "points.csv", table)
    assert state_of(page)["work"]["data"] == data


def test_the_print_layout_has_the_whole_lesson_and_no_controls(visit):
    page = visit(link(view={"theme": "dark"}))
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.get_by_text("So the largest left end")).to_be_visible()
    assert page.locator("button:visible, input:visible, select:visible").count() == 0
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
