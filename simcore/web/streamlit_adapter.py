"""Every name of Streamlit's that its public API does not promise.

`browser/streamlit.js` is the half that runs in the browser. requirements.txt pins the minor
version, and tests/pages/test_streamlit_adapter.py says what has moved in a newer one.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from streamlit import runtime
from streamlit.components.v1 import declare_component
from streamlit.delta_generator import DeltaGenerator
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer
from streamlit.navigation.page import StreamlitPage
from streamlit.runtime.app_session import AppSession
from streamlit.web import cli
from streamlit.web.server.starlette import starlette_app

Container = DeltaGenerator
Fold = ExpanderContainer
Page = StreamlitPage

_FRONT_END = Path(st.__file__).with_name("static")

# A style sheet names these parts as custom selectors, such as `:--slider`.
TEST_IDS = {
    "alert": "stAlertContainer",
    "block": "stVerticalBlock",
    "caption": "stCaptionContainer",
    "code": "stCode",
    "content": "stMainBlockContainer",
    "field": "stTextInputRootElement",
    "field-hint": "InputInstructions",
    "fold": "stExpander",
    "header": "stHeader",
    "main": "stMain",
    "popover": "stPopoverBody",
    "progress": "stProgress",
    "slider": "stSlider",
    "slider-ends": "stSliderTickBar",
    "slider-value": "stSliderThumbValue",
    "tabs": "stTabs",
}
_SELECTORS = {name: f'[data-testid="{test_id}"]' for name, test_id in TEST_IDS.items()}
_SELECTORS["stale"] = '[data-stale="true"]'


def expand_selectors(css: str) -> str:
    """No browser reads custom selectors yet."""
    return re.sub(r":--([a-z-]+)", lambda found: _SELECTORS[found[1]], css)


def serve_folder(name: str, folder: Path) -> str:
    """Serve a folder's files. Returns their address, relative to the dashboard's."""
    return f"component/{declare_component(name, folder).name}"


def static_files() -> dict[str, Path]:
    """The files of Streamlit's front end whose names hold a hash, by their addresses."""
    return {file.relative_to(_FRONT_END).as_posix(): file for file in _FRONT_END.glob("static/*/*")}


def page_with_head(head: str) -> str:
    """The HTML that every page starts from, with this in place of its title."""
    return _plain_page().replace("<title>Streamlit</title>", head)


@cache
def _plain_page() -> str:
    return (_FRONT_END / "index.html").read_text("utf-8")


def within_dashboard(path: str) -> str | None:
    """What follows the base path, or None for a path outside it."""
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")
    return path.removeprefix(base) if path.startswith(base) else None


def app_script() -> Path:
    """The copy inside an installed wheel, or else the one beside the package in a checkout."""
    package = Path(__file__).resolve().parents[1]
    bundled = package / "_dashboard" / "app.py"
    return bundled if bundled.exists() else package.parent / "app.py"


def run(flags: Sequence[str], middleware: Sequence[Middleware]) -> None:
    """`streamlit run app.py`, in this process, with more middleware inside Streamlit's own.

    `st.App` takes middleware too, but it opens no browser and cannot listen on a Unix socket.
    """
    own = starlette_app.create_streamlit_middleware
    starlette_app.create_streamlit_middleware = lambda: [*own(), *middleware]
    cli.main(["run", str(app_script()), *flags], prog_name="dice-puzzles")


def end_sessions_promptly() -> None:
    """A session that is not kept would hold three files until it was collected as garbage."""
    is_resumable = AppSession.is_resumable

    def is_kept(session: AppSession) -> bool:
        return st.get_option("server.disconnectedSessionTTL") > 0 and is_resumable(session)

    AppSession.is_resumable = is_kept  # type: ignore[method-assign, assignment]


def is_serving() -> bool:
    """Whether the server has finished starting."""
    return runtime.exists() and runtime.get_instance().state is not runtime.RuntimeState.INITIAL
