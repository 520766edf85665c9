"""Comparisons of a word of the question with its rival: what the sentence has in its place."""

from collections.abc import Iterator
from functools import lru_cache

from semantics.qa.answering.alignment import Alignment, distances
from semantics.qa.constraints.clashes import (
    NOUNS,
    Clash,
    Groups,
    comparison,
    differs,
    outside,
    phrase_mates,
)
from semantics.qa.questions.asked import YES_OR_NO
from semantics.qa.store.passages import SUBJECT, Passage
from semantics.text import ud

_BESIDE = 2.5  # how far along the parse an opposite may stand from a word that both have
_SHORT, _SHORT_SENTENCE = 3, 14  # words of a question, and of a sentence
_MUCH = 0.25  # of the weight of a question's words
_UNRELATED = 0.55  # the most that the vectors of two such words have in common


@lru_cache(1)
def rivals_in(alignment: Alignment) -> list[tuple[int, int]]:
    """Pairs of a word of the question and an unmatched word of the sentence."""
    terms = alignment.lexis.terms(alignment.passage)
    lower, negators = alignment.passage.lower, alignment.lexis.lists["negators"]
    unmatched = {w for w, held in enumerate(terms) if held and lower[w] not in negators}
    unmatched -= alignment.shared
    pronouns = {w for w, told in enumerate(alignment.passage.words) if told.tag == "PRP"}
    return [
        (place, word)
        for place in alignment.places
        if place not in alignment.question.phrase
        for word in dict.fromkeys(
            _in_its_phrase(alignment, place) or _in_its_slot(alignment, place)
        )
        if word in unmatched or (word in pronouns and alignment.is_only_elsewhere(place))
    ]


def _in_its_phrase(alignment: Alignment, place: int) -> list[int]:
    """The `finance` of `finance director`, for the `sales` of `sales director`."""
    asked, passage = alignment.question.passage, alignment.passage

    def beside(word: int, is_before: bool) -> list[int]:
        mates = phrase_mates(passage, word)
        if not set(alignment.partners(place)).isdisjoint(mates):
            return []
        others = (w for w in mates if (w < word) == is_before and w not in alignment.shared)
        is_a_figure = is_figure(asked, place)
        return [w for w in others if not is_before or is_figure(passage, w) == is_a_figure]

    for mate in phrase_mates(asked, place):
        rivals = [beside(word, place < mate) for word in alignment.partners(mate)]
        if rivals and all(rivals):
            return rivals[0][::-1]
    return []


def _in_its_slot(alignment: Alignment, place: int) -> Iterator[int]:
    """What has its slot under the same verb, its marker under the same word, or the same owner."""
    asked, passage = alignment.question.passage, alignment.passage
    is_an_ordinal = asked.lower[place] in alignment.lexis.settings["figures"]
    is_nominal = is_an_ordinal or asked.words[place].pos in (*NOUNS, "NUM")
    if place not in alignment.missing or not is_nominal:
        return
    for told in alignment.clauses:
        replaced = alignment.agreements[told.word].replaced
        yield from (bond.word for given, bond in replaced if given.word == place)
    if link := _link(asked, place):
        heads = alignment.partners(asked.words[place].head) if link == "of" else alignment.shared
        children = (child for head in heads for child in passage.children[head])
        yield from (child for child in children if _link(passage, child) == link)
    for owner in owners_of(asked, place):
        owners = map(passage.phrase_head, alignment.partners(owner))
        yield from (passage.words[word].head for word in owners if _link(passage, word) == "of")


def owners_of(passage: Passage, noun: int) -> list[int]:
    return [child for child in passage.children[noun] if _link(passage, child) == "of"]


def _link(passage: Passage, place: int) -> str:
    relation = passage.words[place].relation
    if relation == ud.NMOD_POSS:
        return "of"
    return passage.markers[place] if relation in (ud.NMOD, ud.OBL) else ""


