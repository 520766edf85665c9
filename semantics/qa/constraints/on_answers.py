"""Comparisons of a would-be answer with what the question asks for."""

from collections.abc import Iterator

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.constraints.clashes import Clash, Groups, by_name
from semantics.qa.lexis import STEM
from semantics.qa.questions.asked import YES_OR_NO
from semantics.text import ud


def echo(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage
    if question.asks == YES_OR_NO or "or" in question.passage.lower:
        return
    repeated = alignment.strengths.max(0) >= STEM.strength
    referring = {
        r.word
        for r in passage.references
        if not alignment.lexis.text_terms(r.name) <= question.all_terms
    }
    is_new = [
        (bool(terms) and not repeated[place] and word.lemma not in groups.words)
        or (word.pos == "PROPN" and passage.lower[place] not in question.lemmas)
        or place in referring
        or passage.lower[place] in alignment.lexis.lists["answering"]
        for place, (word, terms) in enumerate(
            zip(passage.words, alignment.lexis.terms(passage), strict=True)
        )
    ]
    verbs = [
        told.word
        for told in alignment.clauses
        if told.kind == "verb" and told.word in alignment.shared
    ]
    if question.asks in ("person", "thing") and question.bond and len(verbs) == 1:
        yield Clash(
            "it repeats the question's verb", rules_out=lambda s: s.head == verbs[0], is_plain=True
        )
    yield Clash(
        "it only repeats the question",
        rules_out=lambda s: not any(is_new[s.start : s.end]),
        is_plain=True,
    )


def counts(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    words = alignment.passage.words

    def has_no_number(stretch: Stretch) -> bool:
        return not any(
            word.pos == "NUM" or word.lemma in groups.words or any(map(str.isdigit, word.form))
            for word in words[stretch.start : stretch.end]
        )

    if alignment.question.asks == "count":
        yield Clash("it has no number", rules_out=has_no_number, is_plain=True)


def places(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    passage = alignment.passage

    def is_no_place(stretch: Stretch) -> bool:
        head = passage.words[stretch.head]
        is_an_idiom = head.lemma in groups.words and passage.lower[stretch.head - 1] == "in"
        return is_an_idiom or (head.pos == "VERB" and stretch.start == stretch.head)

    if alignment.question.asks == "place":
        yield Clash("it is no place", rules_out=is_no_place, is_plain=True)


def kinds(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A group says what a question asks for, and the kinds of entity that cannot answer it."""
    passage, key = alignment.passage, f"asks {alignment.question.asks}"
    excluded = groups.rivals([key])

    def is_excluded(stretch: Stretch) -> bool:
        value = passage.value_at.get(stretch.head)
        kind = "date" if stretch.head in passage.years else value.kind if value else ""
        is_a_clause = any(stretch.start <= w for w in passage.dependents(stretch.head, ud.COP))
        if is_a_clause and alignment.question.asks == "person":
            return True
        return kind in excluded and not any(
            passage.value_at.get(w, value) != value for w in range(stretch.start, stretch.end)
        )

    if excluded:
        yield Clash("it is of another kind", rules_out=is_excluded, is_plain=True)


ALL = by_name(echo, counts, places, kinds)
