"""Support vector machines, solved, proven and explained in your own numbers."""

from svmlab.core.separability import NotSeparableError
from svmlab.core.solution import Solution
from svmlab.core.solver import solve
from svmlab.core.trace import trace
from svmlab.errors import InputError, NotConvergedError

__all__ = ["InputError", "NotConvergedError", "NotSeparableError", "Solution", "solve", "trace"]
