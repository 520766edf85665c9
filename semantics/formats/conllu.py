"""The best reading as CoNLL-U. Senses and roles go in the MISC column."""

from collections import defaultdict

from semantics.languages.language import Language
from semantics.results import Sentence
from semantics.text.sentences import Given

_OURS = ("Sense=", "Entity=", "Roleset=", "Roles=")


def conllu(sentence: Sentence, explain: Language | None = None) -> str:
    segment, lines = sentence.segment, []
    if not segment.forms:
        return ""
    others = defaultdict(list)
    for place, line in segment.other_lines:
        others[place].append(line)
    if not segment.given and segment.opens_document:
        lines.append("# newdoc")
    if not any(line.startswith("# text") for line in others[0]):
        comments = [line for line in others[0] if line[0] == "#"]
        lines += [*comments, f"# text = {' '.join(sentence.text.split())}"]
        others[0] = others[0][len(comments) :]
    notes = _notes(sentence)
    for place, token in enumerate(sentence.tokens):
        given = segment.given[place] if segment.given else Given()
        columns: list[object] = [
            given.lemma,
            given.pos,
            given.xpos,
            given.features,
            None,
            given.relation,
        ]
        if sentence.readings:
            word = sentence.best.words[place]
            head = 0 if word.head is None else word.head + 1
            columns = [word.lemma, word.pos, word.xpos, given.features, head, word.relation]
        kept = (given.misc or "").split("|")
        misc = [note for note in kept if note and not note.startswith(_OURS)]
        if not segment.given and segment.starts[place + 1 : place + 2] == [token.end]:
            misc.append("SpaceAfter=No")
        row = [place + 1, token.text, *columns, given.graph, "|".join(misc + notes[place]) or None]
        lines += [*others[place], "\t".join("_" if cell is None else str(cell) for cell in row)]
    return "\n".join([*lines, *others[len(segment.forms)], "", ""])


def _notes(sentence: Sentence) -> dict[int, list[str]]:
    notes: dict[int, list[str]] = defaultdict(list)
    roles = defaultdict(list)
    for reading in sentence.readings[:1]:
        for word in reading.words:
            notes[word.index] += [f"Sense={word.sense}"] * bool(word.sense) + [
                f"Entity={word.entity}"
            ] * bool(word.entity)
        for predicate, roleset in {
            frame.predicate: frame.roleset for frame in reading.frames
        }.items():
            notes[predicate] += [f"Roleset={roleset}"] * bool(roleset)
        for frame in reading.frames:
            for argument in frame:
                roles[argument.head].append(
                    f"{frame.predicate + 1}:{argument.role}:{argument.label}"
                )
    for head, filled in roles.items():
        notes[head].append(f"Roles={','.join(filled)}")
    return notes
