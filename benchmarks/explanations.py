"""Is `decided_by` true? Really disable each of the most credited rules, and compare.

Usage: python benchmarks/explanations.py FILE, with a sentence on each line.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from semantics import Engine
from semantics.results import Argument

RULES = 10


def arguments(engine: Engine, lines: list[str]) -> dict[tuple[int, ...], Argument]:
    return {
        (number, frame.predicate, frame.head, argument.head): argument
        for number, sentence in enumerate(engine.stream(lines, "lines"))
        for frame in (sentence.best.frames if sentence.readings else ())
        for argument in frame
    }


def main(path: str) -> None:
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    before = arguments(Engine(lang="en"), lines)
    credited = Counter(argument.rule for argument in before.values()).most_common(RULES)
    total_true = 0
    for rule, count in credited:
        with tempfile.TemporaryDirectory() as folder:
            (rules := Path(folder) / "rules.toml").write_text(f'disable = ["{rule}"]')
            after = arguments(Engine(rules, lang="en"), lines)
        answers = {key: (argument.role, argument.label) for key, argument in after.items()}
        claims = [
            (argument.decided_by == "rule", answers.get(key) != (argument.role, argument.label))
            for key, argument in before.items()
            if argument.rule == rule
        ]
        decided = sum(is_claimed for is_claimed, _ in claims)
        true = sum(is_claimed == is_changed for is_claimed, is_changed in claims)
        total_true += true
        print(f"{rule:28} credited {count:5}  decided {decided:5}  true {true / count:.1%}")
    print(f"true of {total_true / sum(count for _, count in credited):.1%}")


if __name__ == "__main__":
    main(sys.argv[1])
