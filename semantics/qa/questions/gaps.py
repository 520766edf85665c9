"""What a question asks for: its question word, and the words that go with it."""

from typing import NamedTuple

from semantics.facts.fields import Fact, Phrase
from semantics.facts.phrases import PhraseReader

NOMINAL_ASKS = ("person", "thing", "owner", "count", "amount")


class Question(NamedTuple):
    fact: Fact  # the phrases that it gives
    asks: str = ""  # as in `questions.toml`; empty for yes or no
    gap: Phrase = Phrase("")  # its keys and modifiers are those of `which red toy`
    words: frozenset[str] = frozenset()  # that an answer's sentence must have
    weight: float = 1.0
    notes: tuple[str, ...] = ()


class Asking(NamedTuple):
    asks: str
    first: int
    end: int
    gap: Phrase


def asking(reader: PhraseReader, verb: int) -> Asking | None:
    """The question phrase, read by position. None in a question of yes or no."""
    tokens, words = reader.parse.words, reader.words
    settings, lists = words.settings, words.lists
    if tokens[0].word in lists["auxiliaries"]:
        return None
    first = next((w for w, token in enumerate(tokens) if token.word in settings["asks"]), None)
    if first is None:
        return None
    asks, start, gap = settings["asks"][tokens[first].word], first + 1, Phrase("")
    if first and tokens[first - 1].word in lists["prepositions"]:
        gap = Phrase("oblique", tokens[first - 1].word, lead=tokens[first - 1].word)
    end = start
    while end < len(tokens) and end != verb and tokens[end].pos != "PUNCT":
        if tokens[end].word in lists["auxiliaries"] or (first > verb and tokens[end].pos == "ADP"):
            break
        end += 1
    if asks == "manner" and end > start:
        asks, start = settings["how"].get(tokens[start].word, "degree"), start + 1
        if asks in ("degree", "duration"):
            gap = gap._replace(words=(tokens[start - 1].word,))
    if asks in ("person", "place", "time", "reason"):
        return Asking(asks, first, start, gap)
    while end > start and tokens[end - 1].pos == "ADV":  # which team often wins
        end -= 1
    if end > start + 1 and (
        tokens[start].word in lists["of"] or words.stem(tokens[start].word) in lists["sorts"]
    ):
        start += 1 + (tokens[start + 1].word in lists["of"])
    if end > start and asks in NOMINAL_ASKS:
        noun = reader.read(reader.head_of(start, end), (start, end))[0]
        if asks == "count" and noun.key in lists["occasions"]:
            return Asking("frequency", first, end, Phrase(""))
        if asks == "thing" and noun.key in lists["time_nouns"]:
            return Asking("time", first, end, Phrase(""))
        if noun.key not in lists["general"]:
            gap = gap._replace(keys=noun.keys, modifiers=noun.modifiers, name=noun.name)
    return Asking(asks, first, end, gap)
