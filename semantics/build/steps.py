"""The build, step by step. Slow results are kept in a work folder, so that it can resume."""

import logging
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import joblib

from semantics.build import pronoun_weights
from semantics.build.answers import build_ranker
from semantics.build.answers.gold_passages import gold_passages
from semantics.build.answers.reading_teacher import ReadingTeacher
from semantics.build.answers.study_texts import (
    Studied,
    is_studied,
    lemmas_of,
    role_paragraphs,
    sampled_sentences,
    studied,
)
from semantics.build.answers.word_tables import write_word_tables
from semantics.build.frames.classes import Classes
from semantics.build.frames.entries import EntryBuilder, Vectors, as_linked
from semantics.build.frames.examples import Usage, meaning_examples, propbank_examples
from semantics.build.frames.rolesets import read_rolesets
from semantics.build.frames.step import FrameTrainer, definitions
from semantics.build.frames.verbnet import read_verbnet
from semantics.build.generated import Generator
from semantics.build.languages import build_languages
from semantics.build.lesk import build_lesk
from semantics.build.names import NameBuilder
from semantics.build.neural import name_teacher, slot_guesses, teacher
from semantics.build.neural.distil import Distiller, Lesson
from semantics.build.neural.glosses import encoded, encoders_words, gloss_vectors
from semantics.build.neural.training import Labels
from semantics.build.open_text import LONGEST, named_texts, open_documents, open_sentences
from semantics.build.preferences import PreferenceBuilder
from semantics.build.semcor import SenseSentence, everyday_sentences, read_semcor, wordnet_examples
from semantics.build.senses.encodings import commonness, encodings_of, vocabulary_of, word_list
from semantics.build.senses.evidence_tables import SenseCorpora, SenseTables, write_query_vectors
from semantics.build.senses.labelled import analysed
from semantics.build.sources import locate, question_files
from semantics.build.transformations import transformed
from semantics.build.verbs import write_entries, write_verb_facts
from semantics.build.wordnet import all_synsets, build_wordnet
from semantics.corpora.gap import read_gap
from semantics.corpora.meaning_bank import Meaning, read_meaning_bank, training_meanings
from semantics.corpora.propbank_release import with_propositions
from semantics.corpora.squad import read_squad
from semantics.corpora.treebanks import GoldSentence, read_treebank
from semantics.corpora.xml_lexicons import xml_roots
from semantics.discourse.agreement import Vocabulary
from semantics.engine import Engine
from semantics.languages.english import English
from semantics.languages.language import forget_tables
from semantics.qa.lexis import Lexis
from semantics.runtime.tables import COMPILED, Array, Table
from semantics.settings import Settings

log = logging.getLogger(__name__)

SCORER_EPOCHS = 36
GENERATED_SENTENCES = 30_000
Kept = TypeVar("Kept")


