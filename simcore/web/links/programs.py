"""A visitor's program as it travels in a link. docs/links.md gives the format."""

import base64
import re
import zlib

from simcore.base import limits
from simcore.web.links.settings import BadValueError

PAGE, KEY = "pages/your_game.py", "program"

_VERSION = "1"
_BARE_DEFLATE = -zlib.MAX_WBITS
_MOST_BYTES = 4 * limits.GAME_CHARACTERS  # of UTF-8
_DAMAGED = "is cut short or damaged; ask for the whole link again"
_TOO_LONG = f"is longer than {limits.GAME_CHARACTERS:,} characters"


def pack(source: str) -> str:
    """The version, a full stop, and the compressed text in characters that a link leaves alone."""
    if len(source) > limits.GAME_CHARACTERS:
        raise BadValueError(_TOO_LONG)
    try:
        compressed = zlib.compress(source.encode(), zlib.Z_BEST_COMPRESSION, _BARE_DEFLATE)
    except UnicodeError:
        raise BadValueError("has a broken character in it") from None
    packed = f"{_VERSION}.{base64.urlsafe_b64encode(compressed).decode().rstrip('=')}"
    if len(packed) > limits.LINK_PROGRAM_CHARACTERS:
        raise BadValueError(
            f"takes {len(packed):,} characters in a link, which has room for "
            f"{limits.LINK_PROGRAM_CHARACTERS:,}"
        )
    return packed


def unpack(packed: str) -> str:
    """The text again. No more of it is inflated than a program may hold."""
    parts = re.fullmatch(r"([0-9]+)\.(.*)", packed, re.DOTALL)
    if not parts:
        raise BadValueError("is neither a game from the gallery nor a packed program")
    if parts[1] != _VERSION:
        raise BadValueError("was packed by a newer version of this site")
    inflater = zlib.decompressobj(_BARE_DEFLATE)
    try:
        compressed = base64.urlsafe_b64decode(parts[2] + "==")
        encoded = inflater.decompress(compressed, _MOST_BYTES + 1)
        if len(encoded) > _MOST_BYTES:
            raise BadValueError(_TOO_LONG)
        source = encoded.decode()
    except (ValueError, zlib.error):
        raise BadValueError(_DAMAGED) from None
    if not inflater.eof:
        raise BadValueError(_DAMAGED)
    pack(source)  # whatever is read must fit a link again
    return source
