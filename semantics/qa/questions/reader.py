"""A question as frames with a gap, the likeliest first."""

from collections.abc import Iterator
from itertools import islice

from semantics.facts.fields import Fact, Phrase
from semantics.facts.phrases import NOMINAL, PhraseReader
from semantics.facts.predications import fact_of
from semantics.qa.questions.copular import copular_questions
from semantics.qa.questions.gaps import NOMINAL_ASKS, Asking, Question, asking
from semantics.qa.questions.lives import at_what_age, in_what_job, where_from
from semantics.qa.questions.positions import by_position, possible_verbs
from semantics.qa.words import Words
from semantics.results import Frame, Sentence

_RIVAL = 0.9
_MOST_VERBS = 3
_COMPLEMENTS = ("xcomp", "ccomp")


def without_opening(question: str, words: Words) -> str:
    """`Tell me who left` is `who left`."""
    for opening in words.settings["openings"]:
        rest = question[len(opening) :].split()
        if question.lower().startswith(opening) and rest and rest[0] in words.settings["asks"]:
            return " ".join(rest)
    return question


def interpretations(sentence: Sentence, words: Words) -> Iterator[Question]:
    """Lazy, since the first that has an answer is enough."""
    reader, lists = PhraseReader(words, sentence), words.lists
    tokens, main = reader.parse.words, _main_frame(reader, sentence.best.frames)
    opener = next((w for w, t in enumerate(tokens) if t.word in lists["auxiliaries"]), None)
    copula = opener if opener is not None and tokens[opener].key in lists["copula"] else None
    has_verb = (
        main is not None
        and main.kind == "verb"
        and main.lemma not in lists["copula"]
        and not any(t.word in lists["before"] | lists["after"] for t in tokens[1 : main.predicate])
    )
    if origin := list(where_from(reader)):  # not to be read as where she is
        yield from origin
        return
    yield from at_what_age(reader, sentence.best.frames)
    yield from in_what_job(reader)
    verbs = list(islice(possible_verbs(reader), _MOST_VERBS))
    if copula is not None and not has_verb:
        # `What is it made of` is often parsed as if it asked what a made thing is.
        yield from _from_positions(reader, [v for v in verbs if _is_predicate(reader, v)])
        yield from copular_questions(reader, copula, asking(reader, copula))
    yield from _from_frames(reader, sentence.best.frames)
    if copula is not None and has_verb:
        yield from copular_questions(reader, copula, asking(reader, copula))
    yield from _from_positions(reader, verbs)
    for number, reading in enumerate(sentence.readings[1:], 1):
        for question in _from_frames(PhraseReader(words, sentence, number), reading.frames):
            yield question._replace(weight=_RIVAL)


def _is_predicate(reader: PhraseReader, participle: int) -> bool:
    """Whether its place shows that it goes with the auxiliary, and not with a noun."""
    tokens, lists = reader.parse.words, reader.words.lists
    if tokens[participle].key in lists["located"]:
        return False
    is_stranding = tokens[-2].word in lists["prepositions"] and tokens[participle].pos == "VERB"
    return is_stranding or tokens[participle - 1].word in lists["anything"]


def _from_positions(reader: PhraseReader, verbs: list[int]) -> Iterator[Question]:
    for verb in verbs:
        ask = asking(reader, verb)
        if not ask or ask.end <= verb:
            fact, passive, subject = by_position(reader, verb, ask.end if ask else 0)
            question = _with_gap(reader, fact, ask, {verb}, passive, subject is not None)
            yield question._replace(weight=_RIVAL)


def _main_frame(reader: PhraseReader, frames: tuple[Frame, ...]) -> Frame | None:
    clauses = [frame for frame in frames if frame.kind in ("verb", "copula")]
    return next((frame for frame in clauses if reader.parse.heads[frame.head] < 0), None)


