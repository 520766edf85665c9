"""What the workbench says of a rule is so: it has run without it."""

from itertools import product

import pytest

from semantics import Engine, Source
from semantics.workbench import Causes, never_fired
from semantics.workbench.causes import Pair
from semantics.workbench.comparison import Comparison

HAMMER = "She broke the window with a hammer."
RULES = """
[types]
soft = ["cloth.n.01"]

[words]
blicket = { is_a = "hand_tool.n.01" }
dax = { is_a = "bird.n.01" }

[lexicon.stance]
factive = ["claim"]

[[restriction]]
name = "soft-tools"
verb = "break"
role = "instrument"
must_be = "soft"

[[rule]]
name = "via-gives-cause"
when = { marker = "via" }
role = "cause"

[[rule]]
name = "through-gives-cause"
when = { marker = ["through", "via"] }
role = "cause"
"""


@pytest.fixture(scope="module")
def mine():
    return Engine(Source("mine.toml", RULES))


def causes(before, after, text):
    old, new = before.analyze(text)[0], after.analyze(text)[0]
    return {rule for change in Causes(before, after).changes(old, new) for rule in change.rules}


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (HAMMER, {"soft-tools"}),
        ("The blicket cut the rope.", {"words.blicket"}),
        ("Ann claimed that Tom won.", {"lexicon.stance.factive"}),
        ("She flew via Rome.", {"via-gives-cause", "through-gives-cause"}),  # either would do
    ],
)
def test_a_change_is_credited_to_what_made_it(engine, mine, text, rules):
    assert causes(engine, mine, text) == causes(mine, engine, text) == rules


def test_a_rule_that_both_sides_have_is_no_cause(mine):
    other = Engine(Source("mine.toml", RULES.replace("hand_tool.n.01", "person.n.01")))
    assert causes(mine, other, "The blicket cut the rope.") == {"words.blicket"}


def test_a_cue_that_is_switched_off_is_a_cause(engine):
    other = Engine(Source("mine.toml", RULES), without="case")
    assert causes(engine, other, "She took the cake from Tom for a joke.") == {"--without case"}


def test_only_what_did_nothing_never_fired(mine):
    sentences = mine.analyze(f"{HAMMER} The blicket cut the rope. Ann claimed that Tom won.")
    names = {rule.name for rule in never_fired(mine, sentences)}
    assert names == {"words.dax", "via-gives-cause", "through-gives-cause"}


def test_check_blames_the_users_rule_and_no_built_in_one(cli, save):
    suite = '[[example]]\ntext = "The blicket sang."\nframes.sing = { instrument = false }'
    rules = RULES + '[[rule]]\nname = "tools"\nwhen = { is_a = "tool" }\nrole = "instrument"'
    out = cli("check", save("s.toml", suite), "--rules", save("r.toml", rules)).out
    failure = out.partition("\n\n")[0]
    assert "it holds without words.blicket" in failure and "by tools\n" in failure
    assert "roles.toml" not in failure


def test_sentences_that_are_split_otherwise_are_shown_so(engine):
    other = Engine(Source("mine.toml", '[lexicon.text.tokens]\ntitles = ["Subinsp"]'))
    text = "Dogs bark. They met Subinsp. Baker there. Cats purr."
    comparison = Comparison(engine, other)
    (difference,) = comparison.of_corpus([text], "log")
    assert difference.changes[0].before == "They met Subinsp. | Baker there."
    assert comparison.sentences == 3


def test_many_sentences_share_trials_and_each_gets_its_own_rules(engine):
    verbs = {"flew": "fly", "went": "go", "drove": "drive", "sailed": "sail"}
    markers = ("via", "with", "near")
    rule = '[[rule]]\nname = "{0}-{1}"\nwhen = {{ verb = "{0}", marker = "{1}" }}\nrole = "cause"\n'
    rules = "".join(rule.format(*cues) for cues in product(verbs.values(), markers))
    other, trials = Engine(Source("many.toml", rules)), []
    cases = list(product(verbs, markers, ["Ann", "Tom", "They"]))
    texts = [f"{who} {verb} {marker} the ship and slept near it." for verb, marker, who in cases]
    pairs = [Pair(engine.analyze(text)[0], other.analyze(text)[0]) for text in texts]
    made = Causes(engine, other, lambda: trials.append(1)).of_each(pairs)
    named = [{rule for change in some for rule in change.rules} for some in made]
    assert named == [{f"{verbs[verb]}-{marker}"} for verb, marker, _ in cases]
    assert len(trials) < len(texts) / 2


def test_a_rule_that_another_file_disables_spoils_no_other_search(engine):
    other = Engine([Source("mine.toml", RULES), Source("off.toml", 'disable = "via-gives-cause"')])
    texts = ["She flew via Rome.", HAMMER]
    pairs = [Pair(engine.analyze(text)[0], other.analyze(text)[0]) for text in texts]
    made = Causes(engine, other).of_each(pairs)
    named = [{rule for change in some for rule in change.rules} for some in made]
    assert named == [{"through-gives-cause"}, {"soft-tools"}]
