"""Turn typed or pasted dice notation into a syntax tree, or say where it goes wrong."""

import re
import unicodedata
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput

from simcore import checks, limits
from simcore.dice import presets
from simcore.errors import InputError

_GRAMMAR = r"""
    ?sum: product | sum "+" product -> add | sum "-" product -> subtract
    ?product: signed | product _TIMES signed -> multiply | product "/" signed -> divide
    ?signed: atom | "-" signed -> negate | "+" signed
    ?atom: number | _FIXED number | pool | "(" sum ")"
        | NAME -> preset
        | EXTREME "(" sum ("," sum)* ")" -> extreme
    number: NUMBER

    pool: [NUMBER | "(" sum ")"] _D die (reroll | explode | selection)* [success]
    die: NUMBER -> sides | "%" -> percentile | FUDGE -> fudge | "{" run ("," run)* "}" -> listed
    run: integer [_THROUGH integer]
    integer: [SIGN] NUMBER
    reroll: REROLL [RELATION] integer
    explode: EXPLODE
    selection: SELECT [NUMBER] | DROP NUMBER
    success: RELATION integer

    _D: "d"
    _TIMES: "*" | "x"
    _THROUGH: "..." | ".." | "…"
    _FIXED: "fixed"
    FUDGE: "f"
    SIGN: "+" | "-"
    EXTREME: "max" | "min"
    REROLL: "ro" | "r"
    EXPLODE: "!!" | "!"
    RELATION: "<=" | ">=" | "<" | ">" | "=" | "≤" | "≥"
    SELECT.2: "kh" | "kl" | "dh" | "dl" | "k"
    // A bare "d" must touch its dice: "4d6 d4" more likely lost a plus sign than drops four.
    DROP: /(?<! )d/
    NUMBER: /[0-9]+/
    %ignore " "
"""

_FULL_WIDTH = range(0xFF01, 0xFF5F)
_LOOKALIKES = (
    dict.fromkeys("×·∗⋅", "*")  # noqa: RUF001
    | dict.fromkeys("÷∕➗", "/")  # noqa: RUF001
    | {"−": "-", "➖": "-", "➕": "+"}  # noqa: RUF001
)
_USUAL_SPELLINGS = {
    "x": "*",
    "f": "F",
    "fixed": "Fixed ",
    "≤": "<=",
    "≥": ">=",
    "...": "..",
    "…": "..",
}
_LABEL_OR_COMMENT = re.compile(r"\[[^\]]*\]|#.*")
_WORDS_THAT_BEGIN_A_TERM = re.compile(r"(?:^|[-+*/(,]) *([a-z]{2,}(?:[ .]+[a-z]{2,})*)")


class NotationError(InputError):
    """Dice that cannot be read.

    `position` is the index in `text` where the trouble starts. `reason` is the `cause`, that place
    and a hint.
    """

    def __init__(self, text: str, position: int, cause: str) -> None:
        self.text, self.position, self.cause = text, position, cause
        self.reason = f"{cause} ({self.place}). Dice look like 2d6+3, 4d6kh3 or d{{1,3,5}}."
        super().__init__(f"Cannot read {checks.shown(text)}: {self.reason}")

    @property
    def place(self) -> str:
        """The position in words, such as "at character 5"."""
        at_the_end = self.position >= len(self.text)
        return "at the end" if at_the_end else f"at character {self.position + 1}"


class Syntax(NamedTuple):
    """Text that fits the grammar."""

    tree: Tree[Token]
    spelling: str  # the usual one, without labels or comments, so it holds no text of the user's


def syntax(text: str) -> Syntax:
    """Parse all of the text, or raise a `NotationError`."""
    plain = _without_notes("".join(map(_plain, text[: limits.DICE_CHARACTERS])))
    _check_text(text, plain)
    parser = _parser().parse_interactive(plain)
    try:
        tokens = parser.exhaust_lexer()
    except UnexpectedInput as error:
        raise _stray(text, plain, error.pos_in_stream or 0) from None
    try:
        tree = parser.feed_token(Token.new_borrow_pos("$END", "", tokens[-1]))
    except UnexpectedInput:
        raise NotationError(text, len(text), f"{_missing(plain, tokens[-1])} is missing") from None
    return Syntax(tree, "".join(map(usual_spelling, tokens)))


def usual_spelling(token: Token) -> str:
    """The one form in which labels show a token."""
    if token.type == "NAME":
        return presets.proper_name(token)
    return _USUAL_SPELLINGS.get(token, str(token))


@cache
def _parser() -> Lark:
    names = f"NAME.2: /{presets.name_pattern()}/"
    return Lark(_GRAMMAR + names, start="sum", parser="lalr", propagate_positions=True)


def _check_text(text: str, plain: str) -> None:
    for position, depth in enumerate(accumulate((c == "(") - (c == ")") for c in plain)):
        if depth > limits.DICE_BRACKETS:
            raise NotationError(
                text, position, f"brackets nest deeper than the limit of {limits.DICE_BRACKETS}"
            )
    if len(text) > limits.DICE_CHARACTERS:
        raise NotationError(
            text, len(plain), f"the text passes the limit of {limits.DICE_CHARACTERS} characters"
        )
    if ";" in text:
        reason = "a semicolon separates dice in a link, so not even a label may hold one"
        raise NotationError(text, text.index(";"), reason)
    if not plain.strip():
        raise NotationError(text, len(text), "there are no dice")


def _stray(text: str, plain: str, position: int) -> NotationError:
    """The error for a character that the grammar has no place for."""
    for words in _WORDS_THAT_BEGIN_A_TERM.finditer(plain):
        start, end = words.span(1)
        if start <= position < end and (name := presets.closest_name(words[1])):
            return NotationError(text, start, f"there is no such preset; perhaps you mean {name}")
    if plain[position] == "[":
        return NotationError(text, position, "this label has no closing bracket")
    if plain[position] in "<=>≤≥":
        reason = "a comparison counts dice, so it must come straight after them, as in 4d6>=4"
        return NotationError(text, position, reason)
    return NotationError(text, position, f"{text[position]!r} does not belong here")


def _missing(plain: str, last: Token) -> str:
    if last.type in ("REROLL", "RELATION"):
        return "a number"
    if plain.count("(") > plain.count(")") or plain.count("{") > plain.count("}"):
        return "a closing bracket"
    return "a number or a die"


def _without_notes(plain: str) -> str:
    """Labels and comments become spaces, so that places stay true."""
    return _LABEL_OR_COMMENT.sub(lambda note: " " * len(note[0]), plain).replace("\n", " ")


def _plain(character: str) -> str:
    """The grammar's form of a character. It is always one character, so that places stay true."""
    if character == "\n":  # it ends a comment
        return character
    if ord(character) in _FULL_WIDTH:
        character = unicodedata.normalize("NFKC", character)
    category = unicodedata.category(character)
    if character.isspace() or category == "Cf":  # Cf holds the invisible marks that ride in pastes
        return " "
    if category == "Pd":
        return "-"
    if category == "Nd":
        return str(unicodedata.digit(character))
    if len(character.casefold()) == 1:
        character = character.casefold()
    return _LOOKALIKES.get(character, character)
