"""A stand-alone script that solves the same problem by another method, so that our answer can be checked."""

import math
import textwrap
from collections.abc import Iterable

from svmlab.data.cells import shortest
from svmlab.study.study import Pair, Study
from svmlab.text import message, plain

# Users' words enter only through repr(), as string literals: never into a comment or a docstring.
_SCRIPT = '''\
"""{about}"""

import numpy as np
from scipy.optimize import minimize

FEATURES = {features}
CLASSES = {classes}  # y = -1, y = +1
C = {C}
{constants}

def main():
    table = np.loadtxt(DATA.splitlines(), ndmin=2)
    X, y = {points}, table[:, -1]
{body}
    print("classes (-1, +1) =", CLASSES)
    print("b =", b)
    print("objective =", objective)
    print("multipliers =", multipliers.round(12))
    return X, y


def solve(Z, y):
    """{method}"""
    centre = Z.mean(axis=0)
    U, S, Vt = np.linalg.svd(Z - centre, full_matrices=False)  # {rotate}
    A = y[:, None] * np.column_stack([U * S, np.ones(len(y))])  # A @ v = y f(x), v = (w, b)
    is_w = np.append(np.ones(len(S)), 0)
    v, multipliers = np.zeros(len(is_w)), np.zeros(len(y))
    penalty = min(C, len(y) / (S @ S + 1e-300))

    def lagrangian(step):
        move = step * unit
        t = t0 - penalty * (A @ move)
        new, old = t.clip(0, C), t0.clip(0, C)
        value = is_w @ (move * (v + move / 2)) + np.sum(new * (t - new / 2) - old * (t0 - old / 2)) / penalty
        return value, unit * (is_w * (v + move) - new @ A)

    for _ in range(60):
        unit = 1 / np.sqrt(is_w + penalty * np.sum(A**2, axis=0))
        t0 = multipliers + penalty * (1 - A @ v)
        options = dict(ftol=0, gtol=0, maxiter=1000, maxcor=30)
        v = v + unit * minimize(lagrangian, 0 * v, jac=True, method="L-BFGS-B", options=options).x
        previous, multipliers = multipliers, (multipliers + penalty * (1 - A @ v)).clip(0, C)
        if np.abs(multipliers - previous).max() < 1e-9 * penalty:
            break
        penalty *= 3
    else:
        raise SystemExit({failed})

    w = v[:-1] @ Vt
    # {midpoint}
    positives = np.sum(y > 0)
    b = np.sort(y - Z @ w)[positives - 1 : positives + 1].mean()
    objective = w @ w / 2 + multipliers @ (1 - A @ v)  # {objective}
    return w, b, multipliers, objective


def with_scikit_learn(X, y):
    """{scikit}"""
    from sklearn.svm import SVC

{hard_note}    return SVC({arguments}, tol=1e-6).fit(X, y)


# {layout}
DATA = """\\
{data}
"""

if __name__ == "__main__":
    X, y = main()
'''

_LINEAR = """\
    w, b, multipliers, objective = solve(X, y)
    print("features =", FEATURES)
    print("w =", w.tolist())"""

_ORIGINAL_UNITS = """
    print("original w =", (w / SCALE).tolist())
    print("original b =", b - (w / SCALE) @ MEAN)"""

_KERNEL = """\
    K = {gram}
    values, vectors = np.linalg.eigh(K)  # {factor}
    kept = values > 1e-15 * values[-1]
    _, b, multipliers, objective = solve(vectors[:, kept] * np.sqrt(values[kept]), y)"""

# Far from the origin, the powers keep digits that their inner products lose.
_POWERS = """\
    factors = np.column_stack([np.sqrt(GAMMA) * X, np.full(len(X), np.sqrt(COEF0))])
    Z = factors  # {factor}
    for _ in range(DEGREE - 1):
        Z = (Z[:, :, None] * factors[:, None, :]).reshape(len(X), -1)
    _, b, multipliers, objective = solve(Z, y)"""
_MOST_POWERS = 2000

_GRAM = {
    "rbf": "np.exp(-GAMMA * sum((column[:, None] - column) ** 2 for column in X.T))",
    "poly": "(GAMMA * X @ X.T + COEF0) ** DEGREE",
}


def reproduction_script(study: Study, pair: Pair, language: str) -> str:
    def say(key: str) -> str:
        return plain(message(f"study.script.{key}"), language)

    settings, dataset = study.settings, study.dataset
    solution = study.solve(pair)
    hard = math.isinf(settings.C)
    constants: dict[str, str] = {}
    if settings.kernel != "linear":
        constants["GAMMA"] = shortest(study.gamma)
    if settings.kernel == "poly":
        constants |= {"DEGREE": str(settings.degree), "COEF0": shortest(settings.coef0)}
    # A soft margin whose C exceeds every hard-margin multiplier has the same answer.
    arguments = [f"C={10 * solution.multipliers.max():.2g}" if hard else "C=C", f"kernel={settings.kernel!r}"]
    arguments += [f"{name.lower()}={name}" for name in constants]
    if study.scaling:
        constants |= {"MEAN": _array(study.scaling.mean), "SCALE": _array(study.scaling.scale)}

    if settings.kernel == "linear":
        body = _LINEAR + (_ORIGINAL_UNITS if study.scaling else "")
    elif settings.kernel == "poly" and (len(dataset.features) + 1) ** settings.degree <= _MOST_POWERS:
        body = _POWERS.format(factor=say("factor"))
    else:
        body = _KERNEL.format(gram=_GRAM[settings.kernel], factor=say("factor"))
    rows = zip(dataset.X[study.rows(pair)].tolist(), study.arrays(pair)[1].tolist(), strict=True)
    return _SCRIPT.format(
        features=repr(list(dataset.features)),
        classes=repr([dataset.classes[index] for index in pair]),
        C="np.inf" if hard else shortest(settings.C),
        constants="".join(f"{name} = {value}\n" for name, value in constants.items()),
        points="(table[:, :-1] - MEAN) / SCALE" if study.scaling else "table[:, :-1]",
        body=body,
        arguments=", ".join(arguments),
        hard_note=f"    # {say('hard')}\n" if hard else "",
        failed=repr(say("failed")),
        data="\n".join(" ".join(map(shortest, [*point, y])) for point, y in rows),
        **{
            key: say(key)
            for key in ("about", "method", "rotate", "midpoint", "objective", "scikit", "layout")
        },
    )


def _array(values: Iterable[float]) -> str:
    return "np.array([" + "\n    ".join(textwrap.wrap(", ".join(map(shortest, values)), 88)) + "])"
