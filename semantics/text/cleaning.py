"""What is typed among the words but is not read: emphasis, footnote marks, breaks in words."""

import html
import re
from collections.abc import Callable
from html.entities import html5

from semantics.text.prose import Edited, Prose

_NEEDS_CLEANING = re.compile(r"[*_\[<&\x1b\u00ad\u200b\u2060¹²³⁴-⁹]|[-‐][ \t]*[\r\n]")
_REFERENCE = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
_HAS_TAGS = re.compile(r"</(?:[abiup]|em|strong|span|div|font)>|<br ?/?>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:[abiu]|em|strong|span|font|(p|div|br))(?: [^<>]{0,500}|/)?>", re.I)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")
_EMPHASIS = re.compile(
    r"""(?<![\w*/=]) (?P<opens>[*_]{1,4}+) (?=["'“‘(]?[^\W_])
      | (?<=[^\s*_/=]) [*_]{1,4}+ (?![\w*/])""",
    re.VERBOSE,
)
_FOOTNOTE = re.compile(
    r"""(?: (?<=[^\W\d_]{2}) | (?<=\d{4}) | (?<=[.,;:!?।)"”’%])  # after a word, a year or a mark
          | (?<=[.!?]\s)(?=\[\d+\]\s+[A-Z]|\[[a-z]+\s+needed) )
        (?:\[ (?: \^\w{1,20} | (?:note\ )?\d{1,3}(?:[,–-]\ ?\d{1,3}){0,9} | [a-z]
                | [a-z]+\s+needed | edit ) \])+ (?!\w)
      | (?<=[.,;!?"”])[¹²³⁴-⁹][⁰¹²³⁴-⁹]*
      | ^\[[ xX]\](?=\s)  # and a task's box""",
    re.VERBOSE,
)
_TICKER = re.compile(
    r"""(?<=[\w.)])[ ]<[A-Z][A-Z0-9]{0,7}(?:\.[A-Z]{1,3})?> | (?<=\s\s)<[A-Z]{1,6}(?:\.[A-Z]{1,3})?>
      | (?:(?<=Inc|Ltd)|(?<=Corp))[ ]<[a-z]{1,6}>""",
    re.VERBOSE,
)
_BRACKETED_NAME = re.compile(r"(?<![\w<])<(?P<name>[A-Z][\w\s.,&'/()-]{1,80})(?<=[\w.)])>(?!\w)")
_WORD_BREAK = re.compile(
    r"""(?<=[^\W\d_])
        (?: (?:(?P<hyphen>[-‐])|\u00ad) [ \t]*+(?:\r\n?|\n)[ \t]*+ | (?P<unseen>[\u200b\u2060]++) )
        (?=(?P<rest>[^\W\d_]{1,40}))""",
    re.VERBOSE,
)
_WORD_START = re.compile(r"[^\W\d_]+$")
_LONGEST_WORD = 40


def cleaned(
    prose: Prose, is_word: Callable[[str], bool], conjunctions: frozenset[str], is_plain: bool
) -> Prose:
    """`is_plain` is false where a parser has already read the markup."""
    if not _NEEDS_CLEANING.search(prose.text):
        return prose
    prose = prose.replaced(_COLOUR, _nothing)
    if is_plain:
        if _HAS_TAGS.search(prose.text):  # as an export from a web form may leave them
            prose = prose.replaced(_TAG, lambda tag: "\n\n" if tag[1] else "")
        prose = _without_emphasis(prose.replaced(_REFERENCE, _character))
    prose = prose.replaced(_FOOTNOTE, _nothing).replaced(_TICKER, _nothing)
    prose = _without_brackets(prose)
    return prose.replaced(_WORD_BREAK, lambda match: _joint(match, is_word, conjunctions))


def _nothing(match: re.Match[str]) -> str:
    return ""


def _character(reference: re.Match[str]) -> str:
    is_unknown = reference[1] and f"{reference[1]};" not in html5
    return reference[0] if is_unknown else html.unescape(reference[0])


def _without_emphasis(prose: Prose) -> Prose:
    """A run of stars or underscores goes if it has a partner: *args stays."""
    openers: dict[str, list[int]] = {"*": [], "_": []}
    paired = set()
    for run in _EMPHASIS.finditer(prose.text):
        for mark in run[0]:
            if run["opens"]:
                openers[mark].append(run.start())
            elif openers[mark]:
                paired |= {openers[mark].pop(), run.start()}
    return prose.replaced(_EMPHASIS, lambda run: "" if run.start() in paired else run[0])


def _without_brackets(prose: Prose) -> Prose:
    """Wire stories put angle brackets around a company's name."""
    pieces, place = [], 0
    for match in _BRACKETED_NAME.finditer(prose.text):
        pieces += [prose.piece(place, match.start()), prose.piece(*match.span("name"))]
        place = match.end()
    return Edited(prose, [*pieces, prose.piece(place, len(prose.text))]) if pieces else prose


def _joint(gap: re.Match[str], is_word: Callable[[str], bool], conjunctions: frozenset[str]) -> str:
    """What a break in a word is read as: nothing in re-⏎paired, a hyphen in well-⏎known."""
    start = _WORD_START.search(gap.string[max(0, gap.start() - _LONGEST_WORD) : gap.start()])
    first, rest = start[0] if start else "", gap["rest"]
    if not gap["hyphen"] and not gap["unseen"]:
        return ""
    if rest[0].isupper() and not first.isupper():
        return gap["hyphen"] or gap[0]
    if is_word((first + rest).lower()):
        return ""
    if gap["hyphen"] and rest in conjunctions:  # pre- and post-war
        return gap[0]
    has_more_parts = gap.string.startswith("-", gap.end("rest"))  # Stoke-⏎on-Trent
    if has_more_parts or (is_word(first.lower()) and is_word(rest.lower())):
        return gap["hyphen"] or gap[0]
    return ""
