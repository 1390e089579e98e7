"""A visitor without a browser, who speaks Streamlit's websocket protocol."""

import json
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from typing import NamedTuple

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.harness import Server

Move = tuple[str, str]
"""A slider's label, and one of its stops."""


class View(NamedTuple):
    page: str
    query: str
    sliders: Mapping[str, int] = {}  # those that a visitor moves, each to any stop up to this


_LCR = {"Players": 12, "Bills each": 6}
_BARON = {"Starting pile": 1000, "Sides of the die": 20, "Turns": 200}

BARE = View("", "", {"Size": 30})
# No two share a table's rules, so none finds its answers left in the cache by another.
ORDINARY = (
    View("left_center_right", "tab=length", _LCR),
    View("left_center_right", "tab=seats&die=custom&keep=0", _LCR),
    View("left_center_right", "tab=position&die=boxed&pot=2", _LCR),
    View("left_center_right", "tab=watch", _LCR),
    View("mario_party", "tab=shop", {"Spaces to the star": 30, "Coins in hand": 50}),
    View("mario_party", "tab=rolls", {"Dice": 10, "Sides": 20}),
    View("mario_party", "tab=distance", {"Turns": 100}),
    View("mario_party", "tab=stars", {"Turns": 100, "Board size": 500}),
    View("barons_wager", "tab=prize", _BARON),
    View("barons_wager", "tab=chain", _BARON),
    View("barons_wager", "tab=long_run", _BARON),
    View("your_game", "program=chutes", {"sides": 20}),
)


class Visitor:
    def __init__(self, socket: ClientConnection, view: View) -> None:
        self._socket, self._view, self._query = socket, view, view.query
        self._sliders: dict[str, Slider] = {}
        self._opening: set[Move] = set()  # where the sliders stood when the page was loaded
        self._outbox, self._numbers = "", count(1)
        self.seconds_to_answer = 0.0  # of the last run: until its sentence, which has a mark
        self.errors: list[str] = []

    def moves(self) -> list[Move]:
        """Every move that the view allows."""
        return [
            (label, stop)
            for label, most in self._view.sliders.items()
            for stop in self._sliders[label].options
            if int(stop.replace(",", "")) <= most
        ]

    def new_moves(self) -> list[Move]:
        """Those that take a slider away from where it opened."""
        return [move for move in self.moves() if move not in self._opening]

    def any_move(self, rng: Random) -> Move:
        label = rng.choice(list(self._view.sliders))
        return rng.choice([move for move in self.moves() if move[0] == label])

    def stops(self) -> dict[str, list[str]]:
        """Those of every slider on the page, by its label."""
        return {label: list(each.options) for label, each in self._sliders.items() if each.options}

    async def run(self, move: Move | None = None) -> float:
        """Load the page, or move one of its sliders, and return the seconds until it is whole."""
        request = BackMsg()
        if move:
            widget = request.rerun_script.widget_states.widgets.add()
            widget.id = self._sliders[move[0]].id
            widget.string_array_value.data.append(move[1])
            self._post(request, widget.id.split("-", 2)[2], [move[1]])
        return await self._ask(request)

    async def write(self, program: str) -> float:
        """The same for a new text in the editor."""
        request = BackMsg()
        self._post(request, "your_game-editor", program)
        return await self._ask(request)

    def _post(self, request: BackMsg, control: str, value: object) -> None:
        if self._outbox:  # which the bare page lacks
            number = next(self._numbers)
            edit = {"id": number, "control": control, "value": value}
            state = json.dumps({"outbox": {"number": number, "edits": [edit]}})
            request.rerun_script.widget_states.widgets.add(id=self._outbox, json_value=state)

    async def _ask(self, request: BackMsg) -> float:
        request.rerun_script.page_name = self._view.page
        request.rerun_script.query_string = self._query
        start, pictures, self.seconds_to_answer = time.perf_counter(), 0, 0.0
        await self._socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            pictures += self._note(message)
            if not self.seconds_to_answer and "-badge[" in message.delta.new_element.markdown.body:
                self.seconds_to_answer = time.perf_counter() - start
            is_over = message.HasField("script_finished")
            if is_over and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                if not pictures:
                    self.errors.append(f"no pictures for {self._view.page}?{self._query}")
                return time.perf_counter() - start

    def _note(self, message: ForwardMsg) -> bool:
        """Keep what a browser would, and say whether the message was a picture."""
        if message.HasField("page_info_changed"):
            self._query = message.page_info_changed.query_string
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind == "slider":
            slider = element.slider
            if slider.options and slider.label not in self._sliders:
                self._opening.add((slider.label, slider.options[int(slider.default[0])]))
            self._sliders[slider.label] = slider
        elif kind == "bidi_component" and element.bidi_component.component_name == "opening":
            self._outbox = element.bidi_component.id
        elif kind == "exception" or (kind == "alert" and element.alert.format == Alert.ERROR):
            self.errors.append(f"{self._view.page}?{self._query}: {element}")
        return kind == "plotly_chart" or "-picture_" in message.delta.add_block.id


@asynccontextmanager
async def visiting(server: Server, view: View) -> AsyncIterator[Visitor]:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    protocols = [Subprotocol("streamlit")]
    async with connect(
        address, subprotocols=protocols, max_size=None, proxy=None, open_timeout=60
    ) as socket:
        yield Visitor(socket, view)
