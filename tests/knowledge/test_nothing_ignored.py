"""A rule that looks right either works, or gets a message with its line and the nearest name."""

import pytest

from semantics import Engine, Source


def rule(when, lang="en"):
    return f'lang = "{lang}"\n[[rule]]\nname = "mine"\nwhen = {{ {when} }}\nrole = "purpose"'


def restriction(verb):
    return f'\n[[restriction]]\nname = "mine"\nverb = "{verb}"\nrole = "object"\nmust_be = "tool"'


def sense_rule(word, near="play"):
    return f'[[sense_rule]]\nsense = "bass.n.07"\nname = "mine"\nword = "{word}"\nnear = "{near}"'


def with_rules(text):
    return Engine([Source("mine.toml", text)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (restriction("eet"), "line 4: unknown verb 'eet'; did you mean 'eat'"),
        (restriction("zorbulate"), r"line 4: .*add it under \[words\]"),
        (restriction("eat").replace("object", "stimulus"), "line 5: eat never has this role"),
        (restriction("eat") + '\nverb_class = "hit-18.1"', "line 7: eat is not in this class"),
        (restriction("eat") + '\nsense = "run.v.01"', "line 7: this is not a sense of eat"),
        (sense_rule("basss"), "line 4: unknown word 'basss'; did you mean 'bass'"),
        (sense_rule("bass", "guitarr"), "line 5: .*did you mean 'guitar'"),
        (sense_rule("bass", "fishing rod"), "line 5: near takes single words"),
        (rule('verb = "brek"'), "line 4: unknown verb 'brek'; did you mean 'break'"),
        (rule('word = "nooodle"'), "line 4: .*did you mean 'noodle'"),
        (rule('marker = "wiht"'), "line 4: unknown marker 'wiht'; did you mean 'with'"),
        (rule('marker = "ne"'), 'line 4: .*no English marker.*lang = "hi"'),
        (rule('marker = "को"'), 'line 4: .*no English marker.*lang = "hi"'),
        (rule('marker = "nee"', "hi"), "line 4: unknown marker 'nee'; did you mean 'ne'"),
        ('[lexicon.stance]\nfactive = [\n"claims"]', "line 3: .*did you mean 'claim'"),
        ('[lexicon.stance.factive]\nadd = "clayim"', "line 2: unknown verb 'clayim'; .* 'claim'"),
        (
            'lang = "hi"\n[[attachment]]\nmarker = "se"\nprefer = "noun"',
            "line 2: .*only to English",
        ),
        ('[[attachment]]\nmarker = "whith"\nprefer = "noun"', "line 2: .*did you mean 'with'"),
        (rule('case = "ergative"'), "line 4: this rule can never hold"),
        (rule('valency = "transitive"'), "line 4: .*English has no cue valency"),
        (rule('position = "subject", relation = "obj"'), "line 4: .*has the position object"),
        (rule('relation = "det"'), "line 4: .*no phrase with that relation takes a role"),
        (rule('marker = "ne", case = "dative"', "hi"), "line 4: .*has the case ergative"),
    ],
)
def test_a_rule_that_cannot_match_is_pointed_out(caplog, text, message):
    (warning,) = with_rules(text).warnings
    assert caplog.messages == [str(warning)]
    with pytest.raises(type(warning), match=f"mine.toml, {message}"):
        raise warning


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (rule('verb = "Broke", position = "object"'), "She breaks the toy."),
        (rule('word = "noodles"'), "She ate a noodle."),
        (rule('has = "adverb", position = "object"'), "She quickly ate the cake."),
        (rule('word = "him"'), "She saw him."),
        (rule('marker = "according to"'), "She acted according to the plan."),
        (rule('marker = "के बिना"', "hi"), "राम चाकू के बिना आम काटता है।"),
        (rule('verb = "खाना", marker = "ने"', "hi"), "लड़के ने आम खाया।"),
    ],
)
def test_a_cue_may_be_inflected_or_in_its_own_script(text, sentence):
    engine = with_rules(text)
    assert "mine" in [a.rule for a in engine.analyze(sentence)[0].best.frames[0]]
    assert engine.warnings == []


def test_the_verb_of_a_restriction_may_be_inflected():
    frame = with_rules(restriction("ate")).analyze("She eats bread.")[0].best.frames[0]
    assert [violation.restriction for violation in frame.violations] == ["mine"]


def test_the_word_of_a_sense_rule_may_be_inflected():
    sentence = with_rules(sense_rule("basses", "lake")).analyze("A bass swam in the lake.")[0]
    assert sentence.best.words[1].sense == "bass.n.07"
