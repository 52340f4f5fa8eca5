"""The site's NOTICES.txt: our NOTICES, then the licences that come with each package that it ships."""

import re
import zipfile
from collections.abc import Iterator

from tools.parts import wheels
from tools.workspace import NODE_MODULES, ROOT

LICENCE = re.compile(r"(^|/)(\w+_)?(LICEN[CS]E|COPYING)[^/]*$")


def collect(bundled_files: list[str]) -> str:
    sections = [("SVM Lab", (ROOT / "LICENSE").read_bytes()), *_of_npm(bundled_files), *_of_wheels()]
    texts = (f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.decode().strip()}\n" for title, text in sections)
    return "\n".join([(ROOT / "NOTICES").read_text(encoding="utf-8"), *texts])


def _of_npm(bundled_files: list[str]) -> Iterator[tuple[str, bytes]]:
    found = (re.search(r"node_modules/((@[^/]+/)?[^/]+)", path) for path in bundled_files)
    for name in sorted({match[1] for match in found if match}):
        for path in sorted((NODE_MODULES / name).iterdir()):
            if LICENCE.search(path.name):
                yield name, path.read_bytes()


def _of_wheels() -> Iterator[tuple[str, bytes]]:
    for name, wheel in wheels().items():
        with zipfile.ZipFile(wheel) as archive:
            for member in archive.namelist():
                if LICENCE.search(member) and not re.search("/(random|fft)/", member):  # We leave those out.
                    yield f"{name}: {member}", archive.read(member)
