"""How a clause is joined to the word above it, as far as that bears on its truth."""

from typing import Any

from semantics.clauses.governors import Governors, Shape
from semantics.clauses.stances import Signs
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.text import ud

_COPULA = frozenset([ud.COP])


class ClauseShapes:
    """Tests on a dependent clause, with a language's function words."""

    def __init__(self, settings: dict[str, Any], governors: Governors) -> None:
        self._governors = governors
        self._lists = word_sets(settings["status"] | settings["tags"] | settings["clauses"])
        self._participles = self._lists.get("passive_participle", frozenset())

    def of(self, parse: Parse, head: int, marker: str, signs: Signs) -> Shape | None:
        """None if the clause only modifies the word."""
        lists, governor = self._lists, parse.heads[head]
        is_adverbial = parse.relations[head] == ud.ADVCL
        if is_adverbial and head < governor:
            return None
        is_passive = self._is_passive(parse, governor)
        if signs.tense is not None or marker in lists["that"]:
            if is_adverbial and marker not in lists["that"]:
                return None
            is_felt = is_passive or parse.relations[head] in ud.CLAUSAL_SUBJECTS
            return Shape.PASSIVE_THAT if is_felt else Shape.THAT
        if marker in lists["preventing_markers"]:
            return Shape.FROM
        if marker in lists["judging_markers"]:
            return Shape.FOR
        is_infinitive = self.is_infinitive(marker)
        if is_adverbial and not is_infinitive and marker not in lists["gerund_markers"]:
            return None
        if is_passive:
            is_judged = parse.relations[head] in ud.CLAUSAL_SUBJECTS  # it is nice to be asked
            return None if is_judged and is_infinitive else Shape.PASSIVE_TO
        doer = parse.child(governor, ud.OBJECTS)
        if doer is not None and is_adverbial and not self._governors.can_act(parse.words[doer]):
            return None  # press the knob to open it
        if doer is not None or parse.relations[head] == ud.CCOMP:
            return Shape.OBJECT_TO
        if is_infinitive:
            is_adjacent = parse.span(head)[0] == governor + 1
            return Shape.TO if not is_adverbial else Shape.PURPOSE if is_adjacent else None
        return Shape.GERUND

    def is_infinitive(self, marker: str) -> bool:
        return marker.rpartition("_")[2] in self._lists["infinitive"]

    def _is_passive(self, parse: Parse, word: int) -> bool:
        if parse.words[word].pos == "ADJ" or parse.child(word, ud.PASSIVE_SIGNS) is not None:
            return True
        is_participle = parse.words[word].xpos in self._participles
        return is_participle and parse.child(word, ud.AUXILIARIES) is None

    def is_a_clause(self, parse: Parse, head: int) -> bool:
        return parse.words[head].pos == "VERB" or parse.child(head, _COPULA) is not None

    def is_a_condition(self, parse: Parse, head: int, marker: str) -> bool:
        """`if she had sold it`, `had she sold it`."""
        if marker or not parse.children[head]:
            return marker in self._lists["conditions"]
        opener = parse.children[head][0]
        is_inverted = parse.words[opener].word in self._lists["inverted_conditions"]
        return is_inverted and parse.child(head, ud.SUBJECTS) is not None

    def is_content(self, parse: Parse, head: int) -> bool:
        """`the rumour that Tom left`, parsed as a relative clause."""
        if parse.words[parse.heads[head]].key not in self._lists["notions"]:
            return False
        opener, subject = parse.span(head)[0], parse.child(head, ud.SUBJECTS)
        return parse.words[opener].word in self._lists["that"] and subject != opener

    def is_a_consequence(self, parse: Parse, head: int) -> bool:
        """`so tired that she slept`."""
        above = parse.heads[head]
        return (
            above > 0
            and parse.words[above - 1].word in self._lists["degree"]
            and parse.words[above].pos in ("ADJ", "ADV", "VERB")
            and parse.marker(head) in self._lists["that"]
        )

    def is_done_for(self, parse: Parse, head: int) -> bool:
        """`had the car repaired`, `opened it using a knife`."""
        word, lists = parse.words[head], self._lists
        if parse.marker(head) or parse.child(head, ud.AUXILIARIES) is not None:
            return False
        is_arranged = parse.words[parse.heads[head]].key in lists["having_done"]
        return (is_arranged and word.xpos in self._participles) or word.word in lists[
            "accompanying"
        ]

    def has_one_who_feels(self, parse: Parse, verb: int) -> bool:
        """`Ann was gutted that ...`, unlike `it was decreed that ...`."""
        subject = parse.child(verb, ud.SUBJECTS)
        is_verb = parse.words[verb].pos == "VERB"
        return is_verb and subject is not None and parse.words[subject].word != "it"

    def has_subject_after_for(self, parse: Parse, head: int) -> bool:
        """`for Tom to leave`, which no governor makes a fact."""
        opener, _, last = parse.marker(head).partition("_")
        return opener in self._lists["judging_markers"] and last in self._lists["infinitive"]
