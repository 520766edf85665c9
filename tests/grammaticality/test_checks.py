import pytest


@pytest.mark.parametrize(
    ("good", "bad", "kind"),
    [
        ("The dogs bark at night.", "The dogs barks at night.", "agreement"),
        ("These cars are old.", "These car are old.", "agreement"),
        ("The key to the doors is lost.", "The key to the doors are lost.", "agreement"),
        ("She saw him.", "She saw he.", "case"),
        ("He saw her.", "Him saw her.", "case"),
        ("She has been working.", "She has being working.", "auxiliary"),
        ("She must leave.", "She must leaves.", "auxiliary"),
        ("The guests arrived.", "The guests arrived the cake.", "valency"),
        ("She opened the door quickly.", "She opened quickly the door.", "order"),
    ],
)
def test_a_fault_is_named_and_the_sentence_still_analysed(sentence, good, bad, kind):
    right, wrong = sentence(good), sentence(bad)
    assert right.grammatical
    assert kind in [problem.kind for problem in wrong.problems]
    assert wrong.best.frames
    assert wrong.acceptability < right.acceptability


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("She has written it.", "She has wrote it.", "cannot be followed by"),
        ("She ought to leave.", "She ought leave.", "cannot be followed by"),
        ("She is to leave.", "She must to leave.", "cannot be followed by"),
        ("She left yesterday.", "She will leave yesterday.", "does not suit the tense"),
        (
            "There seem to be keys in the box.",
            "There seems to be keys in the box.",
            "does not agree",
        ),
        ("Most of the pupils sing.", "Most of the pupils sings.", "does not agree"),
        ("Two pupils sang.", "Two pupil sang.", "does not agree"),
        ("She ate an apple.", "She ate a apple.", "before the vowel"),
        ("The boy sang.", "Omar praised boy.", "determiner"),
        ("To whom did she speak?", "To who did she speak?", "subject case"),
        ("Susan praised herself.", "Susan praised himself.", "does not agree"),
        ("The student sang.", "Omar praised student.", "determiner"),
        ("You praised yourself.", "You praised himself.", "does not agree"),
        ("They praised each other.", "He praised each other.", "needs a plural"),
        (
            "She appealed to them to defend themselves.",
            "She appealed to them to defend herself.",
            "does not agree",
        ),
        (
            "She has washed the cup and dried it.",
            "She has washed the cup and drying it.",
            "differ in form",
        ),
        ("Who did Omar urge to praise Lena?", "Who did Omar praise Lena?", "no gap"),
        (
            "Who did Omar think praised Lena?",
            "Who did Omar think that praised Lena?",
            "subject's place",
        ),
        ("Who bought what?", "What did who buy?", "fronted past"),
        ("Who did Omar praise and thank?", "Who did Omar praise and Lena?", "only one conjunct"),
        ("Who did Omar speak to?", "Omar spoke to.", "has no object"),
        ("To whom did Omar speak?", "To whom did Omar speak to?", "both fronted and left"),
        ("Where does Omar live?", "Where Omar lives?", "not inverted"),
        ("Omar knows where Lena lives.", "Omar knows where does Lena live.", "inverted inside"),
        ("Omar met a woman Lena praised.", "Omar met a woman Lena praised her.", "no gap"),
        (
            "Omar met a woman that Lena praised.",
            "Omar met a woman what Lena praised.",
            "cannot open",
        ),
        ("Lena left, didn't she?", "Lena left, hasn't she?", "does not match"),
        ("The boys left, didn't they?", "The boys left, didn't he?", "does not agree"),
        ("Lena can't swim, can she?", "Lena can't swim, can't she?", "needs a positive statement"),
        ("Omar sang, and so did Lena.", "Omar sang, and so was Lena.", "none of its kind"),
        (
            "Omar didn't sing, and neither did Lena.",
            "Omar was singing, and neither was Lena.",
            "needs a negative",
        ),
        ("Omar is taller than Lena is.", "Omar is taller than Lena does.", "none of its kind"),
        ("Omar is as tall as Lena.", "Omar is as tall than Lena.", "no comparative"),
        ("Omar is much taller than Lena.", "Omar is more taller than Lena.", "cannot grade"),
        ("Omar does not sing.", "Omar not sings.", "needs an auxiliary"),
        ("I hope not.", "Omar sings not.", "cannot follow the main verb"),
        ("Never has Omar sung.", "Never Omar has sung.", "must be inverted"),
        ("Has Omar ever sung?", "Omar has ever sung.", "needs a negative or a question"),
        ("Omar often praised Lena.", "Omar praised often Lena.", "stands between"),
        ("Omar made Lena sing.", "Omar let Lena to sing.", "and then the infinitive"),
        ("Omar finished singing.", "Omar finished to sing.", "does not take an infinitive"),
        ("Omar hoped to sing.", "Omar hoped singing.", "does not take a gerund"),
        ("Omar urged Lena to sing.", "Omar urged to sing.", "needs an object"),
        ("Omar wants there to be a party.", "Omar persuaded there to be a party.", "empty"),
        (
            "Omar thinks that Lena sang.",
            "Omar thinks whether Lena sang.",
            "does not take a question",
        ),
        ("It seems that Lena sang.", "Omar seems that Lena sang.", "cannot have the subject"),
        ("Lena can swim, can't she?", "Can Lena swim, can't she?", "needs a positive statement"),
        ("Omar met a nurse who sang.", "Omar met a nurse which sang.", "does not agree"),
        ("Omar sold a lamp which shone.", "Omar sold a lamp who shone.", "does not agree"),
        ("Omar turned it off.", "Omar turned off it.", "stands between"),
        ("Omar relies on Lena.", "Omar relies to Lena.", "does not take “to”"),
    ],
)
def test_a_constraint_tells_a_minimal_pair_apart(sentence, good, bad, message):
    assert sentence(good).problems == ()
    assert any(message in problem.message for problem in sentence(bad).problems)


@pytest.mark.parametrize(
    "text",
    [
        "It's not enough to have a map.",
        "He's been away for a week.",
        "The question was whether the boat is safe.",
        "She had better leave.",
        "If she were here, we would sing.",
        "Were Omar to leave, Lena would sing.",
        "They insist that the door be locked.",
        "Aren't I late?",
        "In the hall is a clock.",
        "Somebody call Lena!",
        "Omar didn't sing, and Lena didn't either.",
        "Omar knows who to talk to.",
        '"No," said Lena.',
        "Let there be light.",
        "They demanded that the council revoke the licence.",
        "The hall has no windows, which makes it dark.",
        "He salad a box of letters that date from the war.",
        "It is five times the speed of sound.",
    ],
)
def test_an_unusual_construction_raises_no_alarm(sentence, text):
    assert sentence(text).problems == ()


def test_word_salad_is_incomplete_and_says_where(sentence):
    salad = sentence("of the quickly and and broke with the the")
    assert not salad.complete
    assert salad.problems[0].kind == "structure"
    assert salad.problems[0].tokens


@pytest.mark.parametrize(
    "text",
    [
        "Tired though she was after the long climb, the guide carried the last pack to the hut.",
        "The bridge is twice as long as, and much wider than, the one that the army built "
        "in the valley.",
    ],
)
def test_what_the_grammar_cannot_span_is_not_the_writers_fault(sentence, text):
    analysed = sentence(text)
    assert not analysed.complete
    assert analysed.grammatical


def test_a_fault_in_a_long_sentence_is_still_reported(sentence):
    text = "After a long winter in the north of the country, the farmers is planting their crops."
    assert [problem.kind for problem in sentence(text).problems] == ["agreement"]
