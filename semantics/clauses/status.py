"""Whether a clause is negated, under a modal, and claimed to be true; its tense and aspect."""

from typing import Any, NamedTuple

from semantics.clauses.doubts import Doubts
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.text import ud

_CLAUSAL = frozenset([ud.XCOMP, ud.CCOMP, ud.ADVCL, ud.ACL, ud.CSUBJ, ud.CSUBJ_PASS])


class Status(NamedTuple):
    negated: bool
    modal: str | None
    asserted: bool
    tense: str | None  # past, present or future; None if the clause is not finite
    aspect: str  # simple, progressive, perfect or perfect progressive
    scoped: bool  # under negation, a modal, a condition or a dream
    doubted: bool = False  # by what `Doubts` knows


class StatusFinder:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._words = word_sets(settings["clauses"] | settings["status"] | settings["tags"])
        self._doubts = Doubts(settings) if "doubts" in settings else None

    def __call__(self, parse: Parse, head: int, known: dict[int, Status]) -> Status:
        """The status of the clause with that head. `known` keeps those of one parse."""
        if (status := known.get(head)) is None:
            status = self._own(parse, head)
            if parse.heads[head] >= 0:
                status = self._inherited(parse, head, status, known)
            if self._doubts and self._doubts(parse, head, status, lambda h: self(parse, h, known)):
                status = status._replace(asserted=False, doubted=True)
            known[head] = status
        return status

    def _own(self, parse: Parse, head: int) -> Status:
        lists, words, relations = self._words, parse.words, parse.relations
        negated = doubted = supposed = perfect = False
        modal, finite, last, subject, inverted = None, None, words[head], None, False
        for child in parse.children[head]:
            relation, word = relations[child], words[child]
            if relation in ud.AUXILIARIES_AND_COPULA:
                modal = word.key if word.xpos in lists["modal"] else modal
                finite = finite or (word if word.xpos in lists["finite"] else None)
                perfect = perfect or word.key in lists["perfect"]
                last = word if relation == ud.COP else last
                inverted = inverted or subject is None
            elif relation == ud.ADVMOD or relation == ud.CC or relation == ud.CC_PRECONJ:
                if word.key in lists["negators"] or word.key in lists["negative_words"]:
                    negated = negated or not self._negates_adverb(parse, child)
                elif parse.children[child] and word.key in lists["lasting"]:  # no longer
                    negated = negated or words[child - 1].key in lists["negators"]
                doubted = doubted or word.key in lists["doubt"]
            elif relation in ud.CORE_ARGUMENTS or relation == ud.EXPL:
                subject = child if relation != ud.OBJ and relation != ud.IOBJ else subject
                negated = negated != self._is_negative(parse, child)
            elif relation == ud.ADVCL:
                supposed = supposed or parse.marker(child) in lists["conditions"]
        if parse.child(head, (ud.COP,)) is not None and words[head].pos != "VERB":
            negated = negated != self._is_negative(parse, head)
        finite = finite or (words[head] if words[head].xpos in lists["finite"] else None)
        modal = words[head].key if words[head].xpos in lists["modal"] else modal
        tense = None if finite is None else "past" if finite.xpos in lists["past"] else "present"
        tense = "future" if modal in lists["future"] else tense
        progressive = last.xpos in lists["active_participle"] and finite is not None
        aspect = ("perfect " * perfect + "progressive" * progressive).strip() or "simple"
        unreal = supposed or (modal is not None and tense != "future")
        asserted = not (unreal or doubted)
        if asserted and relations[head] in (ud.ROOT, ud.PARATAXIS):
            asserted = not self._asks_or_orders(parse, head, subject, inverted)
        return Status(negated, modal, asserted, tense, aspect, negated or unreal)

    def _negates_adverb(self, parse: Parse, negator: int) -> bool:
        """'not only sang', where the singing stands."""
        following = parse.words[negator + 1 : negator + 2]
        return bool(following) and following[0].key in self._words["focus"]

    def _is_negative(self, parse: Parse, noun: int) -> bool:
        negative = self._words["negative_words"]
        determiner = parse.child(noun, (ud.DET, ud.CC_PRECONJ))
        return parse.words[noun if determiner is None else determiner].key in negative

    def _asks_or_orders(self, parse: Parse, head: int, subject: int | None, inverted: bool) -> bool:
        words, lists = parse.words, self._words
        copula = parse.child(head, (ud.COP,))
        if subject is None and words[head if copula is None else copula].xpos in lists["base"]:
            return True
        if any("?" in word.word for word in words[-2:]):
            return True
        if parse.relations[head] != ud.ROOT or subject is None:
            return False
        opens = parse.relations[0] in ud.AUXILIARIES_AND_COPULA and inverted
        return opens or (words[0].xpos in lists["relative"] and parse.heads[0] in (head, -1))

    def _inherited(self, parse: Parse, head: int, own: Status, known: dict[int, Status]) -> Status:
        relation, governor, lists = parse.relations[head], parse.heads[head], self._words
        if relation == ud.CONJ:
            outer = self(parse, governor, known)
            if own.tense is None and parse.child(head, ud.CORE_ARGUMENTS - ud.OBJECTS) is None:
                return outer._replace(negated=outer.negated or own.negated, aspect=own.aspect)
            independent = parse.heads[governor] < 0 and "?" not in parse.words[-1].word
            return own._replace(asserted=own.asserted and (outer.asserted or independent))
        if relation not in _CLAUSAL:
            if relation == ud.OBJ and parse.words[governor].key in lists["light_verbs"]:
                return self(parse, governor, known)
            return own
        outer, marker = self(parse, governor, known), parse.marker(head)
        lemma = parse.words[governor].key
        if (particle := parse.child(governor, (ud.COMPOUND_PRT,))) is not None:
            lemma += "_" + parse.words[particle].key
        holds, negated = self._entailment(lemma, relation, marker, own.tense is not None, outer)
        scoped = outer.scoped or marker in lists["conditions"] or lemma in lists["imagining"]
        return own._replace(
            negated=own.negated != negated,
            asserted=own.asserted and holds,
            scoped=own.scoped or negated or (scoped and not holds),
        )

    def _entailment(
        self, lemma: str, relation: str, marker: str, finite: bool, outer: Status
    ) -> tuple[bool, bool]:
        """Whether the governor settles the truth of its dependent clause, and if as false."""
        lists = self._words
        if marker in lists["conditions"] or marker in lists["questioning"]:
            return False, False
        if marker in lists["negative_markers"]:
            return outer.asserted, True
        complement = relation in ud.COMPLEMENTS and not finite
        prevented = marker in lists["preventing_markers"] and lemma in lists["object_control"]
        if prevented or (
            lemma in lists["preventing"] and (complement or marker in lists["preventing_markers"])
        ):
            return outer.asserted and (not outer.negated or not prevented), not outer.negated
        if complement and lemma in lists["implicative"]:
            return outer.asserted, outer.negated
        is_shown = relation == ud.CCOMP and lemma in lists["showing"]
        if is_shown or (complement and lemma in lists["entailing"]):
            return outer.asserted and not outer.negated, False
        if lemma in lists["factive"] and (finite or lemma not in lists["implicative"]):
            return finite or not marker, False
        if relation in ud.COMPLEMENTS or (relation == ud.ACL and marker):
            return False, False
        if (
            marker.rpartition("_")[2] in lists["unreal_markers"]
            or marker in lists["unreal_markers"]
        ):
            return False, False
        return relation == ud.ACL or outer.asserted or (finite and outer.tense == "past"), False
