"""Turn typed or pasted dice notation into a syntax tree, or say where it goes wrong."""

import unicodedata
from functools import cache
from itertools import accumulate

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput, UnexpectedToken

from simcore import checks, limits
from simcore.errors import InputError

_GRAMMAR = r"""
    ?sum: product | sum "+" product -> add | sum "-" product -> subtract
    ?product: signed | product "*" signed -> multiply
    ?signed: atom | "-" signed -> negate | "+" signed
    ?atom: NUMBER -> number | pool | "(" sum ")"

    pool: [NUMBER] _D die [EXPLODE] selection*
    die: NUMBER -> sides | "%" -> percentile | "f" -> fudge | "{" face ("," face)* "}" -> listed
    face: [SIGN] NUMBER
    selection: SELECT [NUMBER] | DROP NUMBER

    _D: "d"
    SIGN: "+" | "-"
    EXPLODE: "!"
    SELECT.2: "kh" | "kl" | "dh" | "dl" | "k"
    // A bare "d" must touch its dice: "4d6 d4" more likely lost a plus sign than drops four.
    DROP: /(?<! )d/
    NUMBER: /[0-9]+/
    %ignore " "
"""

_FULL_WIDTH = range(0xFF01, 0xFF5F)
_LOOKALIKES = dict.fromkeys("×x·∗⋅", "*") | {"−": "-", "➖": "-", "➕": "+"}  # noqa: RUF001


class NotationError(InputError):
    """Dice that cannot be read. `position` is the index in `text` where the trouble starts."""

    def __init__(self, text: str, position: int, cause: str) -> None:
        place = "at the end" if position >= len(text) else f"at character {position + 1}"
        self.text, self.position = text, position
        self.reason = f"{cause} ({place}). Dice look like 2d6+3, 4d6kh3 or d{{1,3,5}}."
        super().__init__(f"Cannot read {checks.shown(text)}: {self.reason}")

    def __reduce__(self) -> tuple[type[InputError], tuple[str]]:
        return InputError, (str(self),)


def syntax_tree(text: str) -> Tree[Token]:
    if not text.strip():
        raise NotationError(text, len(text), "there are no dice")
    plain = "".join(map(_plain, text[: limits.DICE_CHARACTERS]))
    for position, depth in enumerate(accumulate((c == "(") - (c == ")") for c in plain)):
        if depth > limits.DICE_BRACKETS:
            raise NotationError(
                text, position, f"brackets nest deeper than the limit of {limits.DICE_BRACKETS}"
            )
    if len(text) > limits.DICE_CHARACTERS:
        raise NotationError(
            text, len(plain), f"the text passes the limit of {limits.DICE_CHARACTERS} characters"
        )
    try:
        return _parser().parse(plain)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            missing = "a closing bracket" if _is_unclosed(plain) else "a number or a die"
            raise NotationError(text, len(text), f"{missing} is missing") from None
        position = error.pos_in_stream or 0
        raise NotationError(text, position, f"{text[position]!r} does not belong here") from None


def tidy(text: str) -> str:
    """Valid notation in its usual spelling, for labels."""
    return "".join(map(_plain, text)).replace(" ", "").replace("f", "F")


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", propagate_positions=True)


def _is_unclosed(plain: str) -> bool:
    return plain.count("(") > plain.count(")") or plain.count("{") > plain.count("}")


def _plain(character: str) -> str:
    """The grammar's form of a character. It is always one character, so that places stay true."""
    if ord(character) in _FULL_WIDTH:
        character = unicodedata.normalize("NFKC", character)
    category = unicodedata.category(character)
    if character.isspace() or category == "Cf":  # Cf holds the invisible marks that ride in pastes
        return " "
    if category == "Pd":
        return "-"
    if category == "Nd":
        return str(unicodedata.digit(character))
    character = character.lower() if character.isascii() else character
    return _LOOKALIKES.get(character, character)
