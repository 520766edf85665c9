from xml.etree.ElementTree import fromstring

from hypothesis import given
from hypothesis import strategies as st

from semantics.formats.html import CLOSING, NOTEBOOK_SENTENCES, html, notebook, style_sheet


def of_class(root, name):
    return [element for element in root.iter() if name in element.get("class", "").split()]


def text_of(element):
    return "".join(element.itertext())


def test_roles_are_marked_on_the_text(sentence):
    page = fromstring(html(sentence("The child broke the toy.")))
    assert [[part.text for part in role] for role in of_class(page, "role")] == [
        ["The child", "agent"],
        ["broke", "predicate"],
        ["the toy", "patient"],
    ]


def test_rivals_stand_side_by_side_with_what_they_dispute(sentence):
    page = fromstring(html(sentence("I saw the man with the telescope.")))
    assert len(of_class(page, "reading")) == len(page.findall(".//figure")) >= 2
    disputed = [role[0].text for role in of_class(page, "disputed")]
    assert "with the telescope" in disputed and "I" not in disputed


def test_a_dropped_reading_has_its_hypernym_path(sentence):
    analysed = sentence("I eat beans with rice.")
    dropped = of_class(fromstring(html(analysed)), "dropped")[0]
    *steps, verdict = map(text_of, of_class(dropped, "path")[0])
    assert tuple(steps) == analysed.dropped[0].path and "must be" in verdict
    assert of_class(dropped, "broken")[0][0].text == "with rice"


def test_explaining_adds_cues_and_the_parts_of_scores(engine, sentence):
    analysed = sentence("She washed the dish.")
    plain, explained = html(analysed), html(analysed, engine.language)
    assert "dish.n.01" in plain and "Dropped by" in plain
    for reason in (
        "It is the subject (nsubj), and the clause is active.",
        "prior",
        "Meets wash-things",
    ):
        assert reason in explained and reason not in plain


def test_pronouns_and_faults_are_remarked_on(engine):
    page = html(engine.analyze("Mary bought a book. She like it.")[1])
    assert "“She” refers to “Mary”" in page and 'class="problem"' in page


def test_sentences_without_readings(sentence):
    assert html(sentence("\n")) == "\n"
    assert "limit" in text_of(of_class(fromstring(html(sentence("a " * 400))), "problem")[0])


PIECES = ["<script>", "</p>", "&amp;", '"', "ate ", "the dog ", "\x1b", "\uffff", " ", "]]>"]


@given(pieces=st.lists(st.sampled_from(PIECES), max_size=8))
def test_any_text_stays_text(engine, sentence, pieces):
    text = "I " + "".join(pieces)
    page = fromstring(html(analysed := sentence(text), engine.language))
    shown = analysed.plain_text.replace("\x1b", "\ufffd").replace("\uffff", "\ufffd")
    assert page.find("h2").text.split() == shown.split()
    assert not [element for element in page.iter() if element.tag.endswith("script")]


def test_the_command_line_writes_a_whole_page(cli):
    page = cli("analyze", "Dogs bark. Cats sleep.", "--format", "html").out
    assert page.startswith("<!doctype html>") and page.endswith(CLOSING)
    assert page.count("<article") == 2


def test_a_notebook_shows_the_first_sentences_and_styles_only_them(engine):
    document = engine.analyze("Dogs bark. " * (NOTEBOOK_SENTENCES + 2))
    assert document._repr_html_() == notebook(document)
    assert notebook(document).count("<article") == NOTEBOOK_SENTENCES
    assert "2 more" in notebook(document)
    rules = [line for line in style_sheet().splitlines() if "{" in line]
    assert rules and all(rule.startswith(".semantics") for rule in rules)


def test_entities_stance_and_what_a_pronoun_stands_for_are_shown(engine):
    text = "Maria Lopez arrived. She denied that Tom paid $5 million."
    page = fromstring(html(engine.analyze(text)[1]))
    assert "$5 million money 5000000 USD" in text_of(of_class(page, "entities")[0])
    assert "denied by" in text_of(of_class(page, "badge")[0])
    assert of_class(page, "role")[0][1].text == "agent = Maria Lopez"


def test_the_parts_of_a_roles_score_stand_beside_the_runner_ups(engine, sentence):
    analysed = sentence("The hammer broke the window.")
    why = analysed.best.frames[0].arguments[0].explain()
    scores = of_class(fromstring(html(analysed, engine.language)), "scores")[0]
    head, *parts, total = ([text_of(cell) for cell in row] for row in scores.iter("tr"))
    assert head[1] == why.winner.role and len(parts) == len(why.winner.parts)
    assert total[1:] == [f"{score.score:+.1f}" for score in (why.winner, why.runner_up)]
