"""What other languages need: their links to WordNet, their networks, and the identifier."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from semantics.build.sources import locate
from semantics.corpora.treebanks import read_treebank
from semantics.languages.case_marking import CaseMarking
from semantics.languages.case_marking.dictionary import Dictionary
from semantics.languages.case_marking.spelling import SCHWA, is_latin
from semantics.runtime.tables import Table
from semantics.settings import ENGLISH, Settings, languages
from semantics.text.identify import ROMANISED, WORD, write_identifier

# ISO 639-1 codes, and their files in NLTK's udhr2.
_FILES = """
    am:amh ar:arb bg:bul bn:ben ca:cat cs:ces da:dan de:deu el:ell_monotonic en:eng es:spa
    fa:pes_1 fi:fin fr:fra gu:guj he:heb hi:hin hu:hun id:ind it:ita ja:jpn kn:kan ko:kor
    ml:mal mr:mar ne:nep nl:nld pa:pan pl:pol pt:por_BR ro:ron ru:rus sv:swe sw:swh ta:tam
    th:tha tl:tgl tr:tur uk:ukr ur:urd vi:vie zh:cmn_hans
"""
DECLARATIONS = dict(entry.split(":") for entry in _FILES.split())
MOST_LINKS = 6
COMMON, VERY_COMMON = 2, 100  # uses of an English word in the treebank
ENGLISH_WORDS = 4000  # of the treebank, added to English's declaration


def declarations() -> dict[str, str]:
    """The Universal Declaration of Human Rights in each language."""
    from nltk.corpus import udhr2

    return {code: " ".join(udhr2.raw(f"{name}.txt").split()) for code, name in DECLARATIONS.items()}


def build_languages(data: Path, output: Path, work: Path) -> None:
    from semantics.build.neural.small import train_small_network

    for code in _linked_languages():
        write_links(_language(code, output))
        language = _language(code, output)  # with its links
        if treebank := language.syntax_settings.get("treebank"):
            (checkpoint := work / f"{code}.pt").unlink(missing_ok=True)
            train_small_network(language, read_treebank(locate(data, treebank)), checkpoint)
    write_detection(data, output)


def _linked_languages() -> list[str]:
    return [code for code in languages() if code != ENGLISH]


def _language(code: str, output: Path) -> CaseMarking:
    return CaseMarking(code, Settings(tables=output))


def write_links(language: CaseMarking) -> None:
    """From the Wiktionary part of the Extended Open Multilingual Wordnet, commonest sense first."""
    import nltk
    from nltk.corpus import wordnet

    if not (name := language.syntax_settings.get("wiktionary")):
        return
    with nltk.data.find(f"corpora/extended_omw/wikt/wn-wikt-{name}.tab").open() as file:
        rows = [line.split("\t") for line in file.read().decode().splitlines()]
    links: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    triples = (row for row in rows if len(row) == 3)
    for offset, lemma in ((at, word) for at, kind, word in triples if kind.endswith("lemma")):
        number, _, pos = offset.partition("-")
        words = lemma.split()
        if is_latin(lemma) or len(words) > 1 + (pos == "v") or not all(map(WORD.fullmatch, words)):
            continue
        synset = wordnet.synset_from_pos_and_offset(pos, int(number))
        if synset and language.wordnet.synset(synset.name()) >= 0:
            uses = sum(sense.count() for sense in synset.lemmas())
            links["_".join(words), pos.replace("s", "a")][synset.name()] = uses
    language.table(language.code).write(
        links=[
            f"{lemma}\t{pos}\t{' '.join(sorted(uses, key=lambda s: -uses[s])[:MOST_LINKS])}"
            for (lemma, pos), uses in sorted(links.items())
        ]
    )


def write_detection(data: Path, output: Path) -> None:
    """The n-gram profiles, and the English words that spare a sentence from being scored."""
    texts, rng = declarations(), random.Random(0)
    treebank = read_treebank(locate(data, "ewt/train.conllu.gz"))
    counts = Counter(form.lower() for s in treebank for form in s.forms if WORD.fullmatch(form))
    foreign = Counter(w for c, t in texts.items() if c != ENGLISH for w in WORD.findall(t.lower()))
    texts[ENGLISH] += " " + " ".join(word for word, _ in counts.most_common(ENGLISH_WORDS))
    dictionaries = {code: _language(code, output).dictionary for code in _linked_languages()}
    for code, dictionary in dictionaries.items():
        written = [entry.lemma.replace("_", " ") for entry in dictionary.written]
        text = " ".join([texts.setdefault(code, " ".join(written)), *written])
        texts[code + ROMANISED] = " ".join(_as_typed(text, dictionary, rng))

    def is_foreign(word: str) -> bool:
        known = (a for d in dictionaries.values() for a in d.known(word) if a.score > -1)
        return foreign[word] > counts[word] or any(known)

    table = Table(output / "languages")
    write_identifier(texts, table)
    table.write(
        english=sorted(
            word
            for word, count in counts.items()
            if count >= VERY_COMMON or (count >= COMMON and not is_foreign(word))
        )
    )


def _as_typed(text: str, dictionary: Dictionary, rng: random.Random) -> Iterator[str]:
    """Each word in Latin letters, with or without its long and its unwritten vowels."""
    for word in WORD.findall(text):
        sounds = rng.choice(list(dictionary.spelling.sounds(word))).removesuffix(SCHWA)
        sounds = sounds.replace(SCHWA, "a", 1).replace(SCHWA, rng.choice(["a", "a", ""]))
        is_careful = rng.random() < 0.5
        letters = (c.lower() * 2 if is_careful and c.isupper() else c.lower() for c in sounds)
        yield "".join(letters).replace("c", "ch")
