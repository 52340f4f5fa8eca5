"""A dataset put to work: standardising, a hold-out, and one problem for each pair of classes."""

from svmlab.study.settings import Settings
from svmlab.study.study import Evaluation, Pair, Study
from svmlab.study.voting import OneAgainstOne, one_against_one

__all__ = ["Evaluation", "OneAgainstOne", "Pair", "Settings", "Study", "one_against_one"]
