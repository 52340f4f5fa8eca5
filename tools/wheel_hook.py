"""Builds the site into the wheel, as svmlab/site. pyproject.toml points Hatchling here."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = TemporaryDirectory()
        if version == "editable":
            return  # An editable install serves the checkout's own dist/site.
        sys.path[:0] = [self.root, str(Path(self.root, "py"))]
        from tools import environment, site

        environment.node_packages()
        site.build(Path(self.folder.name))
        build_data["force_include"][self.folder.name] = "svmlab/site"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()
