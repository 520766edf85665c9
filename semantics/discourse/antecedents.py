"""The referents of the last few sentences, ranked as antecedents."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from semantics.discourse.agreement import GENDERS, PERSONAL, Cue, Vocabulary
from semantics.discourse.referents import Choice, Referent, group_of
from semantics.discourse.salience import Site, agreement, no_antecedent, salience
from semantics.parsing.parses import Parse
from semantics.text import ud

_ARGUMENTS = ud.CORE_ARGUMENTS | {ud.OBL, ud.OBL_AGENT}
_SLOTS = {ud.NSUBJ: "subject", ud.NSUBJ_PASS: "object", ud.OBJ: "object"}
_MOST_REMEMBERED = 40
_MOST_RANKED = 12  # the most recent that agree
_MOST_ALTERNATIVES = 3
_LARGEST_FIT = 3.0


class Contest(NamedTuple):
    """A pronoun and the referents that binding allows it, as training sees them."""

    site: Site
    group: str
    candidates: list[Referent]


class Antecedents:
    """Remembers what was mentioned, and says what a phrase most likely stands for."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._settings = vocabulary, vocabulary.settings
        self._recent: dict[Referent, None] = {}  # oldest first
        self._headings: list[Referent | None] = []  # what each open section is about
        self._speakers: dict[bool, Referent] = {}  # the last that said anything, by plurality
        self.now = -1
        self.topic: Referent | None = None  # the referent that has most often been a subject
        self.watch: Callable[[Contest], None] | None = None

    def next_sentence(self) -> None:
        self.now += 1
        if len(self._recent) > 2 * _MOST_REMEMBERED:
            self._recent = dict.fromkeys(list(self._recent)[-_MOST_REMEMBERED:])
        is_stale = (
            self.topic and self.now - self.topic.last_sentence > self._settings["topic_reach"]
        )
        if is_stale and self.topic not in self._headings:
            self.topic = None

    def open_section(self, depth: int, subject: Referent | None) -> None:
        """After a heading, a pronoun looks back only to it and to the headings above it."""
        self._headings[depth:] = [subject]
        subjects = [referent for referent in self._headings if referent and referent.count]
        in_heading = [r for r in self._recent if r.last_sentence == self.now]
        self._recent = dict.fromkeys([*subjects, *in_heading])
        named = [referent for referent in subjects if referent.name] or subjects
        self.topic = named[-1] if named else None

    def note(self, referent: Referent, parse: Parse, head: int) -> None:
        """It is mentioned here."""
        if referent.last_sentence == self.now:
            referent.last_heads.append(head)
        else:
            referent.last_sentence, referent.last_parse = self.now, parse
            referent.last_heads = [head]
        referent.count += 1
        if parse.relations[head] in ud.SUBJECTS:
            referent.times_subject += 1
            if self.topic is None or referent.times_subject > self.topic.times_subject:
                self.topic = referent
            if self._speaks(parse, head) and referent.pronoun not in PERSONAL:
                self._speakers[referent.traits.plural] = referent
        self._recent.pop(referent, None)
        self._recent[referent] = None

    def _speaks(self, parse: Parse, subject: int) -> bool:
        return parse.words[parse.heads[subject]].key in self._vocabulary.words["saying"]

    def _speaker(self, site: Site, group: str) -> Referent | None:
        """For the `it` of `it added`, whatever spoke last."""
        if group in PERSONAL or site.part != "subject" or not self._speaks(site.parse, site.head):
            return None
        speaker = self._speakers.get(group == "plural")
        is_recent = speaker and self.now - speaker.last_sentence <= self._settings["topic_reach"]
        return speaker if speaker and speaker.count and is_recent else None

    def withdraw(self, referent: Referent) -> None:
        """It has turned out to be another."""
        referent.count = 0
        self._recent.pop(referent, None)
        self.topic = None if self.topic is referent else self.topic

    def recent(self, reach: float | None = None) -> Iterator[Referent]:
        """The latest first, and the topic however long ago it was mentioned."""
        oldest = self.now - (self._settings["reach"] if reach is None else reach)
        for referent in reversed(self._recent):
            if referent.last_sentence < oldest:
                break
            yield referent
        topic = self.topic
        if topic and (topic.last_sentence < oldest or topic not in self._recent):
            yield topic

    def has_any(self, group: str) -> bool:
        """A quick test of whether there may be a candidate. Training sees every pronoun."""
        if self.watch or (group == "plural" and len(self._recent) > 1):
            return True
        return any(group in r.traits.groups or group == r.pronoun for r in self.recent())

    def of_pronoun(self, site: Site, group: str, barred: set[Referent]) -> list[Choice]:
        """The antecedent and then its close rivals."""
        allowed = list(
            dict.fromkeys([*self.recent(), *site.ahead]) if site.ahead else self.recent()
        )
        if (speaker := self._speaker(site, group)) and speaker not in allowed:
            allowed.append(speaker)
        if group == "plural" or self.watch:
            allowed += self._split()
        if barred:
            allowed = [r for r in allowed if r not in barred and barred.isdisjoint(r.members)]
        if self.watch:
            self.watch(Contest(site, group, allowed))
        scores = {
            r: self._sum(salience(r, site) + agreement(r, site, group, rank), group)
            for rank, r in enumerate(agreeing(allowed, group, self._vocabulary))
        }
        if group not in PERSONAL:
            for referent in scores:
                scores[referent] += self._preference(referent, site, group)
            if speaker and speaker in scores:
                scores[speaker] += self._settings["speaker"]
            self._add_fit(scores, self._slot_row(site))
        return self._ranked(scores, self._sum(no_antecedent(site, group), group))

    def of_description(self, site: Site, candidates: Sequence[Referent]) -> list[Choice]:
        """`The company` is ranked as a pronoun would be, and prefers what the text is about."""
        weight = self._settings["topic"]
        scores = {
            r: self._sum(salience(r, site), "thing") + weight * math.log1p(r.times_subject)
            for r in candidates
        }
        return self._ranked(scores, -math.inf, self._vocabulary.probabilities["description"])

    def of_place(self, barred: set[Referent]) -> list[Choice]:
        """What `there` stands for."""
        places = (r for r in self.recent() if r.traits.kind == "place" and r not in barred)
        scores = {place: self._recency(place) for place in places}
        return self._ranked(scores, -math.inf, self._vocabulary.probabilities["place"])

    def of_omitted_object(self, verb: str, head: int, barred: set[Referent]) -> list[Choice]:
        scores = {
            r: self._recency(r)
            for r in self.recent()
            if r not in barred and r.traits.kind not in ("person", "time")
            if r.last_sentence < self.now or r.last_heads[-1] < head
        }
        self._add_fit(scores, self._vocabulary.language.preferences.row(verb, "object"))
        return self._ranked(scores, -math.inf, self._vocabulary.probabilities["omitted_object"])

    def _preference(self, referent: Referent, site: Site, group: str) -> float:
        """What `it` and `they` prefer, which no labels were there to teach."""
        if group == "plural" and not referent.traits.plural and referent.pronoun != group:
            return self._settings["collective"]
        if site.part == "object" and self._is_setting(referent):
            return self._settings["setting"]
        if referent is self.topic and referent in self._headings:
            return self._settings["heading"]
        is_body = referent.name is not None and referent.traits.kind == "organisation"
        return self._settings["owner"] if is_body and site.part == "possessor" else 0.0

    def _is_setting(self, referent: Referent) -> bool:
        """Whether it was last mentioned as where something happened."""
        parse, head = referent.last_parse, referent.last_heads[-1]
        if parse is None or parse.relations[head] != ud.OBL:
            return False
        return parse.marker(head) in self._vocabulary.words["locating"]

    def _recency(self, referent: Referent) -> float:
        back = self.now - referent.last_sentence
        weight: float = self._settings["sentence"]
        return weight * back + math.log(referent.count) / 2

    def _sum(self, cues: list[Cue], group: str) -> float:
        weights = self._vocabulary.weights
        table = weights.personal if group in PERSONAL else weights.other
        return math.fsum(map(table.get, cues, repeat(0.0)))  # `sum` breaks ties by Python's version

    def _split(self) -> list[Referent]:
        """`they` after `Ann met Tom`, or after a sentence about each."""
        people = [
            r
            for r in self.recent(2)
            if r.traits.kind == "person" and not r.traits.plural and r.last_parse
            if r.last_parse.relations[r.last_heads[0]] in _ARGUMENTS
        ]
        if len(people) < 2:
            return []
        together = [r for r in people if r.last_sentence == people[0].last_sentence]
        members = (together if len(together) > 1 else people[:2])[::-1]
        group, first = group_of(members), members[0]
        group.last_sentence, group.last_parse = first.last_sentence, first.last_parse
        group.last_heads = first.last_heads[:1]
        return [group]

    def _slot_row(self, site: Site) -> int:
        parse, head = site.parse, site.head
        is_described = site.part == "subject" and parse.words[parse.heads[head]].pos == "ADJ"
        slot = "modifies" if is_described else _SLOTS.get(parse.relations[head])
        return self._vocabulary.language.preferences.row(site.governor, slot) if slot else -1

    def _add_fit(self, scores: dict[Referent, float], row: int) -> None:
        """How well each suits the verb or adjective, where that could change the order."""
        if row < 0 or len(scores) < 2 or not self._vocabulary.language.uses_restrictions:
            return
        weight = self._settings["fit"]
        within = max(scores.values()) - weight * _LARGEST_FIT
        rivals = [referent for referent, score in scores.items() if score >= within]
        if len(rivals) < 2:
            return
        fits = [self._vocabulary.fit(row, referent.traits.filler) for referent in rivals]
        best = max(fits)
        for referent, fit in zip(rivals, fits, strict=True):
            scores[referent] += weight * (max(fit - best, -2 * _LARGEST_FIT) + _LARGEST_FIT / 2)

    def _ranked(
        self, scores: dict[Referent, float], nothing: float, scale: float = 1.0
    ) -> list[Choice]:
        """`nothing` is the score of standing for none of them."""
        if not scores:
            return []
        best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
        top = max(scores[best], nothing)
        odds = {referent: math.exp(score - top) for referent, score in scores.items()}
        share = scale / (sum(odds.values()) + math.exp(nothing - top))
        if odds[best] < self._settings["least_odds"]:
            return []
        rivals = [
            rival
            for rival in others[:_MOST_ALTERNATIVES]
            if odds[rival] >= self._settings["rival_odds"] * odds[best]
            if not best.members or set(rival.members) != set(best.members)
        ]
        return [Choice(referent, share * odds[referent]) for referent in (best, *rivals)]


