"""The order of auxiliaries, and which clauses must have tense and a subject."""

from itertools import pairwise
from typing import Any

from semantics.clauses.finder import Clause
from semantics.clauses.slots import Slot
from semantics.grammaticality.forms import Forms
from semantics.grammaticality.shapes import NOUNS, category, is_infinitive, spelling
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud

_SHARED_SUBJECT = ("relative", "conjunct", "ellipsis")
_MISFOLLOWED = "{} cannot be followed by {}."


def verb_chain(parse: Parse, clause: Clause) -> list[int]:
    """The clause's auxiliaries and its verb."""
    head, relations = clause.head, parse.relations
    if clause.kind == "verb":
        chain = parse.dependents(head, ud.AUXILIARIES)
        if chain and (copula := parse.child(head, (ud.COP,))) is not None:
            chain = [word for word in chain if word > copula or relations[word] == ud.AUX_PASS]
        return [*chain, head]
    if parse.words[head].pos == "VERB" or parse.child(head, ud.OUTER_SUBJECTS) is not None:
        return [clause.predicate]
    return parse.dependents(head, ud.AUXILIARIES_AND_COPULA)


class Auxiliaries:
    """Rejects 'she has wrote', 'she singing' and 'sings loudly'."""

    def __init__(self, settings: dict[str, Any], triggers: Triggers, forms: Forms) -> None:
        self._words, self._follows, self._forms = word_sets(settings), settings["follows"], forms
        self._finite = forms.tags["finite"]
        self._times = word_sets(settings["excluded_by"])
        triggers.add(self._modal, tags=forms.tags["modal"])
        triggers.add(self._dated, words=self._times)

    def __call__(
        self, parse: Parse, clause: Clause, chain: list[int], subject: Slot | None
    ) -> Problem | None:
        head, first = clause.head, parse.words[chain[0]]
        has_subject = bool(subject and not subject.via) or parse.child(head, (ud.EXPL,)) is not None
        marks = parse.dependents(head, (ud.MARK,))
        infinitive = [mark for mark in marks if parse.words[mark].pos == "PART"] if marks else marks
        if infinitive or len(chain) > 1:
            sequence = sorted(infinitive + chain) if infinitive else chain
            if fault := self._order(parse, sequence, has_subject):
                return fault
        if infinitive and chain[0] < infinitive[0]:  # "she is to leave"
            infinitive = []
        is_finite = not infinitive and not self._forms.of(first).isdisjoint(self._finite)
        if is_finite and has_subject:
            return None
        relation, marker = parse.relations[head], parse.marker(head)
        if parse.words[head].pos == "VERB" and parse.child(head, (ud.COP,)) is not None:
            if clause.kind == "copula":  # the plan is to go
                marker, is_finite = "", self._forms.can_be(first, "finite")
                if is_finite and has_subject:
                    return None
            else:
                relation = ud.CCOMP
        if is_finite:
            return self._subjectless(parse, head, chain[0], subject, marker)
        if subject and spelling(parse, subject.head + 1) in self._words["modal_idioms"]:
            return None
        if relation == ud.ROOT and (has_subject or marker or not self._forms.can_be(first, "base")):
            message = "{} has no tense, so it cannot head a sentence."
            return problem("auxiliary", message, parse, chain[0])
        if has_subject and relation == ud.ACL_RELCL and not infinitive:
            message = "The relative clause of {} has lost its auxiliary."
            return problem("inversion", message, parse, head)
        if (
            has_subject
            and marker.partition("_")[0] in self._words["finite_markers"]
            and (infinitive or parse.words[parse.heads[head]].key not in self._forms.mandative)
        ):
            return problem("auxiliary", "{} has no tense, which its clause needs.", parse, chain[0])
        if (
            infinitive
            and parse.words[marks[0]].word in self._words["no_infinitive"]
            and not has_subject
            and not parse.children[marks[0]]
            and marks[0] + 1 == infinitive[0]
        ):
            return problem("auxiliary", _MISFOLLOWED, parse, marks[0], infinitive[0])
        return None

    def _subjectless(
        self, parse: Parse, head: int, verb: int, subject: Slot | None, marker: str
    ) -> Problem | None:
        words, lists = parse.words, self._words
        if marker in lists["questioning"] and words[head].pos == "VERB":
            return problem("valency", "{} has no subject.", parse, verb)
        if subject and subject.via in _SHARED_SUBJECT:
            return None
        relation = parse.relations[head]
        is_tag = relation in (ud.PARATAXIS, ud.CONJ) and words[head].pos in ("PRON", "ADV")
        is_bare = words[verb].xpos not in self._finite or self._forms.can_be(words[verb], "base")
        is_joined = (
            relation == ud.CONJ and words[verb].pos == category(parse, parse.heads[head]) == "AUX"
        )
        if is_tag or is_bare or is_joined or marker in lists["comparatives"]:
            return None
        if self._follows_place(parse, head, verb) or self._follows_set_off_phrase(parse, verb):
            return None
        kind = "inversion" if words[-1].word == "?" else "valency"
        return problem(kind, "{} has no subject.", parse, verb)

    def _follows_set_off_phrase(self, parse: Parse, verb: int) -> bool:
        """After a quotation or an aside, the parse may have lost a subject that is there."""
        earlier = parse.words[:verb]
        return any(word.pos == "PUNCT" for word in earlier) and any(
            word.pos in NOUNS for word in earlier
        )

    def _follows_place(self, parse: Parse, head: int, verb: int) -> bool:
        """'In the hall is a clock', parsed with the clock as predicate."""
        place = parse.child(head, (ud.OBL,))
        is_copula = parse.relations[verb] == ud.COP and parse.words[head].pos in ("NOUN", "PROPN")
        return is_copula and place is not None and place < verb

    def _order(self, parse: Parse, sequence: list[int], has_subject: bool) -> Problem | None:
        words, lists, follows = parse.words, self._words, self._follows
        for first, second in pairwise(sequence):
            word, following = words[first], words[second]
            allowed = follows.get(word.xpos) or follows.get(word.word) or follows.get(word.key)
            if (
                following.pos == "PART"
                and word.pos == "AUX"
                and word.key not in lists["with_infinitive"]
            ):
                return problem("auxiliary", _MISFOLLOWED, parse, first, second)
            if not allowed or following.pos == "PART":
                continue
            is_barred = False
            if following.pos == "AUX" and word.word not in lists["ambiguous"]:
                is_order = first == 0 and words[-1].word != "?"  # "don't you be late"
                is_barred = (
                    has_subject
                    and not is_order
                    and f"{word.key} {following.key}" in lists["barred"]
                )
                is_barred = is_barred or any(
                    f"{form} {following.word}" in lists["barred_words"]
                    for form in (word.word, word.key)
                )
            if (is_barred or self._forms.of(following).isdisjoint(allowed)) and words[
                second - 1
            ].word not in lists["modal_idioms"]:
                return problem("auxiliary", _MISFOLLOWED, parse, first, second)
        return None

    def _modal(self, parse: Parse, place: int) -> Problem | None:
        """'must to go', and 'ought go'."""
        word, is_auxiliary = parse.words[place].word, parse.relations[place] == ud.AUX
        if word in self._words["with_infinitive"]:
            head = parse.heads[place]
            if is_auxiliary and head == place + 1 and word in self._words["needs_infinitive"]:
                return problem("auxiliary", _MISFOLLOWED, parse, place, head)
        elif (
            not is_auxiliary
            and (verb := parse.child(place, (ud.XCOMP,))) is not None
            and is_infinitive(parse, verb)
            and parse.relations[place] == ud.ROOT
        ):
            return problem("auxiliary", _MISFOLLOWED, parse, place, place + 1)
        return None

    def _dated(self, parse: Parse, place: int) -> Problem | None:
        """'will come yesterday', 'came tomorrow'."""
        head = parse.heads[place]
        if (
            parse.relations[place] not in (ud.OBL_UNMARKED, ud.ADVMOD)
            or parse.relations[head] != ud.ROOT
        ):
            return None
        chain = parse.dependents(head, ud.AUXILIARIES_AND_COPULA)
        verb = parse.words[chain[0] if chain else head]
        if parse.child(head, (ud.XCOMP, ud.CCOMP, ud.ADVCL)) is not None:
            return None
        if (verb.word if chain else verb.xpos) in self._times[parse.words[place].word]:
            return problem("auxiliary", "{} does not suit the tense of {}.", parse, place, head)
        return None
