"""Runs first inside the page's Python. It turns the import of a module not yet downloaded into a request for it."""

import json
import sys
from collections.abc import Sequence


class PartNeeded(BaseException):
    """Not an ImportError, which the importer might catch and then do without the module."""


class LateModules:
    """Asked last, so only about modules that are not here."""

    def __init__(self) -> None:
        with open("/lib/late.json", encoding="utf-8") as listing:
            self.parts: dict[str, str] = json.load(listing)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self.parts:
            raise PartNeeded(self.parts[name])


def respond(text: str, buffers: Sequence[bytes]) -> tuple[str, list[bytes]] | str:
    """The reply, or the name of the part to add before asking again."""
    try:
        return wire.respond(text, buffers)
    except PartNeeded as needed:
        return str(needed)


sys.meta_path.append(LateModules())

from svmlab.bridge import wire  # noqa: E402
