"""The container's health check: `python -m simcore.health` fails unless the dashboard answers."""

import os
import sys
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

_DEFAULT_PORT = 8501
_TIMEOUT_SECONDS = 5


def main() -> None:
    """Ask the dashboard on this machine, at the port and base path that its environment sets."""
    port = int(os.environ.get("STREAMLIT_SERVER_PORT") or _DEFAULT_PORT)
    base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
    path = f"/{base}/_stcore/health" if base else "/_stcore/health"
    try:
        # Unlike urllib, http.client pays no heed to HTTP_PROXY.
        with closing(HTTPConnection("127.0.0.1", port, timeout=_TIMEOUT_SECONDS)) as connection:
            connection.request("GET", path)
            status = connection.getresponse().status
    except (OSError, HTTPException) as error:
        sys.exit(f"No answer on port {port}: {error}")
    if status != HTTPStatus.OK:
        sys.exit(f"{path} on port {port} answered {status}")


if __name__ == "__main__":
    main()
