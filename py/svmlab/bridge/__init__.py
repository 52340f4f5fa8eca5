"""The page's one entry point: a request of plain data in, a reply of plain data out."""

from importlib import import_module
from typing import Any

from svmlab.errors import SvmLabError
from svmlab.text import message

# Each operation is the function of the same name, in a module that is imported on first use.
_MODULES = {
    "opening": "start",
    "example": "start",
    "lesson": "reading",
    "watch": "exploring",
    "sweep": "exploring",
    "challenge": "practising",
    "exercise": "practising",
    "read": "files",
    "evaluate": "files",
    "predict": "files",
    "export": "files",
}
OUT_OF_RANGE = {"error": message("solver.out_of_range")}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    operation = getattr(import_module(f"svmlab.bridge.{_MODULES[request['op']]}"), request["op"])
    try:
        reply: dict[str, Any] = operation(request)
    except SvmLabError as error:
        return {"error": error.message}
    except OverflowError:
        return OUT_OF_RANGE
    return reply
