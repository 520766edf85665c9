"""A suite names words by their spelling. This finds what the analysis has for them."""

import re
from collections.abc import Sequence

from semantics.results import Frame, Sentence, Word

Roles = dict[str, str | bool]  # "role|role": the head word, or False for none
Frames = dict[str, Roles]  # by verb


def whole_word(form: str) -> re.Pattern[str]:
    """Matches the form with straight or curly apostrophes. A symbol may touch a word: $5."""
    spelling = re.sub("['’]", "['’]", re.escape(form))
    is_symbol = bool(form) and not any(map(str.isalnum, form))
    return re.compile(spelling if is_symbol else rf"(?<!\w){spelling}(?!\w)")


class NamedWords:
    """One sentence's tokens, words and frames, by the spelling of a word in its text."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.frames = sentence.best.frames if sentence.readings else ()

    def places(self, form: str) -> set[int]:
        """The tokens that a whole word of the text overlaps; it may be several, or part of one."""
        return {
            place
            for match in whole_word(form).finditer(self.sentence.text)
            for place, token in enumerate(self.sentence.tokens)
            if match.start() < token.end and token.start < match.end()
        }

    def words(self, form: str) -> list[Word]:
        if not self.sentence.readings:
            return []
        return [self.sentence.best.words[place] for place in sorted(self.places(form))]

    def text(self, place: int | None) -> str:
        return "nothing" if place is None else self.sentence.tokens[place].text

    def phrase_heads(self, form: str) -> list[Word]:
        """A preposition stands for the noun of its phrase."""
        return [
            self.sentence.best.words[word.head]
            if word.pos == "ADP" and word.head is not None
            else word
            for word in self.words(form)
        ]

    def frames_of(self, verb: str, among: Sequence[Frame] | None = None) -> list[Frame]:
        """Those with that lemma or form; by default, of the best reading."""
        places = self.places(verb)
        return [
            frame
            for frame in (self.frames if among is None else among)
            if verb in (frame.lemma, frame.lemma.split("_")[0]) or frame.predicate in places
        ]

    def fills(self, frame: Frame, roles: str, word: str | bool) -> bool:
        heads = {argument.head for argument in frame if argument.role in roles.split("|")}
        return bool(heads & self.places(word)) if isinstance(word, str) else not heads

    def nearest_frame(self, verb: str, wanted: Roles) -> Frame | None:
        """The verb's frame in the best reading that has most of the roles."""
        return max(
            self.frames_of(verb),
            key=lambda frame: sum(self.fills(frame, *slot) for slot in wanted.items()),
            default=None,
        )

    def has(self, frames: Sequence[Frame], wanted: Frames) -> bool:
        return all(
            any(
                all(self.fills(frame, *slot) for slot in roles.items())
                for frame in self.frames_of(verb, frames)
            )
            for verb, roles in wanted.items()
        )
