"""SemCor's sense labels, on tokens cut as the engine cuts them."""

from dataclasses import dataclass, field
from xml.etree import ElementTree

from nltk.corpus import semcor

from semantics.build.wordnet import synset_of_key
from semantics.text.tokens import Tokenizer, plain

HELD_OUT = 8  # one document in this many is kept back, to fit the weights of the sense ranking
_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


@dataclass(frozen=True)
class SenseLabel:
    start: int
    end: int
    lemma: str
    pos: str
    synset: int
    is_name: bool  # then the synset is person, group or location


@dataclass
class SenseSentence:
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


def _add_word(sentence: SenseSentence, word: ElementTree.Element, tokenizer: Tokenizer) -> None:
    start = len(sentence.forms)
    sentence.forms += map(plain, tokenizer.tokenize((word.text or "").replace("_", " "))[0])
    lemma, sense = word.get("lemma", "").lower(), word.get("lexsn", "").split(";")[0]
    synset = synset_of_key().get(f"{lemma}%{sense}")
    if synset is not None and len(sentence.forms) > start:
        is_name = "pn" in word.attrib and "rdf" in word.attrib
        label = SenseLabel(start, len(sentence.forms), lemma, _POS[sense[0]], synset, is_name)
        sentence.labels.append(label)
