"""Words that are one unit, such as a name or a user's term, put under one head in a parse."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from semantics.knowledge.lexemes import Lexeme
from semantics.parsing.parses import Parse
from semantics.text import ud

_VERBAL = ("VERB", "AUX")
_FUNCTION_WORDS = ("ADP", "CCONJ", "DET", "PART", "PRON", "SCONJ")


class Name(NamedTuple):
    """The tokens of a name, and what it names: a person, organisation, place or other."""

    first: int
    end: int
    kind: str


def top_of(tokens: range, heads: list[int]) -> int:
    """The highest of the tokens in the tree."""
    leaving = [token for token in tokens if heads[token] not in tokens]
    return min(leaving, key=lambda token: _depth(token, heads)) if leaving[1:] else leaving[0]


def with_whole_names(parse: Parse, names: Sequence[Name]) -> Parse:
    """A name is one phrase, and Harper & Finch is not two conjuncts."""
    spans = [range(name.first, name.end) for name in names if name.end > name.first + 1]
    if not (broken := [tokens for tokens in spans if _is_broken(tokens, parse)]):
        return parse
    heads, relations = list(parse.heads), list(parse.relations)
    for tokens in broken:
        join(tokens, top_of(tokens, heads), parse.words, heads, relations)
    return replace(parse, heads=heads, relations=relations)


def _is_broken(tokens: range, parse: Parse) -> bool:
    """A name is left as it is if the parse has a verb in it, or only strays in punctuation."""
    heads, relations = parse.heads, parse.relations
    leaving = [t for t in tokens if heads[t] not in tokens and relations[t] != ud.PUNCT]
    has_conjunct = any(relations[t] == ud.CONJ and heads[t] in tokens for t in tokens)
    if len(leaving) < 2 and not has_conjunct:
        return False
    is_modifier = len({heads[t] for t in leaving}) == 1 and relations[leaving[0]] in ud.NAME_PARTS
    if is_modifier and not has_conjunct:  # President | Ann Lee, or the Acme Corp | unit
        return False
    return all(parse.words[token].pos not in _VERBAL for token in tokens)


def join(
    tokens: range, head: int, words: list[Lexeme], heads: list[int], relations: list[str]
) -> None:
    """The head takes the place of the unit's highest word, and all of the unit's dependents."""
    last = tokens[-1]
    is_verb = words[head].pos in _VERBAL
    top = min(tokens, key=lambda token: (_depth(token, heads), token != head))
    if is_verb and relations[last] == ud.CASE and heads[last] > last:  # put up with the noise
        relations[heads[last]], heads[heads[last]] = ud.OBJ, head
    heads[head], relations[head] = heads[top], relations[top]
    for token, governor in enumerate(heads):
        if token in tokens and token != head:
            heads[token] = head
            if relations[token] == ud.PUNCT:
                continue
            if is_verb or words[token].pos in _FUNCTION_WORDS:
                relations[token] = ud.FIXED
            else:
                relations[token] = ud.COMPOUND if token < head else ud.FLAT
        elif governor in tokens and governor != head:
            heads[token] = head
            if is_verb and relations[token] == ud.NMOD:
                relations[token] = ud.OBL


def _depth(token: int, heads: list[int]) -> int:
    depth = 0
    while (token := heads[token]) >= 0 and depth < len(heads):
        depth += 1
    return depth
