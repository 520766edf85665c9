"""Every source of the build, tiny and made up, in the layout that its makers publish.

The text is the project's own examples, and the annotation is the engine's analysis of them.
"""

import json
import re
import tomllib
from collections import defaultdict
from itertools import cycle, pairwise
from pathlib import Path
from xml.sax.saxutils import escape

from made_up_wordnet import MadeUpWordNet, write_lines

from semantics import Engine
from semantics.build.languages import DECLARATIONS
from semantics.build.sources import FILES, QUESTIONS
from semantics.runtime.tables import LEXICON

ROOT = Path(__file__).parents[2]
POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
COPIES = 3  # of the sentences, so that words and tags are common enough to be learned
VERB_CLASS = re.compile(r'"([a-z_]+-\d[\d.-]*)"')


def example_sentences(engine, lang):
    suites = (
        tomllib.loads(path.read_text("utf-8")) for path in sorted(ROOT.glob("examples/*.toml"))
    )
    texts = [
        example["text"]
        for suite in suites
        for example in suite["example"]
        if example.get("lang", "en") == lang
    ]
    return [sentence for sentence in engine.stream(texts, "lines") if sentence.lang == lang]


class MadeUpSources:
    def __init__(self):
        engine = Engine()
        self.english, self.hindi = (example_sentences(engine, lang) for lang in ("en", "hi"))
        self.texts = [sentence.text for sentence in self.english]
        self._real, self._scorer = engine.language.wordnet, engine.language.parser.scorer
        words = [word for sentence in self.english for word in sentence.best.words]
        lemmas = {(word.lemma.lower(), POS[word.pos]) for word in words if word.pos in POS}
        self.wordnet = MadeUpWordNet(self._real, lemmas)

    def write_clones(self, data):
        def path(name):
            return data / FILES[name].in_clone

        english = self.english * COPIES
        write_lines(path("ewt/train.conllu.gz"), [*conllu(english), *every_label(self._scorer)])
        write_lines(path("atis/train.conllu.gz"), conllu(self.english[:5]))
        write_lines(path("hindi/pud.conllu.gz"), conllu(self.hindi * 20))
        skeletons = path("ewt/train.up.conllu.gz") / "reviews" / "00" / "1.xml.gold_skel"
        write_lines(skeletons, (line for sentence in english for line in skeleton(sentence)))
        self._write_lexicons(path("verbnet-3.4.tar.gz"), path("propbank-frames.tar.gz"))
        self._write_meanings(path("meanings/train.txt.gz"))
        write_lines(path("pronouns/train.tsv.gz"), pronoun_rows())
        for name in QUESTIONS:
            write_lines(data / "questions" / name, [json.dumps(questions(self.english))])

    def _write_meanings(self, folder):
        parts = [(r, part) for r in ("2.2.0", "3.0.0", "4.0.0") for part in ("dev", "test", "eval")]
        for number, (release, part) in enumerate(parts):
            sentences = self.english[number :: len(parts)]
            path = folder / f"pmb-{release}" / "gold" / f"{part}.txt"
            write_lines(path, (line for sentence in sentences for line in clauses(sentence)))
            write_lines(path.with_suffix(".txt.raw"), (sentence.text for sentence in sentences))

    def _write_lexicons(self, verbnet, propbank):
        named = (VERB_CLASS.findall(path.read_text("utf-8")) for path in LEXICON.rglob("*.toml"))
        classes = {name: [] for names in named for name in names}
        rolesets = defaultdict(list)
        for sentence in self.english:
            for frame in sentence.best.frames:
                if frame.roleset and frame.verb_class:
                    classes.setdefault(frame.verb_class, []).append(frame)
                    rolesets[frame.roleset].append((sentence, frame))
        for name, frames in classes.items():
            write_lines(verbnet / f"{name}.xml", [self._verb_class(name, frames)])
        for name, uses in rolesets.items():
            write_lines(propbank / f"{name}.xml", [roleset(name, uses)])

    def _verb_class(self, name, frames):
        members = {frame.lemma: self._key(frame.lemma, frame.sense) for frame in frames}
        roles = dict.fromkeys(a.role for frame in frames for a in core_arguments(frame))
        subject, *others = [f'<NP value="{role}"/>' for role in roles or ["agent"]]
        return (
            f'<VNCLASS ID="{name}"><MEMBERS>'
            + "".join(
                f'<MEMBER name="{lemma}" wn="{f"{lemma}%{key[:-2]}" if key else ""}"/>'
                for lemma, key in members.items()
            )
            + "</MEMBERS><THEMROLES>"
            + "".join(f'<THEMROLE type="{role}"/>' for role in roles)
            + "</THEMROLES><FRAMES><FRAME><EXAMPLES><EXAMPLE>Ann sold it.</EXAMPLE></EXAMPLES>"
            + f"<SYNTAX>{subject}<VERB/>{''.join(others[:1])}</SYNTAX></FRAME></FRAMES></VNCLASS>"
        )

    def _key(self, lemma, sense):
        return self.wordnet.key(lemma, self._real.synset(sense)) if sense else None

    def write_nltk_data(self, corpora):
        self.wordnet.write(corpora / "wordnet")
        write_lines(corpora / "names" / "female.txt", ["Ann", "Mary", "Lena"])
        write_lines(corpora / "names" / "male.txt", ["Tom", "John", "Omar"])
        write_lines(corpora / "gutenberg" / "carroll-tale.txt", self.texts)
        write_lines(corpora / "masc_tagged" / "categories.txt", ["written/tale.txt fiction"])
        tagged = (
            " ".join(f"{t.text}_{w.xpos}" for t, w in zip(s.tokens, s.best.words, strict=True))
            for s in self.english
        )
        write_lines(corpora / "masc_tagged" / "written" / "tale.txt", tagged)
        for number in range(3):
            path = corpora / "semcor" / "brown1" / "tagfiles" / f"br-a0{number}.xml"
            write_lines(path, ["<context>", *map(self._sense_tagged, self.english), "</context>"])
        for number, (code, name) in enumerate(DECLARATIONS.items()):
            texts = [s.text for s in self.hindi] if code == "hi" else self.texts[number:][:9]
            write_lines(corpora / "udhr2" / f"{name}.txt", texts)
        water = self.wordnet.offsets[self._real.synset("water.n.01")]
        for code in ("hin", "mar", "ben"):
            path = corpora / "extended_omw" / "wikt" / f"wn-wikt-{code}.tab"
            write_lines(path, [f"{water:08}-n\t{code}:lemma\tजल"])

    def _sense_tagged(self, sentence):
        words = []
        for token, word in zip(sentence.tokens, sentence.best.words, strict=True):
            key = self._key(word.lemma, word.sense)
            label = f' lemma="{word.lemma}" lexsn="{key}"' if key else ""
            words.append(f"<wf{label}>{escape(token.text)}</wf>")
        return f"<s>{''.join(words)}</s>"


