"""The text of a pattern, read into its parts. What the names mean is not checked here."""

from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from semantics.errors import InputError, PatternError
from semantics.text.files import checked

MAX_PATTERN = 2000  # characters
MAX_DEPTH = 8  # frames within frames

_GRAMMAR = r"""
frame: names "(" roles ")" [marks]
roles: (role ("," role)* ","?)?
role: names (IS | MAY_BE) filler
filler: VARIABLE [":" (names | frame)] -> variable
      | names -> words
      | frame -> nested
marks: "[" names ("," names)* "]"
names: name ("|" name)*
name: WORD+ | QUOTED

IS: "="
MAY_BE.2: /\?\s*=/
VARIABLE: /\?[^\s()\[\],=|:?"“”]+|[_*](?=\s*:)/
WORD: /(?![_*]\s*:)[^\s\ufeff()\[\],=|:?"“”]+/
QUOTED: /["“”][^"“”]*["“”]/
%ignore /[\s\ufeff]+/
"""
_EXPECTED = {
    "WORD": "a word",
    "VARIABLE": "a variable such as ?who",
    "IS": "=",
    "LPAR": "(",
    "COMMA": "a comma",
    "RPAR": ")",
    "RSQB": "]",
    "LSQB": "[",
    "$END": "the end",
    "<END-OF-FILE>": "the end",
}
ANYTHING = frozenset("_*")


class Name(NamedTuple):
    """A word or several, and where it stands in the pattern."""

    text: str
    position: int


class Filler(NamedTuple):
    """What follows a role's `=`. Each part that is given must hold."""

    variable: Name | None = None
    types: tuple[Name, ...] = ()
    words: tuple[Name, ...] = ()
    frame: "FrameSyntax | None" = None


class RoleSyntax(NamedTuple):
    """`agent|causer?=?who`."""

    names: tuple[Name, ...]
    is_optional: bool
    filler: Filler


class FrameSyntax(NamedTuple):
    """`buy|sell(agent=?who) [asserted|reported, not negated]`."""

    predicates: tuple[Name, ...]
    roles: tuple[RoleSyntax, ...]
    marks: tuple[tuple[Name, ...], ...]


@v_args(inline=True)
class _Parts(Transformer[Token, FrameSyntax]):
    """A method for each rule of the grammar."""

    def name(self, *words: Token) -> Name:
        text = " ".join(" ".join(words).strip('"“”').split())
        return Name(text, words[0].start_pos or 0)

    def names(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    roles = marks = names

    def variable(self, token: Token, test: Any) -> Filler:
        name = None if token in ANYTHING else Name(token[1:], token.start_pos or 0)
        if isinstance(test, FrameSyntax):
            return Filler(name, frame=test)
        return Filler(name, types=test or ())

    def words(self, names: tuple[Name, ...]) -> Filler:
        return Filler() if any(name.text in ANYTHING for name in names) else Filler(words=names)

    def nested(self, frame: FrameSyntax) -> Filler:
        return Filler(frame=frame)

    def role(self, names: tuple[Name, ...], sign: Token, filler: Filler) -> RoleSyntax:
        return RoleSyntax(names, sign.type == "MAY_BE", filler)

    def frame(self, names: Any, roles: Any, marks: Any) -> FrameSyntax:
        return FrameSyntax(names, roles, marks or ())


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="frame", parser="lalr", transformer=_Parts())


def parse_pattern(text: str) -> FrameSyntax:
    if not isinstance(text, str):
        raise InputError(f"a pattern must be a str, not {type(text).__name__}")
    if len(checked(text, "the pattern")) > MAX_PATTERN:
        raise InputError(f"the pattern is over the limit of {MAX_PATTERN:,} characters")
    try:
        frame: Any = _parser().parse(text)
    except UnexpectedInput as error:
        fault = _fault(text, error)
    else:
        _check_depth(text, frame, 1)
        return frame  # type: ignore[no-any-return]
    raise fault  # out here it holds none of Lark's state, which cannot cross between processes


def _fault(text: str, error: UnexpectedInput) -> PatternError:
    position = error.pos_in_stream or 0
    if not isinstance(error, UnexpectedToken):
        is_quote = text[position] in '"“”'
        cause = "this quotation mark is not closed" if is_quote else "a variable needs a name"
        return PatternError(cause, text, position)
    if error.token.type == "$END":
        position = len(text.rstrip())
    if not text[:position].strip():
        return PatternError("a pattern starts with a verb, as in buy(agent=?who)", text, position)
    allowed = set(error.accepts or error.expected)
    if len(allowed & _EXPECTED.keys()) > 1 and "VARIABLE" not in allowed and "RPAR" not in allowed:
        allowed.discard("WORD")  # a name may always go on, but that is seldom what is missing
    wanted = " or ".join(shown for name, shown in _EXPECTED.items() if name in allowed)
    example = ", as in buy() or buy(agent=?who)" if wanted == "(" else ""
    return PatternError(f"expected {wanted or 'the end'}{example}", text, position)


def _check_depth(text: str, frame: FrameSyntax, depth: int) -> None:
    if depth > MAX_DEPTH:
        cause = f"frames may nest only {MAX_DEPTH} deep"
        raise PatternError(cause, text, frame.predicates[0].position)
    for role in frame.roles:
        if role.filler.frame:
            _check_depth(text, role.filler.frame, depth + 1)
