"""From examples to rules: the smallest rules that mend the failing examples and break none."""

import math
from collections.abc import Iterable, Sequence

from semantics.engine import Engine, default_engine
from semantics.workbench.bench import Bench
from semantics.workbench.suggestions.review import Review, Suggestion
from semantics.workbench.suggestions.rule_search import Trials, find_mends
from semantics.workbench.suites import Example

__all__ = ["Suggestion", "suggest"]


def suggest(
    examples: Sequence[Example],
    engine: Engine | None = None,
    corpus: Iterable[str] = (),
    *,
    most_trials: float = math.inf,
) -> list[Suggestion]:
    """Suggestions for the failing examples. Pasted together, they break no passing example.

    corpus: sentences, in which each suggestion's changes are listed.
    most_trials: stop looking once this many sets of rules have been run.
    """
    bench, sentences = Bench(engine or default_engine()), list(corpus)
    suggestions: list[Suggestion] = []
    for lang in dict.fromkeys(example.lang for example in examples):
        of_language = [example for example in examples if example.lang == lang]
        trials = Trials(bench.engine(lang), most_trials)
        cases = trials.run((), of_language)
        mends = find_mends(trials, cases)
        most_trials -= trials.count
        suggestions += Review(trials, cases, mends, sentences).suggestions(len(suggestions))
    return suggestions
