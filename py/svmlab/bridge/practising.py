"""The practice panel: the student's own line, and exercises."""

from __future__ import annotations

from svmlab import InputError
from svmlab.bridge.desk import dataset_record, desk
from svmlab.lesson import pointing
from svmlab.lesson.scene import bare_scene, scene
from svmlab.picture.marks import Record
from svmlab.practice import challenge as game
from svmlab.practice import checker
from svmlab.practice import exercise as exercises


def challenge(request: Record) -> Record:
    return game.challenge(
        desk.current(request["work"], kernel="linear"), request["handles"], request["revealed"]
    )


def exercise(request: Record) -> Record:
    """`checked` is the attempt to mark, if any: the texts of λ₁ … λ_N, w₁, w₂ and b."""
    case = exercises.exercise(request["level"], request["seed"])
    answer, typed, verdict = case.answer, request["checked"], None
    assert answer
    if typed is not None:
        *multipliers, w1, w2, b = [*typed, *[""] * (answer.n + 3)][: answer.n + 3]
        try:
            verdict = checker.check(answer, checker.read(multipliers, [w1, w2], b))
        except InputError as error:
            verdict = checker.Verdict(False, error.message)
    hints = exercises.hints(answer)
    solved = request["hints"] >= len(hints) or (verdict is not None and verdict.right)
    drawn = scene(case, None) if solved else bare_scene(case, None)
    if verdict and verdict.row is not None:
        drawn["marks"] += pointing.rings(case, [verdict.row], "bad")
    return {
        "data": dataset_record(case.study.dataset),
        "statement": exercises.statement(answer).blocks,
        "hints": [hint.blocks for hint in hints[: request["hints"]]],
        "hintCount": len(hints),
        "verdict": verdict._asdict() if verdict else None,
        "scene": drawn,
    }
