import numpy as np
import pytest

from semantics.build import name_labels
from semantics.corpora.treebanks import GoldSentence, segment_of
from semantics.entities.names import NameFinder
from semantics.parsing.joining import Name
from semantics.runtime.tables import Table
from semantics.text.sentences import Given

KIND_OF = {"Ann": 0, "Lee": 0, "Tom": 0, "Zorbex": 1, "Leeds": 2, "Dutch": 3}


def teacher(sentences):
    """Knows a few words, and takes each for the start of a name."""
    return [np.eye(9)[[KIND_OF.get(form, 8) for form in forms]] for forms in sentences]


def gold(*rows):
    """Each row is `FORM UPOS HEAD DEPREL`."""
    columns = [row.split() for row in rows]
    words = [Given(pos=pos, head=int(head), relation=arc) for _, pos, head, arc in columns]
    return GoldSentence([form for form, *_ in columns], words)


MET = gold("we PRON 1 nsubj", "met VERB 1 root", "ann PROPN 1 obj", "lee PROPN 2 flat")


def spans(example):
    return [(name.first, name.end, name.kind) for name in example.names]


def test_the_tree_restores_capitals_and_joins_a_name():
    forms = name_labels.recased(MET)
    assert forms == ["we", "met", "Ann", "Lee"]
    example = name_labels.from_treebank(MET, *teacher([forms]), lambda word: word == "ann")
    assert (example.forms, spans(example)) == (MET.forms, [(2, 4, 0)])


def test_an_adjective_is_no_name():
    forms = ["Dutch", "cows", "saw", "Leeds"]
    example = name_labels.from_teacher(forms, *teacher([forms]), [True, False, False, False])
    assert spans(example) == [(3, 4, 2)]


def test_a_swapped_name_keeps_its_label():
    forms = ["Tom", "saw", "Leeds"]
    example = name_labels.from_teacher(forms, *teacher([forms]), [False] * 3)
    donor = name_labels.from_treebank(MET, *teacher([name_labels.recased(MET)]), bool)
    (swapped,) = name_labels.with_other_names([example], [donor])
    assert (swapped.forms, spans(swapped)) == (
        ["ann", "lee", "saw", "Leeds"],
        [(0, 2, 0), (3, 4, 2)],
    )


def test_the_table_that_is_written_finds_what_was_taught(engine, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from semantics.build.names import NameBuilder
    from semantics.build.neural import name_student

    monkeypatch.setattr(name_student, "EPOCHS", 200)
    language, table = engine.language, Table(tmp_path / "names")
    texts = ["We saw Zorbex in Leeds.", "They told Tom about Zorbex.", "I like Leeds a lot."]
    NameBuilder(language, teacher, table).write([MET], [texts], ["Tom"], tmp_path / "names.pt")
    scorer, segment = (
        language.parser.scorer,
        segment_of(["We", "saw", "Zorbex", "in", "Leeds", "."]),
    )
    find = NameFinder(table, scorer, language.lexicon["entities"], language.wordnet)
    names = find([segment], scorer([segment.forms]), [True])
    assert names == [[Name(2, 3, "organisation"), Name(4, 5, "place")]]
