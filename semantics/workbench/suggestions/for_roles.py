"""Draft role rules, verb entries and attachment rules."""

from collections.abc import Iterator
from dataclasses import replace

from semantics.clauses.slots import NOUN_POSITIONS, POSITIONS
from semantics.knowledge.inventory import CORE_LABELS, CORE_ROLES, ROLES
from semantics.knowledge.rules import USER_WEIGHT
from semantics.results import Argument, Frame, Word
from semantics.text import ud
from semantics.workbench.named_words import Roles
from semantics.workbench.suggestions.cases import Case, short
from semantics.workbench.suggestions.draft_rules import DraftRule, Values

_KINDS = {"verb": "verb", "copula": "verb", "noun": "noun", "adjective": "adjective"}
_NEUTRAL_ROLES = ("theme", "patient", "modifier")  # for a phrase that must only lose its role


def _known(names: str) -> str:
    """A suite may allow another inventory's name beside one of ours."""
    return next(name for name in names.split("|") if name in ROLES)


def for_entries(case: Case) -> Iterator[DraftRule]:
    """Where several core roles have the wrong names, it is the verb's entry that is wrong."""
    for verb, wanted in case.unmet_frames():
        if (frame := case.named.nearest_frame(verb, wanted)) is None:
            yield from _noun_entries(case, verb, wanted)
            continue
        roles = {a.label: a.role for a in frame if a.label in CORE_LABELS}
        renamed = {
            argument.label: _known(names)
            for names, word in case.unmet_roles(frame, wanted)
            if isinstance(word, str) and (argument := case.argument(frame, word))
            if argument.label in roles and _known(names) in CORE_ROLES
        }
        if len(renamed) > 1 and renamed.get("ARG0") != "instrument":  # that depends on the noun
            values: Values = {_KINDS[frame.kind]: case.verb(frame)}
            if frame.sense:
                values["sense"] = frame.sense
            values["roles"] = dict(sorted((roles | renamed).items()))
            yield DraftRule("[[entry]]", values, case.signs_of(frame))


def _noun_entries(case: Case, form: str, wanted: Roles) -> Iterator[DraftRule]:
    """For a noun with a determiner that should have a frame, and has no verb to take one from."""
    named = [_known(names) for names, word in wanted.items() if word]
    others = [role for role in dict.fromkeys(named) if role in CORE_ROLES and role != "agent"]
    roles = dict(zip(CORE_LABELS, ["agent", *others], strict=False))
    for word in case.named.words(form):
        if word.pos == "NOUN" and case.dependents(word, frozenset([ud.DET, ud.NMOD_POSS])):
            lemma = case.lemma(word)
            yield DraftRule("[[entry]]", {"noun": lemma, "roles": roles}, frozenset([lemma]))


def for_roles(case: Case) -> Iterator[DraftRule]:
    for verb, wanted in case.unmet_frames():
        if (frame := case.named.nearest_frame(verb, wanted)) is None:
            continue
        for names, form in case.unmet_roles(frame, wanted):
            if not isinstance(form, str):
                for argument in (a for a in frame if a.role in names.split("|")):
                    others = (role for role in _NEUTRAL_ROLES if role not in frame)
                    for role in others:
                        yield from _for_argument(case, frame, argument, role)
            elif taken := case.argument(frame, form):
                yield from _for_argument(case, frame, taken, _known(names))
            else:
                for word in case.named.words(form):
                    yield from _for_dependent(case, frame, word, _known(names))


def _for_argument(case: Case, frame: Frame, argument: Argument, role: str) -> list[DraftRule]:
    cues = argument.cues
    place = {"marker": cues.marker} if cues.marker else {"position": cues.position}
    if cues.voice == "passive" and cues.position == "subject":
        place["voice"] = "passive"
    elif cues.position == "subject" and frame.kind == "verb":
        place["voice"] = "active"
    rivals = (rule for rule in case.language.rules.role_rules if rule.name == argument.rule)
    weight = max((rule.weight for rule in rivals if rule.is_users), default=0.0)
    return _role_rules(case, frame, case.words[argument.head], place, role, weight + USER_WEIGHT)


def _for_dependent(case: Case, frame: Frame, word: Word, role: str) -> Iterator[DraftRule]:
    """The phrase may have been given no role, or may hang on the wrong word."""
    marker = case.marker(word)
    if word.head == frame.head:
        position = (NOUN_POSITIONS if frame.kind == "noun" else POSITIONS).get(word.relation)
        if position:
            place = {"marker": marker} if marker else {"position": position}
            yield from _role_rules(case, frame, word, place, role, USER_WEIGHT)
    elif marker:
        site = "noun" if frame.kind == "noun" else "verb"
        yield _attachment(case, word, site, case.words[frame.predicate])
    if word.head != frame.head and not marker:  # it may be understood in this clause
        for position in ("subject", "object"):
            yield from _role_rules(case, frame, word, {"position": position}, role, USER_WEIGHT)


