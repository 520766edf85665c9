"""How well a stored fact agrees with what a question gives."""

from collections.abc import Callable
from dataclasses import dataclass, field

from semantics.facts.fields import LINKED, Fact, Phrase
from semantics.qa.answering.kinds import Kind
from semantics.qa.questions.gaps import Question
from semantics.qa.words import Words

_CORE = ("subject", "object")
_CLAUSES = ("complement", "open_complement", "attribute")
_BY_KIND = 0.9  # a synonym, or a kind of what was asked
_INHERITED = 0.85
_UNSAID = 0.85  # the question has a `someone` that the sentence leaves out


@dataclass
class Match:
    score: float = 1.0
    used: list[Phrase] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    support: list[int] = field(default_factory=list)  # other facts that it needs
    inherited: bool = False  # from a statement about a whole kind


class Matcher:
    def __init__(self, words: Words, kinds_of: Callable[[Phrase], dict[str, Kind]]) -> None:
        self._words, self._kinds_of = words, kinds_of

    def __call__(self, question: Question, fact: Fact) -> Match | None:
        match, found = Match(), set(fact.words)
        given = sorted(question.fact.phrases, key=self.is_wild)
        for asked in given:
            if self.is_wild(asked):
                self._wildcard(question, asked, fact, match)
                continue
            if self.is_asker(asked) and not (fact.asserted or fact.at("subject")):
                continue  # an instruction
            best, chosen = Match(0.0), None
            for phrase in fact.phrases:
                if (fit := self.fit(asked, phrase, question.fact, fact)) > best.score:
                    same = self.same(asked, phrase, fact)
                    if same and (score := fit * same.score * phrase.weight) > best.score:
                        best, chosen = same, phrase
                        best.score = score
            if chosen is not None:
                match.score *= best.score
                match.used.append(chosen)
                match.steps += [*filter(None, [chosen.note]), *best.steps]
                match.support += best.support
                match.inherited |= best.inherited
                found.update(asked.keys, [asked.number.lower()])
            elif asked.place in (*_CORE, "attribute") or asked.key not in found:
                return None
            elif any(p.place in _CORE and asked.key in p.keys for p in fact.phrases):
                return None  # it is there, in another role
            else:
                match.score *= 0.7
        return match if question.words <= found else None

    def is_wild(self, phrase: Phrase) -> bool:
        group = self._words.discourse.pronouns.get(phrase.name.lower())
        return phrase.scope in ("any", "none") or group in ("male", "female", "thing", "plural")

    def is_asker(self, phrase: Phrase) -> bool:
        """Whether it is the `I` or `you` of `How do I open it?`."""
        group = self._words.discourse.pronouns.get(phrase.name.lower())
        return phrase.place == "subject" and group in ("speaker", "hearer")

    def _wildcard(self, question: Question, asked: Phrase, fact: Fact, match: Match) -> None:
        found = [p for p in fact.phrases if self.fit(asked, p, question.fact, fact) >= 0.85]
        if not found:
            match.score *= _UNSAID if asked.place in _CORE else _UNSAID * _UNSAID
        elif asked.slot != question.gap.slot and not question.gap.is_indirect:
            match.used += [p for p in found if p.slot == asked.slot or asked.is_indirect]

    def fit(self, asked: Phrase, phrase: Phrase, question: Fact, fact: Fact) -> float:
        """Whether the two phrases play one part."""
        if phrase.place == LINKED:
            return 0.0
        if asked.is_indirect and phrase.kind == "clause":
            return 0.0
        if asked.place == phrase.place == "open_complement":
            return 1.0
        if asked.is_indirect and phrase.place == "object" and _is_naming(fact):
            return 0.9  # what is the tool called; who was elected mayor
        if asked.marker and phrase.marker and asked.place not in _CORE:
            if asked.marker in (phrase.marker, *phrase.marker.split("_")[-1:]):
                return 1.0
            if (asked.marker, phrase.marker) in self._words.alike:
                return 0.9
            if asked.place == phrase.place:
                markers = self._words.markers
                contrasting = {*markers["position"], *markers["source"], *markers["contrasting"]}
                same_role = asked.role == phrase.role != ""
                return 0.7 * (same_role and not {asked.marker, phrase.marker} <= contrasting)
        if asked.slot == phrase.slot and bool(asked.marker) == bool(phrase.marker):
            return 1.0
        if asked.place in _CORE and phrase.place in _CORE:  # the vase broke; she broke the vase
            one_sided = not (fact.at("object") and fact.at("subject")) or (
                asked.place == "subject" and not question.at("object")
            )
            same = asked.label == phrase.label == "ARG1" and question.lemma == fact.lemma
            return 0.9 * (same and one_sided)
        if "subject" in (asked.place, phrase.place):
            return 0.8 * (asked.role == phrase.role == "instrument")
        if asked.place == "object" and phrase.place in _CLAUSES:
            return 0.0 if phrase.place == "attribute" and phrase.marker else 0.9
        if asked.place in _CLAUSES and phrase.place in (*_CLAUSES, "object", "adverbial"):
            return 0.85 * (fact.kind != "copula")
        same_label = asked.label == phrase.label and asked.label[3:].isdecimal()
        if (same_label and question.lemma == fact.lemma) or asked.role == phrase.role != "":
            return 0.85
        if asked.place == "object" and asked.keys and phrase.is_indirect:
            return 0.8  # who told Ann
        if asked.kind == phrase.kind == "time":
            return 0.9
        return 0.0

    def same(self, asked: Phrase, phrase: Phrase, fact: Fact) -> Match | None:
        """Whether what is said of the phrase holds of what was asked about."""
        if phrase.scope == "none":
            is_general = phrase.key in self._words.lists["nothing"]
            return Match() if is_general or asked.key in phrase.keys else None
        if asked.number and phrase.number and not self._same_number(asked, phrase):
            return None
        if not set(asked.modifiers) <= {*phrase.words, *phrase.modifiers}:
            return None
        if asked.key in phrase.keys:
            return Match()
        is_addressed = self._words.discourse.pronouns.get(phrase.name.lower()) == "hearer"
        is_addressed |= bool(fact.modal) and phrase.scope == "every" and phrase.kind == "person"
        if is_addressed and self.is_asker(asked):
            return Match(_BY_KIND)
        if asked.key in phrase.words and asked.kind in ("time", "quality", "clause"):
            return Match(_BY_KIND)
        is_generic = phrase.scope == "every" and fact.tense == "present" and not phrase.modifiers
        is_generic = is_generic and phrase.place == "subject"
        if is_generic and (kind := self._kinds_of(asked).get(phrase.key)):
            step = f"what holds of “{phrase.name}” holds of “{asked.name}”"
            return Match(_INHERITED * 0.98**kind.distance, [], [step], list(kind.facts), True)
        if asked.scope == "name":
            return None
        if phrase.key in self._words.synonyms(asked.key) and phrase.scope != "name":
            return Match(_BY_KIND, steps=[f"“{phrase.key}” can mean “{asked.key}”"])
        if fact.negated or (asked.scope == "every" and asked.place == "subject"):
            return None
        return self.of_kind(phrase, asked.key)

    def of_kind(self, phrase: Phrase, noun: str) -> Match | None:
        """Whether the phrase names a kind of that noun."""
        if noun in phrase.keys or (noun in self._words.lists["people"] and phrase.kind == "person"):
            return Match()
        step = [f"“{phrase.name}” is a kind of {noun}"]
        is_person = phrase.scope == "name" and phrase.kind == "person"
        if self._words.is_a("" if is_person else phrase.key, phrase.sense, noun):
            return Match(_BY_KIND, steps=step)
        for name, kind in self._kinds_of(phrase).items():
            if kind.facts and (name == noun or self._words.is_a(name, "", noun)):
                return Match(_BY_KIND, steps=step, support=list(kind.facts))
        return None

    def _same_number(self, first: Phrase, second: Phrase) -> bool:
        values = [self._words.quantity(p.number) or p.number.lower() for p in (first, second)]
        return values[0] == values[1]


def _is_naming(fact: Fact) -> bool:
    """Whether its complement says what its object is."""
    return bool(fact.at("open_complement")) and not any(p.is_indirect for p in fact.phrases)
