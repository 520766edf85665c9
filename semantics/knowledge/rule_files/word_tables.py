"""Read `[words]`: new words, terms of several words, names and idioms."""

import re
from collections.abc import Iterator
from itertools import product
from unicodedata import category

from semantics.knowledge.inventory import PARTS_OF_SPEECH
from semantics.knowledge.rule_files.known_names import POS_NAMES, KnownNames, key_of
from semantics.knowledge.rules import WrittenWord, squeezed
from semantics.knowledge.toml_files import Section
from semantics.knowledge.wordnet import WORDNET_POS
from semantics.text.tokens import plain

_BREAK = re.compile(r"[\s_]+")
_MOST_PARTS = 12
_MOST_OWNERS = 2
_ANY_OWNER = ("one's", "someone's", "somebody's")
_OWNERS = ("my", "your", "his", "her", "its", "our", "their")
_LINKS = ("of", "in", "on", "at", "for", "to", "with")  # the head is before one: bills of lading


def read_words(file: Section, names: KnownNames) -> None:
    """A word has a table, or a list of them if it is both a noun and a verb."""
    words = file.table("words")
    for spelling, value in words.values.items():
        is_list = isinstance(value, list) and value and all(isinstance(v, dict) for v in value)
        for entry in words.tables(spelling) if is_list else [words.table(spelling)]:
            read_word(spelling, entry, names)


def read_word(spelling: str, entry: Section, names: KnownNames) -> str:
    """Add the word to the rules, and return its key."""
    spelling = plain(spelling).strip(" _")
    if not any(map(str.isalnum, spelling)) or len(_BREAK.split(spelling)) > _MOST_PARTS:
        entry.fail("", f"a word has letters or digits, and {_MOST_PARTS} parts at most")
    entry.check_keys(["is_a", "pos", "lemma"])
    if not entry.values:
        entry.fail("", f"{spelling!r} needs is_a, pos or lemma")
    tags = entry.strings("pos", "part of speech", PARTS_OF_SPEECH)
    synset = names.synset(entry, "is_a", entry.string("is_a"), "nv") if entry.string("is_a") else -1
    parts = _BREAK.split(spelling)
    pos = _pos(entry, tags, synset, parts, names)
    is_name = tags == ["PROPN"] or (not tags and pos == "n" and spelling != spelling.lower())
    key = key_of(entry.string("lemma") or spelling)
    if is_name and len(parts) == 1 and names.wordnet.entry(key, "n") >= 0:
        key = spelling  # Apple is not an apple
    elif not is_name and not entry.string("lemma"):
        key = names.lemma(key, pos) or key
    if synset >= 0:
        names.rules.words[key, names.pos_of(synset)] = synset
        is_new = not tags and len(parts) == 1 and names.wordnet.entry(key, "n") < 0
        if names.pos_of(synset) == "v" and (pos == "n" or is_new):
            names.rules.event_nouns.add(key)
    names.written.add((key, pos))
    head = _head(parts, pos, is_name)
    is_inflected = not entry.string("lemma") and not is_name
    names.rules.written_words.insert(
        0,
        WrittenWord(
            key=key,
            lemma=entry.string("lemma"),
            spellings=dict(_spellings(parts, head, pos if is_inflected else "", names)),
            tags=tuple(tags) or _usual_tags(parts, pos, is_name),
            is_name=is_name,
            is_one_token=all(category(character)[0] in "LMN" for character in spelling),
        ),
    )
    return key


def _pos(entry: Section, tags: list[str], synset: int, parts: list[str], names: KnownNames) -> str:
    """WordNet's letter for the word itself. A noun may name an event, whose sense is a verb's."""
    given = WORDNET_POS.get(tags[0], "") if tags else None
    if synset < 0:
        return "n" if given is None else given
    of_sense = names.pos_of(synset)
    if given is not None and given not in ("n", of_sense):
        message = f"{entry.string('is_a')} is a {POS_NAMES[of_sense]}, which no {tags[0]} can mean"
        entry.fail("pos", message)
    first, last = key_of(parts[0]), key_of(parts[-1])
    is_noun = not names.lemma(first, "v") and names.lemma(last, "n")
    return given or ("n" if is_noun else of_sense)


def _head(parts: list[str], pos: str, is_name: bool) -> int:
    if pos != "n" or is_name:
        return 0
    links = (place for place, part in enumerate(parts[:-1]) if place and part.lower() in _LINKS)
    return next(links, len(parts)) - 1


def _usual_tags(parts: list[str], pos: str, is_name: bool) -> tuple[str, ...]:
    """The parser tags a single word as it sees fit."""
    if is_name:
        return ("PROPN",)
    if len(parts) == 1:
        return ()
    return ("VERB",) if pos == "v" else ("NOUN",)


def _spellings(
    parts: list[str], head: int, pos: str, names: KnownNames
) -> Iterator[tuple[str, tuple[int, str]]]:
    """Each way to write the word, with where its head starts and the head's inflection."""
    parts = [part.lower() for part in parts]
    inflections = {parts[head]: "", **names.morphology.inflections(parts[head], pos)}
    options: list[tuple[str, ...]] = [(part,) for part in parts]
    for place in [place for place, part in enumerate(parts) if part in _ANY_OWNER][:_MOST_OWNERS]:
        options[place] += _OWNERS
    options[head] = tuple(inflections)
    for words in product(*options):
        before = squeezed("".join(words[:head]))
        yield squeezed("".join(words)), (len(before), inflections[words[head]])
