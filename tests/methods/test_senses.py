import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer

from semantics import Engine, InputError, Source, methods
from semantics.methods.senses.contexts import features
from semantics.methods.senses.samples import split_samples
from semantics.methods.senses.training import METHODS

SYNSETS = {"music": "bass.n.07", "fish": "bass.n.08"}


def context(words):
    return ["the", "bass", ",", *words.split()], 1


def test_features_are_collocations_and_co_occurrences():
    tagged = [("An", "DT"), ("electric", "JJ"), ("bass", "NN"), ("and", "CC"), ("drums", "NNS")]
    assert {"word-1=electric", "tag+1=CC", "near=drum"} <= set(features(tagged, 2))


@pytest.mark.parametrize(
    "method",
    [
        *METHODS[1:],
        RandomForestClassifier(20),
        make_pipeline(Normalizer(), BernoulliNB()),
    ],
    ids=lambda method: method if isinstance(method, str) else type(method).__name__,
)
def test_each_method_learns_and_survives_saving(method, examples, tmp_path):
    model = methods.train_sense_classifier(examples, method)
    model.save(tmp_path / "model.json.gz")
    for classifier in (model, methods.load_model(tmp_path / "model.json.gz")):
        assert classifier.word == "bass"
        assert classifier.classify(*context("guitar band loud")) == "music"
        assert classifier.classify(*context("lake boat hook")) == "fish"


def test_the_most_frequent_sense_ignores_the_context(examples):
    model = methods.train_sense_classifier(examples[5:], "most-frequent")
    assert model.classify(*context("guitar band")) == "fish"


def test_an_estimator_that_holds_code_is_not_saved(examples, tmp_path):
    pipeline = make_pipeline(FunctionTransformer(abs), BernoulliNB())
    with pytest.raises(InputError, match="without pickle"):
        methods.train_sense_classifier(examples, pipeline).save(tmp_path / "model.json")


def test_a_decision_list_is_ordered_and_readable(examples):
    model = methods.train_sense_classifier(examples, "decision-list")
    strengths = [rule.strength for rule in model.rules]
    assert strengths == sorted(strengths, reverse=True)
    assert "guitar in the context => music" in " ".join(str(model).split())
    assert "otherwise" in str(model.rule_for(*context("nothing")))


def test_an_exported_list_decides_the_engines_senses(examples):
    rules = methods.train_sense_classifier(examples, "decision-list").to_rules(SYNSETS)
    engine = Engine([Source("bass.toml", rules)])
    for text, sense in (
        ("The bass is in the lake.", "fish"),
        ("The bass is in the band.", "music"),
    ):
        assert engine.analyze(text)[0].best.words[1].sense == SYNSETS[sense]


def test_export_asks_for_synsets(examples):
    with pytest.raises(InputError, match="--synset"):
        methods.train_sense_classifier(examples, "decision-list").to_rules()


@pytest.mark.parametrize("labeller", ["sum", "strongest"])
def test_bootstrapping_learns_words_that_were_not_seeds(labeller, examples):
    seeds = {"music": ["play"], "fish": ["fish"]}
    model = methods.bootstrap([e[:2] for e in examples * 2], seeds, labeller=labeller)
    assert model.classify(*context("drum")) == "music"
    assert model.classify(*context("bait")) == "fish"


def test_self_training_goes_beyond_its_examples(examples):
    model = methods.self_train([examples[0], examples[20]], [e[:2] for e in examples])
    assert [model.classify(*context(word)) for word in ("song", "hook")] == ["music", "fish"]


def test_a_document_lends_its_sense():
    contexts = [context(words) for words in ["play", "amp", "fish", "reel"] for _ in range(5)]
    model = methods.bootstrap(contexts, {"a": "play", "b": "fish"}, [0] * 10 + [1] * 10)
    assert [model.classify(*context(word)) for word in ("amp", "reel")] == ["a", "b"]


def test_a_seed_that_never_occurs_is_reported(examples):
    with pytest.raises(InputError, match="seeds of 'fish'"):
        methods.bootstrap([e[:2] for e in examples], {"music": ["play"], "fish": ["trawler"]})


def test_contexts_are_found_in_any_inflection():
    found = methods.find_contexts("The Lines are long. It rains. She drew a line.", "line")
    assert [tagged[index][0] for tagged, index in found] == ["Lines", "line"]


def test_the_split_does_not_depend_on_the_senses_kept(examples):
    train, test = split_samples(examples, hold_out=5)
    assert (len(train), test) == (32, examples[4::5])
    assert split_samples(examples, ["fish"], 5)[1] == [e for e in test if e[2] == "fish"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([],), "one example"),
        (([(["a"], 3, "x")],), "outside a context"),
        (([("a bass", 1, "x")],), "not as a string"),
        (([(["a"], 0, "x")], "naive-base"), "did you mean 'naive-bayes'"),
    ],
)
def test_bad_examples_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        methods.train_sense_classifier(*arguments)
