"""Start a dashboard on loopback and drive it with Chromium. The browser tests use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
DASHBOARD = (sys.executable, "-m", "simcore.web.launcher")  # what `make run` starts
_BARE_PAGE = Path(__file__).with_name("bare_page.py")

# Streamlit marks a run in progress, and each element that the run has yet to redraw.
_SETTLED = """() => {
    const count = selector => document.querySelectorAll(selector).length
    const drawn = count('.js-plotly-plot:has(.cartesianlayer > *)')
    return count('[data-test-script-state="notRunning"]') && count('h1')
        && !count('[data-stale="true"], [data-testid="stSkeleton"], [data-awaits-server]')
        && count('.st-key-opening') === count('[data-has-outbox]')
        && count('[data-testid="stPlotlyChart"]') === drawn
        && count('[class*="st-key-player_"]') === count('.player p b')
        && count('.st-key-scorekeeper') === count('.scorekeeper :is(.play, .set-up):not([hidden])')
}"""


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serve(
    command: Sequence[str] = DASHBOARD,
    flags: Sequence[str] = (),
    port: int | None = None,
    folder: Path = ROOT,
) -> Iterator[Server]:
    """A fresh server that is listening, and has not yet had any request."""
    port = port or free_port()
    local = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    quiet = ["--logger.hideWelcomeMessage=true", "--logger.level=warning"]
    with running([*command, *local, *quiet, *flags], port, folder) as server:
        yield server


def serve_bare() -> AbstractContextManager[Server]:
    """The peer, in its own folder so as not to take the dashboard's theme."""
    command = [sys.executable, "-m", "streamlit", "run", str(_BARE_PAGE)]
    # These are as the dashboard has them, so that it gains nothing by its settings alone.
    flags = [
        "--browser.gatherUsageStats=false",
        "--server.fileWatcherType=none",
        "--runner.postScriptGC=false",
    ]
    return serve(command, flags, folder=_BARE_PAGE.parent)


@contextmanager
def running(command: Sequence[str], port: int, folder: Path = ROOT) -> Iterator[Server]:
    """Run a command until the block ends, once it listens on the port."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 60
            while not _is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start listening on port {port}")
                time.sleep(0.01)
            yield Server(port, process.pid)
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


def chromium_path() -> str | None:
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium_path(), args=[loopback_only])


def settle(page: Page) -> None:
    """Wait until the page has finished running and every chart is drawn."""
    for _ in range(2):  # a second look catches a run that had not yet begun at the first
        page.wait_for_timeout(150)
        page.wait_for_function(_SETTLED, timeout=60_000)


def slider(page: Page, label: str) -> Locator:
    return page.locator(f'input[type="range"][aria-label="{label}"]')


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
