import pytest

from semantics import InputError


def rows(*words):
    """Each word is `FORM LEMMA UPOS HEAD DEPREL`."""
    lines = []
    for number, word in enumerate(words, 1):
        form, lemma, pos, head, relation = word.split()
        lines.append("\t".join([str(number), form, lemma, pos, "_", "_", head, relation, "_", "_"]))
    return "\n".join(lines) + "\n\n"


def test_given_columns_are_kept_and_the_rest_filled(engine):
    text = rows("Dogs _ _ _ _", "bark bark NOUN _ _")
    words = engine.analyze(text, "conllu")[0].best.words
    assert [(word.lemma, word.pos) for word in words] == [("dog", "NOUN"), ("bark", "NOUN")]


def test_a_given_tree_decides_the_roles(engine):
    text = rows("cats _ NOUN 2 obj", "chase _ VERB 0 root", "dogs _ NOUN 2 nsubj")
    assert engine.analyze(text, "conllu")[0].best.frames[0]["agent"].text == "dogs"


def test_output_reads_back_as_itself(cli):
    first = cli("analyze", "Ann can't find the key. It's lost.", "--format", "conllu").out
    flags = ("--file", "-", "--input", "conllu", "--format", "conllu")
    again = cli("analyze", *flags, stdin="\ufeff" + first.replace("\n", "\r\n")).out
    columns = [[line.split("\t")[:8] for line in text.split("\n")] for text in (first, again)]
    assert columns[0] == columns[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dogs bark.\n", "line 1 has 1 tab-separated columns"),
        (rows("a _ _ 2 _", "b _ _ 1 _"), "cycle"),
        (rows("a _ _ 9 _"), "beyond"),
        (rows("a _ _ x _"), "HEAD 'x'"),
        (rows("a _ _ _ _").strip() + "\n" + rows("b _ _ _ _"), "blank line"),
    ],
)
def test_faults_are_named(engine, text, message):
    with pytest.raises(InputError, match=message):
        engine.analyze(text, "conllu")


def test_text_is_rebuilt_from_the_tokens_as_typed(engine):
    fused = rows("I _ _ _ _", "want _ _ _ _", "to _ _ _ _", "go _ _ _ _")
    fused = fused.replace("2\twant", "2-3\twanna" + "\t_" * 8 + "\n2\twant")
    first, second = engine.analyze(rows("Dogs _ _ _ _", "bark _ _ _ _") + fused, "conllu")
    assert (first.text, second.text) == ("Dogs bark", "I wanna go")
    assert second.tokens[1:] == (("want", 2, 7), ("to", 2, 7), ("go", 8, 10))
