"""Comparisons of a would-be answer with what the question asks for."""

from collections.abc import Iterator
from itertools import takewhile

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.constraints.clashes import Clash, Groups, comparison, headed_by
from semantics.qa.constraints.on_figures import is_the_whole
from semantics.qa.constraints.on_rivals import owners_of
from semantics.qa.lexis import STEM
from semantics.qa.questions.asked import YES_OR_NO
from semantics.qa.store.passages import OBJECT, SUBJECT
from semantics.qa.words import words_of
from semantics.text import ud


@comparison
def echo(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The first group's words say nothing, and the second's do not say which one."""
    question, passage = alignment.question, alignment.passage
    if question.asks == YES_OR_NO or "or" in question.passage.lower:
        return
    repeated = alignment.strengths.max(0) >= STEM.strength
    lexis, terms = alignment.lexis, alignment.lexis.terms(passage)
    is_which = question.focus in question.phrase and question.asks == "thing" and not question.sort
    empty = groups.words if is_which else groups.group(0)

    def is_new(place: int) -> bool:
        word, lower = passage.words[place], passage.lower[place]
        reference = passage.reference_at.get(place)
        if reference and not lexis.text_terms(reference.name) <= question.all_terms:
            return True
        if terms[place] and not repeated[place] and word.lemma not in empty:
            return True
        if question.is_vague and word.pos in ("PRON", "ADV", "NOUN"):
            return word.lemma not in question.lemmas
        is_a_name = word.pos == "PROPN" and lower not in question.lemmas
        return is_a_name or lower in lexis.lists["answering"]

    verbs = [t.word for t in alignment.clauses if t.kind == "verb" and t.word in alignment.shared]
    if question.asks in ("person", "thing") and question.bond and len(verbs) == 1:
        yield Clash("it repeats the question's verb", headed_by(verbs), is_plain=True)
    reason = "it only repeats the question"
    yield Clash(reason, lambda s: not any(map(is_new, range(s.start, s.end))), is_plain=True)


@comparison
def pointers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The answer is one of the words, or a bare noun after one, and refers to nothing known."""
    passage = alignment.passage
    for place in (p for p, lower in enumerate(passage.lower) if lower in groups.words):
        head = passage.words[place].head if passage.words[place].relation == ud.DET else place
        others = {passage.words[child].pos for child in passage.children[head]}
        if head not in passage.reference_at and others <= {"ADP", "DET", "PUNCT"}:
            yield Clash(f"“{passage.lower[place]}” only points elsewhere", headed_by([head]))


@comparison
def counts(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    words = alignment.passage.words

    def has_no_number(stretch: Stretch) -> bool:
        return not any(
            word.pos == "NUM" or word.lemma in groups.words or any(map(str.isdigit, word.form))
            for word in words[stretch.start : stretch.end]
        )

    question = alignment.question
    if question.asks == "count" or question.passage.lower[question.gap] == "year":
        yield Clash("it has no number", has_no_number, is_plain=True)


@comparison
def counted_nouns(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    passage, focus = alignment.passage, alignment.question.focus
    sought = alignment.partners(focus) if focus and alignment.question.asks == "count" else []
    above = {head for word in sought for head in passage.lineages[word]}
    for figure in (w for w, word in enumerate(passage.words) if sought and word.pos == "NUM"):
        noun = passage.phrase_head(figure)
        is_another = passage.words[noun].tag in ("NNS", "$") and noun not in above
        follows_a_singular = passage.words[figure - 1].tag in ("NN", "NNP")
        is_a_label = figure - 1 in sought and follows_a_singular  # Bus 27
        if is_another or is_a_label or is_the_whole(passage, figure):
            yield Clash("it counts something else", headed_by([figure, noun]))


@comparison
def places(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    passage, words = alignment.passage, words_of(alignment.lexis.language)

    def is_no_place(stretch: Stretch) -> bool:
        head = passage.words[stretch.head]
        is_an_idiom = (
            passage.lower[stretch.head - 1] == "in"
            and head.tag != "NNS"
            and words.is_abstract(head.lemma, head.form[0].isupper())
        )
        return is_an_idiom or (head.pos == "VERB" and stretch.start == stretch.head)

    if alignment.question.asks == "place":
        yield Clash("it is no place", is_no_place, is_plain=True)


@comparison
def kinds(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A group has what a question asks for, and kinds of entity that cannot answer it."""
    passage, lexis, key = alignment.passage, alignment.lexis, f"asks {alignment.question.asks}"
    excluded = groups.rivals([key])

    def is_excluded(stretch: Stretch) -> bool:
        value = passage.value_at.get(stretch.head)
        kind = "date" if stretch.head in passage.years else value.kind if value else ""
        head = passage.words[stretch.head]
        kind = kind or ("role" if lexis.names_a_role(head.lemma) else head.pos)
        is_a_clause = any(stretch.start <= w for w in passage.dependents(stretch.head, ud.COP))
        if is_a_clause and key == "asks person":
            return True
        values = (passage.value_at.get(w, value) for w in range(stretch.start, stretch.end))
        return kind in excluded and all(each == value for each in values)

    if excluded:
        yield Clash("it is of another kind", is_excluded, is_plain=True)


@comparison
def sorts(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, words, focus = alignment.question, alignment.passage.words, alignment.question.focus
    if question.asks != "thing" or focus is None or focus not in question.phrase:
        return
    sought = question.passage.words[focus]
    others = groups.rivals([sought.supersense, f"noun.{sought.lemma}"])  # `animal` is in noun.Tops

    def is_of_another_sort(stretch: Stretch) -> bool:
        head = words[stretch.head]
        is_other = head.pos == "NOUN" and head.supersense in others
        return is_other and not alignment.is_a(stretch.head, focus)

    if others and focus in alignment.missing:
        yield Clash(f"it is no “{sought.form}”", is_of_another_sort)


@comparison
def classes(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A group has what is asked for, and all that can make a common noun answer it."""
    passage, asks = alignment.passage, alignment.question.asks
    suited = groups.rivals([f"asks {asks}"])

    def is_unsuited(stretch: Stretch) -> bool:
        head, words = passage.words[stretch.head], passage.words[stretch.start : stretch.end]
        signs = {passage.markers[stretch.head]}.union(*((w.pos, w.supersense) for w in words))
        is_named = stretch.head in passage.reference_at or passage.is_date(stretch.head)
        return head.pos == "NOUN" and bool(head.supersense) and not (is_named or suited & signs)

    if suited:
        yield Clash(f"it names no {asks}", is_unsuited)


@comparison
def lost_negations(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage
    if question.asks == YES_OR_NO or question.is_negative:
        return
    signs = (place for place, lower in enumerate(passage.lower) if lower in groups.words)
    negators = {passage.words[sign].head: sign for sign in signs}
    denied = {p.head for p in passage.predicates if p.negated and p.kind == "verb"} & {*negators}
    purposes = (told.head for told in alignment.clauses if passage.markers[told.head] == "to")
    means = {passage.words[purpose].head for purpose in purposes if question.asks == "manner"}

    def loses_it(stretch: Stretch) -> bool:
        verbs = denied & {stretch.head, *means.intersection(passage.lineages[stretch.head])}
        return any(v in means or not stretch.start <= negators[v] < stretch.end for v in verbs)

    if denied:
        yield Clash("the text denies it", loses_it, is_plain=True)


@comparison
def denied_things(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The words are the determiners that leave open whether there is such a thing."""
    question, passage = alignment.question, alignment.passage
    if question.asks == YES_OR_NO or question.is_negative or alignment.clauses:
        return
    for told in (each for each in passage.predicates if each.negated):
        for bond in passage.arguments(told.word, OBJECT):
            is_all_there = alignment.shared <= set(range(bond.start, bond.end))
            if is_all_there and passage.lower[bond.start] in groups.words:
                yield Clash("the text does not say that there is one")


@comparison
def expected_things(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """All that the question names is in the object of one of these verbs: to forecast a profit."""
    question, passage = alignment.question, alignment.passage
    is_about_facts = not question.is_about_what_may_be and groups.words.isdisjoint(question.lemmas)
    for told in (p for p in passage.predicates if p.lemma in groups.words and is_about_facts):
        for bond in passage.arguments(told.word, OBJECT):
            is_all_there = alignment.shared <= set(range(bond.start, bond.end))
            if is_all_there and bond.word in alignment.shared:
                yield Clash(f"the text only has it after “{passage.words[told.word].form}”")


@comparison
def dimensions(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A group has the words and the units of one dimension."""
    question, passage = alignment.question, alignment.passage
    sought = "" if question.focus is None else question.passage.words[question.focus].lemma
    others = groups.words - groups.rivals([sought]) - question.lemmas

    def measures_another(stretch: Stretch) -> bool:
        words = passage.words[stretch.start : stretch.end + 2]
        lemmas = (w.lemma for w in takewhile(lambda w: w.pos not in ("CCONJ", "VERB"), words))
        return not others.isdisjoint(lemmas)

    if sought in groups.words:
        yield Clash(f"it measures something other than “{sought}”", measures_another)


@comparison
def identities(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Who or where something is does not follow from what else takes part in an event with it."""
    question, passage, lists = alignment.question, alignment.passage, alignment.lexis.lists
    is_copular = question.verb == "be" and question.focus not in question.phrase
    is_asked = question.verb == "be" and question.asks in ("person", "place")
    is_asked = is_asked or question.asks_for_a_definition
    nouns = alignment.partners(question.anchor) if is_asked and question.anchor is not None else []
    verbs = (told for told in passage.predicates if told.kind == "verb")
    for told in (verb for verb in verbs if verb.word not in alignment.shared):
        bonds = passage.arguments(told.word)
        taken = {bond.slot for bond in bonds if bond.word in nouns}
        if taken and told.stance in ("wished", "supposed") and told.lemma in lists["linking"]:
            yield Clash(f"“{passage.words[told.word].form}” is not stated as a fact")
        taken -= {"as", "open_complement"}
        if question.asks == "place":  # it is where it acts, unless it acts on something else
            taken = taken & {SUBJECT} if any(bond.slot == OBJECT for bond in bonds) else set()
        if taken and told.lemma not in {*lists["linking"], *lists["standing"], *groups.words}:
            others = {bond.word for bond in bonds if bond.word not in nouns and bond.slot != "as"}
            reason = f"the text only joins them by “{passage.words[told.word].form}”"
            yield Clash(reason, headed_by(others))
    if question.asks_for_a_definition:
        yield Clash("it only describes it", lambda each: passage.words[each.head].pos == "ADJ")
    for noun in alignment.partners(question.focus) if question.focus and is_copular else ():
        if passage.words[noun].relation == ud.NSUBJ:  # the effect of Velmin is not Velmin
            yield Clash("it only says whose it is", headed_by(owners_of(passage, noun)))
