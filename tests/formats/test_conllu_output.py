import io

import pytest
from udtools import Validator

GIVEN = """\
# sent_id = doc-3
1 Dogs _ _ _ _ _ _ _ Entity=(e1-animal-1)|Sense=mine
2 bark _ _ VBP Mood=Ind _ _ _ _
3 loudly _ _ _ _ _ _ _ _
4 today _ _ _ _ 2 obl:tmod _ _

# text = I wanna go.
1 I _ _ _ _ _ _ _ _
2-3 wanna _ _ _ _ _ _ _ _
2 want _ _ _ _ _ _ _ _
3 to _ _ _ _ _ _ _ _
4 go _ _ _ _ _ _ _ _
5 . _ _ _ _ _ _ _ _
"""
GIVEN = "".join(
    line if line.startswith("#") else line.replace(" ", "\t") for line in GIVEN.splitlines(True)
)
PROSE = """\
Ann can't find the key (it's “lost”).  Rene\u0301e sold the cafe\u0301
for $5,000 in Paris on Monday!

Das ist ein ganz gewöhnlicher Satz, den niemand hier verstehen kann.

raam ne chaakuu se aam kaataa

!!! ... \\ | _ #1 a\u200bb
"""


@pytest.fixture
def conllu(cli):
    def run(text, layout):
        flags = ("--file", "-", "--input", layout, "--format", "conllu")
        return cli("analyze", *flags, stdin=text).out

    return run


@pytest.mark.parametrize(("text", "layout"), [(PROSE, "text"), (GIVEN, "conllu")])
def test_the_output_passes_the_validator_of_universal_dependencies(conllu, text, layout):
    report = io.StringIO()
    validator = Validator(lang="ud", level=2, output=report)
    state = validator.validate_end(
        validator.validate_file_handle(io.StringIO(conllu(text, layout)))
    )
    assert state.passed(), report.getvalue()


def test_every_given_value_is_kept(conllu):
    output = conllu(GIVEN, "conllu")
    rows = [line.split("\t") for line in output.splitlines() if line[:1].isdigit()]
    given = [line.split("\t") for line in GIVEN.splitlines() if line[:1].isdigit()]
    for before, after in zip(given, rows, strict=True):
        assert all(b == "_" or a.startswith(b) for b, a in zip(before, after, strict=True))
    assert rows[0][-1].endswith("|SemanticsSense=dog.n.01")
    assert "# sent_id = doc-3\n# text = Dogs bark loudly today\n" in output
    assert output.count("# text = I wanna go.\n") == 1


def test_reading_the_output_again_adds_nothing(conllu):
    output = conllu(GIVEN, "conllu")
    assert conllu(output, "conllu") == output
