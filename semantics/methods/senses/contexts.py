"""What a sense classifier sees of a word's context."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from semantics.errors import InputError
from semantics.methods.english import Tagged, spellings
from semantics.methods.models import Model

WINDOW = 3  # tokens on each side that count as close

Words = Sequence[Tagged | str]  # a bare word has no tag
Context = tuple[Words, int]  # and the target's index
Example = tuple[Words, int, str]  # and its sense


class Clue(NamedTuple):
    """Evidence that a sense rule can state. With nothing set, it always holds."""

    before: str = ""
    after: str = ""
    near: str = ""
    window: int = 0  # 0 is the whole context


class SenseClassifier(Model):
    """Chooses one word's sense from its context."""

    word: str  # whose senses it tells apart

    def classify(self, tagged: Words, index: int) -> str:
        """The sense of the word at `index`."""
        raise NotImplementedError

    def classify_all(self, contexts: Iterable[Context]) -> list[str]:
        return [self.classify(tagged, index) for tagged, index in contexts]


def _read(tagged: Words, index: int) -> tuple[list[tuple[str, str]], list[str]]:
    """Each word's form and lemma, and its tag."""
    if isinstance(tagged, str):
        raise InputError("give the context as a list of (word, tag) pairs, not as a string")
    if not 0 <= index < len(tagged):
        raise InputError(f"index {index} is outside a context of {len(tagged)} words")
    pairs = [(word, "") if isinstance(word, str) else word for word in tagged]
    return [spellings(word, tag or "") for word, tag in pairs], [tag for _, tag in pairs]


def target_of(contexts: Iterable[Context | Example]) -> str:
    """The lemma that most of the contexts are about."""
    lemmas = Counter(_read(tagged, index)[0][index][1] for tagged, index, *_ in contexts)
    return lemmas.most_common(1)[0][0]


def features(tagged: Words, index: int) -> list[str]:
    """Collocations (words and tags at fixed places) and co-occurrences (lemmas anywhere)."""
    words, tags = _read(tagged, index)
    forms = {place - index: form for place, (form, _) in enumerate(words)}
    features = [f"word{offset:+}={forms.get(offset, '')}" for offset in range(-2, 3)]
    features += [
        f"tag{offset:+}={tags[index + offset]}" for offset in range(-2, 3) if offset in forms
    ]
    features += [
        f"words{first:+}{second:+}={forms.get(first, '')} {forms.get(second, '')}"
        for first, second in ((-2, -1), (-1, 1), (1, 2))
    ]
    for place, (_, lemma) in enumerate(words):
        if place != index and lemma[:1].isalnum():
            features.append(f"near={lemma}")
            if abs(place - index) <= WINDOW:
                features.append(f"close={lemma}")
    return list(dict.fromkeys(features))


def clues(tagged: Words, index: int) -> set[Clue]:
    """As in a sense rule, a word is matched by its form or its lemma."""
    words, _ = _read(tagged, index)
    before = words[index - 1] if index else ()
    after = words[index + 1] if index + 1 < len(words) else ()
    clues = {Clue(left, right) for left in (*before, "") for right in (*after, "")}
    for place, word in enumerate(words):
        if place != index and word[0][:1].isalnum():
            for window in (0, WINDOW) if abs(place - index) <= WINDOW else (0,):
                clues.update(Clue("", "", spelling, window) for spelling in word)
    return clues
