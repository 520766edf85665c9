"""Annotated clauses, as the engine finds them: from the treebank, PropBank and the Meaning Bank."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from semantics.build.frames.rolesets import Roleset, Word
from semantics.corpora.meaning_bank import Meaning, Span
from semantics.corpora.treebanks import GoldSentence, Proposition, segment_of
from semantics.knowledge.inventory import CORE_LABELS, LABELS, NO_LABEL
from semantics.knowledge.verb_entries import Place
from semantics.languages.english import English
from semantics.readings.batches import batches
from semantics.readings.pipeline import Pipeline
from semantics.readings.word_senses import rank_senses
from semantics.roles.candidates import POS_OF_KIND
from semantics.roles.choices import Predication
from semantics.runtime.tables import Array
from semantics.text.sentences import Segment

EXAMPLE_WEIGHT = 0.6  # of a PropBank example, whose tree is the engine's own, against a gold one
_OLD_LABELS = {"ARGM-PNC": "ARGM-PRP", "ARGM-REC": "ARGM-ADV"}
_LISTED_SHARE = 0.1  # of a place's examples, that a label needs to be listed there


@dataclass(frozen=True, eq=False)
class Example:
    """A clause with PropBank's roleset and labels, or the Meaning Bank's sense and roles."""

    predication: Predication
    synsets: Array  # the predicate's senses
    shares: Array  # how likely the engine takes each to be; 1 for an annotated one
    weight: float
    roleset: str = ""
    labels: tuple[str, ...] = ()  # by slot; empty where it is not known
    roles: tuple[str, ...] = ()  # likewise, as the Meaning Bank names them
    sense: int = -1  # if it is annotated

    def likeliest(self, senses: Sequence[int]) -> int:
        """Among the given senses; -1 if there are none."""
        shares = dict(zip(self.synsets.tolist(), self.shares.tolist(), strict=True))
        return max(senses, key=lambda sense: shares.get(sense, 0.0), default=-1)

    @property
    def word(self) -> Word:
        clause = self.predication.clause
        return clause.lemma, POS_OF_KIND[clause.kind]


def _predications(
    language: English, segments: Iterable[Segment]
) -> Iterator[tuple[Segment, Example]]:
    """Each clause of each segment's best parse, not yet annotated."""
    pipeline = Pipeline(language)
    for batch in batches(segments):
        works, scores = pipeline.parse(batch)
        rank_senses(language, [(work, work.drafts[0]) for work in works], scores)
        for work in works:
            for clause in work.drafts[0].clauses:
                predication = pipeline.predication(work.drafts[0], clause)
                ranking = work.drafts[0].senses.ranking
                senses = ranking.span(predication.first_word + clause.predicate)
                synsets, shares = ranking.synsets[senses].copy(), ranking.shares[senses].copy()
                yield work.segment, Example(predication, synsets, shares, 1.0)


def propbank_examples(
    language: English, treebank: Sequence[GoldSentence], rolesets: Sequence[Roleset]
) -> Iterator[Example]:
    annotated = [
        (segment_of(forms), [proposition])
        for roleset in rolesets
        for forms, proposition in roleset.examples
    ]
    for sentence in treebank:
        given = [replace(word, lemma=None, features=None) for word in sentence.words]
        annotated.append((segment_of(sentence.forms, given), sentence.propositions or []))
    propositions = {id(segment): gold for segment, gold in annotated}
    for segment, example in _predications(language, (segment for segment, _ in annotated)):
        clause = example.predication.clause
        for gold in propositions[id(segment)]:
            if gold.predicate == clause.predicate and language.verbs.has(*example.word):
                is_gold_tree = bool(segment.given)
                labels = tuple(_label(gold, slot.head, is_gold_tree) for slot in clause.slots)
                weight = 1.0 if is_gold_tree else EXAMPLE_WEIGHT
                yield replace(example, roleset=gold.roleset, labels=labels, weight=weight)


def _label(gold: Proposition, head: int, is_gold_tree: bool) -> str:
    """Under a parse that may be wrong, a phrase outside every argument says nothing."""
    label = gold.labels.get(head, NO_LABEL)
    label = _OLD_LABELS.get(label, label)
    if label in LABELS and label != NO_LABEL:
        return label
    return NO_LABEL if is_gold_tree else ""


def meaning_examples(language: English, meanings: Sequence[Meaning]) -> Iterator[Example]:
    segments = [next(iter(language.splitter.each_line([f"{m.text}\n"]))) for m in meanings]
    meaning_of = dict(zip(map(id, segments), meanings, strict=True))
    for segment, example in _predications(language, segments):
        meaning, clause = meaning_of[id(segment)], example.predication.clause
        roles = {
            token: participant.role
            for participant in meaning.roles
            if clause.predicate in _tokens(segment, participant.verb)
            for token in _tokens(segment, participant.filler)
        }
        if clause.kind != "verb" or not roles:
            continue
        for sense in meaning.senses:
            synset = language.wordnet.synset(sense.synset)
            is_its = example.synsets == synset
            if clause.predicate in _tokens(segment, sense.span) and is_its.any():
                example = replace(example, shares=is_its.astype(float), sense=synset)
        yield replace(example, roles=tuple(roles.get(slot.head, "") for slot in clause.slots))


def _tokens(segment: Segment, span: Span) -> range:
    start, end = span
    return range(bisect_right(segment.starts, start) - 1, bisect_right(segment.starts, end - 1))


class Usage:
    """What PropBank's examples show of each roleset."""

    def __init__(self, examples: Iterable[Example] = ()) -> None:
        self.of_word: dict[Word, list[Example]] = defaultdict(list)
        # By roleset and part of speech, then by place: the labels seen there.
        self._places: dict[tuple[str, str], dict[str, Counter[str]]] = defaultdict(dict)
        self._animacy: dict[tuple[str, str], Counter[bool | None]] = defaultdict(Counter)
        for example in examples:
            self.of_word[example.word].append(example)
            places = self._places[example.roleset, POS_OF_KIND[example.predication.clause.kind]]
            for cues, label in zip(example.predication.cues, example.labels, strict=True):
                if label:
                    places.setdefault(cues.place, Counter())[label] += 1
                    self._animacy[example.roleset, label][cues.animate] += 1

    def places(self, roleset: str, pos: str) -> list[Place]:
        places = []
        for name, counts in self._places.get((roleset, pos), {}).items():
            shares = {label: counts[label] / counts.total() for label in CORE_LABELS}
            if listed := tuple(label for label in CORE_LABELS if shares[label] >= _LISTED_SHARE):
                places.append(Place(name, listed, tuple(a for a in listed if shares[a] > 0.5)))
        return places

    def places_of(self, roleset: str, label: str) -> Counter[str]:
        """Where the verb's argument stands, and how often."""
        places = self._places.get((roleset, "v"), {}).items()
        return +Counter({name: counts[label] for name, counts in places})

    def animate_share(self, roleset: str, label: str) -> float:
        """Of the argument's nouns, drawn toward a half where there are few."""
        counts = self._animacy.get((roleset, label), Counter())
        return (counts[True] + 0.5) / (counts[True] + counts[False] + 1)
