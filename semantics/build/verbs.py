"""Write the table of verbs: their entries, VerbNet's classes, and the complements they take."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import orjson

from semantics.build.frames.classes import Classes
from semantics.build.frames.entries import Entries
from semantics.build.wordnet import FRAME_COMPLEMENTS, all_synsets
from semantics.corpora.treebanks import GoldSentence
from semantics.knowledge.verb_entries import NO_ENTRIES, UNKNOWN, Names
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Table
from semantics.text import ud

_RELATION_COMPLEMENTS = {
    ud.OBJ: "object",
    ud.IOBJ: "two_objects",
    ud.CCOMP: "complement",
    ud.XCOMP: "open_complement",
}


def write_entries(entries: Entries, classes: Classes, table: Table) -> None:
    """The first entry is for words that have none."""
    by_word = dict(sorted((f"{lemma} {pos}", listed) for (lemma, pos), listed in entries.items()))
    flat = [UNKNOWN, *(entry for listed in by_word.values() for entry in listed)]
    names = Names(
        sorted({entry.roleset for entry in flat if entry.roleset}),
        sorted(classes.by_name),
        sorted({entry.borrowed_from for entry in flat if entry.borrowed_from}),
        sorted({place.name for entry in flat for place in entry.places}),
    )
    table.write(
        words=by_word,
        first_entries=np.array(list(accumulate(map(len, by_word.values()), initial=1)), np.int32),
        rolesets=names.rolesets,
        classes=[f"{name}\t{classes.row(name)}" for name in names.classes],
        lenders=names.lenders,
        place_names=names.places,
        **NO_ENTRIES.extended(flat, names)._asdict(),
    )


def write_verb_facts(
    classes: Classes, wordnet: WordNet, treebank: Sequence[GoldSentence], table: Table
) -> None:
    """What holds of a verb whatever its entry: its complements, and VerbNet's sense keys."""
    valency = _valency(classes, treebank)
    sense_classes = []
    for lemma in (entry[:-2] for entry in wordnet.entries if entry.endswith(" v")):
        senses = enumerate(wordnet.synsets(lemma, "v"))
        if keyed := [
            (n, sorted(classes.of_synset[s])) for n, s in senses if s in classes.of_synset
        ]:
            sense_classes.append(f"{lemma}\t{orjson.dumps(keyed).decode()}")
    table.write(
        valency=sorted(f"{verb}\t{' '.join(sorted(shapes))}" for verb, shapes in valency.items()),
        sense_classes=sorted(sense_classes),
    )


def _valency(classes: Classes, treebank: Sequence[GoldSentence]) -> dict[str, set[str]]:
    valency: dict[str, set[str]] = defaultdict(set)
    for synset in all_synsets():
        for lemma in synset.lemmas() if synset.pos() == "v" else ():
            frames = set(lemma.frame_ids())
            valency[lemma.name().lower()] |= {
                shape for shape, numbers in FRAME_COMPLEMENTS.items() if frames & set(numbers)
            }
    for lemma, names in classes.of_lemma.items():
        valency[lemma] |= {shape for name in names for shape in classes.by_name[name].complements}
    seen = Counter(
        (sentence.lemmas[head].lower(), _RELATION_COMPLEMENTS[relation])
        for sentence in treebank
        for head, relation in zip(sentence.heads, sentence.relations, strict=True)
        if relation in _RELATION_COMPLEMENTS and sentence.words[head].pos == "VERB"
    )
    for (lemma, shape), count in seen.items():
        if count > 1 and lemma in valency:
            valency[lemma].add(shape)
    return {verb: shapes for verb, shapes in valency.items() if "_" not in verb}
