"""Markdown with $…$ mathematics, as notebooks, GitHub and most editors read it."""

import re
from collections.abc import Sequence

from svmlab.handout.writer import Writer


class Markdown(Writer):
    def escape(self, text: str) -> str:
        # Entities, since a backslash before [ or ( would open a formula in some renderers.
        return re.sub(
            r"[\\`*_\[\]<>&|$#~@]|:(?=//)|(?<=www)\.",
            lambda found: f"&#{ord(found[0])};",
            re.sub(r"\s+", " ", text),
        )

    def formula(self, source: str) -> str:
        # A bare | would end a table's cell, and \allowbreak is unknown to MathJax.
        return (
            super()
            .formula(source)
            .replace(r"\|", r"\Vert ")
            .replace("|", r"\vert ")
            .replace(r"\allowbreak", "")
            .strip()
        )

    def strong(self, text: str) -> str:
        return (
            f"<strong>{text}</strong>" if self.language == "zh-CN" else f"**{text}**"
        )  # ** needs spaces around it

    def inline(self, formula: str) -> str:
        return f"${formula}$"

    def display(self, formula: str) -> str:
        return f"$$\n{formula}\n$$"

    def titled(self, level: int, title: str) -> str:
        return f"{'#' * level} {title}"

    def grid(self, head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        return "\n".join(f"| {' | '.join(cells)} |" for cells in [head, ["---"] * len(head), *rows])
