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
    "ccomp": ["think", "say", "believe", "know", "claim", "hope"],
    "xcomp": ["want", "try", "hope", "promise", "plan", "fail", "seem", "intend"],
    "object control": ["persuade", "ask", "force", "expect", "order", "promise", "want"],
    "prevent": ["stop", "prevent", "keep", "discourage", "ban", "bar", "save"],
    "iobj": ["give", "send", "show", "offer", "tell", "sell", "hand", "bring"],
}


def _attach(head: Node, relation: str, phrase: Phrase) -> Tree:
    phrase[1].head, phrase[1].relation = head, relation
    return phrase[0]


def _word(
    form: str, tag: str, relation: str = "root", head: Node | None = None, lemma: str = ""
) -> Node:
    pos, xpos = tag.split(".", 1)
    return Node(form, pos, xpos, relation, head, lemma or form)


class Generator:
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
            "obj": [verb for verb in known if "object" in verbs.complements(verb)]
            + 6 * [*_OTHERS["iobj"], "have"],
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
            "NN" + "S" * (number == "plural"),
        )
        head = _word(self._forms[lemma][xpos], f"NOUN.{xpos}", lemma=lemma)
        words = (
            [_word(determiner, "DET.DT", "det", head)]
            if (determiner := choose(_DETERMINERS[number]))
            else []
        )
        words += [_word(choose(self._adjectives), "ADJ.JJ", "amod", head)] * self._chance(0.15) + [
            head
        ]
        if self._chance(relatives):
            words += _attach(head, "acl:relcl", self._relative(number))
        elif is_subject and self._chance(0.12):
            words += _attach(
                head, "nmod", self._prepositional(["of", "about", "in", "from", "near"])
            )
        return words, head

    def _person(self) -> Phrase:
        while True:
            words, head = self._noun_phrase(self._number(), False)
            if head.pos != "NOUN" or head.lemma in self._people:
                return words, head

    def _prepositional(self, prepositions: list[str]) -> Phrase:
        words, head = self._noun_phrase(self._number(), False)
        return [_word(self._rng.choice(prepositions), "ADP.IN", "case", head), *words], head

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
        kinds = ["obj"] * 5 + ["none", "none", "none", "copula", "copula", "passive"] * (
            gap is None
        )
        kind = choose(
            kinds
            + ["ccomp", "ccomp", "xcomp", "object control", "iobj"] * (not simple)
            + ["prevent"] * (not simple and not gap)
        )
        chain = ["modal"] * self._chance(0.3) + ["have"] * self._chance(0.2)
        chain += ["be"] * (kind != "copula" and self._chance(0.12)) + [kind] * (
            kind in ("copula", "passive")
        )
        negated = self._chance(0.1)
        chain = chain or ["do"] * (asks or negated)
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
            relation = {"copula": "cop", "passive": "aux:pass"}.get(item, "aux")
            auxiliaries.append(
                _word(form, "AUX.MD" if item == "modal" else f"AUX.{xpos}", relation)
            )
            xpos = {"have": "VBN", "be": "VBG", "passive": "VBN"}.get(item, "VB")
        words, head = self._attribute() if kind == "copula" else self._verb_phrase(kind, xpos, gap)
        auxiliaries[1:1] = [_word("not", "PART.RB", "advmod")] * negated
        for auxiliary in auxiliaries:
            auxiliary.head = head
        return [*auxiliaries, *words], head, "nsubj:pass" if kind == "passive" else "nsubj"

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
        head = self._verb(choose(self._verbs["obj" if kind == "passive" else kind]), xpos)
        words = [head]
        if kind == "iobj" and (gap.form == "who" if gap else self._chance(0.4)):
            words += _attach(head, "obj", self._noun_phrase(self._number(), False))
            receiver = ([], gap) if gap else self._person()
            return [
                *words,
                _word("to", "ADP.IN", "case", receiver[1]),
                *_attach(head, "obl", receiver),
            ], head
        if kind == "prevent":
            words += _attach(head, "obj", self._person())
            inner, verb = self._verb_phrase(choose(["obj", "none"]), "VBG", None)
            return [
                *words,
                _word("from", "SCONJ.IN", "mark", verb),
                *_attach(head, "advcl", (inner, verb)),
            ], head
        if kind in ("iobj", "object control"):
            words += _attach(
                head,
                "obj" if head.lemma in ("want", "expect", "force") else "iobj",
                self._person(),
            )
        if kind in ("obj", "iobj"):
            words += _attach(
                head, "obj", ([], gap) if gap else self._noun_phrase(self._number(), False)
            )
        elif kind == "ccomp":
            words += _attach(head, "ccomp", self._complement(gap))
        elif kind in ("xcomp", "object control"):
            inner, verb = self._verb_phrase("obj" if gap else choose(["obj", "none"]), "VB", gap)
            words += [_word("to", "PART.TO", "mark", verb), *_attach(head, "xcomp", (inner, verb))]
        elif kind == "passive" and self._chance(0.6):
            words += _attach(head, "obl:agent", self._prepositional(["by"]))
        elif kind == "none" and self._chance(0.04):
            words.append(place := _word(choose(_PLACES), "ADV.RB", "advmod", head))
            words += _attach(place, "obl", self._prepositional(["near", "in", "around"]))
        elif self._chance(0.1):
            words.append(_word(choose(self._adverbs), "ADV.RB", "advmod", head))
        return words, head

    def _complement(self, gap: Node | None) -> Phrase:
        if gap and self._chance(0.6):  # who do you think left
            words, head, relation = self._predicate("singular", simple=True)
            return _attach(head, relation, (words, gap)), head
        words, head = self._clause(gap)
        return [_word("that", "SCONJ.IN", "mark", head)] * self._chance(0.5) + words, head

    def _clause(
        self, gap: Node | None = None, relatives: float = 0.0, simple: bool = True
    ) -> Phrase:
        number = self._number()
        words, head, relation = self._predicate(number, simple, gap)
        return [*_attach(head, relation, self._noun_phrase(number, True, relatives)), *words], head

    def _statement(self) -> Tree:
        words, head = self._clause(None, 0.25, simple=False)
        return [*words, _word(".", "PUNCT..", "punct", head)]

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
        tag = _word(form, f"AUX.{xpos}", "parataxis", head)
        negator = [_word("n't", "PART.RB", "advmod", tag)] * (form == "wo" or self._chance(0.7))
        pronoun = _word(
            self._rng.choice(["she", "he", "it", "they", "you"]), "PRON.PRP", "nsubj", tag
        )
        comma, end = _word(",", "PUNCT.,", "punct", tag), _word("?", "PUNCT..", "punct", head)
        return [*words, comma, tag, *negator, pronoun, end]

    def _question(self, gap: Node | None = None) -> Tree:
        number = self._number()
        words, head, relation = self._predicate(number, gap=gap, asks=True)
        subject = _attach(head, relation, self._noun_phrase(number, True, 0.1 if gap else 0.45))
        return [words[0], *subject, *words[1:], _word("?", "PUNCT..", "punct", head)]

    def _wh_question(self) -> Tree:
        if self._chance(0.25):
            gap = _word(self._rng.choice(self._nouns), "NOUN.NN")
            front = [_word(self._rng.choice(["which", "what"]), "DET.WDT", "det", gap), gap]
        else:
            front = [gap := _word(self._rng.choice(["who", "what"]), "PRON.WP")]
        if self._chance(0.6):
            return [*front, *self._question(gap)]
        words, head, relation = self._predicate("singular", simple=self._chance(0.5))
        if words[0].relation == "cop" and head.pos in ("NOUN", "PROPN", "PRON"):
            return []  # in 'Who is the cook?' it is the cook that is the subject
        return [
            *_attach(head, relation, (front, gap)),
            *words,
            _word("?", "PUNCT..", "punct", head),
        ]

    def _ambiguous(self) -> Tree:
        """'Flying planes can be dangerous', with either structure, unless the verb settles it."""
        verb = self._verb(self._rng.choice(self._verbs["none"]), "VBG")
        noun = _word(self._forms[self._rng.choice(self._nouns + self._people)]["NNS"], "NOUN.NNS")
        is_gerund = self._chance(0.5)
        words, head = self._attribute()
        if self._chance(0.7):
            copula = [
                _word(self._rng.choice(_MODALS), "AUX.MD", "aux", head),
                _word("be", "AUX.VB", "cop", head),
            ]
        else:
            copula = [_word(*(("is", "AUX.VBZ") if is_gerund else ("are", "AUX.VBP")), "cop", head)]
        upper, lower = (verb, noun) if is_gerund else (noun, verb)
        _attach(upper, "obj" if is_gerund else "amod", ([], lower))
        _attach(head, "csubj" if is_gerund else "nsubj", ([], upper))
        return [verb, noun, *copula, *words, _word(".", "PUNCT..", "punct", head)]
