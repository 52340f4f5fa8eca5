"""Markdown, LaTeX and the notebook's view. Compiling the LaTeX needs TeX: see docs/architecture.md."""

import re
import subprocess
from dataclasses import replace

import pytest

import svmlab
from svmlab.cli import main
from svmlab.examples import example
from svmlab.handout import exercise_sheet, worked_solution
from svmlab.study import Study
from svmlab.text import LANGUAGES

HOSTILE = r"<b>$x$</b> \input{a} 50% & _#_ [l](u) | `c` ~^"


def study_of(name, **names):
    _, dataset, settings = example(name)
    return Study(replace(dataset, **names), settings)


def hostile_study():
    return study_of("iris", features=(HOSTILE, "α", "c", "d"), classes=(HOSTILE, "*b*", "c"))


@pytest.mark.parametrize("format", ["md", "tex"])
@pytest.mark.parametrize(("language", "title"), [("en", "Recovering"), ("zh-CN", "对偶问题")])
def test_a_handout_has_every_step_and_none_of_the_pages_markup(format, language, title):
    text = worked_solution(study_of("five-points-soft"), (0, 1), format, language)
    assert len(re.findall(r"^(### |\\subsection)", text, re.MULTILINE)) == 22
    assert title in text
    assert r"\frac{16}{9}" in text
    assert not re.search(r"\\pt|\\rd|\[\[|\\X\{|\\K\{|\\soft", text)


def test_names_stay_text():
    markdown, latex = (worked_solution(hostile_study(), (0, 1), format) for format in ("md", "tex"))
    assert not any(active in markdown for active in ("<b>", "$x$ <", r"\input", "[l]", "`c`", "*b*"))
    assert "&#60;b&#62;&#36;x&#36;" in markdown
    assert r"\$x\$</b> \textbackslash{}input\{a\} 50\% \& \_\#\_" in latex


def test_the_sheet_gives_nothing_away_and_the_key_matches_it():
    sheet, key = (exercise_sheet(2, 5, 3, answers) for answers in (False, True))
    assert sheet.count("## Exercise") == 3
    assert "b^* =" not in sheet and key.count("b^* =") == 3
    assert all(line in key for line in sheet.splitlines()[1:])


def test_explain_prints_the_worked_solution(tmp_path, capsys, monkeypatch):
    (tmp_path / "three.csv").write_text("3,3,1\n4,3,1\n1,1,-1\n")
    monkeypatch.setattr(
        "sys.argv", ["svmlab", "explain", str(tmp_path / "three.csv"), "--hard", "--lang", "zh-CN"]
    )
    assert not main()
    assert "b^* = -2" in capsys.readouterr().out


def test_a_solution_shows_its_working_in_a_notebook():
    shown = svmlab.solve([[3, 3], [4, 3], [1, 1]], ["yes", "yes", "no"])._repr_markdown_()
    assert "“yes” has $y = +1$" in shown
    assert r"{\frac{1}{4} \cdot 18} - {\frac{1}{4} \cdot 6}\Bigr) = -2" in shown
    assert "Proven optimal" in shown


@pytest.mark.latex
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["three-points", "outlier", "moons", "watermelons", "hostile", "exercises"])
def test_the_latex_compiles(name, language, tmp_path):
    if name == "exercises":
        source = exercise_sheet(3, 1, 4, True, "tex", language)
    else:
        source = worked_solution(
            hostile_study() if name == "hostile" else study_of(name), (0, 1), "tex", language
        )
    (tmp_path / "handout.tex").write_text(source, encoding="utf-8")
    engine = "xelatex" if "ctexart" in source else "pdflatex"
    done = subprocess.run(
        [engine, "-halt-on-error", "handout.tex"], cwd=tmp_path, capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stdout[-1500:]
    assert b"Missing character" not in (tmp_path / "handout.log").read_bytes()


def test_a_handout_tells_of_rows_that_were_held_out():
    _, dataset, settings = example("overlap")
    whole, split = (
        worked_solution(Study(dataset, replace(settings, holdout=share, seed=7)), (0, 1))
        for share in (0, 0.3)
    )
    assert "held out" not in whole
    assert "0.3 of each class was first held out for testing, with seed 7" in split
