"""Undo what phones and word processors do to a program's text."""

import re

_PIECES = r"""(?x)
      (?P<sound> \#.* | "{3}[\s\S]*?"{3} | '{3}[\s\S]*?'{3}
               | "(?:\\.|“[^“”"\n]*”|[^“”"\\\n])*" | '(?:\\.|[^'\\\n])*' )
    | [“”„"] (?P<double> [^“”"\n]* ) [“”"]
    | [‘’‚'] (?P<single> [^‘’'\n]* ) [‘’']
    | [^\x00-\x7f]
"""  # noqa: RUF001
_PLAIN = {
    **dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}", " "),
    **dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}", "-"),
    **dict.fromkeys("\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}", ""),
}


def straightened(text: str) -> str:
    """The text with plain quotes, spaces and minus signs. What strings hold is left alone."""
    return re.sub(_PIECES, _plain, text)


def _plain(piece: re.Match[str]) -> str:
    if piece["double"] is not None:
        return f'"{piece["double"]}"'
    if piece["single"] is not None:
        return f"'{piece['single']}'"
    return _PLAIN.get(piece[0], piece[0])
