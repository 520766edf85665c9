"""A question as frames with a gap, the likeliest first."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from semantics.qa.copular import copular_questions
from semantics.qa.facts import Phrase
from semantics.qa.frames import fact_of
from semantics.qa.gaps import NOMINAL_ASKS, Asking, Question, asking
from semantics.qa.phrases import NOMINAL, PhraseReader
from semantics.qa.words import Words
from semantics.results import Frame, Sentence
from semantics.text.sentences import Given, Segment

_RIVAL = 0.9
_MOST_REPAIRS = 3
_COMPLEMENTS = ("xcomp", "ccomp")


def interpretations(
    sentence: Sentence, words: Words, analyze: Callable[[list[Segment]], list[Sentence]]
) -> Iterator[Question]:
    """Lazy, since the first that has an answer is enough."""
    reader = PhraseReader(words, sentence)
    tokens, main = reader.parse.words, _main_frame(reader, sentence.best.frames)
    has_verb = main is not None and main.kind == "verb" and main.lemma not in words.lists["copula"]
    opener = next((w for w, t in enumerate(tokens) if t.word in words.lists["auxiliaries"]), None)
    is_copular = opener is not None and tokens[opener].key in words.lists["copula"]
    if opener is not None and is_copular and not has_verb:
        yield from copular_questions(reader, opener, asking(reader, opener))
    for number, reading in enumerate(sentence.readings):
        rival = PhraseReader(words, sentence, number) if number else reader
        for question in _from_frames(rival, reading.frames):
            yield question._replace(weight=_RIVAL if number else 1.0)
    if has_verb and opener is not None and is_copular:
        yield from copular_questions(reader, opener, asking(reader, opener))
    if not has_verb or (main and opener is not None and _is_doubtful(reader, main, opener)):
        repaired = analyze(list(_with_a_verb(reader, is_copular))[-_MOST_REPAIRS:])
        for other in sorted(repaired, key=lambda s: -s.acceptability):
            if other.readings:
                yield from _from_frames(PhraseReader(words, other), other.best.frames)


def _is_doubtful(reader: PhraseReader, main: Frame, opener: int) -> bool:
    """`What does the mill produce`, with `does` as its verb."""
    return main.predicate == opener or not reader.sentence.complete


def _with_a_verb(reader: PhraseReader, is_copular: bool) -> Iterator[Segment]:
    """The question again, with each word that can be a verb made its root."""
    segment, words = reader.sentence.segment, reader.words
    for place, token in enumerate(reader.parse.words):
        analyses = words.language.morphology.analyses(token.word)
        forms = {"VBD", "VBG", "irregular v", *(() if is_copular else ("v", "VBZ"))}
        is_plain = place and token.is_lower and token.word not in words.lists["auxiliaries"]
        if is_plain and not forms.isdisjoint(analyses):
            given = [Given()] * len(segment.forms)
            given[place] = Given(pos="VERB", head=place, relation="root")
            yield replace(segment, given=given, opens_document=True)


def _main_frame(reader: PhraseReader, frames: tuple[Frame, ...]) -> Frame | None:
    clauses = [frame for frame in frames if frame.kind in ("verb", "copula")]
    return next((frame for frame in clauses if reader.parse.heads[frame.head] < 0), None)


def _from_frames(reader: PhraseReader, frames: tuple[Frame, ...]) -> Iterator[Question]:
    main, parse = _main_frame(reader, frames), reader.parse
    main = main or next((frame for frame in frames if frame.kind == "verb"), None)
    if main is None:
        return
    ask = asking(reader, main.predicate)
    inner = [
        frame
        for frame in frames
        if frame.kind == "verb" and parse.heads[frame.head] == main.head
        if parse.relations[frame.head] in _COMPLEMENTS
    ]
    if ask and inner and ask.asks in NOMINAL_ASKS and _subject(reader, main, ask) is not None:
        question = _question(reader, inner[0], ask, main)
        if inner[0].lemma in reader.words.lists["any_action"]:  # what did she try to do
            outer = _question(reader, main, ask)
            phrases = tuple(p for p in outer.fact.phrases if p.key != inner[0].lemma)
            yield outer._replace(
                fact=outer.fact._replace(phrases=phrases),
                gap=Phrase("open_complement"),
                words=outer.words - {inner[0].lemma},
            )
        else:
            yield question
            if question.gap.place == "object" and inner[0].predicate > main.predicate + 1:
                yield _question(reader, main, ask)  # what did she use to open it
    else:
        yield _question(reader, main, ask)
        if ask and inner and ask.asks not in NOMINAL_ASKS:  # where did she want to go
            yield _question(reader, inner[0], ask, main)


def _subject(reader: PhraseReader, frame: Frame, ask: Asking | None) -> int | None:
    """The subject that is not the question phrase, by its place before the verb."""
    start = ask.end if ask and ask.first < frame.predicate else 0
    tokens = reader.parse.words
    stop = frame.predicate if frame.kind == "verb" else frame.head
    nouns = [w for w in range(start, stop) if tokens[w].pos in NOMINAL or tokens[w].pos == "DET"]
    heads = [a.head for a in frame if start <= a.head < stop and a.cues.position == "subject"]
    return heads[0] if heads else reader.head_of(nouns[0], nouns[-1] + 1) if nouns else None


def _question(
    reader: PhraseReader, frame: Frame, ask: Asking | None, outer: Frame | None = None
) -> Question:
    fact, tokens, lists = fact_of(reader, frame), reader.parse.words, reader.words.lists
    asked = range(ask.first, ask.end) if ask else range(0)
    start, end = reader.offsets(asked.start, asked.stop) if ask else (0, 0)
    own = next((p for p in fact.phrases if p.start < end and p.end > start), Phrase(""))
    last = max(w for w, token in enumerate(tokens) if token.pos != "PUNCT" or not w)
    stranded = _stranded(reader, frame.predicate, last) if ask else None
    stranded_at = reader.offsets(stranded, stranded + 1) if stranded is not None else None
    phrases = [
        p
        for p in fact.phrases
        if not (p.start < end and p.end > start) and (p.start, p.end) != stranded_at
    ]
    passive, subject = frame.voice == "passive", _subject(reader, outer or frame, ask)
    front = "object" if passive else "subject"
    if subject is not None and not outer and frame.kind == "verb":
        at = reader.offsets(subject, subject + 1)[0]
        found = [p for p in phrases if p.start <= at < p.end]
        if not found or found[0].place not in (front, "oblique" if passive else front):
            phrases = [p for p in phrases if p not in found]
            phrases += [p._replace(place=front) for p in reader.read(subject)]
    skipped = {frame.predicate, *asked, *([outer.predicate] if outer else [])}
    skipped.update(reader.parse.dependents(frame.predicate, ("compound:prt",)))
    given = {
        w for place in range(len(tokens)) if place not in skipped for w in reader.content(place)
    }
    given -= {*frame.lemma.split("_"), *lists["anything"], *lists["nothing"], *lists["auxiliaries"]}
    fact = fact._replace(phrases=tuple(phrases), under=outer.lemma if outer else "")
    if ask is None:
        return Question(fact, words=frozenset(given))
    gap = ask.gap._replace(role=own.role, label=own.label)
    if stranded is not None:
        gap = gap._replace(place="oblique", marker=tokens[stranded].word)
    if passive and gap.marker == reader.words.markers["agent"]:
        gap = gap._replace(place="subject", marker="")
    elif not gap.place and ask.asks in NOMINAL_ASKS:
        gap = gap._replace(place=front if subject is None else "object")
        if frame.kind == "copula" and subject is not None:
            gap = gap._replace(place="attribute")
        elif gap.place == "object" and fact.at("object"):  # who was given a book
            gap = gap._replace(place="oblique", marker=reader.words.markers["recipient"])
            if passive and subject is not None:  # what was she given
                phrases = [
                    p._replace(place="oblique", marker=gap.marker) if p.place == "object" else p
                    for p in phrases
                ]
                fact, gap = fact._replace(phrases=tuple(phrases)), Phrase("object", *gap[1:])
                gap = gap._replace(marker="")
    if own.slot != gap.slot:  # the parse had it elsewhere, so its role is no guide
        gap = gap._replace(role="", label="")
    return Question(fact, ask.asks, gap, frozenset(given))


def _stranded(reader: PhraseReader, verb: int, last: int) -> int | None:
    """A preposition that has lost its noun to the front of the question."""
    parse, prepositions = reader.parse, reader.words.lists["prepositions"]
    for place in range(verb + 1, last + 1):
        if parse.words[place].word in prepositions:
            is_bare = place == last or parse.words[place + 1].word in prepositions
            is_particle = parse.relations[place] in ("compound:prt", "advmod") and (
                parse.words[place].word in reader.words.lists["particles"]
            )
            if is_bare and not is_particle:
                return place
    return None
