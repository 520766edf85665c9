"""What an event does to where things are and who has them, by VerbNet's predicates."""

from functools import lru_cache

from semantics.knowledge.verb_entries import VerbClass
from semantics.qa.store.facts import Change, Fact, Phrase
from semantics.qa.words import Words
from semantics.text.tokens import CACHED_WORDS

_GOALS = ("destination", "goal")
_ACTORS = ("agent", "pivot")
_USAGES = 3  # how many of a verb's commonest uses may lend it an effect
_ANIMATE = ("person", "animal", "organisation")
_UNPLACED = ("time", "clause", "quality")


def effect_of(verb_class: VerbClass) -> str:
    """get, have, give, carry, move or stay: the state that the class's frames end in."""
    for _, predicates in verb_class.semantics:
        holding = [(p[0], p[1], p[2], p[3]) for p in predicates if len(p) == 4]
        ends = [p for p in holding if p[1] not in ("e1", "E") and not p[0].startswith("!")]
        lasting = [p for p in holding if p[1] == "E"]
        owners = {p[2] for p in ends if p[0] == "has_possession" and p[3] == "theme"}
        arrivals = {p[2] for p in ends if p[0] == "has_location" and p[3] in _GOALS}
        if owners & {"recipient", "goal"} and ("has_possession", "e1", "agent", "theme") in holding:
            return "give"
        if owners & {"agent", "recipient", "goal"}:
            return "get"
        if arrivals:
            return "carry" if {"agent", "theme"} <= arrivals else "move"
        if any(p[0] == "has_possession" and p[2] in _ACTORS for p in lasting):
            return "have"
        if any(p[0] == "has_location" and p[3] == "location" for p in lasting + ends):
            return "stay"
    return ""


