"""What each noun phrase of a sentence stands for, given the sentences before it."""

from collections.abc import Container

from semantics.discourse import binding
from semantics.discourse.agreement import PERSONAL, Vocabulary
from semantics.discourse.antecedents import Antecedents
from semantics.discourse.namesakes import Namesakes, is_a_kind_of
from semantics.discourse.nominals import Nominal, equated, read_nominal
from semantics.discourse.referents import (
    MODIFIERS,
    Choice,
    Earlier,
    Reference,
    Referent,
    group_of,
)
from semantics.discourse.salience import Site
from semantics.readings.details import ReadingDetails
from semantics.text import ud

_PARTICIPANTS = ("speaker", "speakers", "hearer")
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

    def read(self, details: ReadingDetails | None) -> dict[int, Reference]:
        """By head word. An omitted object is listed under its verb."""
        self.antecedents.next_sentence()
        if self.antecedents.now % _MEMORY == _MEMORY - 1:
            self._namesakes.forget_before(self.antecedents.now - _MEMORY)
        if details is None:
            return {}
        self._details, self._parse = details, details.parse
        self._references: dict[int, Reference] = {}
        self._nominals: dict[int, Nominal] = {}
        self._named: dict[int, list[Referent]] = {}  # whom each name may be of
        pronouns, relations = self._vocabulary.pronouns, details.parse.relations
        heads = []
        for head, word in enumerate(details.parse.words):
            if word.pos == "NOUN" or word.pos == "PROPN":
                if relations[head] not in MODIFIERS:
                    self._read_nominal(head)
                    heads.append(head)
            elif word.word in pronouns and relations[head] != ud.EXPL:
                heads.append(head)
        for head in heads:
            if head in self._nominals:
                self._noun(head, self._nominals[head])
            else:
                self._pronoun(head, pronouns[details.parse.words[head].word])
            if relations[head] == ud.CONJ:
                self._join(head)
        self._omitted_objects()
        return self._references

    def _read_nominal(self, head: int) -> None:
        word, namesakes = self._parse.words[head], self._namesakes
        is_alone = not (word.is_lower or self._parse.children[head])
        is_known = is_alone and namesakes.is_a_creature(word.word)
        nominal = read_nominal(self._details, head, self._vocabulary, is_known)
        self._nominals[head], new = nominal, nominal.referent
        if new.name:
            earlier = namesakes.named(new, new.name)
            self._named[head] = [r for r in earlier if r.count or r.parse is new.parse] or [new]
            if self._named[head] == [new] and self._parse.relations[head] != ud.APPOS:
                namesakes.add_name(new, new.name)

    def _noun(self, head: int, nominal: Nominal) -> None:
        parse, new = self._parse, nominal.referent
        relation = parse.relations[head]
        is_renaming = relation == ud.APPOS or nominal.is_predicate
        other = equated(parse, head, nominal, self._vocabulary) if is_renaming or new.name else None
        if other in self._references:
            reference = self._renamed(other, head, nominal)
        elif new.name:
            reference = self._repeated_name(self._named[head], new)
        elif nominal.is_definite and not is_renaming and (choices := self._described(head, new)):
            reference = self._reference(choices)
        else:
            reference = Reference(new)
            self._namesakes.add(new, parse.words[head].key)
        self._references[head] = reference
        if not nominal.is_predicate or new.name:
            self.antecedents.note(reference.referent, parse, head)
        if relation == ud.VOCATIVE:
            self._participants["hearer"] = reference.referent

    def _repeated_name(self, namesakes: list[Referent], new: Referent) -> Reference:
        """The rest of the namesakes are rivals."""
        old, known = namesakes[0], [each for each in namesakes if each.count]
        self._merge(old, new)
        if not old.count:
            return Reference(old)
        if old.name and new.name and old.name.words == new.name.words:
            known = [old]
        probability = self._vocabulary.probabilities["name" if len(known) == 1 else "shared_name"]
        return self._reference([Choice(each, probability) for each in known])

    def _renamed(self, other: int, head: int, nominal: Nominal) -> Reference:
        """`her brother Sam` is one referent; and it is the earlier Sam, if there is one."""
        new, referent = nominal.referent, self._references[other].referent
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
        """Add what a new mention says of it."""
        old.words |= new.words
        traits = old.traits
        if new.name:
            self._namesakes.add_name(old, new.name)
            if old.name is None or len(new.name.words) > len(old.name.words):
                is_typed = old.name is None and traits.kind != "thing" and not traits.plural
                kind = traits.kind if is_typed else new.traits.kind or traits.kind
                old.name = new.name
                traits = new.traits._replace(kind=kind, filler=traits.filler)
        elif (
            old is not new
            and new.traits.kind in ("person", "organisation")
            and not new.traits.plural
        ):
            traits = traits._replace(kind=new.traits.kind, groups=new.traits.groups)
        if gendered := next((t for t in (old.traits, new.traits) if t.gender), None):
            traits = traits._replace(kind="person", gender=gendered.gender, groups=gendered.groups)
        old.traits = traits

    def _described(self, head: int, new: Referent) -> list[Choice]:
        """`the lamp` repeats a lamp, `the animal` a dog, and `the company` Acme."""
        parse, vocabulary = self._parse, self._vocabulary
        candidates = [r for r in self._namesakes.described(new) if r.count]
        noun = parse.words[head].key
        if noun in vocabulary.words["for_names"] and self._is_unrestricted(head):
            candidates += (r for r in self.antecedents.recent() if self._may_name(r, new))
        elif len(candidates) == 1:
            return [Choice(candidates[0], vocabulary.probabilities["repeated_noun"])]
        if not candidates and len(new.words) == 1 and parse.child(head, (ud.NMOD,)) is None:
            now, reach = self.antecedents.now, vocabulary.settings["description_reach"]
            earlier = (r for r in self.antecedents.recent(reach) if r.last_sentence < now)
            candidates = [r for r in earlier if is_a_kind_of(r, new)][:1]
        if not candidates:
            return []
        barred = self._barred(head, False)
        allowed = [r for r in dict.fromkeys(candidates) if r not in barred]
        return self.antecedents.of_description(self._site(head), allowed)

    def _is_unrestricted(self, head: int) -> bool:
        """`the oil company` may be any company; `the new company` and `the bank of Ann` are not."""
        parse, contrasting = self._parse, self._vocabulary.words["contrasting"]
        return not any(
            parse.words[child].key in contrasting or parse.marker(child) == "of"
            for child in parse.children[head]
        )

    def _may_name(self, old: Referent, new: Referent) -> bool:
        traits, wanted = old.traits, new.traits
        if old.name is None or wanted.plural:
            return False
        if wanted.kind == "person":
            is_other_gender = {traits.gender or traits.usual_gender, wanted.gender} == {"m", "f"}
            return traits.kind == "person" and not is_other_gender
        is_unsure = traits.kind in ("", "person") and not (traits.gender or traits.usual_gender)
        is_like = traits.kind == wanted.kind or is_unsure
        return is_like and old.pronoun not in PERSONAL

    def _pronoun(self, head: int, group: str) -> None:
        parse, antecedents = self._parse, self.antecedents
        if group in _PARTICIPANTS:
            self._participant(head, group)
            return
        if choices := self._ranked(head, group):
            reference = self._reference(choices)
        elif group in PERSONAL:  # the text opens with `She`
            traits = self._vocabulary.of_noun(parse.words[head])
            traits = traits._replace(kind="person", groups=frozenset([group]))
            reference = Reference(Referent(self._details.segment, parse, head, traits, frozenset()))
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
        is_reflexive = parse.words[head].features.get("case") == "reflexive"
        if is_reflexive:
            for other in binding.coarguments(parse, self._details.clauses, head):
                referent = self._referent_at(other)
                if referent and referent.count and group in referent.traits.groups:
                    return [Choice(referent, vocabulary.probabilities["reflexive"])]
        site = self._site(head)
        ahead = (self._referent_at(subject) for subject in binding.anticipated(parse, head))
        site.ahead = [r if r.count else self._announced(r) for r in ahead if r]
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
        heads = binding.containers(parse, head) + binding.commanded(parse, head, self._named)
        near_self: Container[str] = self._vocabulary.words["near_self"]  # took it with her
        if not (may_be_near_self and parse.children[head] and parse.marker(head) in near_self):
            heads += binding.coarguments(parse, self._details.clauses, head)
        referents = [referent for referent in map(self._referent_at, heads) if referent]
        return {*referents, *(member for referent in referents for member in referent.members)}

    def _referent_at(self, head: int) -> Referent | None:
        if head in self._references:
            return self._references[head].referent
        if head in self._named:
            return self._named[head][0]
        nominal = self._nominals.get(head)
        return nominal.referent if nominal and not nominal.is_definite else None

    def _site(self, head: int) -> Site:
        site = Site(self._parse, self._details.clauses, head, self.antecedents.now)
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
            referent = Referent(self._details.segment, self._parse, head, traits, frozenset())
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
        for clause in self._details.clauses:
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
