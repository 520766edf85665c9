"""Learning the weights, and scoring them, on made-up examples in GAP's format."""

import pytest

from semantics import InputError
from semantics.build import pronoun_weights
from semantics.corpora.gap import read_gap
from semantics.discourse.agreement import Vocabulary
from semantics.discourse.resolver import Resolver
from semantics.evaluate import evaluate
from semantics.runtime.tables import Table

HEADER = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL"
MEN = ["John", "Peter", "Paul", "David", "Henry", "Robert"]


def gap_file(path, is_subject_meant, line_end="\n"):
    lines = [HEADER]
    for subject, other in zip(MEN * 2, [*MEN[1:], *MEN[:1], *MEN[2:], *MEN[:2]], strict=True):
        text = f"{subject} met {other}. He smiled."
        first = [subject, 0, str(is_subject_meant).upper()]
        second = [other, text.index(other), str(not is_subject_meant).upper()]
        lines.append(
            "\t".join(map(str, ["x", text, "He", text.index("He s"), *first, *second, ""]))
        )
    path.write_bytes(line_end.join([*lines, ""]).encode("utf-8-sig"))
    return path


@pytest.mark.parametrize(("is_subject_meant", "name"), [(True, "Tom"), (False, "Edward")])
def test_the_weights_follow_the_labels(engine, tmp_path, is_subject_meant, name):
    labelled = list(read_gap(gap_file(tmp_path / "gap.tsv", is_subject_meant)))
    texts = pronoun_weights.analysed(engine, labelled, ["Ann bought a hat. She sold it."])
    vocabulary = Vocabulary(engine.language)
    pronoun_weights.write(pronoun_weights.train(vocabulary, texts), Table(tmp_path))
    assert Table(tmp_path).strings("cue_weights")
    (unseen,) = pronoun_weights.analysed(engine, [], ["Tom met Edward. He smiled."])
    *_, last = map(Resolver(vocabulary).read, unseen.sentences)
    assert last[0].referent.label == name


@pytest.mark.parametrize(("is_subject_meant", "score"), [(True, 100), (False, 0)])
def test_the_score_counts_the_names_in_the_pronouns_chain(tmp_path, is_subject_meant, score):
    report = evaluate("pronouns", gap_file(tmp_path / "gap.tsv", is_subject_meant, "\r\n"))
    assert report.values()["names"] == report.values()["masculine"] == score


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("x\tTom left.", "line 2, lacks GAP's column"),
        ("x\tTom met Al. He left.\tHe\t3\tTom\t0\tTRUE\tAl\t8\tFALSE", "no 'He' at offset 3"),
        ("x\tTom met Al. He left.\tHe\t12\tTom\t0\tyes\tAl\t8\tFALSE", "not TRUE or FALSE"),
    ],
)
def test_a_faulty_row_is_named(tmp_path, row, message):
    (tmp_path / "gap.tsv").write_text(f"{HEADER}\n{row}\n")
    with pytest.raises(InputError, match=message):
        evaluate("pronouns", tmp_path / "gap.tsv")
