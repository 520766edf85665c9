import pytest

from semantics.corpora.meaning_bank import read_meaning_bank
from semantics.errors import InputError

CLAUSES = """%%% I fed Rex .
% I [0...1]
b1 REF e1             % fed [2...5]
b1 feed "v.02" e1     % fed [2...5]
b1 time "n.08" t1     % fed [2...5]
b1 Time e1 t1         % fed [2...5]
b1 Agent e1 "speaker" % fed [2...5]
b1 Co-Theme e1 x1     % fed [2...5]
b1 male "n.02" x1     % Rex [6...9]
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_roles_and_senses_have_the_spans_of_their_words(tmp_path, line_end):
    (tmp_path / "dev.txt").write_text(f"{CLAUSES}\n\n{CLAUSES}\n", newline=line_end)
    (tmp_path / "dev.txt.raw").write_text("I fed Rex.\n" * 2, newline=line_end)
    first, second = read_meaning_bank(tmp_path / "dev.txt")
    assert first == second
    assert first.roles == [((2, 5), "agent", (0, 1)), ((2, 5), "co_theme", (6, 9))]
    assert first.senses[0] == ((2, 5), "feed", "v", "feed.v.02")


def test_the_texts_must_match_the_clauses(tmp_path):
    (tmp_path / "dev.txt").write_text(CLAUSES)
    (tmp_path / "dev.txt.raw").write_text("I fed Rex.\nHe ate.\n")
    with pytest.raises(InputError, match=r"1 meanings, but .* has 2 texts"):
        read_meaning_bank(tmp_path / "dev.txt")
