"""Draft restrictions, sense rules and metonymies."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from semantics.results import Argument, Frame, Word
from semantics.workbench.suggestions.cases import Case, short
from semantics.workbench.suggestions.draft_rules import DraftRule, Values

_PREFERENCE = 10  # the weight of a restriction that only chooses a sense, and marks no violation
_CONTENT = ("NOUN", "VERB", "ADJ", "PROPN")
_ANIMATE_ROLES = ("agent", "co_agent", "experiencer", "recipient", "beneficiary")
_MOST_CUES = 3


def _up_the_ladder(
    case: Case, sense: str | None, rule: Callable[[str], DraftRule]
) -> list[DraftRule]:
    """The rule for the sense itself, which widens to its hypernyms. None if it is no noun's."""
    rules = [rule(rung) for rung in case.ladder(sense)]
    return [replace(rules[-1], wider=tuple(rules[:-1]))] if rules else []


def _slot(argument: Argument) -> str:
    """Subject and object hold whatever the role is called."""
    place = argument.cues.place.removeprefix("sole ")
    return (
        place if place in ("subject", "object") and argument.label[3].isdigit() else argument.role
    )


def _restriction(case: Case, frame: Frame, argument: Argument, demand: Values) -> DraftRule:
    verb, slot = case.verb(frame), _slot(argument)
    values = {"name": f"{verb}-{slot}".replace("_", "-"), "verb": verb, "role": slot} | demand
    return DraftRule("[[restriction]]", values, case.signs_of(frame), (verb, slot, *demand))


def for_senses(case: Case) -> Iterator[DraftRule]:
    """What the verb asks of the noun says more than a word nearby does, so it comes first."""
    for word, allowed in case.unmet_senses():
        for sense in [ranked.sense for ranked in word.senses if ranked.sense in allowed][:1]:
            for frame in case.named.frames:
                for argument in (a for a in frame if a.head == word.index and frame.kind == "verb"):
                    yield from _preferences(case, frame, argument, sense)
            yield from _sense_rules(case, word, sense)


def _preferences(case: Case, frame: Frame, argument: Argument, sense: str) -> list[DraftRule]:
    def rule(kind: str) -> DraftRule:
        return _restriction(case, frame, argument, {"must_be": [kind], "weight": _PREFERENCE})

    return [] if case.is_very_common(case.verb(frame)) else _up_the_ladder(case, sense, rule)


def _sense_rules(case: Case, word: Word, sense: str) -> Iterator[DraftRule]:
    """By a word that it is joined to, or one near it; with no cue only if that mends more."""
    lemma = case.lemma(word)

    def rule(**cues: list[str]) -> DraftRule:
        values = {"name": f"{lemma}-as-{sense}", "word": lemma, **cues, "sense": sense}
        return DraftRule("[[sense_rule]]", values, frozenset([lemma]), (lemma, sense, *cues))

    def remoteness(other: Word) -> tuple[bool, bool, int]:
        is_joined = word.index == other.head or other.index == word.head
        return not is_joined, other.index < word.index, abs(other.index - word.index)

    others = [w for w in case.words if w.pos in _CONTENT and case.lemma(w) != lemma]
    for other in sorted(others, key=remoteness)[:_MOST_CUES]:
        yield replace(rule(near=[case.lemma(other)]), bolder=(rule(),))
    for key, place in (("before", word.index - 1), ("after", word.index + 1)):
        if 0 <= place < len(case.words) and case.words[place].pos != "PUNCT":
            yield rule(**{key: [case.named.text(place).lower()]})
    yield rule()


def for_violations(case: Case) -> Iterator[DraftRule]:
    if "violation" not in case.failing:
        return
    wanted = case.expected["violation"]
    for frame in case.named.frames:
        for violation in frame.violations:
            for argument in frame.all(violation.role):
                if wanted == "metonymy":
                    yield from _metonymies(case, argument, violation.found)
                elif not wanted:
                    yield from _allowing(case, frame, argument, violation.found)
        for argument in _likeliest_first(frame, wanted) if wanted and frame.kind == "verb" else ():
            if wanted != "metonymy":  # which stands for what the verb asks for, so it must ask
                yield from _barring(case, frame, argument)
            yield from _demanding(case, frame, argument)


