"""A shortcut for a passage of one sentence. Most of those link nothing, or only `I` and `my`."""

from semantics.discourse.agreement import PARTICIPANTS, Vocabulary
from semantics.discourse.nominals import NAME_KINDS, NOUNS, Analysis
from semantics.discourse.referents import Reference
from semantics.discourse.resolver import Resolver
from semantics.parsing.parses import Parse
from semantics.text import ud


def references_within(analysis: Analysis, vocabulary: Vocabulary) -> dict[int, Reference]:
    """The resolver's links. It reads the nouns only if one of them may be linked."""
    parse, groups = analysis.parse, vocabulary.pronouns
    pronouns = [place for place, word in enumerate(parse.words) if word.word in groups]
    with_nouns = _may_repeat_a_noun(analysis, vocabulary) or any(
        groups[parse.words[place].word] not in PARTICIPANTS and _may_have_antecedent(parse, place)
        for place in pronouns
    )
    if not with_nouns and len(pronouns) < 2:
        return {}
    return Resolver(vocabulary).read(analysis, with_nouns)


def _may_have_antecedent(parse: Parse, pronoun: int) -> bool:
    relation = parse.relations[pronoun]
    is_main_subject = relation in ud.SUBJECTS and parse.heads[parse.heads[pronoun]] < 0
    return relation != ud.EXPL and not (is_main_subject and pronoun == 0)


def _may_repeat_a_noun(analysis: Analysis, vocabulary: Vocabulary) -> bool:
    parse, lists = analysis.parse, vocabulary.words
    if ud.APPOS in parse.relations or ud.VOCATIVE in parse.relations:
        return True
    nouns = [word for word in parse.words if word.pos in NOUNS]
    keys = {noun.key for noun in nouns}
    if len(keys) < len(nouns) or any(c.lemma in lists["known_object"] for c in analysis.clauses):
        return True
    if not analysis.entities and all(noun.is_lower for noun in nouns):
        return False
    names = [entity.text for entity in analysis.entities if entity.kind in NAME_KINDS]
    return (
        not keys.isdisjoint(vocabulary.for_names)  # the company
        or (len(names) > 1 and (ud.COP in parse.relations or any(map(str.isupper, names))))
        or (ud.ACL in parse.relations and any(w.word in lists["naming"] for w in parse.words))
    )
