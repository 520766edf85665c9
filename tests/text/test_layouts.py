"""Markup, hand-typed layout and records, and that every way in reads them alike."""

import json
from pathlib import Path

import pytest

from semantics import InputError, KnowledgeBase
from semantics.text.layouts import Layout

MARKDOWN = """\
---
title: Not read
---
# The *Big* Report

Tom did _not_ steal [the ring](http://a.example/the_(ring) "the ring") from AT&amp;T\\.
He ~~never~~ ran `rm a. B` twice.<!-- Ann lied. --> ![A cat slept.](cat.png)

## Tools

The kit holds:

1. 1 hammer
2. [x] Two nails,
   both bent
   - a spare

```
Tom stole it.
```

| Name | Action |
|---|---|
| Mary | sold a \\| car |

> It **was
> late**.
"""
HTML = """\
<!DOCTYPE html><style>p { color: red }</style>
<h1>The <i>Big</i> Report</h1><p>Tom did <em>not</em> steal <a href="ring">the
ring</a> from AT&amp;T.<sup>[1]</sup> He <del>never</del> ran <code>rm a. B</code> twice.
<!-- Ann lied. --><script>say("A cat slept.")</script><span hidden>A dog slept.</span>
<h2>Tools</h2><p>The kit holds:<ol><li>1 hammer<li>Two nails, both bent<ul><li>• a spare</ul></ol>
<pre>Tom stole it.</pre><![endif]>
<table><tr><th>Name<th>Action<tr><td>Mary<td>sold a | car</table><p>It was late.
"""
TOOLS = ("The Big Report", "Tools")
READ = [
    ("The Big Report", "heading", ()),
    ("Tom did not steal the ring from AT&T.", "paragraph", TOOLS[:1]),
    ("He ran rm a. B twice.", "paragraph", TOOLS[:1]),
    ("Tools", "heading", TOOLS[:1]),
    ("The kit holds:", "paragraph", TOOLS),
    ("1 hammer", "item", TOOLS, "The kit holds:"),
    ("Two nails, both bent", "item", TOOLS, "The kit holds:"),
    ("a spare", "item", TOOLS, "Two nails, both bent"),
    ("Name", "cell", TOOLS),
    ("Action", "cell", TOOLS),
    ("Mary", "cell", TOOLS, "Name"),
    ("sold a | car", "cell", TOOLS, "Mary", "Action"),
    ("It was late.", "paragraph", TOOLS),
]
DENIALS = {
    "note.txt": "Tom did _not_ steal the ring.\n",
    "note.md": "Tom did [not](http://a.example) steal the ring.\n",
    "note.html": "<p>Tom didn&rsquo;t steal the ring.</p>\n",
    "note.ndjson": '{"id": 1, "text": "Tom didn\\u2019t steal the ring."}\n',
    "note.csv": 'id;text\n1;"Tom didn’t steal the ring."\n',
}


def words(segment):
    return " ".join(segment.plain_text.split())


@pytest.fixture(scope="module")
def read(engine):
    return lambda text, layout="text": list(engine.segments(text.splitlines(True), layout))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("text", "layout"), [(MARKDOWN, "markdown"), (HTML, "html")])
def test_a_page_keeps_its_structure_and_loses_its_markup(read, text, layout, end):
    said = []
    for segment in read("\ufeff" + text.replace("\n", end), layout):
        unit = segment.unit
        labels = filter(None, (unit.lead_in, unit.row, unit.column))
        said.append((words(segment), unit.kind, unit.headings, *labels))
    assert said == READ


def test_offsets_are_as_typed_and_phrases_as_read(engine):
    page = "<p>Ann didn&rsquo;t sell <b>the</b> caf&eacute;.</p>"
    (sentence,) = engine.analyze(page, "html")
    typed = [page[sentence.start :][token.start : token.end] for token in sentence.tokens]
    assert typed == ["Ann", "did", "n&rsquo;t", "sell", "the", "caf&eacute;", "."]
    assert typed == [token.text for token in sentence.tokens]
    (frame,) = sentence.best.frames
    assert (frame.negated, frame["theme"].text) == (True, "the café")