def _role_rules(
    case: Case, frame: Frame, word: Word, place: Values, role: str, weight: float
) -> list[DraftRule]:
    """For this word with this verb. Each widens to the word's hypernyms, and perhaps further."""
    verb, where = {"verb": case.verb(frame)}, place.get("marker") or place["position"]

    def rule(of_verb: Values, of_word: Values) -> DraftRule:
        filler = [cue if value is True else short(value) for cue, value in of_word.items()]
        name = "-".join([*of_verb.values(), where, *filler, "is", role]).replace("_", "-")
        values: Values = {"name": name, "when": of_verb | place | of_word, "role": role}
        if weight != USER_WEIGHT:
            values["weight"] = weight
        signs = case.signs_of(frame) if of_verb == verb else frozenset()
        return DraftRule(
            "[[rule]]", values, signs, marker=case.marker_sign(place.get("marker", ""))
        )

    ladder = case.ladder(word.sense)
    kinds: list[Values] = [{cue: sense} for sense in ladder for cue in ("is_a", "can_be")]
    if not kinds and word.pos != "NOUN":
        kinds = [{"animate": True}] if word.pos in ("PRON", "PROPN") else [{"pos": word.pos}]
    scopes: list[Values] = [{"verb_class": frame.verb_class}] if frame.verb_class else []
    if "marker" in place:  # a bare subject or object has no role of its own, whatever the verb
        scopes.append({} if frame.kind == "verb" else {"predicate": frame.kind})
    broad = [kind for kind in kinds if "can_be" not in kind][:2]
    bolder = (rule(verb, {}), *(rule(scope, kind) for scope in scopes for kind in broad))
    wider = tuple(rule(verb, kind) for kind in kinds)
    narrowest = [{"word": case.lemma(word)}, *kinds[-2:-1]]
    return [replace(rule(verb, filler), wider=wider, bolder=bolder) for filler in narrowest]


def for_attachments(case: Case) -> Iterator[DraftRule]:
    named = case.named
    for form, allowed in case.expected.get("attachments", {}).items():
        for word in named.phrase_heads(form) if "attachments" in case.failing else ():
            for head in (head for other in allowed for head in named.words(other)):
                if word.head != head.index and case.marker(word):
                    yield _attachment(case, word, "verb" if head.pos == "VERB" else "noun", head)
    for names, wanted in case.unmet_frames():  # a phrase that must have no role in the frame
        for frame in named.frames_of(names):
            barred = [
                role for roles, w in wanted.items() if w is False for role in roles.split("|")
            ]
            for argument in (a for a in frame if a.role in barred and a.cues.marker):
                yield _attachment(
                    case, case.words[argument.head], "noun", case.words[frame.predicate]
                )
    if "reading_count" in case.failing:
        for rival in case.outcome.sentence.readings[1:]:
            for word, other in zip(case.words, rival.words, strict=True):
                if word.head is not None and word.head != other.head and case.marker(word):
                    head = case.words[word.head]
                    yield _attachment(case, word, "verb" if head.pos == "VERB" else "noun", head)


def _attachment(case: Case, word: Word, site: str, head: Word) -> DraftRule:
    """The phrase's verb is `head` itself, or the nearest verb above it."""
    verb = head
    while verb.pos != "VERB" and verb.head is not None and verb.relation != ud.ROOT:
        verb = case.words[verb.head]
    marker, lemma = case.marker(word), case.lemma(verb)
    of_verb = {"verb": lemma} if verb.pos == "VERB" else {}

    def rule(scope: Values, sense: str) -> DraftRule:
        parts = [*scope.values(), marker, *([short(sense)] if sense else []), "on", site]
        values = {"name": "-".join(parts).replace("_", "-"), "marker": marker, **scope}
        if sense:
            values["object_is"] = sense
        signs, sign = frozenset(scope.values()), case.marker_sign(marker)
        return DraftRule("[[attachment]]", values | {"prefer": site}, signs, marker=sign)

    *above, lowest = case.ladder(word.sense) or [""]
    wider = tuple(rule(of_verb, sense) for sense in above)
    bolder = tuple(rule({}, sense) for sense in above[:2])
    return replace(rule(of_verb, lowest), wider=wider, bolder=bolder)
