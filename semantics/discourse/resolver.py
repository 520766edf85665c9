"""What each noun phrase of a sentence stands for, given the sentences before it."""

from collections.abc import Container

from semantics.discourse import binding, descriptions, nominals
from semantics.discourse.agreement import PARTICIPANTS, PERSONAL, Vocabulary
from semantics.discourse.antecedents import Antecedents
from semantics.discourse.namesakes import Namesakes
from semantics.discourse.nominals import Analysis, Naming
from semantics.discourse.referents import (
    Choice,
    Earlier,
    Reference,
    Referent,
    group_of,
)
from semantics.discourse.salience import Site
from semantics.text import ud

_FILLED = frozenset([*ud.OBJECTS, *ud.COMPLEMENTS, ud.OBL, ud.COMPOUND_PRT])
_MEMORY = 200  # sentences after which a referent that was not mentioned may be forgotten


class Resolver:
    """Reads one document, a sentence at a time.

    Names come first, so that a pronoun can be tested against those after it. Then the phrases
    are taken in order, each as an antecedent for the rest.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.antecedents, self._namesakes = Antecedents(vocabulary), Namesakes(vocabulary)
        self._participants: dict[str, Referent] = {}

    def read(self, analysis: Analysis | None, with_nouns: bool = True) -> dict[int, Reference]:
        """By head word. An omitted object is listed under its verb.

        with_nouns: false if the caller knows that only pronouns can be linked.
        """
        self.antecedents.next_sentence()
        if self.antecedents.now % _MEMORY == _MEMORY - 1:
            self._namesakes.forget_before(self.antecedents.now - _MEMORY)
        if analysis is None:
            return {}
        self._analysis, self._parse = analysis, analysis.parse
        self._references: dict[int, Reference] = {}
        self._named: dict[int, list[Referent]] = {}  # whom each name may be of
        nouns = nominals.noun_heads(analysis) if with_nouns else {}
        self._new = {head: self._new_referent(head, naming) for head, naming in nouns.items()}
        groups, relations = self._vocabulary.pronouns, analysis.parse.relations
        for head, word in enumerate(analysis.parse.words):
            if head in nouns:
                self._noun(head, self._new[head])
            elif word.word in groups and word.pos != "PROPN" and relations[head] != ud.EXPL:
                self._pronoun(head, groups[word.word])
            else:
                continue
            if relations[head] == ud.CONJ:
                self._join(head)
        self._omitted_objects()
        if (unit := analysis.segment.unit) and unit.kind == "heading":
            root = self._references.get(analysis.parse.heads.index(-1))
            self.antecedents.open_section(len(unit.headings), root.referent if root else None)
        return self._references

    def _new_referent(self, head: int, naming: Naming | None) -> Referent:
        """What the phrase would be as a first mention. If it is a name, its bearers are noted."""
        parse, vocabulary, namesakes = self._parse, self._vocabulary, self._namesakes
        new, word = nominals.new_referent(self._analysis, head, vocabulary), parse.words[head]
        if word.is_lower and naming is None:
            return new
        kind = vocabulary.name_type(parse, head, naming.kind if naming else None)
        if not (kind or parse.children[head]) and namesakes.is_a_creature(word.word):
            kind = "person"  # Pepper slept
        is_bare = head > 0 and word.xpos == "NN" and not parse.children[head]  # then Clay left
        if naming is None and kind is None and word.pos != "PROPN" and not is_bare:
            return new
        naming = naming or nominals.naming_by_parse(parse, head, kind)
        nominals.give_name(new, Naming(naming.first, naming.end, kind), vocabulary)
        assert new.name
        earlier = [r for r in namesakes.named(new, new.name) if r.count or r.parse is parse]
        self._named[head] = earlier or [new]
        if not earlier and parse.relations[head] != ud.APPOS:
            namesakes.add_name(new, new.name)
        return new

    def _noun(self, head: int, new: Referent) -> None:
        parse, relation = self._parse, self._parse.relations[head]
        is_predicate = len(parse.children[head]) > 1 and nominals.is_predicate(parse, head)
        if relation == ud.APPOS:
            other = nominals.renamed_by_apposition(parse, head, new.name)
        elif is_predicate:
            other = nominals.renamed_by_predicate(parse, head)
        else:
            other = self._vocabulary.bearer(parse, head) if new.name else None
        if other in self._references:
            reference = self._renamed(other, head, new)
        elif new.name:
            reference = self._repeated_name(self._named[head], new)
        elif not is_predicate and relation != ud.APPOS and (choices := self._described(head, new)):
            reference = self._reference(choices)
        else:
            reference = Reference(new)
            self._namesakes.add(new, parse.words[head].key)
        self._references[head] = reference
        if new.name or not is_predicate:
            self.antecedents.note(reference.referent, parse, head)
        if relation == ud.VOCATIVE:
            self._participants["hearer"] = reference.referent

    def _repeated_name(self, namesakes: list[Referent], new: Referent) -> Reference:
        """The rest of the namesakes are rivals."""
        old, known = namesakes[0], [each for each in namesakes if each.count]
        if old is not new or self._parse.relations[new.head] == ud.APPOS:
            self._merge(old, new)
        if not old.count:
            return Reference(old)
        if old.name and new.name and old.name.words == new.name.words:
            known = [old]
        probability = self._vocabulary.probabilities["name" if len(known) == 1 else "shared_name"]
        return self._reference([Choice(each, probability) for each in known])

    def _renamed(self, other: int, head: int, new: Referent) -> Reference:
        """`her brother Sam` is one referent; and it is the earlier Sam, if there is one."""
        referent = self._references[other].referent
        known = self._named[head][0] if new.name else new
        if known.count and known is not referent and not referent.name:
            self._references[other] = self._reference([Choice(known, 1.0)])
            self._merge(known, referent)
            self.antecedents.withdraw(referent)
            self._namesakes.add(known, self._parse.words[other].key)
            self.antecedents.note(known, self._parse, other)
            referent = known
        self._merge(referent, new)
        if not new.name:
            self._namesakes.add(referent, self._parse.words[head].key)
        return Reference(referent)

    def _merge(self, old: Referent, new: Referent) -> None:
        if new.name and (new is old or new.name != old.name):
            self._namesakes.add_name(old, new.name)
        old.learn_from(new)

    def _described(self, head: int, new: Referent) -> list[Choice]:
        parse, vocabulary = self._parse, self._vocabulary
        if not nominals.is_definite(parse, head, vocabulary):
            return []
        noun = parse.words[head].key
        candidates = descriptions.with_its_words(new, self._namesakes.under(noun))
        if noun in vocabulary.for_names:
            candidates += descriptions.names_of_its_kind(new, self.antecedents, vocabulary)
        elif len(candidates) == 1:
            return [Choice(candidates[0], vocabulary.probabilities["repeated_noun"])]
        candidates = candidates or descriptions.last_of_its_kind(new, self.antecedents, vocabulary)
        if not candidates:
            return []
        barred = self._barred(head, False)
        allowed = [r for r in dict.fromkeys(candidates) if r not in barred]
        return self.antecedents.of_description(self._site(head), allowed)

    def _pronoun(self, head: int, group: str) -> None:
        parse, antecedents = self._parse, self.antecedents
        if group in PARTICIPANTS:
            self._participant(head, group)
            return
        if choices := self._ranked(head, group):
            reference = self._reference(choices)
        elif group in PERSONAL:  # the text opens with `She`
            traits = self._vocabulary.of_noun(parse.words[head])
            traits = traits._replace(kind="person", groups=frozenset([group]))
            reference = Reference(Referent(self._analysis.segment, parse, head, traits, set()))
        else:
            return
        self._references[head], referent = reference, reference.referent
        if group != "place":
            referent.pronoun, referent.times_pronoun = group, referent.times_pronoun + 1
            referent.is_pronoun_sure = reference.probability >= self._vocabulary.settings["sure"]
        for each in (*referent.members, referent):
            antecedents.note(each, parse, head)

    def _ranked(self, head: int, group: str) -> list[Choice]:
        parse, vocabulary = self._parse, self._vocabulary
        governor = parse.heads[head]
        if group == "place":
            return self.antecedents.of_place(self._barred(head, False))
        if group == "thing" and parse.relations[head] == ud.NSUBJ:
            has_clause = parse.child(governor, ud.CLAUSAL_SUBJECTS) is not None
            if has_clause or parse.words[governor].key in vocabulary.words["impersonal"]:
                return []
        for other in binding.reporters(parse, head) if group == "thing" else ():
            referent = self._referent_at(other)
            if referent and referent.count and referent.traits.kind == "organisation":
                return [Choice(referent, vocabulary.probabilities["reporter"])]
        is_reflexive = parse.words[head].features.get("case") == "reflexive"
        if is_reflexive:
            for other in binding.coarguments(parse, self._analysis.clauses, head):
                referent = self._referent_at(other)
                if referent and referent.count and group in referent.traits.groups:
                    return [Choice(referent, vocabulary.probabilities["reflexive"])]
        later = (self._referent_at(subject) for subject in binding.anticipated(parse, head))
        ahead = [r if r.count else self._announced(r) for r in later if r]
        if not (ahead or self.antecedents.has_any(group)):
            return []
        site = self._site(head)
        site.ahead = ahead
        barred = set() if is_reflexive else self._barred(head, group != "plural")
        return self.antecedents.of_pronoun(site, group, barred)

    def _announced(self, referent: Referent) -> Referent:
        """Ready to be ranked, though its first mention is still to come."""
        referent.last_sentence, referent.last_parse = self.antecedents.now, self._parse
        referent.last_heads = [referent.head]
        return referent

    def _barred(self, head: int, may_be_near_self: bool) -> set[Referent]:
        """What binding rules out."""
        parse = self._parse
        heads = binding.containers(parse, head)
        heads += (word for word in binding.commanded(parse, head) if word in self._named)
        near_self: Container[str] = self._vocabulary.words["near_self"]  # took it with her
        if not (may_be_near_self and parse.children[head] and parse.marker(head) in near_self):
            heads += binding.coarguments(parse, self._analysis.clauses, head)
        referents = [referent for referent in map(self._referent_at, heads) if referent]
        return {*referents, *(member for referent in referents for member in referent.members)}

    def _referent_at(self, head: int) -> Referent | None:
        if head in self._references:
            return self._references[head].referent
        if head in self._named:
            return self._named[head][0]
        is_repeated = nominals.is_definite(self._parse, head, self._vocabulary)
        return None if is_repeated else self._new.get(head)

    def _site(self, head: int) -> Site:
        site = Site(self._parse, self._analysis.clauses, head, self.antecedents.now)
        site.later = [namesakes[0] for name, namesakes in self._named.items() if name > head]
        site.topic = self.antecedents.topic
        return site

    def _participant(self, head: int, group: str) -> None:
        """`I`, `we` and `you` each stand for one referent throughout."""
        if referent := self._participants.get(group):
            probability = self._vocabulary.probabilities["participant"]
            self._references[head] = self._reference([Choice(referent, probability)])
        else:
            traits = self._vocabulary.of_noun(self._parse.words[head])
            referent = Referent(self._analysis.segment, self._parse, head, traits, set())
            self._participants[group], self._references[head] = referent, Reference(referent)
        referent.last_sentence, referent.last_parse = self.antecedents.now, self._parse
        referent.last_heads = [head]
        referent.count += 1

    def _join(self, last: int) -> None:
        """After its last conjunct, `Ann and Tom` can be `they`."""
        parse = self._parse
        first, joiner = parse.heads[last], parse.child(last, (ud.CC,))
        if joiner is None or parse.words[joiner].key not in self._vocabulary.words["coordinators"]:
            return
        heads = [first, *parse.dependents(first, (ud.CONJ,))]
        if all(
            head in self._references and self._references[head].referent.count for head in heads
        ):
            group = group_of([self._references[head].referent for head in heads])
            self.antecedents.note(group, parse, first)

    def _omitted_objects(self) -> None:
        parse, known_object = self._parse, self._vocabulary.words["known_object"]
        for clause in self._analysis.clauses:
            verb = clause.predicate
            if clause.lemma not in known_object or (clause.kind, clause.voice) != (
                "verb",
                "active",
            ):
                continue
            has_object = any(slot.position == "object" for slot in clause.slots)
            if has_object or verb in self._references or parse.child(verb, _FILLED) is not None:
                continue
            barred = {r for slot in clause.slots if (r := self._referent_at(slot.head))}
            if choices := self.antecedents.of_omitted_object(clause.lemma, verb, barred):
                self._references[verb] = self._reference(choices)._replace(inferred=True)
                self._references[verb].referent.count += 1

    def _reference(self, choices: list[Choice]) -> Reference:
        (best, probability), *rivals = choices
        others = [member for rival, _ in rivals for member in rival.members or [rival]]
        antecedents = tuple(map(self._earlier, best.members or [best]))
        return Reference(best, antecedents, tuple(map(self._earlier, others)), probability)

    def _earlier(self, referent: Referent) -> Earlier:
        back = self.antecedents.now - referent.last_sentence
        return Earlier(referent, back, referent.last_heads[-1])
