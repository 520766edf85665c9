"""Made-up files in the layouts that the lexicons' makers publish."""

import pytest

from semantics import InputError
from semantics.build.sources import locate
from semantics.corpora.propbank_release import with_propositions
from semantics.corpora.treebanks import Proposition, read_treebank
from semantics.corpora.xml_lexicons import xml_roots

TREEBANK = """\
# sent_id = reviews-000001-0001
1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\t_
2\tcook\tcook\tNOUN\tNN\t_\t3\tnsubj\t_\t_
3\tslept\tsleep\tVERB\tVBD\t_\t0\troot\t_\t_
4\tat\tat\tADP\tIN\t_\t5\tcase\t_\t_
5\tnoon\tnoon\tNOUN\tNN\t_\t3\tobl\t_\t_

# sent_id = reviews-000001-0002
1\tGoodnight\tgoodnight\tINTJ\tUH\t_\t0\troot\t_\t_
"""
SKELETON = """\
reviews/00/000001.xml 0 0 [WORD]  DT (TOP(S(NP*     -        -     (ARG0*
reviews/00/000001.xml 0 1 [WORD]  NN          *)    -        -          *)
reviews/00/000001.xml 0 2 [WORD] VBD       (VP* sleep sleep.01        (V*)
reviews/00/000001.xml 0 3 [WORD]  IN       (PP*     -        - (ARGM-TMP*
reviews/00/000001.xml 0 4 [WORD]  NN  (NP*)))))     -        -          *)

reviews/00/000001.xml 1 0 [WORD]  JJ (TOP(INTJ*     -        -
reviews/00/000001.xml 1 1 [WORD]  NN         *))    -        -
"""


def test_propbanks_spans_are_joined_to_the_treebank_by_their_heads(tmp_path):
    (tmp_path / "train.conllu").write_text(TREEBANK)
    (folder := tmp_path / "ewt" / "reviews" / "00").mkdir(parents=True)
    (folder / "000001.xml.gold_skel").write_text(SKELETON)
    (labelled,) = with_propositions(read_treebank(tmp_path / "train.conllu"), tmp_path / "ewt")
    assert labelled.propositions == [Proposition(2, "sleep.01", {1: "ARG0", 2: "V", 4: "ARGM-TMP"})]


@pytest.mark.parametrize("note", ["<note>a</note>", "<note>a</note></note>", "<note>a"])
def test_a_doubled_or_missing_end_tag_loses_no_roleset(tmp_path, note):
    (tmp_path / "nap.xml").write_text(
        f'<?xml version="1.0"?>\n<frameset><predicate><roleset id="nap.01">{note}</roleset>'
        '</predicate><predicate><roleset id="nap_off.02"><role n="0"/></roleset></predicate>'
        "</frameset>\n"
    )
    (root,) = xml_roots(tmp_path)
    assert [each.get("id") for each in root.iterfind("predicate/roleset")] == [
        "nap.01",
        "nap_off.02",
    ]


def test_a_missing_source_is_named_with_its_repository_and_commit(tmp_path):
    with pytest.raises(InputError, match=r"github.com/cu-clear/verbnet there, and check out \w+"):
        locate(tmp_path, "verbnet-3.4.tar.gz")
