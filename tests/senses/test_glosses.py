from collections import defaultdict

import numpy as np


def test_no_two_senses_of_a_common_word_read_alike(engine):
    wordnet, glosses = engine.language.wordnet, engine.language.glosses
    frequencies = np.add.reduceat(wordnet.counts.astype(int), wordnet.senses.offsets[:-1])
    entries = np.argsort(-frequencies, kind="stable")
    words = list(dict.fromkeys(wordnet.entries[entry][:-2] for entry in entries[:10_000]))[:5000]
    senses = defaultdict(list)
    for word, pos in ((word, pos) for word in words for pos in "nvar"):
        for synset in wordnet.synsets(word, pos):
            senses[word, glosses.without_definition(synset)].append(wordnet.names[synset])
    assert len(words) == 5000
    assert {key: names for key, names in senses.items() if len(names) > 1} == {}


def test_a_sense_is_told_by_the_key_words_of_its_definition(engine):
    wordnet, glosses = engine.language.wordnet, engine.language.glosses
    food, meal = (glosses.without_definition(synset) for synset in wordnet.synsets("eat", "v")[:2])
    assert food.startswith("eat < consume; key words: solid") and "key words: meal" in meal
