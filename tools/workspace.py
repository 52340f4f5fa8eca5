"""Where things are, and the build's cache."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "tools"
PACKAGE = ROOT / "py" / "svmlab"
NODE_MODULES = ROOT / "node_modules"
CACHE = ROOT / ".cache"
SITE = Path(os.environ.get("SVMLAB_SITE") or ROOT / "dist" / "site").resolve()
KEPT = 12  # entries of each kind in the cache


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def digest(inputs: Iterable[bytes | Path]) -> str:
    total = hashlib.sha256()
    for item in inputs:
        total.update(item if isinstance(item, bytes) else item.name.encode() + item.read_bytes())
    return total.hexdigest()[:12]


def cached(kind: str, inputs: Iterable[bytes | Path], make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled, now or for the same inputs before. Builds may run side by side."""
    shelf = CACHE / kind
    folder = shelf / digest(inputs)
    if not folder.exists():
        shelf.mkdir(parents=True, exist_ok=True)
        for old in sorted(shelf.iterdir(), key=os.path.getmtime)[:-KEPT]:
            shutil.rmtree(old, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            make(draft)
            if not folder.exists():
                draft.rename(folder)
    folder.touch()
    return folder
