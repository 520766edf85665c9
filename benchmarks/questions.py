"""`tell`, `ask` and `forget` on a large store of real prose. Times are CPU time.

    questions.py SQUAD.json [MORE...] [--store PATH]

The first file's articles are told, and some of its questions asked. Then the other files, in
SQuAD's format or plain text, are told until the store has 100,000 sentences, and more are asked.
"""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path

from semantics import Engine, KnowledgeBase
from semantics.corpora.squad import read_squad

QUESTIONS, SENTENCES = 400, 100_000


def timed(function, *arguments):
    began = time.process_time()
    result = function(*arguments)
    return time.process_time() - began, result


def documents(path):
    """Each article or file with a name, and with each of its paragraphs only once."""
    if ".json" not in path.suffixes:
        return {path.name: path.read_text("utf-8", "replace")}
    articles = {}
    for paragraph in read_squad(path):
        articles.setdefault(f"{path.name} {paragraph.title}", {})[paragraph.text] = None
    return {name: "\n\n".join(paragraphs) for name, paragraphs in articles.items()}


def asking(base, questions, sentences):
    times = [1000 * timed(base.ask, question)[0] for question in questions]
    median, tail = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"ask, {sentences:,} sentences: median {median:.1f} ms; 95% under {tail:.1f} ms")
    return median


def main(paths, store):
    asked = [question.text for each in read_squad(paths[0]) for question in each.questions]
    random.Random(0).shuffle(asked)
    seconds = words = sentences = 0
    with KnowledgeBase(store, Engine(lang="en")) as base:
        base.tell("The store is opened.", "warm-up")
        for path in paths:
            for name, text in documents(path).items():
                if sentences < SENTENCES:
                    spent, told = timed(base.tell, text, name)
                    seconds, words = seconds + spent, words + len(text.split())
                    sentences += told.sentences
            if path == paths[0]:
                for question in asked[-QUESTIONS:]:  # fill the caches of words
                    base.ask(question)
                small = asking(base, asked[:QUESTIONS], sentences)
        large = asking(base, asked[QUESTIONS : 2 * QUESTIONS], sentences)
        print(f"median, large store to small: {large / small:.2f}x")
        print(f"tell: {sentences / seconds:,.0f} sentences, {words / seconds:,.0f} words a second")
        print(f"forget: {timed(base.forget, 'warm-up')[0]:.1f} s")
    print(f"the store: {store.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--store", type=Path, help="keep the store in this new file")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(arguments.paths, arguments.store or Path(folder, "facts.db"))