def core_arguments(frame):
    return sorted((a for a in frame.arguments if a.label[3:].isdecimal()), key=lambda a: a.label)


def conllu(sentences):
    for number, sentence in enumerate(sentences, 1):
        yield f"# sent_id = reviews-1-{number:04}\n# text = {sentence.text}"
        for token, word in zip(sentence.tokens, sentence.best.words, strict=True):
            head = 0 if word.head is None else word.head + 1
            cells = [word.index + 1, token.text, word.lemma, word.pos, word.xpos, "_", head]
            yield "\t".join(map(str, [*cells, word.relation, "_", "_"]))
        yield ""


def pronoun_rows():
    yield "Text\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref"
    for first, second, pronoun in [("Ann", "Mary", "She"), ("Tom", "John", "He")] * 6:
        text = f"{first} met {second}. {pronoun} smiled."
        cells = [text, pronoun, text.index(pronoun), first, 0, True, second, 8, False]
        yield "\t".join(map(str, cells))


def questions(sentences):
    """In SQuAD's layout. Each asks for the words that open a sentence."""
    articles = []
    for number, (sentence, following) in enumerate(pairwise(sentences)):
        arguments = (a for frame in sentence.best.frames for a in frame.arguments)
        if opening := next((a.text for a in arguments if sentence.text.startswith(a.text)), None):
            asked = f"Who{sentence.text.removeprefix(opening)[:-1]}?"
            qas = [
                {"question": asked, "answers": [{"text": opening}]},
                {"question": "Who painted the moon?", "answers": []},
            ]
            paragraph = {"context": f"{sentence.text} {following.text}", "qas": qas}
            articles.append({"title": f"Tale {number}", "paragraphs": [paragraph]})
    return {"data": articles}


def every_label(scorer):
    """Nonsense that has each tag and relation, as often as the build needs to keep it."""
    relations = cycle(relation for relation in scorer.relations if relation != "root")
    for _ in range(14):
        yield "1\tgo\tgo\tVERB\tVB\t_\t0\troot\t_\t_"
        for number, tag in enumerate(scorer.tags, 2):
            cells = [number, "x1", "x1", *tag.split(".", 1), "_", 1, next(relations), "_", "_"]
            yield "\t".join(map(str, cells))
        yield ""


def skeleton(sentence):
    frames = dict(sorted({f.predicate: f for f in sentence.best.frames if f.roleset}.items()))
    columns = [{a.head: f"({a.label}*)" for a in frame.arguments} for frame in frames.values()]
    for place in range(len(sentence.tokens)):
        name = frames[place].roleset if place in frames else "-"
        cells = [column.get(place, "*") for column in columns]
        yield " ".join(["1.xml", "0", str(place), "[WORD]", "NN", "*", "-", name, *cells])
    yield ""


def clauses(sentence):
    yield f"%%% {sentence.text}"
    for token, word in zip(sentence.tokens, sentence.best.words, strict=True):
        if word.pos in POS:
            source = f"{token.text} [{token.start}...{token.end}]"
            yield f'b1 {word.lemma} "{POS[word.pos]}.01" x{word.index} % {source}'
    for frame in sentence.best.frames:
        for argument in core_arguments(frame):
            yield f"b1 {argument.role.title()} x{frame.predicate} x{argument.head}"
    yield ""


def roleset(name, uses):
    sentence, frame = uses[0]
    link = f'class="{frame.verb_class}" resource="VerbNet" version="verbnet3.4"'
    roles = {a.label[-1]: a.role for _, each in uses for a in core_arguments(each)}
    pos = {"noun": "n", "adjective": "j"}.get(frame.kind, "v")
    return (
        f'<frameset><predicate lemma="{frame.lemma}"><roleset id="{name}" name="{frame.lemma}">'
        f'<aliases><alias pos="{pos}">{frame.lemma}</alias></aliases><roles>'
        + "".join(
            f'<role n="{number}" f="{"PAG" if number == "0" else "PPT"}" descr="{role}">'
            f"<rolelinks><rolelink {link}>{role}</rolelink></rolelinks></role>"
            for number, role in roles.items()
        )
        + f'</roles><lexlinks><lexlink {link} confidence="1.0"/></lexlinks><example><text>'
        + escape(" ".join(token.text for token in sentence.tokens))
        + f'</text><propbank><rel relloc="{frame.predicate}"/>'
        + "".join(f'<arg type="{a.label}" start="{a.head}" end="{a.head}"/>' for a in frame)
        + "</propbank></example></roleset></predicate></frameset>"
    )
