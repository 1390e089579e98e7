"""Tell a chat app what a link is, by Open Graph and Twitter tags. It runs no scripts."""

import asyncio
from dataclasses import dataclass
from html import escape
from importlib import import_module
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING

from starlette.datastructures import QueryParams
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from typing_extensions import override

from simcore.web import streamlit_adapter
from simcore.web.links.settings import BadValueError

if TYPE_CHECKING:
    from simcore.web.site.puzzle import Puzzle

PICTURES = Path(__file__).with_name("pictures")  # `make screenshots` draws them
PICTURE_SIZE = (1200, 630)

_SITE = "Dice Puzzles"
_LONGEST_DESCRIPTION = 240
_BY_ADDRESS = {f"previews/{file.name}": file for file in PICTURES.glob("*.png")}


@dataclass(frozen=True)
class Card:
    """Its words are plain text."""

    title: str = _SITE
    description: str = "Questions about dice, answered exactly, with a simulation beside each."
    picture: str = "previews/home.png"


class Previews(BaseHTTPMiddleware):
    """Serves each page's HTML with its tags, and their pictures."""

    @override
    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        address = streamlit_adapter.within_dashboard(request.url.path)
        if request.method != "GET" or address is None:
            return await call_next(request)
        if address in _BY_ADDRESS:
            return FileResponse(_BY_ADDRESS[address], headers={"Cache-Control": "max-age=86400"})
        if address and not address.isidentifier():
            return await call_next(request)
        card = await asyncio.to_thread(card_for, address, request.query_params)
        root = request.url.replace(path=request.url.path.removesuffix(address), query="")
        html = streamlit_adapter.page_with_head(_tags(card, str(root)))
        return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


def card_for(path: str, query: QueryParams) -> Card:
    """The card for a link. No job is started, so dice and programs are not read."""
    puzzle: Puzzle | None = import_module("simcore.web.catalogue").BY_PATH.get(path)
    if puzzle is None:
        return Card()
    try:
        description = _question(puzzle, query)
    except BadValueError:
        description = puzzle.question
    picture = f"previews/{path}.png"
    return Card(puzzle.title, description, picture if picture in _BY_ADDRESS else Card.picture)


def _question(puzzle: "Puzzle", query: QueryParams) -> str:
    tab = puzzle.form.tab
    question = tab.preview(query[tab.key]) if tab.key in query else ""
    settings = [each for each in (*puzzle.settings, *puzzle.unread(query)) if each.key in query]
    words = {each.label: each.preview(query[each.key][: each.longest]) for each in settings}
    said = " · ".join(f"{label}: {value}" for label, value in words.items() if value)
    asked = question if question.endswith("?") else puzzle.question
    return shorten(f"{asked} {said}", _LONGEST_DESCRIPTION, placeholder="…")


def _tags(card: Card, root: str) -> str:
    shared = {"title": card.title, "description": card.description, "image": root + card.picture}
    width, height = PICTURE_SIZE
    open_graph = {"type": "website", "site_name": _SITE, **shared}
    open_graph |= {"image:width": str(width), "image:height": str(height)}
    twitter = {"card": "summary_large_image", **shared}
    lines = [f"<title>{escape(card.title)}</title>"]
    for name, content in open_graph.items():
        lines.append(f'<meta property="og:{name}" content="{escape(content)}">')
    for name, content in twitter.items():
        lines.append(f'<meta name="twitter:{name}" content="{escape(content)}">')
    return "\n".join(lines)
