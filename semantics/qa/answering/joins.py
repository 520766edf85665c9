"""Whether the words that a question relates are related in the same way in a sentence."""

from collections import Counter

from semantics.qa.answering.alignment import Alignment, distances
from semantics.qa.constraints.clashes import leads
from semantics.qa.lexis import WITHIN
from semantics.qa.store.passages import OBJECT, SUBJECT, Passage
from semantics.text import ud

_SLACK = 1.0  # how much further apart two words may stand in the sentence than in the question


def is_joined_alike(alignment: Alignment, is_contradicted: bool, clashing: set[int]) -> bool:
    """A contradicted sentence is known to differ, at the `clashing` words if at any."""
    question, kind = alignment.question, alignment.passage.setting.kind
    if kind == "cell" or (kind == "item" and not alignment.clauses):
        return True  # the layout joins them
    if _shares_a_partner(alignment):
        return False
    if question.verb == "be" and _is_located(alignment):
        return True
    if not is_contradicted and not all(_is_marked_alike(alignment, p) for p in alignment.places):
        return False
    slack = _SLACK
    if "there" in question.passage.lower[:3]:  # is there a bank in Leeds
        has_clause, slack = (
            is_contradicted
            or alignment.lexis.lists["negators"].isdisjoint(alignment.passage.lower),
            2 * _SLACK,
        )
    elif question.verb == "be" and not (is_contradicted and alignment.missing):
        has_clause = _is_described(alignment)
    else:
        has_clause = bool(alignment.clauses or alignment.missing or alignment.in_setting)
        has_clause = has_clause and (is_contradicted or _keeps_its_roles(alignment))
    others = (place for place in alignment.places if clashing.isdisjoint(alignment.partners(place)))
    return has_clause and all(_keeps_its_place(alignment, place, slack) for place in others)


def _shares_a_partner(alignment: Alignment) -> bool:
    """Whether one word would have to stand for two: Is there tea in iced tea?"""
    counts = Counter(alignment.question.terms.values())
    return any(
        0 < len(alignment.partners(p)) < counts[terms]
        for p, terms in alignment.question.terms.items()
    )


def _keeps_its_roles(alignment: Alignment) -> bool:
    for told in alignment.clauses[:1]:
        agreement = alignment.agreements[told.word]
        is_displaced = any(
            given.word not in alignment.in_setting for given, _ in agreement.replaced
        )
        if (agreement.moved or is_displaced) and told.lemma not in alignment.lexis.lists["mutual"]:
            return False
    return True


def _keeps_its_place(alignment: Alignment, place: int, slack: float) -> bool:
    """Whether a word's partner stands about as near to the partner of the word above it."""
    asked, passage, words = alignment.question.passage, alignment.passage, alignment.partners(place)
    above = next((p for p in asked.lineages[place][1:] if alignment.partners(p)), None)
    if not words or above is None:
        return True
    if asked.words[place].relation == ud.ADVCL and _is_negated(asked, place) != _is_negated(
        passage, words[0]
    ):
        return False  # if it has shipped; if it has not shipped
    others = alignment.partners(above)
    is_inverted = all(word in passage.lineages[other][1:] for word in words for other in others)
    if (
        asked.words[place].relation == ud.COMPOUND
        and is_inverted
        and passage.markers[passage.phrase_head(others[0])]
    ):
        return False  # a toll bridge; the tolls on the bridge
    bonds = (bond for word in words for bond in passage.bonds_of[passage.phrase_head(word)])
    nearest = min(distances(passage)[word, other] for word in words for other in others)
    return (
        any(bond.predicate in others for bond in bonds)
        or nearest <= distances(asked)[place, above] + slack
    )


def _is_marked_alike(alignment: Alignment, place: int) -> bool:
    """Whether a noun has the preposition of one of its partners, or a like one, or none."""
    asked, passage, words = alignment.question.passage, alignment.passage, alignment.partners(place)
    is_converse = any(alignment.agreements[told.word].slots for told in alignment.clauses)
    is_spanned = any(pair.likeness == WITHIN for pair in alignment.candidates[place])
    if is_converse or is_spanned or not words or not asked.dependents(place, ud.CASE):
        return True
    alike = [{asked.markers[place], ""}, *map(set, alignment.lexis.settings["markers"]["alike"])]
    pairs = ({asked.markers[place], passage.markers[passage.phrase_head(word)]} for word in words)
    is_beside = any(
        asked.markers[place] in leads(passage, word) for word in words
    )  # with or without
    return is_beside or any(pair <= group for pair in pairs for group in alike)


def _is_negated(passage: Passage, head: int) -> bool:
    return any(predicate.negated for predicate in passage.predicates if predicate.head == head)


def _sides(alignment: Alignment) -> tuple[set[int], set[int]]:
    """The sentence's phrases for the subject of a `be` question, and for what is said of it."""
    question, places = alignment.question, alignment.places
    subjects = (bond.word for bond in question.given if bond.slot == SUBJECT)
    subject = next((word for word in subjects if word in places), places[0])
    head = question.predicate.head if question.predicate else subject
    said = head if head in places and head != subject else places[-1]
    asked, heads = question.passage.phrase_head, alignment.passage.phrase_head
    attributes = set(map(heads, alignment.partners(said)))
    for figure in (p for p in places if question.passage.words[p].pos == "NUM"):
        if asked(figure) == asked(said) and alignment.partners(figure):  # the 8 of $8 million
            attributes &= set(map(heads, alignment.partners(figure)))
    return set(map(heads, alignment.partners(subject))), attributes


def _is_described(alignment: Alignment) -> bool:
    """Whether a copula, an apposition or a title says the one of the other."""
    passage, (subjects, attributes) = alignment.passage, _sides(alignment)
    if not subjects:
        return bool(alignment.in_setting)
    linking = {p.word for p in passage.predicates if p.lemma in alignment.lexis.lists["linking"]}

    def links(words: set[int]) -> set[int]:
        """The words, what they are apposed to, and the predicates that link them to others."""
        apposed = {passage.words[w].head for w in words if passage.words[w].relation == ud.APPOS}
        predicates = {bond.predicate for word in words for bond in passage.bonds_of[word]}
        return words | apposed | (predicates & (linking | attributes))

    return not links(subjects).isdisjoint(
        links({passage.conjuncts(word)[0] for word in attributes} | attributes)
    )


def _is_located(alignment: Alignment) -> bool:
    """`Is it in Scotland?` is settled by `It stands on the coast of Scotland`."""
    passage, asked, lists = alignment.passage, alignment.question.passage, alignment.lexis.lists
    if asked.markers[asked.phrase_head(alignment.places[-1])] not in lists["within"]:
        return False
    subjects, places = _sides(alignment)
    for place in places:
        for word in passage.lineages[place]:
            marker, above = passage.markers[word], passage.words[word].head
            if marker not in lists["within"] and marker != "of":
                break
            clauses = (p for p in passage.predicates if p.head in (word, above))
            standing = (p.word for p in clauses if p.lemma in lists["standing"])
            located = {
                b.word for verb in standing for b in passage.arguments(verb, SUBJECT, OBJECT)
            }
            if marker != "of" and not subjects.isdisjoint({above, *located}):
                return True
    return False
