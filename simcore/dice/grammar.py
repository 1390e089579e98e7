"""Turn typed or pasted dice notation into a syntax tree, or say where it goes wrong."""

import re
import unicodedata
from functools import cache
from itertools import accumulate, pairwise

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput

from simcore.base import checks, limits
from simcore.dice import presets
from simcore.errors import InputError

_GRAMMAR = r"""
    // Straight after dice, a comparison is their `success`: the parser shifts before it reduces.
    ?roll: sum | sum RELATION integer -> compare
    ?sum: product | sum "+" product -> add | sum "-" product -> subtract
    ?product: signed | product _TIMES signed -> multiply | product "/" signed -> divide
    ?signed: atom | "-" signed -> negate | "+" signed
    ?atom: number | _FIXED number | pool | "(" roll ")"
        | "(" roll ")" reroll+ -> rerolled
        | NAME -> preset
        | EXTREME "(" roll ("," roll)* ")" -> extreme
    number: NUMBER

    pool: [NUMBER | "(" roll ")"] _D die (reroll | explode | bound | selection)* [success]
    die: NUMBER -> sides | "%" -> percentile | FUDGE -> fudge | "{" run ("," run)* "}" -> listed
    run: integer [_THROUGH integer]
    integer: [SIGN] NUMBER
    reroll: REROLL [RELATION] integer
    explode: EXPLODE | EXPLODE_ONCE [NUMBER]
    bound: EXTREME integer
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
    EXPLODE_ONCE: "xo"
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
_COMPARISON_AT_THE_END = re.compile(r"[<=>≤≥] *$")
_NEXT_COMPARISON = re.compile(r" *[<=>≤≥]")
_THOUSANDS_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9d]))")
_WORDS_THAT_BEGIN_A_TERM = re.compile(r"(?:^|[-+*/(,]) *([a-z]{2,}(?:[ .]+[a-z]{2,})*)")


class NotationError(InputError):
    """Dice that cannot be read.

    `position` is the index in `text` where the trouble starts. `reason` is the `cause`, that
    position and a hint.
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


def syntax(text: str) -> tuple[Tree[Token], str]:
    """The tree of all of the text and its usual spelling, or else a `NotationError`.

    The spelling has no labels or comments, so it holds no text of the user's.
    """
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
    _check_comparisons(text, plain, tree)
    return tree, "".join(map(usual_spelling, tokens))


def split_list(text: str) -> tuple[str, ...]:
    """The entries of a list of dice, whether or not they can be read."""
    entries = (entry.strip() for part in text.split(";") for entry in _split_at_commas(part))
    return tuple(filter(None, entries))


def _split_at_commas(text: str) -> list[str]:
    """A comma in brackets, in a note or perhaps in a number belongs to its entry."""
    plain = _THOUSANDS_COMMA.sub(" ", _without_notes("".join(map(_plain, text))))
    depths = accumulate((c in "({[") - (c in ")}]") for c in plain)
    cuts = [index for index, depth in enumerate(depths) if plain[index] in ",;" and depth <= 0]
    return [text[cut + 1 : end] for cut, end in pairwise([-1, *cuts, len(text)])]


def usual_spelling(token: Token) -> str:
    """The one form in which labels show a token."""
    if token.type == "NAME":
        return presets.proper_name(token)
    return _USUAL_SPELLINGS.get(token, str(token))


@cache
def _parser() -> Lark:
    names = f"NAME.2: /{presets.name_pattern()}/"
    return Lark(_GRAMMAR + names, start="roll", parser="lalr", propagate_positions=True)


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


def _check_comparisons(text: str, plain: str, tree: Tree[Token]) -> None:
    """`d6>2<5` looks like a range, but would compare a count with 5."""
    for count in tree.find_data("success"):
        if second := _NEXT_COMPARISON.match(plain, count.meta.end_pos):
            reason = "to compare a count, put it in brackets, as in (4d6>=4)>=2"
            raise NotationError(text, second.end() - 1, reason)


def _stray(text: str, plain: str, position: int) -> NotationError:
    """The error for a character that the grammar has no place for."""
    for words in _WORDS_THAT_BEGIN_A_TERM.finditer(plain):
        start, end = words.span(1)
        if start <= position < end and (name := presets.closest_name(words[1])):
            return NotationError(text, start, f"there is no such preset; perhaps you mean {name}")
    if plain[position] == "[":
        return NotationError(text, position, "this label has no closing bracket")
    if plain[position] in "<=>≤≥":
        reason = "a comparison stands between a roll and a number, as in 4d6>=4 or d20+5>=15"
        return NotationError(text, position, reason)
    if _THOUSANDS_COMMA.match(plain, position):
        reason = "write a thousand as 1000, or put a space after a comma between dice"
        return NotationError(text, position, reason)
    if _COMPARISON_AT_THE_END.search(plain, 0, position):
        return NotationError(text, position, "a roll can be compared only with a number")
    return NotationError(text, position, f"{text[position]!r} does not belong here")


def _missing(plain: str, last: Token) -> str:
    if last.type in ("REROLL", "RELATION", "EXTREME"):
        return "a number"
    if plain.count("(") > plain.count(")") or plain.count("{") > plain.count("}"):
        return "a closing bracket"
    return "a number or a die"


def _without_notes(plain: str) -> str:
    """Labels and comments become spaces, so that positions stay true."""
    return _LABEL_OR_COMMENT.sub(lambda note: " " * len(note[0]), plain).replace("\n", " ")


def _plain(character: str) -> str:
    """The grammar's form of a character. It is one character, so that positions stay true."""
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