def test_headers_and_first_cells_may_span(read):
    table = "<table><tr><th>Who<th colspan=2>Sold<tr><td rowspan=2>Ann<td>a<td>b<tr><td>c</table>"
    cells = {s.text: (s.unit.row, s.unit.column) for s in read(table, "html")}
    assert cells["a"] == cells["b"] == cells["c"] == ("Ann", "Sold")


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Mary sold the car\nTom fixed the roof\n", "Mary sold the car|Tom fixed the roof"),
        ("mary sold the car\ntom fixed the roof\n", "mary sold the car|tom fixed the roof"),
        ("Mary sold the car to\nTom Lee\n", "Mary sold the car to Tom Lee"),
        ("Ann, who met Tom\nLee, left.\n", "Ann, who met Tom Lee, left."),
        ("Mary sold it.[1] Tom left.[2] Ann sang.", "Mary sold it.|Tom left.|Ann sang."),
        ("**Mary sold it.** Tom left.", "Mary sold it.|Tom left."),
        ("◦ Sue fed the cat\n◦ Joe cut the grass", "Sue fed the cat|Joe cut the grass"),
        ("a) Sue fed\n   the cat\nb) Joe left", "Sue fed the cat|Joe left"),
        ("Do this:\n1. feed the cat\n2. leave", "Do this:|feed the cat|leave"),
        ("The count fell to\n12. Then it rose.", "The count fell to 12.|Then it rose."),
        ("It broke article\n34. Then it won.", "It broke article 34.|Then it won."),
        ("It fell. [citation needed] It rose.", "It fell.|It rose."),
        ("1\n00:00:01,000 --> 00:00:03,000\nMary left\n", "Mary left"),
        ("[10:32] Ann left\n2024-01-02 10:33:01 Tom left", "Ann left|Tom left"),
        ("10:30 is too late.", "10:30 is too late."),
        ("ACME TO BUY UNIT\n  Acme said so.", "ACME TO BUY UNIT|Acme said so."),
        ("ACME SAYS IT WILL BUY\nNORWELL UNIT", "ACME SAYS IT WILL BUY NORWELL UNIT"),
        (
            "Acme sold its Eskey\nNorwell unit, which had long been the largest part\nof the firm.",
            "Acme sold its Eskey Norwell unit, which had long been the largest part of the firm.",
        ),
        ("LEEDS (AP) - A mill closed.", "LEEDS (AP)|A mill closed."),
        ("NEW DELHI, May 3 — Rain fell.", "NEW DELHI, May 3|Rain fell."),
        ("NASA - America's agency - won.", "NASA - America's agency - won."),
        ("| Who | Did |\n|---|---|\n| Ann | sang |", "Who|Did|Ann|sang"),
    ],
)
def test_layout_typed_by_hand(read, text, sentences):
    assert [words(segment) for segment in read(text)] == sentences.split("|")


def test_a_headline_and_a_dateline_are_told_from_the_story(read):
    story = read("MILL CLOSES\nLEEDS (AP) - A mill closed.")
    assert [segment.unit.kind for segment in story] == ["heading", "dateline", "paragraph"]
    assert story[-1].unit.headings == ("MILL CLOSES",)


def test_a_line_keeps_its_text_but_its_bullet_is_no_token(read):
    (segment,) = read("- Tom did *not* go \n", "lines")
    assert (segment.text, segment.forms) == ("- Tom did *not* go ", ["Tom", "did", "not", "go"])


