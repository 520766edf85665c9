"""A subject's agreement with its verb."""

from functools import lru_cache
from typing import Any

from semantics.clauses.finder import Clause
from semantics.clauses.slots import Slot
from semantics.grammaticality.forms import Forms
from semantics.grammaticality.nouns import Nouns
from semantics.grammaticality.shapes import first_verb, spelling
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud
from semantics.text.tokens import CACHED_WORDS

DISAGREES = "{} does not agree with {}."
_AFTER_ANOTHER_NOUN = frozenset([ud.CONJ, ud.NMOD, ud.APPOS])


class Agreement:
    """Rejects 'the dogs barks', and a subject in the object case."""

    def __init__(
        self, settings: dict[str, Any], triggers: Triggers, forms: Forms, nouns: Nouns
    ) -> None:
        self._settings, self._words = settings, word_sets(settings)
        self._forms, self._nouns, self._finite = forms, nouns, forms.tags["finite"]
        self._subjects_of = lru_cache(CACHED_WORDS)(self._numbers_taken)
        triggers.add(self._raised, relations=[ud.EXPL])
        triggers.add(self._compared, words=settings["comparing"])

    def _numbers_taken(self, verb: Lexeme) -> list[str]:
        """Empty if it takes any."""
        rows = [self._settings["tags"].get(tag) for tag in self._forms.of(verb) & self._finite]
        by_tag = [number for row in rows for number in row] if all(rows) else []
        return list(self._settings["words"].get(verb.word, by_tag))

    def __call__(self, parse: Parse, clause: Clause, verb: int, subject: Slot) -> Problem | None:
        """`verb` is the first of the clause's verbs."""
        noun, via = subject.head, subject.via
        is_finite = parse.words[verb].xpos in self._finite or (
            not via and parse.relations[clause.head] == ud.ROOT
        )
        if is_finite and via in ("", "relative", "conjunct"):
            if self._disagrees(parse, verb, noun) and not self._is_excused(parse, verb, subject):
                return problem("agreement", DISAGREES, parse, verb, noun)
            case = parse.words[noun].features.get("case")
            if (
                not via
                and case in ("accusative", "reflexive")
                and not self._is_informal(parse, noun)
            ):
                return problem("case", "{} is in the object case, but is a subject.", parse, noun)
        return None

    def _disagrees(self, parse: Parse, verb: int, noun: int) -> bool:
        if not (allowed := self._subjects_of(parse.words[verb])):
            return False
        is_clause = parse.relations[noun] in ud.CLAUSAL_SUBJECTS
        number = "singular" if is_clause else self._nouns.number(parse, noun)
        return number is not None and number not in allowed

    def _is_informal(self, parse: Parse, pronoun: int) -> bool:
        """'Me and Ann left', but not 'her and I'."""
        cases = [parse.words[c].features.get("case") for c in parse.dependents(pronoun, (ud.CONJ,))]
        return bool(cases) and "nominative" not in cases

    def _is_excused(self, parse: Parse, verb: int, subject: Slot) -> bool:
        """A doubtful antecedent, a list after its verb, a command, a wish, or an idiom."""
        noun, lists = subject.head, self._words
        conjuncts = parse.dependents(noun, (ud.CONJ,))
        if subject.via == "relative":
            return self._has_rival_antecedent(parse, noun, verb)
        if parse.words[verb].word == parse.words[verb].key and self._is_demanded(parse, verb):
            return True
        if parse.words[verb].word in lists["subjunctive"] and self._is_unreal(parse, verb):
            return True
        is_order = min(noun, verb) == 0 and parse.words[-1].word != "?"
        if is_order and parse.words[noun].word in lists["addressed"]:
            return parse.words[-1].word == "!" or verb == 0
        if noun < verb:
            return spelling(parse, noun + 1) in lists["modal_idioms"]
        opening = " ".join(word.word for word in parse.words[verb : noun + 1])
        return bool(conjuncts) or opening in lists["idioms"]

    def _has_rival_antecedent(self, parse: Parse, noun: int, verb: int) -> bool:
        """In 'a lack of facts that shows', the clause may belong to either noun."""
        if parse.relations[noun] in _AFTER_ANOTHER_NOUN:
            return True
        return any(word.pos in ("NOUN", "PROPN", "PUNCT") for word in parse.words[noun + 1 : verb])

    def _is_demanded(self, parse: Parse, verb: int) -> bool:
        """'insist that she leave'."""
        governor = parse.heads[verb]
        return governor >= 0 and parse.words[governor].key in self._forms.mandative

    def _is_unreal(self, parse: Parse, verb: int) -> bool:
        """'if she were here', 'were she here', 'I wish she were here'."""
        if verb == 0:
            return parse.relations[parse.heads[verb]] == ud.ADVCL
        return any(
            word.key in self._words["supposing"] for word in parse.words[max(verb - 5, 0) : verb]
        )

    def _compared(self, parse: Parse, marker: int) -> Problem | None:
        """'more cakes than were baked', and 'more cakes than does Ann'."""
        head = parse.heads[marker]
        if parse.relations[marker] != ud.MARK or parse.child(head, ud.SUBJECTS) is not None:
            return None
        verb, noun = first_verb(parse, head), None
        if parse.words[verb].key in self._words["support"]:
            noun = parse.child(head, (ud.OBJ,))
        elif parse.relations[verb] == ud.AUX_PASS and parse.relations[marker - 1] == ud.OBJ:
            noun = marker - 1
        is_next = noun is not None and verb == marker + 1
        if noun is not None and is_next and self._disagrees(parse, verb, noun):
            return problem("agreement", DISAGREES, parse, verb, noun)
        return None

    def _raised(self, parse: Parse, expletive: int) -> Problem | None:
        """'There seem to be keys': the verb agrees with the subject of its infinitive."""
        head = parse.heads[expletive]
        if parse.words[expletive].word not in self._words["existential"] or expletive > head:
            return None
        verb, inner = first_verb(parse, head), parse.child(head, (ud.XCOMP,))
        noun = None if inner is None else parse.child(inner, ud.SUBJECTS)
        if noun is None or parse.child(noun, (ud.CONJ,)) is not None:
            return None
        if parse.words[verb].xpos in self._finite and self._disagrees(parse, verb, noun):
            return problem("agreement", DISAGREES, parse, verb, noun)
        return None
