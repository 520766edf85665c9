"""What a definite description may repeat: `the animal` a dog, and `the firm` Acme."""

from semantics.discourse.agreement import PERSONAL, SOMETIMES, Vocabulary
from semantics.discourse.antecedents import Antecedents
from semantics.discourse.referents import Referent
from semantics.parsing.parses import Parse
from semantics.text import ud

_LANDMARKS = frozenset(["noun.artifact", "noun.object"])
_COMPLEMENTS = frozenset([ud.NMOD, ud.NMOD_POSS])


def with_its_words(new: Referent, namesakes: list[Referent]) -> list[Referent]:
    """Those with its head and its modifiers. A firm's name may be plural: `Acme Lines`."""
    return [
        old
        for old in namesakes
        if old.count and new.words <= old.words and _same_complement(old, new)
        if old.traits.plural == new.traits.plural
        or (old.name and old.traits.kind == "organisation")
    ]


def _same_complement(old: Referent, new: Referent) -> bool:
    """The capital of France is not the capital of Spain."""
    if (complement := new.parse.child(new.head, _COMPLEMENTS)) is None:
        return True
    if (earlier := old.parse.child(old.head, _COMPLEMENTS)) is None:
        return new.parse.marker(complement) != "of"
    return new.parse.words[complement].key == old.parse.words[earlier].key


def names_of_its_kind(
    new: Referent, antecedents: Antecedents, vocabulary: Vocabulary
) -> list[Referent]:
    """The recent names that `the company` or `the woman` can stand for."""
    noun, lists = new.parse.words[new.head].key, vocabulary.words
    if new.traits.plural or _is_restricted(new.parse, new.head, vocabulary):
        return []
    kind = "organisation" if noun in lists["businesses"] else new.traits.kind
    barred = lists["public_bodies"] if noun in lists["businesses"] else frozenset()
    return [
        old
        for old in antecedents.recent()
        if old.name and barred.isdisjoint(old.name.words) and _may_be(old, kind, new.traits.gender)
        if kind != "place" or not _is_a_landmark(old, vocabulary)
    ]


def _is_restricted(parse: Parse, head: int, vocabulary: Vocabulary) -> bool:
    """`The oil company` may be any company; `the new company` and `the city of Rome` may not."""
    return any(
        parse.words[child].key in vocabulary.words["contrasting"]
        or parse.marker(child) == "of"
        or parse.relations[child] == ud.APPOS  # it has a name of its own
        for child in parse.children[head]
    )


def _is_a_landmark(place: Referent, vocabulary: Vocabulary) -> bool:
    """`Alder Bridge` and `the river Wen` are places, but neither is `the city`."""
    wordnet = vocabulary.wordnet
    senses = (synset for word in place.words for synset in wordnet.synsets(word, "n")[:1])
    return len(place.words) > 1 and not _LANDMARKS.isdisjoint(map(wordnet.supersense_of, senses))


def _may_be(named: Referent, kind: str, gender: str) -> bool:
    traits = named.traits
    if kind == "person":
        return traits.kind == kind and {traits.gender or traits.usual_gender, gender} != {"m", "f"}
    return traits.kind in (kind, "") and named.pronoun not in PERSONAL


def last_of_its_kind(
    new: Referent, antecedents: Antecedents, vocabulary: Vocabulary
) -> list[Referent]:
    """What `the animal` repeats: one thing of that kind, from the sentences just before."""
    if not new.traits.filler.senses or len(new.words) > 1:
        return []
    if new.parse.child(new.head, _COMPLEMENTS) is not None:
        return []
    (kind, _, _), *_ = new.traits.filler.senses
    for old in antecedents.recent(vocabulary.settings["description_reach"]):
        is_alike = old.traits.plural == new.traits.plural and not old.members
        if is_alike and old.last_sentence < antecedents.now and _is_a(old, kind):
            return [old]
    return []


def _is_a(referent: Referent, kind: int) -> bool:
    for rank, (synset, share, ancestors) in enumerate(referent.traits.filler.senses):
        if rank and share < SOMETIMES:
            break
        if kind != synset and kind in ancestors:
            return True
    return False