def for_refused_roles(case: Case) -> Iterator[DraftRule]:
    """The expected role may have been proposed, and dropped for breaking a restriction."""
    for verb, roles in case.unmet_frames():
        for frame in case.refused(verb, roles):
            for violation in frame.violations:
                for argument in frame.all(violation.role):
                    yield from _allowing(case, frame, argument, violation.found)


def _likeliest_first(frame: Frame, kind: str) -> list[Argument]:
    """A lifeless subject is the likeliest figure. Otherwise it is the object that is odd."""
    lifeless = [a for a in frame if a.position == "subject" and a.cues.animate is False]
    first = lifeless if kind != "unusual" else []
    return first + [argument for argument in reversed(frame.arguments) if argument not in first]


def for_dropped(case: Case) -> Iterator[DraftRule]:
    """A reading that must be dropped needs a restriction that it breaks."""
    for verb, roles in case.expected["dropped"].items() if "dropped" in case.failing else ():
        for reading in case.outcome.sentence.readings:
            for frame in case.named.frames_of(verb, reading.frames):
                for names, word in roles.items():
                    argument = case.argument(frame, word) if isinstance(word, str) else None
                    if argument and argument.role in names.split("|"):
                        yield from _barring(case, frame, argument)
                        yield from _demanding(case, frame, argument)


def _allowed(case: Case, argument: Argument) -> list[str]:
    """A user's restriction replaces the others, so it must go on allowing what they did."""
    return [
        name for restriction in argument.restrictions[:1] for name in case.allowed_by(restriction)
    ]


def _allowing(case: Case, frame: Frame, argument: Argument, sense: str) -> list[DraftRule]:
    named = (r for r in argument.restrictions if r.source == "user" and r.origin not in r.name)
    users = [r for r in named if r.name in case.rule_names]

    def rule(kind: str) -> DraftRule:
        draft = _restriction(case, frame, argument, {"must_be": [*_allowed(case, argument), kind]})
        if not users or not users[0].verbs:
            return draft
        same = {
            "name": users[0].name,
            "verb": sorted(users[0].verbs),
            "role": sorted(users[0].roles),
        }
        return replace(
            draft, values=draft.values | same, words=frozenset(), slot=users[0].name, replaces=True
        )

    return _up_the_ladder(case, sense, rule)


def _barring(case: Case, frame: Frame, argument: Argument) -> list[DraftRule]:
    def rule(kind: str) -> DraftRule:
        return _restriction(case, frame, argument, {"must_not_be": [kind]})

    if argument.cues.animate and _slot(argument) == "subject":
        return []  # people can do nearly anything, so the fault lies elsewhere
    # A noun meets a restriction by any common sense, so the narrowest rule may not be enough.
    ladder = case.ladder(argument.sense)
    drafts = [
        replace(rule(kind), wider=tuple(map(rule, ladder[:place])))
        for place, kind in enumerate(ladder)
    ]
    return [*drafts[-1:], *drafts[:1]]


def _demanding(case: Case, frame: Frame, argument: Argument) -> list[DraftRule]:
    """Restrictions that ask for what the noun is not, and what the place usually takes."""
    is_doer = _slot(argument) == "subject" or argument.role in _ANIMATE_ROLES
    kinds = ["animate", "concrete"] if is_doer else ["concrete", "artifact.n.01"]
    demands = (_restriction(case, frame, argument, {"must_be": [kind]}) for kind in kinds)
    return [replace(demand, slot=None) for demand in demands if argument.sense]


def _metonymies(case: Case, argument: Argument, sense: str) -> list[DraftRule]:
    expected = _allowed(case, argument)

    def rule(kind: str) -> DraftRule:
        name = f"{short(kind)} for {short(expected[0])}"
        return DraftRule("[[metonymy]]", {"name": name, "found": kind, "expected": expected})

    return _up_the_ladder(case, sense, rule) if expected else []
