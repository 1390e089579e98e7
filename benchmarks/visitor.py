"""A visitor without a browser, who speaks Streamlit's websocket protocol."""

import time

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from websockets.asyncio.client import ClientConnection


class Visitor:
    def __init__(self, socket: ClientConnection, page: str, query: str) -> None:
        self._socket, self._page, self.query = socket, page, query
        self.sliders: dict[str, Slider] = {}
        self.errors: list[str] = []

    async def run(self, moved: tuple[str, int] | None = None) -> float:
        """Load the page, or move one of its sliders, and return the seconds until it is whole."""
        request = BackMsg()
        request.rerun_script.page_name = self._page
        request.rerun_script.query_string = self.query
        if moved:
            widget = request.rerun_script.widget_states.widgets.add()
            widget.id = self.sliders[moved[0]].id
            widget.double_array_value.data.append(moved[1])
        start, charts = time.perf_counter(), 0
        await self._socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            charts += self._note(message)
            if message.HasField("script_finished"):
                if message.script_finished != ForwardMsg.FINISHED_SUCCESSFULLY or not charts:
                    self.errors.append(f"no charts for {self._page}?{self.query}")
                return time.perf_counter() - start

    def _note(self, message: ForwardMsg) -> bool:
        """Keep what a browser would, and say whether the message was a chart."""
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind == "slider":
            self.sliders[element.slider.label] = element.slider
        elif kind == "exception" or (kind == "alert" and element.alert.format == Alert.ERROR):
            self.errors.append(f"{self._page}?{self.query}: {element}")
        return kind == "plotly_chart" or "player_" in element.bidi_component.id
