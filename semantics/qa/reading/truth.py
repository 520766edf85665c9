"""Whether a clause is a fact, where more of the sentence bears on it than its frame records."""

from semantics.qa.reading.phrases import PhraseReader
from semantics.results import Frame


def is_doubted(reader: PhraseReader, frame: Frame) -> bool:
    return reader.words.language.status(reader.parse, frame.head, {}).doubted


def is_fact(reader: PhraseReader, frame: Frame) -> bool:
    parse, settings = reader.parse, reader.words.settings["truth"]
    relation, above = parse.relations[frame.head], parse.heads[frame.head]
    if is_a_consequence(reader, frame):
        return any(f.head == above and f.asserted and not f.negated for f in reader.frames)
    if above < 0 and not frame.asserted and _introduces_a_question(reader, frame):
        return True
    if frame.asserted or not _is_in_the_open(reader, frame.head):
        return frame.asserted
    if frame.modal:  # what could not happen did not
        return frame.negated and frame.modal in settings["inability"] and above < 0
    if frame.tense in ("past", "present") and parse.marker(frame.head) in settings["presupposing"]:
        return relation == "advcl"
    outer = next((f for f in reader.frames if f.head == above), None)
    if outer is None or not outer.asserted or outer.negated or relation != "xcomp":
        return False
    word = parse.words[frame.predicate]
    is_done = word.xpos == "VBN" and outer.lemma in settings["having_done"]  # had it repaired
    return not parse.marker(frame.head) and (is_done or word.word in settings["accompanying"])


def is_an_instruction(reader: PhraseReader, frame: Frame) -> bool:
    parse = reader.parse
    if parse.heads[frame.head] >= 0 or frame.asserted or frame.modal or "?" in parse.words[-1].word:
        return False
    return parse.words[frame.predicate].xpos == "VB" and parse.child(frame.head, ("nsubj",)) is None


def is_a_consequence(reader: PhraseReader, frame: Frame) -> bool:
    """`so tired that she slept`, but not `so sure that she slept`."""
    parse, settings = reader.parse, reader.words.settings["truth"]
    above = parse.heads[frame.head]
    if above < 1 or parse.words[above].pos not in ("ADJ", "ADV") or frame.modal:
        return False
    if [parse.words[above - 1].word, parse.marker(frame.head)] != settings["to_a_degree"]:
        return False
    return parse.words[above].key not in settings["attitudes"] and not _is_hedged(
        reader, frame.head
    )


def is_after_a_connective(reader: PhraseReader, frame: Frame) -> bool:
    """`Following that she left`, parsed as if `following` reported her leaving."""
    parse = reader.parse
    if parse.relations[frame.head] != "ccomp" or parse.heads[frame.head] != 0 or frame.modal:
        return False
    is_opening = parse.words[0].word in reader.words.settings["truth"]["connectives"]
    return is_opening and parse.heads[0] < 0 and not _is_hedged(reader, frame.head)


def _introduces_a_question(reader: PhraseReader, frame: Frame) -> bool:
    """`Ann asked, "Is it late?"` ends in a question mark, but asks nothing itself."""
    parse, words = reader.parse, [word.word for word in reader.parse.words]
    is_quoted = words[-2:-1] == ["?"] and parse.words[-1].pos == "PUNCT"
    is_plain = parse.child(frame.head, ("aux", "advmod", "advcl")) is None and frame.tense == "past"
    return is_quoted and is_plain and frame.lemma in reader.words.settings["truth"]["speaking"]


def _is_in_the_open(reader: PhraseReader, clause: int) -> bool:
    """Whether it is outside every report, condition, doubt and question."""
    parse = reader.parse
    while clause >= 0:
        is_enclosed = parse.relations[clause] in ("ccomp", "parataxis", "acl", "csubj")
        if is_enclosed or _is_hedged(reader, clause):
            return False
        clause = parse.heads[clause]
    return True


def _is_hedged(reader: PhraseReader, head: int) -> bool:
    parse, status = reader.parse, reader.words.language.syntax_settings["status"]
    supposing = (*status["conditions"], *status["questioning"])
    return any("?" in word.word for word in parse.words[-2:]) or any(
        parse.marker(word) in supposing or parse.words[word].key in status["doubt"]
        for word in (head, *parse.children[head])
    )
