"""The CKY parser's speed as a multiple of NLTK's `ViterbiParser`, on one grammar.

python benchmarks/methods.py TRAIN.mrg TEST.mrg
"""

import argparse
import math
import time

from nltk import ViterbiParser

from semantics import methods


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("train", help="Penn trees to read the grammar off")
    parser.add_argument("test", help="Penn trees whose words are parsed")
    parser.add_argument("--sentences", type=int, default=5)
    parser.add_argument("--words", type=int, default=8, help="each sentence's length")
    options = parser.parse_args()

    pcfg = methods.train_pcfg(methods.read_trees(options.train), vertical=1, horizontal=1)
    every = [tree.leaves() for tree in methods.read_trees(options.test)]
    sentences = [words for words in every if len(words) == options.words][: options.sentences]
    if not sentences:
        parser.error(f"{options.test} has no sentence of {options.words} words")
    pcfg.parse((sentences[0] * 100)[:100])  # long enough to load the compiled kernel

    ours = peer = 0.0
    for words in sentences:
        viterbi = ViterbiParser(pcfg.to_nltk(words), max_time=None)
        started = time.process_time()
        tree = pcfg.parse(words)
        between = time.process_time()
        expected = next(viterbi.parse(words), None)
        ours, peer = ours + between - started, peer + time.process_time() - between
        if expected and not math.isclose(tree.logprob(), expected.logprob(), abs_tol=0.02):
            raise SystemExit(f"the parsers disagree on: {' '.join(words)}")
    print(f"{len(pcfg.rules):,} rules; {len(sentences)} sentences of {options.words} words")
    print(f"CKY {ours:.3f} s, ViterbiParser {peer:.1f} s: {peer / ours:,.0f}x, with equal scores")


if __name__ == "__main__":
    main()
