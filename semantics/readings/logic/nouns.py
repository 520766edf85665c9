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

_PARTS = frozenset(["compound", "flat", "det", "nummod", "expl", "fixed"])


class Nouns:
    def __init__(self, parse: Parse, frames: Sequence[Frame]) -> None:
        self._parse = parse
        self._frames = {f.head: f for f in reversed(frames) if f.kind in ("verb", "copula")}
        self.asked: list[Variable] = []

    def _is_nominal(self, word: int) -> bool:
        parse = self._parse
        if parse.relations[word].partition(":")[0] in _PARTS:
            return False
        is_argument = parse.relations[word].startswith(("nsubj", "obj", "iobj"))
        return parse.words[word].pos in ("NOUN", "PROPN", "PRON", "NUM") or is_argument

    def _name(self, word: int) -> Expression:
        parse = self._parse
        parts = sorted([word, *parse.dependents(word, ("compound", "flat", "fixed"))])
        return constant("_".join(parse.words[part].key for part in parts))

    def _referent(self, word: int) -> Expression:
        lexeme = self._parse.words[word]
        if word in self._frames and self._frames[word].kind == "verb":
            return term(Variable(f"v{word}"))
        is_named = lexeme.pos in ("PROPN", "NUM", "PRON") and "ranges_over" not in lexeme.features
        return (
            term(Variable(f"x{word}"))
            if self._is_nominal(word) and not is_named
            else self._name(word)
        )

    def _properties(
        self, head: int, of: Expression, dependents: list[Meaning]
    ) -> list[Expression | None]:
        """What a noun's modifiers say, with the quantifiers that nothing outside needs."""
        parse, found = self._parse, []
        for dependent in dependents:
            relation, word = dependent.relation.partition(":")[0], dependent.head
            if dependent.formula is not None and word in self._frames:
                found.append(dependent.formula)
            elif relation == "amod":
                adjectives = [word, *parse.dependents(word, ("conj",))]
                found += [atom("Isa", of, self._name(adjective)) for adjective in adjectives]
            elif relation == "nummod":
                found.append(atom("Count", of, self._name(word)))
            elif relation in ("nmod", "appos", "obl"):
                marker = "of" if dependent.relation == "nmod:poss" else parse.marker(word) or "with"
                other = self._referent(word)
                link = (
                    logic.EqualityExpression(of, other)
                    if relation == "appos"
                    else atom(marker, of, other)
                )
                found.append(bind(dependent.store, link))
                dependent.store = []
        return found

    def _noun_phrase(self, phrase: Meaning, dependents: list[Meaning]) -> None:
        parse, head = self._parse, phrase.head
        word, referent = parse.words[head], self._referent(phrase.head)
        properties = self._properties(head, referent, dependents)
        phrase.store = [q for dependent in dependents for q in dependent.store]
        variable = Variable(f"x{head}")
        if word.xpos.startswith("W") and not any(
            a.head == head for f in self._frames.values() for a in f
        ):
            return  # a relative pronoun: its antecedent fills the role
        if referent != term(variable):
            if (said := conjoin(properties)) is not None:
                phrase.store.insert(0, Quantifier(head, "name", variable, said))
            return
        if (noun := word.features.get("ranges_over")) is None:
            kind, isa = self._quantifier(head), atom("Isa", referent, self._name(head))
        else:
            kind, isa = (
                word.features["quantifier"],
                atom("Isa", referent, constant(noun)) if noun else None,
            )
        self.asked += [variable] * (kind == "which")
        phrase.store.insert(0, Quantifier(head, kind, variable, conjoin([isa, *properties])))

    def _quantifier(self, noun: int) -> str:
        parse = self._parse
        determiners = [
            parse.words[d] for d in parse.dependents(noun, ("det", "det:predet", "nmod:poss"))
        ]
        if not determiners:
            frame, word = self._frames.get(parse.heads[noun]), parse.words[noun]
            is_generic = (
                frame
                and frame.tense == "present"
                and frame.aspect == "simple"
                and word.word != word.key
            )
            bare = parse.relations[noun] == "nsubj" and parse.child(noun, ("nummod",)) is None
            return (
                "all"
                if is_generic and bare and parse.child(parse.heads[noun], ("expl",)) is None
                else "exists"
            )
        if determiners[0].xpos == "WDT":
            return "which"
        return str(determiners[0].features.get("quantifier", "the"))
