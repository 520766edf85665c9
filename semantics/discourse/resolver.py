"""What each noun phrase of a sentence stands for, given the sentences before it."""

from semantics.discourse import descriptions, nominals
from semantics.discourse.agreement import PARTICIPANTS, Vocabulary
from semantics.discourse.anaphors import link_omitted_objects, link_participant, link_pronoun
from semantics.discourse.antecedents import Antecedents
from semantics.discourse.namesakes import Namesakes
from semantics.discourse.nominals import Analysis, Naming
from semantics.discourse.referents import Choice, Reference, Referent, group_of
from semantics.discourse.scene import Scene
from semantics.text import ud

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
        scene = Scene(analysis, self.antecedents, self._vocabulary)
        nouns = nominals.noun_heads(analysis) if with_nouns else {}
        for head, naming in nouns.items():
            scene.new[head] = self._new_referent(scene, head, naming)
        groups, relations = self._vocabulary.pronouns, analysis.parse.relations
        for head, word in enumerate(analysis.parse.words):
            if head in nouns:
                self._noun(scene, head)
            elif word.word in groups and word.pos != "PROPN" and relations[head] != ud.EXPL:
                self._pronoun(scene, head, groups[word.word])
            else:
                continue
            if relations[head] == ud.CONJ:
                self._join(scene, head)
        link_omitted_objects(scene)
        if (unit := analysis.segment.unit) and unit.kind == "heading":
            subject = scene.referent_at(analysis.parse.heads.index(-1))
            self.antecedents.open_section(len(unit.headings), subject)
        return scene.references

    def _pronoun(self, scene: Scene, head: int, group: str) -> None:
        if group in PARTICIPANTS:
            self._participants[group] = link_participant(scene, head, self._participants.get(group))
        else:
            link_pronoun(scene, head, group)

    def _new_referent(self, scene: Scene, head: int, naming: Naming | None) -> Referent:
        """What the phrase would be as a first mention. If it is a name, its bearers are noted."""
        parse, vocabulary, namesakes = scene.parse, self._vocabulary, self._namesakes
        new, word = nominals.new_referent(scene.analysis, head, vocabulary), parse.words[head]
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
        scene.named[head] = earlier or [new]
        if not earlier and parse.relations[head] != ud.APPOS:
            namesakes.add_name(new, new.name)
        return new

    def _noun(self, scene: Scene, head: int) -> None:
        new, parse, relation = scene.new[head], scene.parse, scene.parse.relations[head]
        is_predicate = len(parse.children[head]) > 1 and nominals.is_predicate(parse, head)
        if relation == ud.APPOS:
            other = nominals.renamed_by_apposition(parse, head, new.name)
        elif is_predicate:
            other = nominals.renamed_by_predicate(parse, head)
        else:
            other = self._vocabulary.bearer(parse, head) if new.name else None
        if other in scene.references and not (new.name and self._is_several(scene, other)):
            reference = self._renamed(scene, other, head, new)
        elif new.name:
            reference = self._repeated_name(scene, scene.named[head], new)
        elif (
            not is_predicate
            and relation != ud.APPOS
            and (choices := self._described(scene, head, new))
        ):
            reference = scene.reference(choices)
        else:
            reference = Reference(new)
            self._namesakes.add(new, parse.words[head].key)
        scene.references[head] = reference
        if new.name or not is_predicate:
            self.antecedents.note(reference.referent, parse, head)
        if relation == ud.VOCATIVE and reference.referent.count:  # a predicate names no hearer
            self._participants["hearer"] = reference.referent

    def _is_several(self, scene: Scene, head: int) -> bool:
        """In `the firms, Acme and Alder`, no one name is the firms'."""
        referent = scene.references[head].referent
        return referent.traits.plural and not referent.name

    def _repeated_name(self, scene: Scene, namesakes: list[Referent], new: Referent) -> Reference:
        """The rest of the namesakes are rivals."""
        old, *rivals = namesakes
        if old is not new or scene.parse.relations[new.head] == ud.APPOS:
            self._merge(old, new)
        if not old.count:
            return Reference(old)
        is_exact = old.name and new.name and old.name.words == new.name.words
        rivals = [] if is_exact else [r for r in rivals if r.count and not r.is_in_capitals]
        probability = self._vocabulary.probabilities["shared_name" if rivals else "name"]
        return scene.reference([Choice(each, probability) for each in (old, *rivals)])

    def _renamed(self, scene: Scene, other: int, head: int, new: Referent) -> Reference:
        """`her brother Sam` is one referent; and it is the earlier Sam, if there is one."""
        referent = scene.references[other].referent
        known = scene.named[head][0] if new.name else new
        if known.count and known is not referent and not referent.name:
            scene.references[other] = scene.reference([Choice(known, 1.0)])
            self._merge(known, referent)
            self.antecedents.withdraw(referent)
            self._namesakes.add(known, scene.parse.words[other].key)
            self.antecedents.note(known, scene.parse, other)
            referent = known
        self._merge(referent, new)
        if not new.name:
            self._namesakes.add(referent, scene.parse.words[head].key)
        return Reference(referent)

    def _merge(self, old: Referent, new: Referent) -> None:
        if new.name and (new is old or new.name != old.name):
            self._namesakes.add_name(old, new.name)
        old.learn_from(new)

    def _described(self, scene: Scene, head: int, new: Referent) -> list[Choice]:
        parse, vocabulary = scene.parse, self._vocabulary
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
        barred = scene.barred(head)
        allowed = [r for r in dict.fromkeys(candidates) if r not in barred]
        return self.antecedents.of_description(scene.site(head), allowed)

    def _join(self, scene: Scene, last: int) -> None:
        """After its last conjunct, `Ann and Tom` can be `they`."""
        parse = scene.parse
        first, joiner = parse.heads[last], parse.child(last, (ud.CC,))
        if joiner is None or parse.words[joiner].key not in self._vocabulary.words["coordinators"]:
            return
        heads = [first, *parse.dependents(first, (ud.CONJ,))]
        members = [scene.references[head].referent for head in heads if head in scene.references]
        if len(members) == len(heads) and all(member.count for member in members):
            scene.joined[first] = group_of(members)
            self.antecedents.note(scene.joined[first], parse, first)
