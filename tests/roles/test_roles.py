import pytest

from semantics import Engine


def roles(found, lemma):
    frame = [frame for frame in found.best.frames if frame.lemma == lemma][-1]
    return {found.tokens[argument.head].text: argument.label for argument in frame}


@pytest.mark.parametrize(
    "text",
    [
        "The thief stole the bicycle.",
        "The bicycle was stolen by the thief.",
        "The bicycle got stolen by the thief.",
        "The thief tried to steal the bicycle.",
        "The thief seems to have stolen the bicycle.",
        "They persuaded the thief to steal the bicycle.",
        "The thief promised them to steal the bicycle.",
        "I found the bicycle that the thief stole.",
        "I found the bicycle the thief stole.",
        "I found the bicycle stolen by the thief.",
        "Which bicycle did the thief steal?",
        "The thief climbed the wall and stole the bicycle.",
        "After stealing the bicycle, the thief ran.",
    ],
)
def test_one_frame_in_many_constructions(sentence, text):
    assert {"thief": "ARG0", "bicycle": "ARG1"}.items() <= roles(sentence(text), "steal").items()


def test_do_so_copies_the_verb_bar(sentence):
    found = sentence("Ann painted the fence, and Tom did so too.")
    assert {"Tom": "ARG0", "fence": "ARG1"}.items() <= roles(found, "paint").items()


def test_each_conjunct_is_an_argument(sentence):
    frame = sentence("Ann and Tom washed the car.").best.frames[0]
    assert [argument.text for argument in frame.all("agent")] == ["Ann", "Tom"]
    with pytest.raises(KeyError, match="has no 'instrument'"):
        frame["instrument"]


def test_an_event_noun_has_a_frame(sentence):
    found = sentence("Rome's destruction by the army shocked them.")
    assert roles(found, "destruction") == {"Rome": "ARG1", "army": "ARG0"}


def test_an_unknown_verb_still_has_roles(sentence):
    frame = sentence("The farmer has glorped the apples.").best.frames[0]
    assert (frame["agent"].head, frame["patient"].head) == (1, 5)


def test_a_particle_belongs_to_its_verb(sentence):
    assert sentence("She turned the light off.").best.frames[0].lemma == "turn_off"


@pytest.mark.parametrize(
    ("cue", "text", "role"),
    [
        ("animacy", "The hammer broke the window.", "instrument"),
        ("case", "She walked from the station.", "source"),
    ],
)
def test_a_role_goes_with_its_cue(sentence, cue, text, role):
    rule = sentence(text).best.frames[0][role].rule
    assert rule not in [a.rule for a in Engine(without=[cue]).analyze(text)[0].best.frames[0]]


@pytest.mark.parametrize(
    ("text", "role", "phrase"),
    [
        ("The wind opened the gate.", "causer", "The wind"),
        ("The loaf was cut by the baker.", "agent", "by the baker"),
        ("Send me the bill.", "recipient", "me"),
        ("She cut the rope with her brother.", "co_agent", "with her brother"),
        ("He assembled the shelf with a wrench.", "instrument", "with a wrench"),
        ("He travelled to Rome.", "destination", "to Rome"),
        ("The twins were read a story.", "recipient", "The twins"),
        ("The form must be submitted by Friday.", "time", "by Friday"),
        ("Add the pasta when it boils.", "time", "when it boils"),
    ],
)
def test_markers_and_animacy_name_the_role(sentence, text, role, phrase):
    assert sentence(text).best.frames[0][role].text == phrase


def test_a_rule_renames_a_role_and_keeps_its_label(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text(
        '[[rule]]\nname = "tools-undergo"\nrole = "theme"\ninstead_of = "patient"\n'
        'when = { position = "object", can_be = "tool" }\n'
    )
    wrench, window = Engine(rules).analyze("He broke the wrench. He broke the window.")
    assert wrench.best.frames[0]["theme"].label == window.best.frames[0]["patient"].label == "ARG1"


@pytest.mark.parametrize("speaker", ["say the researchers", "says a Canadian researcher"])
def test_a_speaker_may_follow_its_verb(sentence, speaker):
    found = sentence(f"The jet could fly from Oslo to Lima in two hours, {speaker}.")
    assert found.best.frames[-1]["agent"].text == speaker.partition(" ")[2]


def test_very_heavy_rules_keep_their_odds(tmp_path):
    rules = tmp_path / "rules.toml"
    rule = '[[rule]]\nname = "{0}"\nrole = "{0}"\nweight = {1}\nwhen = {{ marker = "in" }}\n'
    rules.write_text(rule.format("time", 400) + rule.format("manner", 300))
    assert (
        Engine(rules).analyze("She sang in the bath.")[0].best.frames[0]["time"].probability > 0.8
    )
