"""A whole LaTeX document. Any engine compiles English; Chinese, in the text or the data, needs XeLaTeX."""

import re
import unicodedata
from collections.abc import Sequence

from svmlab.handout.writer import Writer

_SPECIAL = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "[": "{[}",  # or a table's \\ would take it as its argument
    "*": "{*}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "−": "$-$",
    "≈": r"$\approx$",
}
_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu
nu xi o pi rho varsigma sigma tau upsilon phi chi psi omega"""
_SPECIAL |= {chr(ord("α") + k): f"$\\{name}$" for k, name in enumerate(_GREEK.split()) if name != "o"}
_MARKS = "textendash textemdash textquoteleft textquoteright textquotedblleft textquotedblright ldots"
_PUNCTUATION = {ord(mark): f"\\{name}{{}}" for mark, name in zip("–—‘’“”…", _MARKS.split(), strict=True)}
_BEYOND_LATIN = re.compile("[^\0-\u00ff–—‘’“”…]")

_PREAMBLE = r"""\usepackage[a4paper,margin=2.3cm]{geometry}
\usepackage{amsmath,amssymb,booktabs,longtable,parskip}
\setcounter{secnumdepth}{0}
\renewcommand{\arraystretch}{1.3}
% Unlike \[ \], this breaks a long formula into lines.
\newcommand{\formula}[1]{{\par\leftskip=2em\rightskip=0pt plus 1fil\lineskiplimit=4pt\lineskip=6pt
  \noindent\hangindent=2em$\displaystyle #1$\par}}
\begin{document}"""


class Latex(Writer):
    def escape(self, text: str) -> str:
        visible = (" " if unicodedata.category(character)[0] in "CZ" else character for character in text)
        return "".join(_SPECIAL.get(character, character) for character in visible)

    def strong(self, text: str) -> str:
        return rf"\textbf{{{text}}}"

    def inline(self, formula: str) -> str:
        return f"${formula}$"

    def display(self, formula: str) -> str:
        return rf"\formula{{{formula}}}"

    def titled(self, level: int, title: str) -> str:
        if level == 1:
            return rf"{{\LARGE\bfseries {title}\par}}"
        return rf"\{'sub' * (level - 2)}section{{{title}}}"

    def grid(self, head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        top, *body = (" & ".join(cells) + r" \\" for cells in [head, *rows])
        opening = rf"\begin{{longtable}}{{{'c' * len(head)}}}"
        return "\n".join(
            [opening, r"\toprule", top, r"\midrule\endhead", *body, r"\bottomrule", r"\end{longtable}"]
        )

    def document(self) -> str:
        body = super().document()
        if _BEYOND_LATIN.search(body):
            kind = "" if self.language == "zh-CN" else ",scheme=plain"
            opening = f"% !TeX program = xelatex\n\\documentclass[UTF8,11pt{kind}]{{ctexart}}"
        else:
            body = body.translate(_PUNCTUATION)  # XeLaTeX would drop them from a T1 font.
            opening = "\\documentclass[11pt]{article}\n\\usepackage[T1]{fontenc}\n\\usepackage{lmodern}"
        return f"{opening}\n{_PREAMBLE}\n\n{body}\n\\end{{document}}\n"
