"""Pronouns and omitted objects, linked to their antecedents."""

from semantics.discourse import binding
from semantics.discourse.agreement import PERSONAL
from semantics.discourse.referents import Choice, Reference, Referent
from semantics.discourse.scene import Scene
from semantics.text import ud

_POSTPONED = ud.COMPLEMENTS | {ud.CSUBJ, ud.ADVCL}
_FILLED = frozenset([*ud.OBJECTS, *ud.COMPLEMENTS, ud.OBL, ud.COMPOUND_PRT])


def link_pronoun(scene: Scene, head: int, group: str) -> None:
    """One of the third person, or `there`."""
    if choices := _choices(scene, head, group):
        reference = scene.reference(choices)
    elif group in PERSONAL:  # the text opens with `She`
        reference = Reference(_unnamed(scene, head, frozenset([group])))
    else:
        return
    scene.references[head], referent = reference, reference.referent
    if group != "place":
        referent.pronoun, referent.times_pronoun = group, referent.times_pronoun + 1
        referent.is_pronoun_sure = reference.probability >= scene.vocabulary.settings["sure"]
    for each in (*referent.members, referent):
        scene.antecedents.note(each, scene.parse, head)


def link_participant(scene: Scene, head: int, known: Referent | None) -> Referent:
    """`I`, `we` and `you` each stand for one referent throughout."""
    if known:
        probability = scene.vocabulary.probabilities["participant"]
        scene.references[head] = scene.reference([Choice(known, probability)])
    else:
        scene.references[head] = Reference(_unnamed(scene, head, frozenset()))
    referent = scene.references[head].referent
    _place(referent, scene, head)
    referent.count += 1
    return referent


def link_omitted_objects(scene: Scene) -> None:
    for clause in scene.analysis.clauses:
        verb = clause.predicate
        if clause.lemma not in scene.vocabulary.words["known_object"] or verb in scene.references:
            continue
        is_active = clause.kind == "verb" and clause.voice == "active"
        has_object = any(slot.position == "object" for slot in clause.slots)
        if not is_active or has_object or scene.parse.child(verb, _FILLED) is not None:
            continue
        barred = {r for slot in clause.slots if (r := scene.referent_at(slot.head))}
        if choices := scene.antecedents.of_omitted_object(clause.lemma, verb, barred):
            scene.references[verb] = scene.reference(choices)._replace(inferred=True)
            scene.references[verb].referent.count += 1


def _choices(scene: Scene, head: int, group: str) -> list[Choice]:
    """A constraint may settle it. If none does, the candidates are ranked."""
    parse, probabilities = scene.parse, scene.vocabulary.probabilities
    if group == "place":
        return scene.antecedents.of_place(scene.barred(head))
    if group == "thing" and _is_dummy(scene, head):
        return []
    if group not in PERSONAL and (reporter := _reporter(scene, head, group)):
        return [Choice(reporter, probabilities["reporter"])]
    is_reflexive = parse.words[head].features.get("case") == "reflexive"
    if is_reflexive and (binder := _binder(scene, head, group)):
        return [Choice(binder, probabilities["reflexive"])]
    ahead = list(filter(None, map(scene.referent_at, binding.anticipated(parse, head))))
    if not (ahead or scene.antecedents.has_any(group)):
        return []
    for referent in ahead:
        if not referent.count:  # its first mention is still to come
            _place(referent, scene, referent.head)
    site = scene.site(head)
    site.ahead = ahead
    barred = set() if is_reflexive else scene.barred(head, group != "plural")
    return scene.antecedents.of_pronoun(site, group, barred)


def _is_dummy(scene: Scene, head: int) -> bool:
    """`It rained`, `it is feared that she left`, and `that made it hard to leave`."""
    parse, governor = scene.parse, scene.parse.heads[head]
    relation = parse.relations[head]
    if relation == ud.OBJ:
        qualities = (
            w for w in parse.dependents(governor, (ud.XCOMP,)) if parse.words[w].pos == "ADJ"
        )
        return any(parse.child(quality, _POSTPONED) is not None for quality in qualities)
    if relation == ud.NSUBJ_PASS:
        is_opinion = parse.words[governor].key not in scene.vocabulary.words["informing"]
        return is_opinion and parse.child(governor, (ud.CCOMP,)) is not None
    return relation == ud.NSUBJ and (
        parse.child(governor, ud.CLAUSAL_SUBJECTS) is not None
        or parse.words[governor].key in scene.vocabulary.words["impersonal"]
    )


def _reporter(scene: Scene, pronoun: int, group: str) -> Referent | None:
    """The body that reports the pronoun's deed, or the bodies that do so together."""
    for head in binding.reporters(scene.parse, pronoun):
        if (head in scene.joined) == (group == "plural"):
            referent = scene.joined.get(head) or scene.referent_at(head)
            if referent and referent.count and scene.vocabulary.may_be_a_body(referent):
                return referent
    return None


def _binder(scene: Scene, reflexive: int, group: str) -> Referent | None:
    for head in binding.coarguments(scene.parse, scene.analysis.clauses, reflexive):
        referent = scene.joined.get(head) if group == "plural" else None
        referent = referent or scene.referent_at(head)
        if referent and referent.count and group in referent.traits.groups:
            return referent
    return None


def _unnamed(scene: Scene, head: int, groups: frozenset[str]) -> Referent:
    """Someone who is known only by a pronoun."""
    traits = scene.vocabulary.of_noun(scene.parse.words[head])
    traits = traits._replace(kind="person", groups=groups)
    return Referent(scene.analysis.segment, scene.parse, head, traits, set())


def _place(referent: Referent, scene: Scene, head: int) -> None:
    """Give it its last mention, without making it a candidate for later pronouns."""
    referent.last_sentence, referent.last_parse = scene.antecedents.now, scene.parse
    referent.last_heads = [head]
