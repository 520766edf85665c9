"""Sentences generated with their trees, for structures that real text shows too seldom.

They mean nothing. They teach the scorer to follow the structure where the words do not help:
inversion past a relative clause, long-distance gaps, auxiliary chains, and real ambiguity.
"""

import random
from collections import Counter, defaultdict

from semantics.build.transformations import Node, Tree, as_sentence, with_error
from semantics.corpora.treebanks import GoldSentence
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.text import ud

Phrase = tuple[Tree, Node]  # its words, and its head

_FINITE = {
    "be": {"singular": "is", "plural": "are", "past singular": "was", "past plural": "were"},
    "have": {"singular": "has", "plural": "have", "past singular": "had", "past plural": "had"},
    "do": {"singular": "does", "plural": "do", "past singular": "did", "past plural": "did"},
}
_NON_FINITE = {"be": {"VB": "be", "VBN": "been", "VBG": "being"}, "have": {"VB": "have"}}
_MODALS = ["can", "can", "will", "could", "must", "should", "may", "might", "would"]
_PRONOUNS = {
    "singular": [("he", "him"), ("she", "her")],
    "plural": [("they", "them"), ("we", "us"), ("you", "you")],
}
_DETERMINERS = {
    "singular": ["the"] * 5 + ["this", "that", "every", "no"],
    "plural": ["the"] * 4 + ["these", "those", "some", "all", ""],
}
_PLACES = ["someplace", "somewhere", "anywhere", "anyplace"]
_OTHERS = {
    ud.CCOMP: ["think", "say", "believe", "know", "claim", "hope"],
    ud.XCOMP: ["want", "try", "hope", "promise", "plan", "fail", "seem", "intend"],
    "object control": ["persuade", "ask", "force", "expect", "order", "promise", "want"],
    "prevent": ["stop", "prevent", "keep", "discourage", "ban", "bar", "save"],
    ud.IOBJ: ["give", "send", "show", "offer", "tell", "sell", "hand", "bring"],
}


def _attach(head: Node, relation: str, phrase: Phrase) -> Tree:
    phrase[1].head, phrase[1].relation = head, relation
    return phrase[0]


def _word(
    form: str, tag: str, relation: str = ud.ROOT, head: Node | None = None, lemma: str = ""
) -> Node:
    pos, xpos = tag.split(".", 1)
    return Node(form, pos, xpos, relation, head, lemma or form)


