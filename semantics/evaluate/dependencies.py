"""Tags and attachment. From raw text each figure is an F1, since the tokens may differ."""

from collections.abc import Iterable, Iterator

from semantics.corpora.treebanks import GoldSentence
from semantics.errors import InputError
from semantics.evaluate.alignment import aligned, read_all
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Figures, Marks, f1, percent
from semantics.methods.parsing.relations import Arc, basic_arcs, universal
from semantics.results import Sentence
from semantics.text import ud

CORE_RELATIONS = (ud.NSUBJ, ud.OBJ, ud.IOBJ)
_V1_ARGUMENTS = {"dobj": ud.OBJ, "nsubjpass": ud.NSUBJ_PASS}
_V1_OTHERS = {"csubjpass": ud.CSUBJ_PASS, "auxpass": ud.AUX_PASS, "mwe": ud.FIXED, "name": ud.FLAT}
_V1_OTHERS |= {"neg": ud.ADVMOD}


def tags(job: Job) -> Iterator[Marks]:
    """Parts of speech, Penn tags and lemmas, where the file gives them."""
    for gold, sentence, to_gold in aligned(job, job.select(read_all(job))):
        words, figures = sentence.best.words if sentence.readings else (), {}
        for name, column in (("upos", "pos"), ("xpos", "xpos"), ("lemmas", "lemma")):
            wanted = {(i, v.lower()) for i, w in enumerate(gold.words) if (v := getattr(w, column))}
            if wanted:
                said = {(to_gold[w.index], getattr(w, column).lower()) for w in words}
                figures[name] = f1(wanted, said)
        if not job.gold_tokens:
            figures["tokens"] = f1(gold.spans, [(t.start, t.end) for t in sentence.tokens])
        yield Marks(gold.genre, gold.text, figures)


def gold_arcs(gold: GoldSentence, upgrade: bool = False) -> list[Arc]:
    """UD version 1's subjects and objects get today's names; with `upgrade`, so does the rest."""
    arcs = []
    for head, word, relation in gold.arcs:
        if relation == "dobj" and gold.words[word].pos == "VERB":
            relation = ud.CCOMP
        elif upgrade and relation == ud.NMOD and gold.words[head].pos in ("VERB", "ADJ", "ADV"):
            relation = ud.OBL
        elif upgrade:
            relation = _V1_OTHERS.get(relation, relation)
        arcs.append((head, word, _V1_ARGUMENTS.get(relation, relation)))
    return arcs


def is_version_1(golds: Iterable[GoldSentence]) -> bool:
    return any(word.relation in _V1_ARGUMENTS for gold in golds for word in gold.words)


def with_trees(golds: list[GoldSentence]) -> list[GoldSentence]:
    if not (parsed := [gold for gold in golds if gold.arcs]):
        raise InputError("the files have no trees; fill in the columns HEAD and DEPREL")
    return parsed


def arc_figures(arcs: list[Arc], sentence: Sentence, to_gold: list[int]) -> Figures:
    """Punctuation counts, and subtypes do not, as in the CoNLL 2018 task."""
    wanted = {(head, word, universal(relation)) for head, word, relation in arcs}
    said = {(to_gold[h], to_gold[w], universal(r)) for h, w, r in basic_arcs(sentence)}
    return {
        "las": f1(wanted, said),
        "uas": f1({arc[:2] for arc in wanted}, {arc[:2] for arc in said}),
        "args": f1(*({arc for arc in side if arc[2] in CORE_RELATIONS} for side in (wanted, said))),
        "complete": percent(sentence.complete),
    }


def attachment(job: Job) -> Iterator[Marks]:
    golds = with_trees(read_all(job))
    is_old = is_version_1(golds)
    for gold, sentence, to_gold in aligned(job, job.select(golds)):
        figures = arc_figures(gold_arcs(gold), sentence, to_gold)
        if is_old:
            figures["las upgraded"] = arc_figures(gold_arcs(gold, True), sentence, to_gold)["las"]
        yield Marks(gold.genre, gold.text, figures)
