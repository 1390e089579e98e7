"""What `dice-puzzles` adds to Streamlit's web server."""

from starlette.middleware import Middleware

from simcore.web.http.compression import Compression
from simcore.web.http.previews import Previews

MIDDLEWARE = (Middleware(Compression), Middleware(Previews))
