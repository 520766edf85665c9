import json

import pytest

from semantics import Engine, Source


def names(sentence):
    return {e.text: e.kind for e in sentence.entities if e.value is None and e.kind != "date"}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Dr. Mira Tolen flew to New Delhi.", {"Mira Tolen": "person", "New Delhi": "place"}),
        ("The Bank of England hired clerks.", {"Bank of England": "organisation"}),
        ("They sued Okafor Mills, Inc. today.", {"Okafor Mills, Inc.": "organisation"}),
        (
            "Yesterday First Marlow Support Corp fell.",
            {"First Marlow Support Corp": "organisation"},
        ),
        ("It went to the Dept. of Mech. Eng. at once.", {"Dept. of Mech. Eng.": "organisation"}),
        ("They bought Marlow-Pond's Inc today.", {"Marlow-Pond's Inc": "organisation"}),
        ("She drove through the West Bank.", {"West Bank": "place"}),
        ("Write to ann@example.org or see notes.pdf.", {}),
        ("The dog chased the cat.", {}),
    ],
)
def test_names_are_whole_spans(engine, text, wanted):
    assert names(engine.analyze(text)[0]) == wanted


def test_a_name_is_one_filler_with_its_kind_as_its_sense(engine):
    (frame,) = engine.analyze("Harper & Finch bought Marlow and Sons.")[0].best.frames
    assert [(a.text, a.sense) for a in frame] == [
        ("Harper & Finch", "organization.n.01"),
        ("Marlow and Sons", "organization.n.01"),
    ]
    assert not frame.violations


def test_two_people_stay_two(engine):
    (frame,) = engine.analyze("Ann Lee and Tom Hall bought the mill.")[0].best.frames
    assert [argument.text for argument in frame.all("agent")] == ["Ann Lee", "Tom Hall"]


def test_a_full_name_explains_its_short_forms_in_its_own_document_only(engine):
    text = "Crazy Eddie fell. Crazy Eddie Inc hired Ann Houston. Houston left."
    first, _, last = engine.analyze(text)
    assert (names(first), names(last)) == ({"Crazy Eddie": "organisation"}, {"Houston": "person"})
    lines = engine.analyze("They hired Ann Houston.\nWe live in Houston.", "lines")
    assert names(lines[1]) == {"Houston": "place"}


def test_rules_say_what_a_name_is():
    rules = '[words]\nJordan = { is_a = "river.n.01" }\nMopar = { is_a = "person.n.01" }'
    engine = Engine(Source("names.toml", rules))
    assert names(engine.analyze("Mopar saw Jordan.")[0]) == {"Mopar": "person", "Jordan": "place"}


def test_json_and_the_table_have_them(cli):
    text = "Mira Tolen paid $5."
    assert json.loads(cli("analyze", text, "--format", "json").out)["entities"][1] == {
        "kind": "money",
        "span": [3, 5],
        "text": "$5",
        "value": 5,
        "unit": "USD",
        "head": 3,
    }
    assert "  entities: Mira Tolen (person), $5 (money 5 USD)\n" in cli("analyze", text).out


def test_the_next_line_has_no_say_in_where_a_name_ends(engine):
    lines = ["Go down 1 block to Super 8.", "The motel is on the left."]
    together = engine.analyze("\n".join(lines), "lines")
    assert together[0].entities == engine.analyze(lines[0], "lines")[0].entities
