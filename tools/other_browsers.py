"""Just enough WebDriver to drive the system's own Firefox and WebKitGTK, which Playwright cannot."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Send = Callable[[str, dict[str, Any]], Any]  # a WebDriver command's name and parameters, to its value

ENDPOINTS = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}


def eventually(attempt: Callable[[], T], seconds: float = 90) -> T:
    """The first true result. Something that is still starting may refuse a connection meanwhile."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(ConnectionError, FileNotFoundError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise TimeoutError(f"Still false after {seconds} s")


def _program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not on PATH. See docs/hosting.md.")


@contextmanager
def _running(command: list[str], home: Path) -> Iterator[None]:
    variables = os.environ | {"HOME": str(home)}
    with subprocess.Popen(command, env=variables, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home: Path) -> Iterator[Send]:
    """Firefox speaks WebDriver itself, as Marionette: each message is its length, a colon and JSON."""
    # Without DNS it cannot call home.
    (home / "user.js").write_text('user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);')
    options = ["--headless", "--marionette", "--no-remote", "--profile", str(home)]
    with _running([_program("firefox-esr", "firefox"), *options], home):
        port = int(eventually((home / "MarionetteActivePort").read_text))
        with socket.create_connection(("127.0.0.1", port), 120) as link, link.makefile("rb") as stream:

            def receive() -> Any:
                length = b""
                while (byte := stream.read(1)).isdigit():
                    length += byte
                return json.loads(stream.read(int(length)))

            def send(command: str, parameters: dict[str, Any]) -> Any:
                body = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                link.sendall(b"%d:%s" % (len(body), body))
                _, _, error, result = receive()
                if error:
                    raise RuntimeError(error["message"])
                return result.get("value")

            receive()
            send("NewSession", {})
            send("SetWindowRect", {"width": 1280, "height": 900})
            yield send


@contextmanager
def webkit(home: Path) -> Iterator[Send]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def post(path: str, parameters: dict[str, Any]) -> Any:
        link = HTTPConnection("127.0.0.1", port, timeout=120)
        link.request("POST", path, json.dumps(parameters))
        response = link.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(value)
        return value

    screen = [_program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    with _running([*screen, _program("WebKitWebDriver"), f"--port={port}"], home):
        session = "/session/" + eventually(lambda: post("/session", {"capabilities": {}}))["sessionId"]
        yield lambda command, parameters: post(f"{session}/{ENDPOINTS[command]}", parameters)
