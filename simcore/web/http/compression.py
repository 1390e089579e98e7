"""Serve scripts and styles compressed. Streamlit leaves them plain, to spare its one core.

Their addresses change with their contents, so each is compressed once and browsers keep it.
"""

import asyncio
import gzip
from pathlib import Path

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp
from typing_extensions import override

from simcore.web import streamlit_adapter

_HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",
}
_LEVEL = 6  # the usual one; Python's own default is the slowest
_TYPES = {"js": "text/javascript", "css": "text/css"}


class Compression(BaseHTTPMiddleware):
    """A crowd that arrives together waits for one compression of each file."""

    def __init__(self, app: ASGIApp) -> None:
        super().__init__(app)
        files = streamlit_adapter.static_files()
        self._files = {address: file for address, file in files.items() if _kind(address)}
        self._compressed: dict[str, asyncio.Task[bytes]] = {}

    @override
    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        address = streamlit_adapter.within_dashboard(request.url.path)
        takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        if request.method != "GET" or address not in self._files or not takes_gzip:
            return await call_next(request)
        if address not in self._compressed:
            self._compressed[address] = asyncio.create_task(
                asyncio.to_thread(_compress, self._files[address])
            )
        body = await asyncio.shield(self._compressed[address])
        return Response(body, headers=_HEADERS, media_type=_kind(address))


def _kind(address: str) -> str | None:
    return _TYPES.get(address.rpartition(".")[2])


def _compress(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), _LEVEL)
