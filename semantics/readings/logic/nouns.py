"""A noun phrase yields a quantifier, which is stored until a clause can bind it."""

from collections.abc import Sequence

from nltk.sem import logic
from nltk.sem.logic import Expression, Variable

from semantics.parsing.parses import Parse
from semantics.readings.logic.formulas import (
    Meaning,
    Quantifier,
    atom,
    bind,
    conjoin,
    constant,
    term,
)
from semantics.results import Frame
from semantics.text import ud
from semantics.text.sentences import Segment

_NAME_PARTS = (ud.COMPOUND, ud.FLAT, ud.FIXED)
_NOT_NOMINAL = frozenset([*_NAME_PARTS, ud.DET, ud.NUMMOD, ud.EXPL])
_DETERMINERS = (ud.DET, ud.DET_PREDET, ud.NMOD_POSS)


class Nouns:
    """The half of the composer that gives noun phrases their meanings."""

    def __init__(self, segment: Segment, parse: Parse, frames: Sequence[Frame]) -> None:
        self._segment, self._parse = segment, parse
        self._frames = {f.head: f for f in reversed(frames) if f.kind in ("verb", "copula")}
        self.asked: list[Variable] = []

    def _is_nominal(self, word: int) -> bool:
        parse = self._parse
        if parse.relations[word].partition(":")[0] in _NOT_NOMINAL:
            return False
        is_argument = parse.relations[word].startswith((ud.NSUBJ, ud.OBJ, ud.IOBJ))
        return parse.words[word].pos in ("NOUN", "PROPN", "PRON", "NUM") or is_argument

    def _name(self, word: int) -> Expression:
        parse, parts = self._parse, [word]
        for part in parts:
            parts += parse.dependents(part, _NAME_PARTS)
        text = "_".join(parse.words[part].key for part in sorted(parts))
        return constant(f"minus_{text}" if self._has_minus_sign(min(parts)) else text)

    def _has_minus_sign(self, word: int) -> bool:
        """A dash on a number or a currency sign, which joins it to no word before."""
        words, has_space_after, dash = self._parse.words, self._segment.has_space_after, word - 1
        if dash < 0 or words[dash].word != "-" or has_space_after(dash):
            return False
        is_joiner = (
            dash > 0 and words[dash - 1].word[-1].isalnum() and not has_space_after(dash - 1)
        )
        return words[word].pos in ("NUM", "SYM") and not is_joiner

    def _referent(self, word: int) -> Expression:
        lexeme = self._parse.words[word]
        if word in self._frames and self._frames[word].kind == "verb":
            return term(Variable(f"v{word}"))
        is_named = lexeme.pos in ("PROPN", "NUM", "PRON") and "quantifier" not in lexeme.features
        if self._is_nominal(word) and not is_named:
            return term(Variable(f"x{word}"))
        return self._name(word)

    def _properties(self, of: Expression, dependents: list[Meaning]) -> list[Expression | None]:
        """What a noun's modifiers say, with the quantifiers that nothing outside needs."""
        parse, properties = self._parse, []
        for dependent in dependents:
            relation, word = dependent.relation.partition(":")[0], dependent.head
            if dependent.formula is not None and word in self._frames:
                properties.append(dependent.formula)
            elif relation == ud.AMOD:
                adjectives = [word, *parse.dependents(word, (ud.CONJ,))]
                properties += [atom("Isa", of, self._name(adjective)) for adjective in adjectives]
            elif relation == ud.NUMMOD:
                properties.append(atom("Count", of, self._name(word)))
            elif relation in (ud.NMOD, ud.APPOS, ud.OBL):
                properties.append(bind(dependent.store, self._link(of, dependent)))
                dependent.store = []
        return properties

    def _link(self, of: Expression, dependent: Meaning) -> Expression:
        other = self._referent(dependent.head)
        if dependent.relation == ud.APPOS:
            return logic.EqualityExpression(of, other)
        if dependent.relation == ud.NMOD_POSS:
            return atom("of", of, other)
        return atom(self._parse.marker(dependent.head) or "with", of, other)

    def _noun_phrase(self, phrase: Meaning, dependents: list[Meaning]) -> None:
        head, referent = phrase.head, self._referent(phrase.head)
        kind_of_thing = self._kind_of_thing(head, dependents)
        properties = self._properties(referent, dependents)
        phrase.store = [q for dependent in dependents for q in dependent.store]
        if self._is_relative_pronoun(head):  # its antecedent fills the role
            return
        if referent == term(Variable(f"x{head}")):
            quantifier = self._quantifier(head, conjoin([kind_of_thing, *properties]))
            phrase.store.insert(0, quantifier)
            if quantifier.kind == "which":
                self.asked.append(quantifier.variable)
        elif (said := conjoin(properties)) is not None:
            phrase.store.insert(0, Quantifier(head, "name", said))

    def _is_relative_pronoun(self, word: int) -> bool:
        if not self._parse.words[word].xpos.startswith("W"):
            return False
        return not any(a.head == word for frame in self._frames.values() for a in frame)

    def _kind_of_thing(self, head: int, dependents: list[Meaning]) -> Expression | None:
        """What the phrase ranges over. For "all of the birds", it takes the birds' restriction."""
        features, referent = self._parse.words[head].features, self._referent(head)
        if "quantifier" not in features:
            return atom("Isa", referent, self._name(head))
        if noun := features.get("ranges_over"):
            return atom("Isa", referent, constant(noun))
        for dependent in dependents:
            is_whole = dependent.relation == ud.NMOD and self._parse.marker(dependent.head) == "of"
            if is_whole and len(dependent.store) == 1:
                (whole,) = dependent.store
                if whole.kind in ("the", "exists") and whole.restriction is not None:
                    dependent.relation, dependent.store = ud.DET, []
                    return whole.restriction.replace(whole.variable, referent)
        return None

    def _quantifier(self, noun: int, restriction: Expression | None) -> Quantifier:
        parse = self._parse
        negated = self._is_negated(noun) and not self._is_conjunct(noun)
        has_own_force = "quantifier" in parse.words[noun].features
        determiner = noun if has_own_force else parse.child(noun, _DETERMINERS)
        if determiner is None:
            is_counted = parse.child(noun, (ud.NUMMOD,)) is not None
            kind = "all" if not is_counted and self._is_generic(noun) else "exists"
            return Quantifier(noun, kind, restriction, negated, rises=is_counted and not negated)
        word = parse.words[determiner]
        kind = "which" if word.xpos == "WDT" else word.features.get("quantifier", "the")
        rises = kind in ("all", "exists") and not negated and "narrow_scope" not in word.features
        return Quantifier(noun, kind, restriction, negated, rises)

    def _is_generic(self, noun: int) -> bool:
        """A plural subject of the simple present, as in "Birds fly"."""
        parse, word = self._parse, self._parse.words[noun]
        frame = self._frames.get(parse.heads[noun])
        if frame is None or (frame.tense, frame.aspect) != ("present", "simple"):
            return False
        is_subject = parse.relations[noun] == ud.NSUBJ
        return is_subject and word.word != word.key and parse.child(frame.head, (ud.EXPL,)) is None

    def _is_negated(self, noun: int) -> bool:
        """The phrase opens with "not". Before an adverb, as in "not only", that denies nothing."""
        parse = self._parse
        first, end = parse.span(noun, (ud.CC, ud.CASE))
        if noun in self._frames or end - first < 2:
            return False
        is_not = parse.words[first].features.get("connective") == "not"
        return is_not and parse.words[first + 1].pos != "ADV"

    def _is_conjunct(self, word: int) -> bool:
        parse = self._parse
        return parse.relations[word] == ud.CONJ or parse.child(word, (ud.CONJ,)) is not None
