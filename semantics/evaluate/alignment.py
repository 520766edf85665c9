"""A treebank's sentences beside the engine's analyses of them."""

from collections.abc import Iterator

from semantics.corpora.treebanks import GoldSentence, read_treebank
from semantics.evaluate.jobs import Job
from semantics.results import Sentence


def aligned(
    job: Job, golds: list[GoldSentence]
) -> Iterator[tuple[GoldSentence, Sentence, list[int]]]:
    """Each analysis, and for each of its tokens the gold one that holds its first character.

    The list has one more entry, -1, so that it maps the root's head to itself.
    """
    if job.gold_tokens:
        for gold, sentence in zip(golds, job.analyze_tokens(g.forms for g in golds), strict=True):
            yield gold, sentence, [*range(len(gold.forms)), -1]
        return
    for gold, sentence in zip(golds, job.analyze_texts(g.text for g in golds), strict=True):
        owners = {at: word for word, span in enumerate(gold.spans) for at in range(*span)}
        yield gold, sentence, [*(owners.get(token.start, -2) for token in sentence.tokens), -1]


def read_all(job: Job) -> list[GoldSentence]:
    return [gold for path in job.files for gold in read_treebank(path)]
