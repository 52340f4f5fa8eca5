"""Builds, serves and checks SVM Lab. It needs Python 3.11+ and Node 20+, and sets up the rest in this folder.

python build.py                  write the site to dist/site (or to $SVMLAB_SITE)
python build.py serve            build it, serve it on this computer and open it
python build.py zip              build it, and pack it for any static host
python build.py test [PYTEST…]   linters, type checkers and every test
python build.py bench [NAME…]    the benchmarks
"""

import os
import subprocess
import sys

from tools import environment
from tools.workspace import ROOT


def main(command: str = "site", *arguments: str) -> int:
    if command not in ("site", "serve", "zip", "test", "bench"):
        print(__doc__)
        return 0 if command in ("-h", "--help") else 2
    developing = command in ("test", "bench")
    environment.node_packages()
    python = environment.python(for_development=developing)
    if developing:
        environment.browser(python)
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT / "py"), str(ROOT)])}
    return subprocess.run([python, "-m", "tools.commands", command, *arguments], env=variables).returncode


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("SVM Lab needs Python 3.11 or later.")
    try:
        sys.exit(main(*sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed. {error}")
    except KeyboardInterrupt:
        sys.exit(130)
