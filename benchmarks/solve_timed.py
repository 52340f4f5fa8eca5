"""Times `svmlab.solve`, certificate included. As a script, it times /jobs inside the page's Python."""

import json
import time
from pathlib import Path

import numpy as np

import svmlab


def seconds(job: Path) -> float:
    """The shorter of two runs, so that compiling is left out, as it is for the peers."""
    settings = json.loads(job.read_bytes())
    X, y = np.array(settings.pop("X")), np.array(settings.pop("y"))
    times = []
    for _ in range(2):
        started = time.perf_counter()
        svmlab.solve(X, y, **settings)
        times.append(time.perf_counter() - started)
    return min(times)


if __name__ == "__main__":
    jobs = sorted(Path("/jobs").glob("*.json"))
    for job in jobs[::8]:  # WebAssembly is optimised only once it has run for a while.
        seconds(job)
    print(json.dumps({job.name: seconds(job) for job in jobs}), flush=True)
