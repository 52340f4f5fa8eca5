"""How soon the page is readable and ready, and what it downloads, beside stock Pyodide with NumPy."""

import gzip
import shutil
import statistics
import tempfile
import time
from functools import cache
from pathlib import Path
from threading import Lock
from typing import ClassVar, NamedTuple

from playwright.sync_api import Browser

from tools import parts
from tools.browsing import SubPathHandler, chromium, serving
from tools.workspace import SITE

ROUNDS = 5
SLOW_LINK = 20e6 / 8  # bytes a second
SLOW_LINK_DELAY = 0.02  # seconds before each response

STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
const worker = new Worker("worker.js", {type: "module"});
worker.onmessage = () => (document.documentElement.dataset.state = "ready");
</script>"""
STOCK_WORKER = """import {loadPyodide} from "./pyodide.mjs";
const pyodide = await loadPyodide({packages: [new URL("%s", location).href]});
pyodide.runPython("import numpy");
postMessage("ready");"""
WATCH = """window.ready = new Promise((resolve) => new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") resolve(performance.now());
}).observe(document, {subtree: true, attributeFilter: ["data-state"]}))"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? NaN"


class Visit(NamedTuple):
    ready: float
    picture: float
    downloaded: int


@cache
def _gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class Host(SubPathHandler):
    """A static host that gzips and lets everything be cached, behind one link that all connections share."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map = SubPathHandler.extensions_map | {".mjs": "text/javascript", ".wasm": "application/wasm"}
    slow = False
    sent: ClassVar[list[int]] = []
    link = Lock()

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        compress = path.suffix not in (".bin", ".woff2")
        body = _gzipped(path) if compress else path.read_bytes()
        time.sleep(SLOW_LINK_DELAY * self.slow)
        self.send_response_only(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        if compress:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.sent.append(len(body))
        step = 16_384 if self.slow else len(body)
        for start in range(0, len(body), step):
            if self.slow:
                time.sleep(self._book_link(min(step, len(body) - start)))
            self.wfile.write(body[start : start + step])

    free_at = 0.0

    def _book_link(self, size: int) -> float:
        """Seconds until the link has carried `size` more bytes. Waking 20 ms late costs nothing."""
        with self.link:
            now = time.monotonic()
            Host.free_at = max(Host.free_at, now - 0.02) + size / SLOW_LINK
            return max(0.0, Host.free_at - now)


def _write_stock(folder: Path) -> None:
    shutil.copytree(parts.PYODIDE, folder, dirs_exist_ok=True)
    wheel = parts.wheels()["numpy"]
    shutil.copy(wheel, folder)
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "worker.js").write_text(STOCK_WORKER % wheel.name)


def _visits(browser: Browser, url: str, count: int) -> list[Visit]:
    """That many visits in one new profile."""
    visits = []
    with browser.new_context() as context:
        context.add_init_script(WATCH)
        page = context.new_page()
        for _ in range(count):
            page.goto("about:blank")
            page.wait_for_timeout(2000)  # A new window keeps the browser busy for a while.
            Host.sent.clear()
            page.goto(url, wait_until="commit")
            visits.append(Visit(page.evaluate("ready"), page.evaluate(FIRST_PAINT), sum(Host.sent)))
    return visits


def _report(title: str, ours: list[Visit], stock: list[Visit], field: str = "ready") -> None:
    mine = [getattr(visit, field) for visit in ours]
    median, peer = statistics.median(mine), statistics.median(visit.ready for visit in stock)
    print(f"{title:<30}{median:>8.0f} ms{max(mine):>8.0f} ms{peer:>8.0f} ms{peer / median:>8.1f}×")


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        _write_stock(Path(scratch))
        with serving(SITE, Host) as our_site, serving(Path(scratch), Host) as stock_site:
            urls = [f"{our_site}index.html", f"{stock_site}index.html"]
            for url in urls:
                _visits(browser, url, 1)  # so that the host has everything gzipped
            print(f"{f'{ROUNDS} rounds':<30}{'median':>11}{'worst':>11}{'stock':>11}{'sooner':>9}")
            for Host.slow, link in ((False, "loopback"), (True, "20 Mbit/s")):
                rounds = [
                    [_visits(browser, url, 1 if Host.slow else 2) for url in urls] for _ in range(ROUNDS)
                ]
                ours, stock = ([each[side][0] for each in rounds] for side in (0, 1))
                _report(f"First picture, {link}", ours, stock, "picture")
                _report(f"Cold start, {link}", ours, stock)
                if not Host.slow:
                    again, stock_again = ([each[side][1] for each in rounds] for side in (0, 1))
                    _report("Second visit", again, stock_again)
    for title, mine, peer in (
        ("Download until ready", ours, stock),
        ("On the second visit", again, stock_again),
    ):
        sizes = [max(visit.downloaded for visit in visits) / 1e6 for visits in (mine, peer)]
        print(f"{title:<30}{sizes[0]:>8.2f} MB{'':>11}{sizes[1]:>8.2f} MB")
