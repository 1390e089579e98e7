"""Keep users' text as text in Markdown."""

import re

_LONGEST_QUOTE = 40


def label(text: str) -> str:
    """A line of text, with every Markdown character disarmed."""
    # Web addresses and emoji codes are found after escapes are undone, so they are broken unseen.
    broken = re.sub(r"([.:@])(?=[A-Za-z/])", "\\1\N{WORD JOINER}", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", broken)


def with_code(text: str) -> str:
    """The same for a message that has code between backticks."""
    parts = enumerate(text.split("`"))
    return "".join(quote(part, len(part)) if index % 2 else label(part) for index, part in parts)


def quote(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Any text at all, as inline code, where not even a bare web address becomes a link."""
    short = text if len(text) <= longest else text[:longest] + "…"
    visible = "".join(c if c.isprintable() else " " for c in short.replace("`", "'")).strip()
    return f"`{visible}`" if visible else "an empty value"
