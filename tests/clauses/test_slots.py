import pytest

from semantics import Engine


def slots_of(engine, text, lemma):
    parse = engine.analyze(text, "lines")[0].best.details.parse
    clause = next((c for c in engine.language.clauses(parse) if c.lemma == lemma), None)
    return clause and {(s.position, parse.words[s.head].word, s.via) for s in clause.slots}


@pytest.mark.parametrize(
    ("text", "verb", "subject", "via"),
    [
        ("The bank reached an agreement to sell its branches.", "sell", "bank", "owner"),
        ("We heard of the bank's plan to sell its branches.", "sell", "bank", "owner"),
        ("The bank borrowed heavily to buy the tower.", "buy", "bank", "purpose"),
        ("Before selling the tower, the bank painted it.", "sell", "bank", "gerund"),
        ("The bank, fearing a run, closed its doors.", "fear", "bank", "gerund"),
        ("The bank hired a lawyer to draft the contract.", "draft", "lawyer", "object control"),
        ("The court pressed the union to end the strike.", "end", "union", "object control"),
        ("Ann appealed to Tom to leave.", "leave", "tom", "object control"),
        ("Ann had trouble finding the key.", "find", "ann", "control"),
        ("That is the film that you would like to see.", "see", "you", "control"),
        ("The bank completed the purchase of the tower.", "purchase", "bank", "support verb"),
        ("A decision was made by the council.", "decision", "council", "light verb"),
    ],
)
def test_understood_subjects(engine, text, verb, subject, via):
    assert ("subject", subject, via) in slots_of(engine, text, verb)


@pytest.mark.parametrize(
    ("text", "verb", "word"),
    [
        ("The bank rejected an offer to buy its branches.", "buy", "bank"),
        ("Press the knob to open the lid.", "open", "knob"),
        ("There is a way of selling it.", "sell", "way"),
    ],
)
def test_what_is_not_the_subject(engine, text, verb, word):
    assert word not in {head for _, head, _ in slots_of(engine, text, verb)}


def test_a_price_belongs_to_the_deal_wherever_it_is_attached(sentence):
    text = "Acme sold its stake to a buyer that it did not name for 30 million dollars."
    selling = sentence(text).best.frames[0]
    assert selling["asset"].text == "for 30 million dollars"
    assert "million" not in selling["recipient"].text


@pytest.mark.parametrize(
    ("goods", "count"),
    [
        ("Mentor Inc, a Lexington, Ky., software company", 1),
        ("500 shares of Zenco, or 6 percent of the total", 1),
        ("Zenco, a bank, and Marlow", 2),
    ],
)
def test_a_description_is_no_conjunct(sentence, goods, count):
    assert len(sentence(f"Acme bought {goods}.").best.frames[0].all("theme")) == count


@pytest.mark.parametrize(
    ("edit", "text", "subject"),
    [
        ('object_control = ["promise"]', "Ann promised Tom to sell the car.", "tom"),
        ('object_control = ["phone"]', "Ann phoned Tom to sell the car.", "tom"),
        ('subject_control = ["press"]', "Ann pressed Tom to sell the car.", "ann"),
    ],
)
def test_a_rule_file_says_who_does_the_infinitive(tmp_path, edit, text, subject):
    rules = tmp_path / "rules.toml"
    rules.write_text(f"[lexicon.syntax.clauses]\n{edit}\n")
    slots = slots_of(Engine(rules), text, "sell")
    assert [head for position, head, _ in slots if position == "subject"] == [subject]


def test_the_subject_of_easy_is_the_infinitives_object(engine):
    assert slots_of(engine, "The book is easy to read.", "read") == {("object", "book", "tough")}


def test_a_light_verb_lends_its_adjuncts(engine):
    slots = slots_of(engine, "On Monday the council finally made a decision.", "decision")
    assert {head for _, head, _ in slots} == {"monday", "council", "finally"}


def test_an_event_noun_needs_no_argument(sentence):
    assert "takeover" in [frame.lemma for frame in sentence("The takeover failed.").best.frames]


def test_a_participle_that_is_an_adjective_has_no_clause(engine):
    assert slots_of(engine, "Read the attached file.", "attach") is None


def test_an_aside_is_no_part_of_the_phrase_before_it(sentence):
    text = "Acme agreed to buy Zenco for $43 billion, people familiar with the matter said."
    buying = next(frame for frame in sentence(text).best.frames if frame.lemma == "buy")
    assert not any("people" in argument.text for argument in buying)
