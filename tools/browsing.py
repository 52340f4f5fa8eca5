"""Local servers and a browser, for the tests and the benchmarks."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Thread

from playwright.sync_api import Browser, sync_playwright

from svmlab.server import SiteHandler, SiteServer
from tools.environment import find_browser

SUB_PATH = "/courses/svm/"
# The first two would cost each new window a second of work. This list replaces Playwright's, so it also keeps
# the browser from calling home.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,PaintHolding,"
)
UNWANTED += "OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,DestroyProfileOnBrowserClose"
FLAGS = ["--disable-quic", f"--disable-features={UNWANTED}"]


class SubPathHandler(SiteHandler):
    """Serves only below SUB_PATH, so an address that assumes the root fails."""

    def translate_path(self, path: str) -> str:
        inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "outside-the-site"
        return super().translate_path(f"/{inside}")


@contextmanager
def serving(folder: Path, handler: type[SiteHandler] = SubPathHandler) -> Iterator[str]:
    """Gives the folder's address, on an origin of its own."""
    with SiteServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            path = SUB_PATH if issubclass(handler, SubPathHandler) else "/"
            yield f"http://127.0.0.1:{server.server_port}{path}"
        finally:
            server.shutdown()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=FLAGS)
