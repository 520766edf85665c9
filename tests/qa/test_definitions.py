import pytest

BANK = "The Bank for International Settlements (BIS) opened in 1930."
VELO = "Velo is a tool for drawing maps. Velo is used by many schools. Velo needs a large screen."


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (VELO, "What is Velo?", "a tool for drawing maps"),
        ("The port of Oslo is a harbour. Oslo is a city.", "What is Oslo?", "a city"),
        (
            '"Object code" means any compiled form. You may convey object code.',
            "What is object code?",
            "any compiled form",
        ),
        ("Velo is a server that supports sockets.", "Which server supports sockets?", "Velo"),
    ],
)
def test_a_term_is_answered_by_the_sentence_that_defines_it(check, text, question, expected):
    check(text, question, [expected])


def test_a_list_of_what_a_thing_needs_does_not_define_it(base):
    base.tell("Velo needs:\n\n- a screen\n- a mouse\n", source="velo.md")
    assert base.ask("What is Velo?") == []
    assert base.ask("What does Velo need?")[0].text == "a screen, a mouse"


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (BANK, "What does BIS stand for?", ["Bank for International Settlements"]),
        (BANK, "what does the acronym BIS stand for", ["Bank for International Settlements"]),
        (
            "Many games use DRM, or digital rights management.",
            "What does DRM stand for?",
            ["digital rights management"],
        ),
        ("Many games use DRM.", "What does DRM stand for?", []),
    ],
)
def test_an_abbreviation_is_spelt_out_by_its_initials(answers, text, question, expected):
    assert answers(text, question) == expected
