"""`tell` and `ask` on a store and on one ten times as large: `questions.py [SENTENCES]`.

The sentences are drawn at random from WordNet's common words. Both stores get the same questions,
taking turns. Times are CPU time.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from semantics import Engine, KnowledgeBase

DOCUMENT = 500  # sentences
QUESTIONS = 600
# Each statement, with a question about it.
FORMS = [
    ("{a} {verb} the {thing}.", "Who {verb} the {thing}?"),
    ("The {thing} was {verb} by {a} in the {place}.", "Where was the {thing} {verb}?"),
    ("{a} {verb} a {thing} with the {other}.", "What was {verb} by {a}?"),
    ("{a} gave {b} the {thing}.", "Who received the {thing}?"),
    ("{a} sold a {thing} to {b}.", "Did {b} buy a {thing}?"),
    ("{a} walked to the {place}.", "Where is {a}?"),
    ("{a} put the {thing} in the {place}.", "Where is the {thing}?"),
    ("{a} took the {thing}.", "What is {a} carrying?"),
    ("{a} is in the {place}.", "Who is in the {place}?"),
    ("{a} said that {b} {verb} the {thing}.", "Who {verb} something?"),
    ("The {thing} is bigger than the {other}.", "Is the {other} bigger than the {thing}?"),
    ("{a} did not clean the {thing}.", "Who painted the {thing}?"),
]


def vocabulary(language):
    wordnet = language.wordnet
    common = [e for n, e in enumerate(wordnet.entries) if e[:-2].isalpha() and wordnet.frequency(n)]

    def of(pos, kind):
        words = (entry[:-2] for entry in common if entry[-1] == pos)
        return [w for w in words if wordnet.supersense_of(wordnet.synsets(w, pos)[0]) == kind]

    verbs = [v for v in of("v", "verb.contact") if v.endswith(("sh", "ck", "ch", "nd", "mp"))]
    names = [
        line.split("\t")[0].title() for line in language.table("wordnet").strings("first_names")
    ]
    things, names = of("n", "noun.artifact"), [name for name in names if name.isalpha()][::4]
    place = language.rules.types["place"].roots
    places = [w for w in things if place & set(wordnet.ancestors(wordnet.synsets(w, "n")[0]))]
    things = [word for word in things if word not in places]
    verbs = [f"{verb}ed" for verb in verbs]
    return {
        "a": names,
        "b": names,
        "thing": things,
        "other": things,
        "place": places,
        "verb": verbs,
    }


def timed(function, *arguments):
    began = time.process_time()
    result = function(*arguments)
    return time.process_time() - began, result


def main(size=10_000):
    engine, chance = Engine(), random.Random(0)
    words, pairs = vocabulary(engine.language), []
    for _ in range(10 * size):
        chosen = {slot: chance.choice(choices) for slot, choices in words.items()}
        pairs.append([form.format(**chosen) for form in chance.choice(FORMS)])
    questions = [question for _, question in chance.sample(pairs[:size], min(size, QUESTIONS))]
    with tempfile.TemporaryDirectory() as folder:
        bases, telling = {}, {}
        for count in (size, 10 * size):
            bases[count] = base = KnowledgeBase(Path(folder, f"{count}.db"), engine)
            starts = range(0, count, DOCUMENT)
            texts = (" ".join(s for s, _ in pairs[n : min(n + DOCUMENT, count)]) for n in starts)
            telling[count] = [timed(base.tell, t, str(n))[0] for n, t in enumerate(texts)]
        for question in questions:  # fill the caches of words, which would favour the second
            bases[size].ask(question)
        asked = [[timed(base.ask, question) for base in bases.values()] for question in questions]
        medians = []
        for (count, base), results in zip(bases.items(), zip(*asked, strict=True), strict=True):
            times = sorted(1000 * seconds for seconds, _ in results)
            medians.append(statistics.median(times))
            one = statistics.median(timed(base.tell, text)[0] for text, _ in pairs[:21])
            base.close()
            megabytes = Path(folder, f"{count}.db").stat().st_size / 1e6
            answered = sum(bool(answers) for _, answers in results) / len(results)
            print(
                f"{count:,} sentences, {megabytes:.0f} MB\n"
                f"  tell: {count / sum(telling[count]):,.0f} sentences/s; "
                f"one more sentence {1000 * one:.1f} ms\n"
                f"  ask: median {medians[-1]:.1f} ms; "
                f"95th percentile {times[len(times) * 95 // 100]:.1f} ms; {answered:.0%} answered"
            )
        print(f"median time to answer, large store to small: {medians[1] / medians[0]:.2f}x")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
