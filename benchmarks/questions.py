"""`tell` and `ask` on a large store of real prose: `questions.py SQUAD.json [SENTENCES]`.

The file's paragraphs are told once, and their rows are then copied until the store has 100,000
sentences. That gives each word as many sentences as fresh prose would, or more. The questions are
the file's own. Times are CPU time.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from semantics import Engine, KnowledgeBase
from semantics.corpora.squad import read_squad
from semantics.qa.store.database import Store

QUESTIONS = 400


def timed(function, *arguments):
    began = time.process_time()
    function(*arguments)
    return time.process_time() - began


def asking(base, questions):
    """The median and the 95th percentile, in milliseconds."""
    times = [1000 * timed(base.ask, question) for question in questions]
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def main(path, size=100_000):
    paragraphs, engine, added = read_squad(path), Engine(lang="en"), []
    articles = {}
    for paragraph in paragraphs:
        articles.setdefault(paragraph.title, []).append(paragraph.text)
    asked = [question.text for paragraph in paragraphs for question in paragraph.questions]
    random.Random(0).shuffle(asked)
    add = Store.add
    Store.add = lambda store, source, rows: (added.append((source, rows)), add(store, source, rows))
    with (
        tempfile.TemporaryDirectory() as folder,
        KnowledgeBase(file := Path(folder, "facts.db"), engine) as base,
    ):
        base.tell(paragraphs[0].text, "warm-up")
        texts = {title: "\n\n".join(parts) for title, parts in articles.items()}
        telling = sum(timed(base.tell, text, title) for title, text in texts.items())
        count = sum(len(rows.sentences) for _, rows in added)
        words = sum(len(text.split()) for text in texts.values())
        print(f"tell: {count / telling:,.0f} sentences and {words / telling:,.0f} words a second")
        asking(base, asked[-QUESTIONS:])  # fill the caches of words, which would favour the second
        small = asking(base, asked[:QUESTIONS])
        store, copies = Store(file), -(-int(size) // count)
        with store.transaction(write=True):
            for copy in range(1, copies):
                for source, rows in added:
                    add(store, source._replace(name=f"{source.name} {copy}"), rows)
        store.connection.close()
        large = asking(base, asked[QUESTIONS : 2 * QUESTIONS])
        for sentences, (median, tail) in (count, small), (copies * count, large):
            print(f"ask, {sentences:,} sentences: median {median:.1f} ms; 95% under {tail:.1f} ms")
        print(f"median, large store to small: {large[0] / small[0]:.2f}x")
        print(f"the large store: {file.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
