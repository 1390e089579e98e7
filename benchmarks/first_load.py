"""What a first visit downloads, and how long it takes on a slow line."""

import time

from playwright.sync_api import Browser

from benchmarks import harness
from benchmarks.gauges import header, row, spread

_PAGES = ("left_center_right", "mario_party", "barons_wager", "your_game")
_RUNS = 3
_BYTES_A_SECOND = 9e6 / 8
_LINE = {
    "offline": False,
    "latency": 60,
    "downloadThroughput": _BYTES_A_SECOND,
    "uploadThroughput": _BYTES_A_SECOND / 4,
}
_CHART = ".js-plotly-plot .cartesianlayer > *"


def table() -> bool:
    header("Page", "MB until the first chart", "Seconds", "Bare page's MB", "Times as fast")
    with harness.chromium() as browser, harness.serve() as server, harness.serve_bare() as bare:
        for warmed in (f"{server.url}/{_PAGES[0]}", bare.url):
            visit(browser, warmed)
        for path in _PAGES:
            ours, theirs = [], []
            for _ in range(_RUNS):
                ours.append(visit(browser, f"{server.url}/{path}"))
                theirs.append(visit(browser, bare.url))
            megabytes, seconds = zip(*ours, strict=True)
            ratios = [other[1] / own for own, other in zip(seconds, theirs, strict=True)]
            row(f"`/{path}`", *map(spread, (megabytes, seconds, [theirs[0][0]], ratios)))
    return True


def visit(browser: Browser, url: str) -> tuple[float, float]:
    """The megabytes and seconds until a chart stands, with an empty cache, at 9 Mbit/s."""
    sizes: list[float] = []
    with browser.new_page() as page:
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", _LINE)
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda it: sizes.append(len(it))))
        start = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_selector(_CHART, state="attached", timeout=120_000)
        return sum(sizes) / 1e6, time.perf_counter() - start