class Generator:
    """Makes random sentences from the treebank's words."""

    def __init__(
        self, treebank: list[GoldSentence], names: list[str], wordnet: WordNet, verbs: Verbs
    ) -> None:
        self._rng, self._names = random.Random(0), names
        seen = Counter(
            (word.lemma or "_", word.xpos or "_", form.lower())
            for sentence in treebank
            for form, word in zip(sentence.forms, sentence.words, strict=True)
            if form.isalpha()
        )
        self._forms: dict[str, dict[str, str]] = defaultdict(dict)
        for (lemma, xpos, form), _ in seen.most_common():
            self._forms[lemma].setdefault(xpos, form)
        common = [
            e
            for n, e in enumerate(wordnet.entries)
            if e[:-2].isalpha() and wordnet.frequency(n) > 1
        ]
        known = [e[:-2] for e in common if e[-1] == "v" and e[:-2] not in ("be", "have", "do")]
        irregular = {
            lemma
            for form, lemmas in wordnet.irregular_forms.items()
            if form.endswith(" v")
            for lemma in lemmas.split()
        }
        known = [
            verb
            for verb in known
            if verb not in irregular or {"VBD", "VBN", "VBG"} <= set(self._forms[verb])
        ]
        self._verbs = _OTHERS | {
            "none": [verb for verb in known if "none" in verbs.complements(verb)],
            ud.OBJ: [verb for verb in known if "object" in verbs.complements(verb)]
            + 6 * [*_OTHERS[ud.IOBJ], "have"],
        }
        kinds = {
            e[:-2]: wordnet.supersense_of(wordnet.synsets(e[:-2], "n")[0])
            for e in common
            if e[-1] == "n"
        }
        self._nouns = [
            noun for noun in kinds if "NNS" in self._forms[noun] and "NN" in self._forms[noun]
        ]
        self._people = [
            noun for noun in self._nouns if kinds[noun] in ("noun.person", "noun.animal")
        ]
        self._adjectives = [
            lemma
            for lemma, forms in self._forms.items()
            if "JJ" in forms and len(forms) == 1 and lemma.islower()
        ]
        self._adverbs = [
            lemma for lemma, forms in self._forms.items() if "RB" in forms and lemma.endswith("ly")
        ]

    def sentences(self, count: int) -> list[GoldSentence]:
        makers = [self._statement, self._question, self._wh_question, self._ambiguous, self._tagged]
        trees = [make() for make in self._rng.choices(makers, [36, 26, 31, 4, 3], k=count)]
        faulty = [
            with_error(tree, self._rng) if tree and self._chance(0.12) else tree for tree in trees
        ]
        return [as_sentence(tree) for tree in faulty if tree and len(tree) <= 18]

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability

    def _number(self) -> str:
        return self._rng.choice(["singular", "singular", "plural"])

    def _verb(self, lemma: str, xpos: str) -> Node:
        stem = lemma[:-1] + "i" if lemma[-1] == "y" and lemma[-2] not in "aeou" else lemma
        regular = {
            "VBZ": stem
            + ("es" if stem != lemma or lemma.endswith(("s", "sh", "ch", "x", "o")) else "s"),
            "VBG": (lemma[:-1] if lemma[-1] == "e" != lemma[-2] else lemma) + "ing",
        }.get(xpos, stem.removesuffix("e") + "ed")
        form = lemma if xpos in ("VB", "VBP") else self._forms[lemma].get(xpos, regular)
        return _word(form, f"VERB.{xpos}", lemma=lemma)

    def _noun_phrase(self, number: str, is_subject: bool, relatives: float = 0.0) -> Phrase:
        choose = self._rng.choice
        if not self._chance(relatives) and self._chance(0.35):
            if number == "singular" and self._chance(0.65):
                head = _word(choose(self._names), "PROPN.NNP")
            else:
                head = _word(choose(_PRONOUNS[number])[not is_subject], "PRON.PRP")
            return [head], head
        lemma, xpos = (
            choose(self._people if self._chance(0.45 + 0.3 * is_subject) else self._nouns),
            "NNS" if number == "plural" else "NN",
        )
        head = _word(self._forms[lemma][xpos], f"NOUN.{xpos}", lemma=lemma)
        words = (
            [_word(determiner, "DET.DT", ud.DET, head)]
            if (determiner := choose(_DETERMINERS[number]))
            else []
        )
        if self._chance(0.15):
            words.append(_word(choose(self._adjectives), "ADJ.JJ", ud.AMOD, head))
        words.append(head)
        if self._chance(relatives):
            words += _attach(head, ud.ACL_RELCL, self._relative(number))
        elif is_subject and self._chance(0.12):
            words += _attach(
                head, ud.NMOD, self._prepositional(["of", "about", "in", "from", "near"])
            )
        return words, head

    def _person(self) -> Phrase:
        while True:
            words, head = self._noun_phrase(self._number(), False)
            if head.pos != "NOUN" or head.lemma in self._people:
                return words, head

    def _prepositional(self, prepositions: list[str]) -> Phrase:
        words, head = self._noun_phrase(self._number(), False)
        return [_word(self._rng.choice(prepositions), "ADP.IN", ud.CASE, head), *words], head

    def _relative(self, number: str) -> Phrase:
        pronoun = _word(*self._rng.choice([("who", "PRON.WP"), ("that", "PRON.WDT")]))
        if self._chance(0.65):
            words, head, relation = self._predicate(number, simple=True)
            return [*_attach(head, relation, ([pronoun], pronoun)), *words], head
        words, head = self._clause(gap=pronoun)
        return (words if self._chance(0.3) else [pronoun, *words]), head

    def _predicate(
        self, number: str, simple: bool = False, gap: Node | None = None, asks: bool = False
    ) -> tuple[Tree, Node, str]:
        """A finite verb phrase, its head, and its subject's relation. `gap` is a fronted phrase."""
        choose = self._rng.choice
        kinds = [ud.OBJ] * 5
        if gap is None:
            kinds += ["none", "none", "none", "copula", "copula", "passive"]
        if not simple:
            kinds += [ud.CCOMP, ud.CCOMP, ud.XCOMP, "object control", ud.IOBJ]
        if not simple and gap is None:
            kinds.append("prevent")
        kind = choose(kinds)
        chain = [name for name, odds in (("modal", 0.3), ("have", 0.2)) if self._chance(odds)]
        if kind != "copula" and self._chance(0.12):
            chain.append("be")
        if kind in ("copula", "passive"):
            chain.append(kind)
        negated = self._chance(0.1)
        if not chain and (asks or negated):
            chain = ["do"]
        tense = choose(["", "past "]) + number
        xpos = "VBD" if "past" in tense else "VBZ" if number == "singular" else "VBP"
        auxiliaries: Tree = []
        for item in chain:
            lemma = "be" if item in ("copula", "passive") else item
            form = (
                choose(_MODALS)
                if item == "modal"
                else _NON_FINITE[lemma][xpos]
                if auxiliaries
                else _FINITE[lemma][tense]
            )
            relation = {"copula": ud.COP, "passive": ud.AUX_PASS}.get(item, ud.AUX)
            auxiliaries.append(
                _word(form, "AUX.MD" if item == "modal" else f"AUX.{xpos}", relation)
            )
            xpos = {"have": "VBN", "be": "VBG", "passive": "VBN"}.get(item, "VB")
        words, head = self._attribute() if kind == "copula" else self._verb_phrase(kind, xpos, gap)
        if negated:
            auxiliaries.insert(1, _word("not", "PART.RB", ud.ADVMOD))
        for auxiliary in auxiliaries:
            auxiliary.head = head
        return [*auxiliaries, *words], head, ud.NSUBJ_PASS if kind == "passive" else ud.NSUBJ

    def _attribute(self) -> Phrase:
        if self._chance(0.3):
            return (
                self._prepositional(["in", "on", "at"])
                if self._chance(0.6)
                else self._noun_phrase("singular", False)
            )
        head = (
            _word(self._rng.choice(["here", "there"]), "ADV.RB")
            if self._chance(0.3)
            else _word(self._rng.choice(self._adjectives), "ADJ.JJ")
        )
        return [head], head

    def _verb_phrase(self, kind: str, xpos: str, gap: Node | None) -> Phrase:
        choose = self._rng.choice
        head = self._verb(choose(self._verbs[ud.OBJ if kind == "passive" else kind]), xpos)
        words = [head]
        if kind == ud.IOBJ and (gap.form == "who" if gap else self._chance(0.4)):
            words += _attach(head, ud.OBJ, self._noun_phrase(self._number(), False))
            receiver = ([], gap) if gap else self._person()
            return [
                *words,
                _word("to", "ADP.IN", ud.CASE, receiver[1]),
                *_attach(head, ud.OBL, receiver),
            ], head
        if kind == "prevent":
            words += _attach(head, ud.OBJ, self._person())
            inner, verb = self._verb_phrase(choose([ud.OBJ, "none"]), "VBG", None)
            return [
                *words,
                _word("from", "SCONJ.IN", ud.MARK, verb),
                *_attach(head, ud.ADVCL, (inner, verb)),
            ], head
        if kind in (ud.IOBJ, "object control"):
            words += _attach(
                head,
                ud.OBJ if head.lemma in ("want", "expect", "force") else ud.IOBJ,
                self._person(),
            )
        if kind in ud.OBJECTS:
            words += _attach(
                head, ud.OBJ, ([], gap) if gap else self._noun_phrase(self._number(), False)
            )
        elif kind == ud.CCOMP:
            words += _attach(head, ud.CCOMP, self._complement(gap))
        elif kind in (ud.XCOMP, "object control"):
            inner, verb = self._verb_phrase(ud.OBJ if gap else choose([ud.OBJ, "none"]), "VB", gap)
            words += [
                _word("to", "PART.TO", ud.MARK, verb),
                *_attach(head, ud.XCOMP, (inner, verb)),
            ]
        elif kind == "passive" and self._chance(0.6):
            words += _attach(head, ud.OBL_AGENT, self._prepositional(["by"]))
        elif kind == "none" and self._chance(0.04):
            words.append(place := _word(choose(_PLACES), "ADV.RB", ud.ADVMOD, head))
            words += _attach(place, ud.OBL, self._prepositional(["near", "in", "around"]))
        elif self._chance(0.1):
            words.append(_word(choose(self._adverbs), "ADV.RB", ud.ADVMOD, head))
        return words, head

    def _complement(self, gap: Node | None) -> Phrase:
        if gap and self._chance(0.6):  # who do you think left
            words, head, relation = self._predicate("singular", simple=True)
            return _attach(head, relation, (words, gap)), head
        words, head = self._clause(gap)
        if self._chance(0.5):
            words = [_word("that", "SCONJ.IN", ud.MARK, head), *words]
        return words, head

    def _clause(
        self, gap: Node | None = None, relatives: float = 0.0, simple: bool = True
    ) -> Phrase:
        number = self._number()
        words, head, relation = self._predicate(number, simple, gap)
        return [*_attach(head, relation, self._noun_phrase(number, True, relatives)), *words], head

    def _statement(self) -> Tree:
        words, head = self._clause(None, 0.25, simple=False)
        return [*words, _word(".", "PUNCT..", ud.PUNCT, head)]

    def _tagged(self) -> Tree:
        """'Ann will leave, won't she?'"""
        words, head = self._clause()
        form, xpos = self._rng.choice(
            [
                ("is", "VBZ"),
                ("did", "VBD"),
                ("does", "VBZ"),
                ("would", "MD"),
                ("wo", "MD"),
                ("are", "VBP"),
            ]
        )
        tag = _word(form, f"AUX.{xpos}", ud.PARATAXIS, head)
        is_negative = form == "wo" or self._chance(0.7)
        negator = [_word("n't", "PART.RB", ud.ADVMOD, tag)] if is_negative else []
        pronoun = _word(
            self._rng.choice(["she", "he", "it", "they", "you"]), "PRON.PRP", ud.NSUBJ, tag
        )
        comma, end = _word(",", "PUNCT.,", ud.PUNCT, tag), _word("?", "PUNCT..", ud.PUNCT, head)
        return [*words, comma, tag, *negator, pronoun, end]

    def _question(self, gap: Node | None = None) -> Tree:
        number = self._number()
        words, head, relation = self._predicate(number, gap=gap, asks=True)
        subject = _attach(head, relation, self._noun_phrase(number, True, 0.1 if gap else 0.45))
        return [words[0], *subject, *words[1:], _word("?", "PUNCT..", ud.PUNCT, head)]

    def _wh_question(self) -> Tree:
        if self._chance(0.25):
            gap = _word(self._rng.choice(self._nouns), "NOUN.NN")
            front = [_word(self._rng.choice(["which", "what"]), "DET.WDT", ud.DET, gap), gap]
        else:
            front = [gap := _word(self._rng.choice(["who", "what"]), "PRON.WP")]
        if self._chance(0.6):
            return [*front, *self._question(gap)]
        words, head, relation = self._predicate("singular", simple=self._chance(0.5))
        if words[0].relation == ud.COP and head.pos in ("NOUN", "PROPN", "PRON"):
            return []  # in 'Who is the cook?' it is the cook that is the subject
        return [
            *_attach(head, relation, (front, gap)),
            *words,
            _word("?", "PUNCT..", ud.PUNCT, head),
        ]

    def _ambiguous(self) -> Tree:
        """'Flying planes can be dangerous', with either structure, unless the verb settles it."""
        verb = self._verb(self._rng.choice(self._verbs["none"]), "VBG")
        noun = _word(self._forms[self._rng.choice(self._nouns + self._people)]["NNS"], "NOUN.NNS")
        is_gerund = self._chance(0.5)
        words, head = self._attribute()
        if self._chance(0.7):
            copula = [
                _word(self._rng.choice(_MODALS), "AUX.MD", ud.AUX, head),
                _word("be", "AUX.VB", ud.COP, head),
            ]
        else:
            copula = [
                _word(*(("is", "AUX.VBZ") if is_gerund else ("are", "AUX.VBP")), ud.COP, head)
            ]
        upper, lower = (verb, noun) if is_gerund else (noun, verb)
        _attach(upper, ud.OBJ if is_gerund else ud.AMOD, ([], lower))
        _attach(head, ud.CSUBJ if is_gerund else ud.NSUBJ, ([], upper))
        return [verb, noun, *copula, *words, _word(".", "PUNCT..", ud.PUNCT, head)]