class Build:
    """A method for each step."""

    def __init__(self, data: Path, output: Path, work: Path) -> None:
        self._data, self._output, self._work = data, output, work
        work.mkdir(parents=True, exist_ok=True)

    def _language(self) -> English:
        """A new one each time, so that it reads the tables as they now are."""
        forget_tables()
        return English(Settings(tables=self._output))

    def _table(self, name: str) -> Table:
        return Table(self._output / name)

    def _kept(self, name: str, make: Callable[[], Kept]) -> Kept:
        path = self._work / f"{name}.joblib"
        if not path.exists():
            log.info("Computing the %s.", name.replace("_", " "))
            joblib.dump(make(), partial := path.with_suffix(".partial"))
            partial.replace(path)
        kept: Kept = joblib.load(path)
        return kept

    @cached_property
    def _treebank(self) -> list[GoldSentence]:
        return read_treebank(locate(self._data, "ewt/train.conllu.gz"))

    @cached_property
    def _propositions(self) -> list[GoldSentence]:
        path = locate(self._data, "ewt/train.up.conllu.gz")
        return with_propositions(self._treebank, path) if path.is_dir() else read_treebank(path)

    @cached_property
    def _semcor(self) -> list[SenseSentence]:
        return read_semcor(self._language().splitter.tokenizer)

    @cached_property
    def _meanings(self) -> list[Meaning]:
        path = locate(self._data, "meanings/train.txt.gz")
        return training_meanings(path) if path.is_dir() else read_meaning_bank(path)

    @cached_property
    def _glosses(self) -> Array:
        vectors: Array = self._kept("gloss_vectors", lambda: gloss_vectors(all_synsets()))
        return vectors

    def wordnet(self) -> None:
        build_wordnet(self._table("wordnet"))

    @cached_property
    def _entry_builder(self) -> EntryBuilder:
        wordnet = self._language().wordnet
        classes = Classes(read_verbnet(locate(self._data, "verbnet-3.4.tar.gz")), wordnet)
        rolesets = read_rolesets(locate(self._data, "propbank-frames.tar.gz"), classes.by_name)
        return EntryBuilder(rolesets, classes, wordnet, self._propositions)

    def verbs(self) -> None:
        """Entries as the lexicons link them, which is enough to parse by. `roles` refines them."""
        builder, table = self._entry_builder, self._table("verbs")
        entries = builder.entries(builder.divide(Usage(), None), as_linked)
        write_entries(entries, builder.classes, table)
        write_verb_facts(builder.classes, self._language().wordnet, self._propositions, table)

    def lesk(self) -> None:
        build_lesk(self._language(), self._table("lesk"))

    def scorer(self) -> None:
        language, labels = self._language(), Labels.of(self._treebank)
        wordnet, gold = language.wordnet, self._treebank
        names = {
            form
            for sentence in gold
            for form, word in zip(sentence.forms, sentence.words, strict=True)
            if word.pos == "PROPN"
        }
        first_names = sorted(n for n in names if n.istitle() and wordnet.gender(n.lower()))
        recast = transformed(gold, first_names)
        generated = Generator(gold, first_names, wordnet, language.verbs).sentences(
            GENERATED_SENTENCES
        )
        short = [sentence for sentence in self._semcor if len(sentence.forms) <= LONGEST]
        tagged = [sentence for sentence in short if not sentence.only_verbs]
        untagged = open_sentences(self._data, language.splitter)
        trees = self._kept(
            "teacher_trees", lambda: self._teach([*(s.forms for s in tagged), *untagged])
        )
        lessons = [
            *(Lesson(s.forms, labels.targets(s)) for s in gold),
            *(Lesson(s.forms, labels.targets(s), share=0.4) for s in recast),
            *(
                Lesson(s.forms, t, None if s.held_out else s, 0.45)
                for s, t in zip(tagged, trees, strict=False)
            ),
            *(
                Lesson(forms, t, share=0.6)
                for forms, t in zip(untagged, trees[len(tagged) :], strict=True)
            ),
            *(Lesson(s.forms, labels.targets(s), share=0.15) for s in generated),
            *(Lesson(s.forms, None, s, 0.2) for s in short if s.only_verbs),
        ]
        distiller = Distiller(lessons, labels, self._glosses, wordnet, language.morphology)
        distiller.train(SCORER_EPOCHS, self._work / "scorer.pt")
        sense_vectors = distiller.export(self._table("en/scorer"))
        write_query_vectors(sense_vectors, wordnet, self._table("senses"))

    def names(self) -> None:
        language = self._language()
        builder = NameBuilder(language, name_teacher.label_probabilities, self._table("en/names"))
        known = name_teacher.known_words(language.morphology.is_word)
        builder.write(self._treebank, named_texts(self._data), known, self._work / "names.pt")

    def _teach(self, sentences: list[list[str]]) -> list[Any]:
        states = teacher.bert_states([sentence.forms for sentence in self._treebank])
        trained = teacher.train_teacher(self._treebank, states, self._work / "teacher.pt")
        return list(teacher.annotate(trained, teacher.bert_states(sentences)))

    def roles(self) -> None:
        """The rules' own weights are fitted only with the built-in tables, which ship with them."""
        language, builder = self._language(), self._entry_builder
        examples = list(propbank_examples(language, self._propositions, builder.rolesets))
        meanings = list(meaning_examples(language, self._meanings))
        vectors = Vectors(self._glosses, definitions(builder, encoded))
        is_built_in = self._output.resolve() == COMPILED.resolve()
        trainer = FrameTrainer(language, builder, examples, self._work)
        trainer(meanings, vectors, self._output, is_built_in)

    def pronouns(self) -> None:
        forget_tables()
        engine = Engine(lang="en", tables=self._output)
        labelled = list(read_gap(locate(self._data, "pronouns/train.tsv.gz")))
        texts = pronoun_weights.analysed(engine, labelled, open_documents())
        weights = pronoun_weights.train(Vocabulary(engine.language), texts)
        pronoun_weights.write(weights, self._table("en/pronouns"))

    def languages(self) -> None:
        build_languages(self._data, self._output, self._work)

    def answers(self) -> None:
        language, engine = self._language(), Engine(lang="en", tables=self._output)
        paragraphs = [p for path in question_files(self._data) for p in read_squad(path)]
        by_people = list(filter(is_studied, paragraphs))
        texts = self._kept("studied_questions", lambda: list(studied(by_people, engine)))
        texts += self._kept("made_questions", lambda: self._made_questions(texts, engine))
        write_word_tables(
            lemmas_of(texts), Lexis(language).stem, encoded, self._table("en/answers")
        )
        build_ranker(texts, language)

    def _made_questions(self, texts: list[Studied], engine: Engine) -> list[Studied]:
        """About the treebank's clauses, and about those that the engine finds in the texts."""
        gold = role_paragraphs(list(gold_passages(self._propositions)), engine.language)
        reader = ReadingTeacher()
        reader.study(gold, self._work / "reader.pt")
        read = reader.answered(role_paragraphs(sampled_sentences(texts), engine.language))
        return list(studied([*gold, *read], engine))

    def _slot_fillers(self, language: English) -> slot_guesses.Answers:
        roots = xml_roots(locate(self._data, "verbnet-3.4.tar.gz"))
        members = {member.attrib["name"] for root in roots for member in root.iter("MEMBER")}
        answers: slot_guesses.Answers = self._kept(
            "slot_fillers", lambda: slot_guesses.ask(language.wordnet, language.morphology, members)
        )
        return answers

    @cached_property
    def _examples(self) -> list[SenseSentence]:
        language = self._language()
        return wordnet_examples(language.splitter.tokenizer, language.morphology, language.wordnet)

    def preferences(self) -> None:
        language = self._language()
        builder = PreferenceBuilder(self._slot_fillers(language), language)
        builder.write(self._table("preferences"))  # enough to find SemCor's arguments
        taught = [sentence for sentence in self._semcor if not sentence.held_out] + self._examples
        corpus = analysed(self._language(), taught)
        builder.write(self._table("preferences"), [seen for b in corpus for seen in b.fillers])

    def senses(self) -> None:
        """Vectors, collocations and the ranking's weights."""
        language, known = self._language(), encoders_words()
        wordnet = language.wordnet
        words = word_list(wordnet, known)
        alone = self._kept("lone_word_vectors", lambda: encoded(words))
        tables = SenseTables(
            language,
            encodings_of(self._glosses, words, alone, wordnet),
            vocabulary_of(words, wordnet, language.relations),
            commonness(words, known, wordnet),
        )
        tables.write(self._sense_corpora(language), self._table("senses"))

    def _sense_corpora(self, language: English) -> SenseCorpora:
        everyday = everyday_sentences(
            self._meanings, language.splitter.tokenizer, language.morphology, language.wordnet
        )
        corpora = (self._semcor, self._examples, everyday)
        return SenseCorpora(*(analysed(language, sentences) for sentences in corpora))
