"""What build.py's commands do, once inside the checkout's own Python."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

from svmlab.server import serve
from tools import site
from tools.workspace import NODE_MODULES, ROOT, SITE


def check(pytest_arguments: list[str]) -> None:
    """Runs every check, so that one run shows every fault."""
    python = [sys.executable, "-m"]
    checks: dict[str, list[str | Path]] = {
        "ruff check": [*python, "ruff", "check"],
        "ruff format": [*python, "ruff", "format", "--check"],
        "Biome": ["node", NODE_MODULES / "@biomejs/biome/bin/biome", "check", "--error-on-warnings"],
        "mypy": [*python, "mypy"],
        "tsc": ["node", NODE_MODULES / "typescript/bin/tsc"],
        "pytest": [
            *python,
            "pytest",
            "-n",
            "auto",
            "--maxprocesses",
            "4",
            "--dist",
            "loadfile",
            *pytest_arguments,
        ],
    }
    failures = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.run(command, cwd=ROOT).returncode:
            failures.append(name)
    if failures:
        sys.exit(f"Failed: {', '.join(failures)}")


def bench(names: list[str]) -> None:
    paths = sorted((ROOT / "benchmarks").glob("*.py"))
    known = [path.stem for path in paths if "\ndef run(" in path.read_text(encoding="utf-8")]
    if unknown := set(names) - set(known):
        sys.exit(f"No benchmark is called {', '.join(sorted(unknown))}. Choose from: {', '.join(known)}.")
    for name in names or known:
        print(f"== {name}", flush=True)
        importlib.import_module(f"benchmarks.{name}").run()


def pack(folder: Path) -> str:
    return shutil.make_archive(str(folder / "svmlab-site"), "zip", SITE)


def main(command: str, *arguments: str) -> None:
    site.build()
    print(f"Built {SITE}", flush=True)
    if command == "serve":
        serve(folder=SITE)
    elif command == "zip":
        print("Wrote", pack(SITE.parent))
    elif command == "test":
        check(list(arguments))
    elif command == "bench":
        bench(list(arguments))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except subprocess.CalledProcessError:
        sys.exit("The build failed, for the reason above.")
