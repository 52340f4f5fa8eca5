"""Serves the built page to this computer alone."""

import contextlib
import os
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from svmlab.errors import InputError
from svmlab.text import message, plain

HERE = Path(__file__).parent
USUAL_PORT = 8765  # The same address each time keeps the browser's cache, and the reader's links, good.


class SiteHandler(SimpleHTTPRequestHandler):
    # Spelled out, because Windows takes its types from a registry that programs overwrite.
    extensions_map = {  # noqa: RUF012
        ".html": "text/html; charset=utf-8",
        ".txt": "text/plain; charset=utf-8",
        ".js": "text/javascript; charset=utf-8",
        ".woff2": "font/woff2",
        ".bin": "application/octet-stream",
    }

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        hashed = code in (200, 304) and "/assets/" in self.path.partition("?")[0]
        self.send_header("Cache-Control", "max-age=31536000, immutable" if hashed else "no-cache")
        self.send_header("Access-Control-Allow-Origin", "*")  # for sandboxed frames; the files are public

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A tab was closed during a download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64  # A browser opens more connections at once than the default five.
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.


def built_site() -> Path:
    """The page that the wheel carries, or else the one built in a checkout."""
    for folder in (HERE / "site", HERE.parent.parent / "dist" / "site"):
        if (folder / "index.html").exists():
            return folder
    raise InputError("loading.not_built")


def _listen(folder: Path, port: int | None) -> SiteServer:
    handler = partial(SiteHandler, directory=str(folder))
    for choice in (USUAL_PORT, 0) if port is None else (port,):
        with contextlib.suppress(OSError):
            return SiteServer(("127.0.0.1", choice), handler)
    raise InputError("loading.port_taken", port=port)


def serve(port: int | None = None, open_page: bool = True, folder: Path | None = None) -> None:
    """Prints the address and serves until interrupted."""
    with _listen(folder or built_site(), port) as server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        print(plain(message("loading.serving", address=address)), flush=True)
        if open_page:
            # Opening waits for a text-mode browser to finish, and that would wait for us.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