def _from_frames(reader: PhraseReader, frames: tuple[Frame, ...]) -> Iterator[Question]:
    if (main := _main_frame(reader, frames)) is None:
        return
    parse, ask = reader.parse, asking(reader, main.predicate)
    below = (f for f in frames if f.kind == "verb" and parse.heads[f.head] == main.head)
    inner = next((f for f in below if parse.relations[f.head] in _COMPLEMENTS), None)
    whole = _question(reader, main, ask)
    if main.kind == "copula":  # what is it available in
        described = (f for f in frames if f.kind == "adjective" and f.head == main.head)
        yield from (_question(reader, frame, ask) for frame in described if ask)
    if not ask or not inner or _subject(reader, main, ask) is None:
        yield whole
    elif ask.asks not in NOMINAL_ASKS:  # why did she want to go; where did she want to go
        yield from (whole, _question(reader, inner, ask, main))
    elif whole.gap.place == "open_complement" or inner.lemma in reader.words.lists["any_action"]:
        yield whole
    else:  # what did she want to buy; what did she use to open it
        yield from (_question(reader, inner, ask, main), whole)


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
    fact, passive = fact_of(reader, frame), frame.voice == "passive"
    subject, front = _subject(reader, outer or frame, ask), "object" if passive else "subject"
    if subject is not None and not outer and frame.kind == "verb":
        at = reader.offsets(subject, subject + 1)[0]
        found = [p for p in fact.phrases if p.start <= at < p.end]
        if not found or found[0].place not in (front, "oblique" if passive else front):
            phrases = [p for p in fact.phrases if p not in found]
            phrases += [p._replace(place=front) for p in reader.read(subject)]
            fact = fact._replace(phrases=tuple(phrases))
    fact = fact._replace(under=outer.lemma if outer else "")
    verbs = {frame.predicate, (outer or frame).predicate}
    return _with_gap(reader, fact, ask, verbs, passive, subject is not None)


def _with_gap(
    reader: PhraseReader,
    fact: Fact,
    ask: Asking | None,
    verbs: set[int],
    passive: bool,
    has_subject: bool,
) -> Question:
    """The question phrase taken out of the clause, and its place found."""
    tokens, lists = reader.parse.words, reader.words.lists
    skipped = {*verbs, *(range(ask.first, ask.end) if ask else ())}
    skipped.update(w for w, token in enumerate(tokens) if token.word in lists["auxiliaries"])
    given = {
        w for place in range(len(tokens)) if place not in skipped for w in reader.content(place)
    }
    given -= {*fact.lemma.split("_"), *lists["anything"], *lists["nothing"], *lists["prepositions"]}
    given -= lists["any_action"]
    given -= {w for marker in reader.words.attribution for w in marker.split("_")}
    if ask is None:
        return Question(fact, words=frozenset(given))
    start, end = reader.offsets(ask.first, ask.end)
    own = next((p for p in fact.phrases if p.start < end and p.end > start), Phrase(""))
    phrases = [p for p in fact.phrases if p.start >= end or p.end <= start]
    gap, to = ask.gap, reader.words.markers["recipient"]
    bare = list(_stranded(reader, max(verbs)))
    starts = [reader.offsets(place, place + 1)[0] for place in bare]
    phrases = [p for p in phrases if p.start not in starts or p.scope]
    if fact.lemma not in lists["any_action"]:
        phrases = [p for p in phrases if p.key not in lists["any_action"]]
        if ask.asks == "thing" and reader.words.stem(tokens[-2].word, "v") in lists["any_action"]:
            gap = Phrase("open_complement")  # what did she try to do
    if bare and has_subject and ask.asks not in ("manner", "reason"):
        marker = tokens[bare[-1]].word
        gap = gap._replace(place="oblique", marker=marker, lead=marker)
    objects = [p for p in phrases if p.place == "object"]
    if passive and gap.marker == reader.words.markers["agent"]:
        gap = gap._replace(place="subject", marker="")
    elif not gap.place and ask.asks in NOMINAL_ASKS:
        place = "object" if has_subject or passive else "subject"
        gap = gap._replace(place="attribute" if fact.kind == "copula" and has_subject else place)
        if gap.place == "object" and objects:  # two objects: the one nearer the verb receives
            if ask.asks == "person" or (passive and not has_subject):
                gap = gap._replace(place="oblique", marker=to)
            else:
                phrases = [
                    p._replace(place="oblique", marker=to) if p in objects else p for p in phrases
                ]
    if not objects and gap.place != "object":  # one object is not an indirect one
        phrases = [
            p._replace(place="object", marker="", role="", label="") if p.is_indirect else p
            for p in phrases
        ]
    if own.slot == gap.slot:  # otherwise the parse had it elsewhere, and its role is no guide
        gap = gap._replace(role=own.role, label=own.label)
    return Question(fact._replace(phrases=tuple(phrases)), ask.asks, gap, frozenset(given))


def _stranded(reader: PhraseReader, verb: int) -> Iterator[int]:
    """Prepositions that may have lost their noun to the front of the question."""
    parse, lists = reader.parse, reader.words.lists
    for place in range(verb + 1, len(parse.words) - 1):
        word, following = parse.words[place : place + 2]
        is_bare = following.pos == "PUNCT" or following.word in lists["prepositions"]
        is_particle = parse.relations[place] == "compound:prt" and word.word in lists["particles"]
        if word.word in lists["prepositions"] and is_bare and not is_particle:
            yield place
