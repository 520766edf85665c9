import csv
import io
import json

import pytest

from semantics import InputError, KnowledgeBase, Pattern
from semantics.cli import main

BUY = "buy(agent=?buyer, theme=?goods)"


@pytest.fixture
def rows(engine):
    def names(pattern, text, **switches):
        matches = Pattern(pattern, engine, **switches).find(text)
        return [tuple(filler and filler.name for filler in m.fillers.values()) for m in matches]

    return names


@pytest.mark.parametrize(
    "text",
    [
        "Ann bought the mill.",
        "Then the mill was bought by Ann.",
        "Ann agreed to buy the mill.",
        "Tom persuaded Ann to buy the mill.",
        "We heard of Ann's purchase of the mill.",
        "Tom sold the mill to Ann.",
        "Ann was rich. She bought the mill.",
    ],
)
def test_one_pattern_for_many_wordings(rows, text):
    assert rows(BUY, text) == [("Ann", "the mill")]


def test_nouns_and_converses_can_be_switched_off(rows):
    assert rows(BUY, "We heard of Ann's purchase of the mill.", event_nouns=False) == []
    assert rows(BUY, "Tom sold the mill to Ann.", converses=False) == []


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (BUY, "Tom sold the mill.", []),
        (BUY, "Ann bought a cup and a pen.", [("Ann", "a cup"), ("Ann", "a pen")]),
        ("buy(source=?seller)", "Tom sold the mill to Ann.", [("Tom",)]),
        ("buy(agent=?who, source?=?seller)", "Ann bought it.", [("Ann", None)]),
        ("buy(agent=?who, source=?seller)", "Ann bought it.", []),
        ("buy(agent=?who, theme=cup|pen)", "Ann bought pens. Tom bought tea.", [("Ann",)]),
        ("buy(theme=?what:food)", "Ann bought a pen and some bread.", [("some bread",)]),
        ("buy(theme=?what:vehicle.n.01)", "Ann bought a pen and a truck.", [("a truck",)]),
        ("buy(agent=?who:person)", "Ann bought it. Zenco Corp bought it.", [("Ann",)]),
        ("eat.v.01(agent=?who)", "Ann gobbled the cake. Tom baked it.", [("Ann",)]),
        ("break-45.1(patient=?what)", "Ann shattered the vase. Tom saw it.", [("the vase",)]),
        ("खरीदना(agent=?who)", "राम ने किताब खरीदी।", [("राम",)]),
        ("buy.v.01(agent=?who)", "राम ने किताब खरीदी।", [("राम",)]),
        (
            "buy(theme=?what)",
            "Ann bought 500 shares or 16 percent of Zenco Inc in May.",
            [("500 shares or 16 percent of Zenco Inc",)],
        ),
        (
            "buy(agent=?who)",
            "The group, which includes Zenco Corp, said it bought the stock.",
            [("The group",)],
        ),
        ("buy(asset=?price)", "Ann's $5 million purchase of Zenco failed.", [("$5 million",)]),
        ("take over(agent=?who)", "Ann took over the firm.", [("Ann",)]),
        ("*(agent=Ann, *=?what)", "Ann broke the vase.", [("the vase",)]),
        ("buy(agent=?who) [denied]", "Ann denied buying it. Tom bought it.", [("Ann",)]),
        ("buy(agent=?who) [not negated]", "Ann never bought it. Tom bought it.", [("Tom",)]),
        ("buy(agent=?who) [reported by police]", "Ann bought it, police said.", [("Ann",)]),
        ("buy(agent=?who) [reported by police]", "Ann bought it, Tom said.", []),
        (
            "want(*=?x, *=buy(agent=?x))",
            "Ann wants to buy it. Tom wants Kim to buy it.",
            [("Ann",)],
        ),
    ],
)
def test_patterns(rows, pattern, text, expected):
    assert rows(pattern, text) == expected


def test_a_row_has_values_status_and_offsets(engine):
    text = "It rained.\n\nNorwell Corp said it bought the mill for $4.5 million on 3 March 2019."
    (match,) = Pattern("buy(agent=?buyer, asset=?price, time=?date)", engine).find(text)
    assert (match["buyer"].name, match["buyer"].text) == ("Norwell Corp", "it")
    assert (match["price"].value, match["price"].unit) == (4_500_000, "USD")
    assert (match.row()["date_value"], match.stance) == ("2019-03-03", "reported")
    assert text[match.start : match.end] == match.sentence
    assert all(text[filler.start : filler.end] == filler.text for filler in match.fillers.values())


def test_a_variable_keeps_its_column(engine):
    (match,) = Pattern("buy(source=?source)", engine).find("Ann bought it from Tom.")
    assert (match.row()["source"], match.row()["source_"]) == ("Tom", None)


@pytest.mark.parametrize("pattern", [BUY, "be(*=?x)", "take_over|merge(*=?x)", "happy(*=?x)"])
def test_skipping_passages_loses_no_match(engine, pattern):
    text = (
        "Ann BOUGHT the mill.\nTom's here.\nThe takeover of Zenco failed.\nIt rained.\n"
        "It was sold to Ann by Tom.\nAnn's purchases of land grew.\nThey took over the firm.\n"
        "We are happier.\nThe two merged."
    )
    compiled = Pattern(pattern, engine)
    expected = [match for s in engine.analyze(text, "lines") for match in compiled.matches(s)]
    assert expected and list(compiled.find(text, "lines")) == expected


def test_it_streams(engine):
    def endless():
        while True:
            yield "Ann bought the mill.\n"

    assert next(Pattern(BUY, engine).find(endless(), "lines"))["buyer"].name == "Ann"


def test_too_many_ways_are_refused(engine):
    pattern = Pattern("buy(" + ",".join(f"theme=?v{n}" for n in range(30)) + ")", engine)
    with pytest.raises(InputError, match="ways"):
        list(pattern.find("Ann bought a cup, a pen and a van."))


def test_over_a_store(engine):
    with KnowledgeBase(engine=engine) as base:
        base.tell("Ann bought the *mill*.", "a.md")
        base.tell("Tom was rich.")
        base.tell("He bought a van.")
        matches = list(base.find(BUY))
        assert [(m["buyer"].name, m["goods"].name) for m in matches] == [
            ("Ann", "the mill"),
            ("Tom", "a van"),
        ]
        assert [match.source for match in base.find(BUY, "a.md")] == ["a.md"]
        with pytest.raises(InputError, match="unknown source"):
            base.find(BUY, "b.md")


def test_the_command(tmp_path, capsys):
    news, store = tmp_path / "news.jsonl", str(tmp_path / "news.db")
    news.write_text('{"id": "=1+1", "text": "Ann bought the mill."}\n')

    def output(*arguments):
        assert main(["find", BUY, *arguments]) == 0
        return capsys.readouterr().out

    (row,) = csv.DictReader(io.StringIO(output("--file", str(news), "--format", "csv")))
    assert (row["buyer"], row["source"], row["id"]) == ("Ann", str(news), "'=1+1")
    record = json.loads(output("--file", str(news), "--format", "json", "--jobs", "2"))
    assert (record["goods"], record["fillers"]["goods"]["start"]) == ("the mill", 11)
    main(["tell", "--store", store, "--file", str(news)])
    capsys.readouterr()
    assert output("--store", store).split("\n")[1].split()[:3] == ["Ann", "the", "mill"]
    assert output("--format", "json", "It rained.") == ""
    assert main(["find", BUY]) == main(["find", "buy(", "It rained."]) == 2
