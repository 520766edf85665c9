"""How many of a suite's failing examples the suggested rules mend, when all are pasted together.

python benchmarks/suggestions.py [SUITE]
"""

import sys
import time
from pathlib import Path

from semantics import Engine, Source
from semantics.workbench import Bench, read_suites, suggest


def main() -> None:
    examples = read_suites(*sys.argv[1:] or [Path(__file__).with_name("clinic.toml")])
    before = [bool(outcome.failures) for outcome in Bench().run(examples)]
    start = time.process_time()
    suggestions = suggest(examples)
    seconds = time.process_time() - start
    rules = Source("suggested.toml", "\n".join(suggestion.toml for suggestion in suggestions))
    after = [bool(outcome.failures) for outcome in Bench(Engine(rules)).run(examples)]
    pairs = list(zip(before, after, strict=True))
    print(f"{len(examples)} examples, of which {sum(before)} fail")
    print(f"{len(suggestions)} suggestions, in {seconds:.0f} s of CPU time")
    print(f"{pairs.count((True, False))} mended, {pairs.count((False, True))} broken")


if __name__ == "__main__":
    main()
