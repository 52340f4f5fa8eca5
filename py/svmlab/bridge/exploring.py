"""SMO step by step, and the chart over C. Each keeps its one run going between requests."""

from __future__ import annotations

from functools import lru_cache

from svmlab.bridge.desk import desk
from svmlab.lesson.sweep import Sweep
from svmlab.picture.marks import Record
from svmlab.watch.viewer import Viewer

_viewer = lru_cache(maxsize=1)(Viewer)
_sweep = lru_cache(maxsize=1)(Sweep)


def watch(request: Record) -> Record:
    return _viewer(desk.current(request["work"])).moment(request["at"], request["pairs"], request["frame"])


def sweep(request: Record) -> Record:
    return _sweep(desk.cases(request["work"])["hard"]).advance()