@pytest.mark.parametrize(
    "table",
    [
        'id,text\n7,"Ann left, and\nTom sang."\n',
        'Export of May\n\nID; Text \r\n7;"Ann left, and\nTom sang."\r\n;\r\n',
        'text\tid\n"Ann left, and\nTom sang."\t7\n',
    ],
)
def test_csv_as_spreadsheets_save_it(read, table):
    assert [(s.origin, words(s)) for s in read(table, "csv")] == [
        ({"id": "7"}, "Ann left, and Tom sang.")
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,body\n1,Ann left.\n", "unknown column 'text'; choose from body, id"),
        ("id,text\n1,Ann left, and Tom sang.\n", "line 2 has 3 columns"),
        ('id,text\n1,"Ann left.\n2,Tom sang.\n', "line 2 is not CSV"),
        ("id,text\n1\n", "line 2 ends before"),
    ],
)
def test_faulty_csv_is_refused(read, table, message):
    with pytest.raises(InputError, match=message):
        read(table, "csv")


def test_fields_need_records():
    with pytest.raises(InputError, match="--text-field"):
        Layout("html", text_field="body")


@pytest.mark.parametrize("name", DENIALS)
def test_every_command_reads_a_file_alike(cli, engine, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(name).write_bytes(DENIALS[name].encode("utf-16"))
    question = "Did Tom steal the ring?"
    analysed = json.loads(cli("analyze", "--file", name, "--format", "json").out)
    assert analysed["readings"][0]["frames"][0]["negated"]
    assert cli("diff", name, "--without", "lesk", "--summary").out.startswith("1 sentence")
    assert cli("ask", "--file", name, question).out.startswith("no ")
    cli("tell", "--store", "facts.db", "--file", name)
    assert cli("ask", "--store", "facts.db", question).out.startswith("no ")
    base = KnowledgeBase(engine=engine)
    base.tell(DENIALS[name], source=name)
    assert base.ask(question)[0].text == "no"


def test_tell_takes_the_options_of_analyze(cli, tmp_path):
    store = ("--store", str(tmp_path / "facts.db"))
    options = ("--input", "jsonl", "--text-field", "body", "--id-field", "key", "--lang", "en")
    cli("tell", *store, '{"key": "a", "body": "Ann sang."}', "--source", "log", *options)
    assert cli("ask", *store, "Who sang?").out.splitlines()[1].startswith("  log#a:0-9")
    assert "2 sentences" in cli("tell", *store, "Tom sold the\ncar", "--lines").out


def test_a_heading_or_an_item_may_leave_words_out(engine):
    page = "# The old mill\n\n- sold the car\n- The dogs barks.\n\nThe old mill."
    kinds = [[p.kind for p in sentence.problems] for sentence in engine.analyze(page, "markdown")]
    assert kinds == [[], [], ["agreement"], ["fragment"]]


def test_a_page_of_documentation(engine):
    page = '<h2>Paths<a href="#p">¶</a></h2><p>Press <kbd>?</kbd> to load app.json in Node.js.'
    assert [segment.forms for segment in engine.segments([page], "html")] == [
        ["Paths"],
        ["Press", "?", "to", "load", "app.json", "in", "Node.js", "."],
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_is_read_as_json_lines_are(cli, tmp_path, indent):
    records = [{"id": "a", "text": "Ann left."}, {"text": None}, {"text": "Tom didn’t."}]
    (path := tmp_path / "news.json").write_text(json.dumps(records, indent=indent))
    lines = cli("analyze", "--file", path, "--format", "json").out.splitlines()
    read = [(record["id"], record["text"]) for record in map(json.loads, lines)]
    assert read == [("a", "Ann left."), (2, ""), (3, "Tom didn’t.")]


@pytest.mark.parametrize(
    ("text", "message"),
    [('\n[\n{"text": "a"},\n]', "line 3 is not JSON"), ('["Ann left."]', "item 1 is not a JSON")],
)
def test_a_faulty_json_array_is_refused(engine, text, message):
    with pytest.raises(InputError, match=message):
        engine.analyze(text, "jsonl")