def agreeing(candidates: Sequence[Referent], group: str, vocabulary: Vocabulary) -> list[Referent]:
    """Those that a pronoun of the group can stand for, by their traits and earlier pronouns."""
    fitting = [
        r
        for r in candidates
        if r.pronoun == group or group in r.traits.groups
        if not r.is_pronoun_sure or r.pronoun == group or PERSONAL.isdisjoint((group, r.pronoun))
    ]
    if group in PERSONAL:
        fitting = _without_contrary_names(fitting, group, vocabulary)
    return fitting[:_MOST_RANKED]


def _without_contrary_names(
    candidates: list[Referent], group: str, vocabulary: Vocabulary
) -> list[Referent]:
    """A first name rules out the other gender.

    But `Allen` alone, unlike `Tom`, may be a woman's surname, unless a woman goes by her first name
    alone here.
    """
    gender = GENDERS[group]
    has_first_names = any(
        r.name and len(r.name.words) == 1 and r.traits.usual_gender == gender for r in candidates
    )

    def is_contrary(r: Referent) -> bool:
        usual = r.traits.usual_gender
        if not (r.name and usual) or gender in usual or r.traits.gender or r.pronoun == group:
            return False
        if has_first_names or usual == "f" or len(r.name.words) > 1:
            return True
        return not vocabulary.is_surname(r.name.words[0])

    return [r for r in candidates if not is_contrary(r)]
