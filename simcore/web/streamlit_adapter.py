"""Every name of Streamlit's that its public API does not promise.

`browser/streamlit.js` is the half that runs in the browser. requirements.txt pins the minor
version, and tests/pages/test_streamlit_adapter.py says what has moved in a newer one.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from streamlit import runtime
from streamlit.components.v1 import declare_component
from streamlit.delta_generator import DeltaGenerator
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer
from streamlit.navigation.page import StreamlitPage
from streamlit.web import cli

Container = DeltaGenerator
Fold = ExpanderContainer
Page = StreamlitPage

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


def run(script: Path, flags: Sequence[str], program: str) -> None:
    """`streamlit run`, in this process."""
    cli.main(["run", str(script), *flags], prog_name=program)


def is_serving() -> bool:
    """Whether the server has finished starting."""
    return runtime.exists() and runtime.get_instance().state is not runtime.RuntimeState.INITIAL