def is_figure(passage: Passage, place: int) -> bool:
    word = passage.words[place]
    is_letter = len(word.form) == 1 and word.form.isupper() and place > 0 and word.pos != "PRON"
    is_number = any(map(str.isdigit, word.form)) or word.pos == "NUM"
    return is_letter or (is_number and place not in passage.years)


def word_differs(alignment: Alignment, place: int, word: int, *explains: int) -> Clash:
    told, asked = alignment.passage.words[word], alignment.question.passage.words[place]
    return differs(told.form, asked.form, word, *explains)


@comparison
def substitutes(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Any rival at all, if nothing else sets the two apart. An answer may itself be the rival."""
    asked, passage, rivals = alignment.question.passage, alignment.passage, rivals_in(alignment)
    rivalled = {mate for place, _ in rivals for mate in (place, *phrase_mates(asked, place))}
    if {*alignment.missing} <= {*rivalled, *alignment.question.phrase}:
        for place, word in rivals:
            is_definite = passage.lower[passage.noun_phrase(word).start] in groups.words
            is_a_noun = passage.words[word].pos == "NOUN" and passage.phrase_head(word) == word
            is_a_description = asked.words[place].pos == "PROPN" and is_definite and is_a_noun
            if not is_a_description:
                own_phrase = outside([word, *phrase_mates(passage, word)])
                yield word_differs(alignment, place, word)._replace(rules_out=own_phrase)
                return


@comparison
def modifiers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, told = alignment.question.passage.lower, alignment.passage.lower
    for place, word in rivals_in(alignment):
        if told[word] in groups.rivals([asked[place]]):
            yield word_differs(alignment, place, word, place)


@comparison
def names(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Another name altogether, or another surname that is no respelling."""
    asked, passage = alignment.question.passage, alignment.passage
    for place, word in rivals_in(alignment):
        wanted, told = asked.words[place], passage.words[word]
        name = [place, *phrase_mates(asked, place)]
        is_unmatched = alignment.shared.isdisjoint(passage.noun_phrase(word))
        is_other = is_unmatched and not any(map(alignment.partners, name))
        are_surnames = wanted.relation == told.relation == ud.FLAT
        is_other_surname = are_surnames and asked.lower[place][:2] != passage.lower[word][:2]
        are_names = wanted.pos == "PROPN" and told.pos in ("PROPN", "PRON")
        if are_names and (is_other or is_other_surname) and not passage.is_date(word):
            yield word_differs(alignment, place, word, *name)
            return


@comparison
def opposites(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage
    for place in alignment.missing:
        forms = {question.passage.words[place].lemma, question.passage.lower[place]}
        antonyms = (alignment.lexis.linked("antonyms", form) for form in forms)
        prefixed = {prefix + form for form in forms for prefix in ("un", "non", "non-")}
        rivals = groups.rivals(forms).union(prefixed, *antonyms) - question.lemmas
        for word, told in enumerate(passage.words):
            plain = told.lemma.removeprefix("re") if told.pos == "VERB" else ""  # reopen
            wordings = [told.lemma, passage.lower[word], plain]
            if word in alignment.shared or rivals.isdisjoint(wordings):
                continue
            is_converse = word in alignment.agreements and alignment.agreements[word].moved
            is_near = alignment.in_setting or is_beside_the_match(alignment, word, _BESIDE)
            is_of_another = told.relation == ud.AMOD and told.head not in alignment.shared
            if is_near and not (is_converse or is_of_another):
                is_a_subjects = passage.words[passage.phrase_head(word)].relation in ud.SUBJECTS
                names_another = told.pos in NOUNS or is_a_subjects  # a boy; the left engine
                explained = [] if names_another else [place]
                yield word_differs(alignment, place, word, *explained)
                return
    verb, _, particle = question.verb.partition("_")  # turn on, turn off
    for clause in passage.predicates:
        if clause.lemma in {f"{verb}_{rival}" for rival in groups.rivals([particle])}:
            yield differs(clause.lemma, question.verb, clause.word)


def is_beside_the_match(alignment: Alignment, word: int, reach: float) -> bool:
    between = distances(alignment.passage)[word, list(alignment.shared)]
    return bool(between.size and between.min() <= reach)


def _unsaid(alignment: Alignment) -> list[int]:
    """The missing words, less a birth or a death that dates in brackets tell of."""
    passage, asked, lists = alignment.passage, alignment.question.passage, alignment.lexis.lists
    has_dates = any("(" in passage.lower[: period.word] for period in passage.periods)
    implied = lists["birth"] | lists["death"] if has_dates else frozenset()
    is_when = alignment.question.asks == "time"
    return [p for p in alignment.missing if not (is_when and asked.words[p].lemma in implied)]


@comparison
def verbs(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A short question rests on its verb, so the sentence must have something like it."""
    question, verb = alignment.question, alignment.question.predicate
    is_lacking = verb and verb.kind == "verb" and verb.word in _unsaid(alignment)
    if verb and is_lacking and len(question.terms) <= _SHORT and question.asks != YES_OR_NO:
        is_unrelated = alignment.cosines[alignment.places.index(verb.word)].max() < _UNRELATED
        if is_unrelated and verb.lemma not in groups.words:
            has_one_word = len(question.terms) - len(alignment.missing) <= 1  # or else only a doubt
            reason = f"the text has nothing like “{question.passage.words[verb.word].form}”"
            yield Clash(reason, explains=alignment.missing if has_one_word else [])


@comparison
def absences(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A weighty word that a short sentence lacks, or one that picks a thing out and no text has.

    A figure, a name, a superlative and the first group's words pick one out. The second's may be
    left unsaid.
    """
    question, asked = alignment.question, alignment.question.passage
    sought = () if question.asks in ("count", "amount") else question.phrase
    lacking = [p for p in _unsaid(alignment) if p not in sought and question.asks != YES_OR_NO]
    is_short = len(alignment.passage.words) <= _SHORT_SENTENCE
    is_much = is_short and alignment.weight_of(lacking) > _MUCH
    for place in lacking:
        word, name = asked.words[place], [place, *phrase_mates(asked, place)]
        is_whole = all(w in lacking for w in name if asked.words[w].pos == "PROPN")
        is_name = word.form[0].isdigit() or (word.pos == "PROPN" and is_whole)
        picks_out = is_name or word.tag == "JJS" or word.lemma in groups.group(0)
        matters = is_much and word.pos != "ADV" and word.lemma not in groups.group(1)
        if matters or (picks_out and not alignment.hit.is_known[alignment.places.index(place)]):
            yield Clash(f"the text lacks “{word.form}”")


@comparison
def genders(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage = alignment.question.passage, alignment.passage
    by_first_name = {"f": groups.group(0), "m": groups.group(1)}

    def gender(word: str) -> frozenset[str] | None:
        listed = (group for group in groups.sets if word.rstrip(".") in group)
        return next(listed, by_first_name.get(alignment.lexis.language.wordnet.gender(word) or ""))

    has_name = any(word.pos == "PROPN" for word in asked.words)
    for given in alignment.question.given:
        is_free = asked.words[given.word].pos == "PRON" and (given.slot == SUBJECT or not has_name)
        if not is_free or not (wanted := gender(asked.lower[given.word])):
            continue
        for clause in alignment.clauses:
            for bond in passage.arguments(clause.word, given.slot):
                first = min([bond.word, *phrase_mates(passage, bond.word)])
                is_named = passage.words[bond.word].pos != "NOUN"
                is_telling = is_named or passage.lower[first] in groups.words
                told = is_telling and gender(passage.lower[first])
                if told and told != wanted:
                    name = passage.phrase(bond.start, bond.end)
                    reason = f"“{asked.lower[given.word]}” is not “{name}”"
                    yield Clash(reason, alignment.in_clause_of(clause))
