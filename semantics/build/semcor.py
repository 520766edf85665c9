"""The sense labels of SemCor, WordNet and the Meaning Bank, on the engine's own tokens."""

from dataclasses import dataclass, field
from xml.etree import ElementTree

from nltk.corpus import semcor

from semantics.build.wordnet import all_synsets, synset_of_key
from semantics.corpora.meaning_bank import Meaning
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.wordnet import WordNet
from semantics.text.tokens import Tokenizer, plain

HELD_OUT = 8  # one document in this many is kept back, to fit the weights of the sense ranking
EVERYDAY_HELD_OUT = 4  # and one of the Meaning Bank's sentences in this many
_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


@dataclass(frozen=True)
class SenseLabel:
    """The sense of a run of tokens."""

    start: int
    end: int
    lemma: str
    pos: str
    synset: int
    is_name: bool  # then the synset is person, group or location


@dataclass
class SenseSentence:
    """Tokens, some of which have labels."""

    document: str
    held_out: bool
    forms: list[str] = field(default_factory=list)
    labels: list[SenseLabel] = field(default_factory=list)

    @property
    def only_verbs(self) -> bool:
        return self.document.startswith("brownv")


def read_semcor(tokenizer: Tokenizer) -> list[SenseSentence]:
    sentences = []
    for number, document in enumerate(semcor.fileids()):
        held_out = number % HELD_OUT == 0 and not document.startswith("brownv")
        with semcor.abspath(document).open() as file:
            root = ElementTree.parse(file)
        for element in root.iter("s"):
            sentence = SenseSentence(document, held_out)
            for word in element:
                _add_word(sentence, word, tokenizer)
            if sentence.forms:
                sentences.append(sentence)
    return sentences


def wordnet_examples(
    tokenizer: Tokenizer, morphology: Morphology, wordnet: WordNet
) -> list[SenseSentence]:
    """WordNet's example sentences, each labelled at the word that it is an example of."""
    sentences: list[SenseSentence] = []
    for number, synset in enumerate(all_synsets()):
        pos, lemmas = (
            synset.pos().replace("s", "a"),
            [name.lower() for name in synset.lemma_names()],
        )
        entries = {wordnet.entry(lemma, pos): lemma for lemma in lemmas}
        ambiguous = {e: lemma for e, lemma in entries.items() if len(wordnet.senses[e]) > 1}
        for example in synset.examples() if ambiguous else ():
            forms = [plain(form) for form in tokenizer.tokenize(example)[0]]
            labels = (
                SenseLabel(place, place + 1, ambiguous[entry], pos, number, False)
                for place, form in enumerate(forms)
                for entry in morphology.analyses(form.lower()).values()
                if entry in ambiguous
            )
            if label := next(labels, None):
                sentences.append(SenseSentence(f"example {len(sentences)}", False, forms, [label]))
    return sentences


def everyday_sentences(
    meanings: list[Meaning], tokenizer: Tokenizer, morphology: Morphology, wordnet: WordNet
) -> list[SenseSentence]:
    """The Meaning Bank's sentences, less the senses that a name or a tense only implies."""
    sentences = []
    for number, meaning in enumerate(meanings):
        forms, starts = tokenizer.tokenize(meaning.text)
        is_held_out = number % EVERYDAY_HELD_OUT == 0
        sentence = SenseSentence(f"meaning {number}", is_held_out, list(map(plain, forms)))
        for (first, end), lemma, pos, name in meaning.senses:
            places = [place for place, start in enumerate(starts) if first <= start < end]
            if not places or (synset := wordnet.synset(name)) < 0:
                continue
            word, *_ = lemma.split("_")
            form = forms[places[0]].lower()
            if form == word or wordnet.entry(word, pos) in morphology.analyses(form).values():
                label = SenseLabel(places[0], places[-1] + 1, lemma, pos, synset, False)
                sentence.labels.append(label)
        sentences.append(sentence)
    return sentences


def _add_word(sentence: SenseSentence, word: ElementTree.Element, tokenizer: Tokenizer) -> None:
    start = len(sentence.forms)
    sentence.forms += map(plain, tokenizer.tokenize((word.text or "").replace("_", " "))[0])
    lemma, sense = word.get("lemma", "").lower(), word.get("lexsn", "").split(";")[0]
    synset = synset_of_key().get(f"{lemma}%{sense}")
    if synset is not None and len(sentence.forms) > start:
        is_name = "pn" in word.attrib and "rdf" in word.attrib
        label = SenseLabel(start, len(sentence.forms), lemma, _POS[sense[0]], synset, is_name)
        sentence.labels.append(label)