class Effects:
    """Gives the changes that a fact makes."""

    def __init__(self, words: Words) -> None:
        self._words, self._settings = words, words.settings["effects"]
        self._listed = {v: effect for effect, vs in self._settings["verbs"].items() for v in vs}
        self._of_verb = lru_cache(CACHED_WORDS)(self._read_verb)

    def __call__(self, fact: Fact, verb_class: str) -> tuple[list[Change], str]:
        """The changes if the fact is true, and the general verb that it is a case of."""
        if fact.lemma == "be":
            return self._position(fact), ""
        if fact.kind != "verb":
            return [], ""
        if not (effects := self._of_verb(fact.lemma, verb_class)):
            return self._setting(fact), ""
        actors, objects = (
            [p for p in fact.at(place) if _is_thing(p)] for place in ("subject", "object")
        )
        is_habit = fact.tense == "present" and any(p.scope == "every" and p.plural for p in objects)
        if is_habit and effects[0] != "have":  # the shop sells hats
            return [], ""
        if objects:
            changes, effect = self._transitive(fact, effects, actors, objects)
        elif fact.at("object"):
            return [], ""
        else:
            changes, effect = self._intransitive(fact, effects, actors)
        if fact.negated:  # not to have is a state; not to go changes nothing
            changes = [c._replace(relation="not with") for c in changes if effect == "have"]
            effect = ""
        return changes, self._settings["general"].get(effect, "") if changes else ""

    def _read_verb(self, lemma: str, chosen: str) -> tuple[str, ...]:
        """The likeliest first."""
        if lemma in self._listed:
            return (self._listed[lemma],)
        verbs, (base, _, particle) = self._words.language.verbs, lemma.partition("_")
        names = [chosen, *(usage.verb_class.name for usage in verbs.entries(lemma, "v")[:_USAGES])]
        names += [n for rank, ns in verbs.classes_of_sense(lemma).items() if rank < 2 for n in ns]
        effects = [self._of_class(verbs.verb_class(name)) for name in names if name]
        if particle and (plain := self._of_verb(base, "")):
            if (effect := self._settings["particles"].get(particle)) and "give" not in plain[:1]:
                effects.insert(0, effect)
            effects += plain
        wordnet = self._words.wordnet
        senses = self._words.senses(lemma, "v")
        if any(wordnet.supersense_of(sense) == "verb.motion" for sense in senses):
            effects.append("travel")  # enough for `to the station`, but for nothing with an object
        above = {ancestor for sense in senses for ancestor in wordnet.ancestors(sense)}
        for name, effect in self._settings["hypernyms"].items():
            if wordnet.synset(name) in above:
                effects.append(effect)
        return tuple(dict.fromkeys(filter(None, effects)))

    def _of_class(self, verb_class: VerbClass) -> str:
        listed = self._settings["classes"]
        names = sorted(verb_class.lineage & listed.keys())
        return listed[names[-1]] if names else effect_of(verb_class)

    def _position(self, fact: Fact) -> list[Change]:
        markers = self._words.markers["position"]
        places = [
            p for p in fact.phrases if p.marker in markers and self._may_hold(p) and not p.is_guess
        ]
        if any(p.kind != "quality" for p in fact.at("attribute")):  # a doctor in Leeds
            return []
        relation = "not at" if fact.negated else "at"
        return _each(relation, [p for p in fact.at("subject") if _is_thing(p)], places)

    def _may_hold(self, phrase: Phrase) -> bool:
        is_bare = phrase.marker == "in" and phrase.scope in ("every", "name") and not phrase.plural
        return _is_thing(phrase) and not (
            is_bare and self._words.is_abstract(phrase.key, phrase.scope == "name")
        )

    def _places(self, fact: Fact, group: str) -> list[Phrase]:
        """Those with a marker of the group. A guess counts only if the verb has no place at all."""
        markers = self._words.markers
        obliques = [p for p in fact.phrases if p.marker and self._may_hold(p)]
        has_own = any(
            p.weight == 1 and p.marker in (*markers["goal"], *markers["position"]) for p in obliques
        )
        obliques = [
            p for p in obliques if p.marker in markers[group] and not (has_own and p.is_guess)
        ]
        best = max(obliques, key=lambda phrase: phrase.weight, default=None)
        return [p for p in obliques if p is best or (p.scope == "or" and not p.is_guess)]

    def _intransitive(
        self, fact: Fact, effects: tuple[str, ...], actors: list[Phrase]
    ) -> tuple[list[Change], str]:
        moves = not {"move", "carry", "travel", "enter", "leave"}.isdisjoint(effects)
        goals = self._places(fact, "goal") or [p for p in fact.at("adverb") if p.kind == "place"]
        if goals and (moves or (effects[0] == "get" and goals[0].kind == "place")):
            return _each("at", actors, goals), "move"
        if moves and (sources := self._places(fact, "source")):
            return _each("not at", actors, sources), ""
        if moves or "stay" in effects:
            return _each("at", actors, self._places(fact, "position")), ""
        return self._setting(fact), ""

    def _setting(self, fact: Fact) -> list[Change]:
        """Whoever sleeps or plays in a place is there."""
        if fact.negated or fact.at("object"):
            return []
        actors = [
            p for p in fact.at("subject") if (p.is_person or p.kind == "animal") and _is_thing(p)
        ]
        places = self._places(fact, "position")
        if self._may_move(fact.lemma):  # she ventured into the cave
            places = fact.at(*self._words.markers["entering"]) or places
        return _each("at", actors, [p for p in places if p.kind == "place" and not p.is_guess])

    def _may_move(self, verb: str) -> bool:
        """Whether any of its senses, however rare, is a motion."""
        senses = self._words.senses(verb, "v", 0.0)
        return any(self._words.wordnet.supersense_of(sense) == "verb.motion" for sense in senses)

    def _transitive(
        self, fact: Fact, effects: tuple[str, ...], actors: list[Phrase], objects: list[Phrase]
    ) -> tuple[list[Change], str]:
        effect = effects[0]
        goals = self._places(fact, "goal")
        takers = [p for p in fact.at("to") if _is_thing(p)]
        takers = [p for p in takers if effect == "give" or not p.marker or self._may_own(p)]
        is_a_gift = effect == "get" and any(not p.marker for p in takers)  # she bought him a hat
        if is_a_gift or (
            takers and not {"give", "move", "carry", "leave", "release"}.isdisjoint(effects)
        ):
            return _each("not with", objects, actors) + _each("with", objects, takers), "give"
        if effect in ("enter", "leave") and (effect == "enter" or self._is_place(objects[0])):
            arrives = effect == "enter"
            changes = _each("at" if arrives else "not at", actors, objects)
            return changes + _each("at", actors, goals), "move" if arrives else ""
        if effect in ("get", "have", "carry"):
            gained = _each("not with", objects, self._owners(fact)) + _each("with", objects, actors)
            if goals:
                gained += _each("at", actors, goals) if actors else _each("at", objects, goals)
            elif effect == "have":
                gained += _each("at", objects, self._places(fact, "position"))
            else:
                sources = [p for p in self._places(fact, "source") if p.kind not in _ANIMATE]
                gained = _each("not at", objects, sources) + gained
            return gained, {"carry": "" if goals else "get"}.get(effect, effect)
        if effect == "travel":
            return [], ""
        places = goals or (self._places(fact, "position") if effect != "give" else [])
        if effect == "stay" and not places:
            return [], ""
        if not places and self._places(fact, "source"):  # to remove it from somewhere
            return _each("not at", objects, self._places(fact, "source")), ""
        changes = _each("not with", objects, actors) + _each("at", objects, places)
        there = [p for p in fact.phrases if p.scope == "there" and p.note]
        if there and not places:  # it counts only if the actor's own place is not known
            changes = _each("at", objects, there) + changes
        return changes, "release" if not places and effect != "give" else ""

    def _may_own(self, phrase: Phrase) -> bool:
        """After `to`, a name that WordNet lacks is too readily taken for a place."""
        is_unlisted = phrase.scope == "name" and not self._words.senses(phrase.key)
        return phrase.kind in _ANIMATE or not phrase.kind or is_unlisted

    def _owners(self, fact: Fact) -> list[Phrase]:
        return [p for p in self._places(fact, "source") if p.kind in _ANIMATE]

    def _is_place(self, phrase: Phrase) -> bool:
        if phrase.kind in ("place", "organisation"):
            return True
        return self._words.share(phrase.key, "place") >= 0.25


def _is_thing(phrase: Phrase) -> bool:
    return phrase.kind not in _UNPLACED and phrase.scope not in ("any", "none")


def _each(relation: str, things: list[Phrase], holders: list[Phrase]) -> list[Change]:
    return [
        Change(
            "maybe at" if relation == "at" and holder.scope == "or" else relation,
            thing.thing,
            holder.thing,
        )
        for thing in things
        for holder in holders
        if thing.thing != holder.thing and thing.scope != "or"
    ]
