"""Suggestions as a rule file, with all else in comments."""

from collections.abc import Iterator, Sequence

from semantics.formats.table import counted, one_line
from semantics.settings import ENGLISH
from semantics.workbench.bench import Outcome
from semantics.workbench.suggestions.review import Suggestion
from semantics.workbench.suites import Example

_SHOWN_CHANGES = 3


def rule_file(
    suggestions: Sequence[Suggestion], outcomes: Sequence[Outcome], has_corpus: bool
) -> str:
    """`outcomes` are those of the examples without the suggestions."""
    blocks = [
        _commented(_effects(number, suggestion, has_corpus)) + suggestion.toml
        for number, suggestion in enumerate(suggestions, 1)
    ]
    fixed = {id(example) for suggestion in suggestions for example in suggestion.fixes}
    failing = [outcome for outcome in outcomes if outcome.failures]
    left = [outcome for outcome in failing if id(outcome.example) not in fixed]
    blocks += [_commented(_unmended(outcome)) for outcome in left]
    mended = f"{len(failing) - len(left):,} of {counted(len(failing), 'failing example')}"
    total = (
        f"{counted(len(suggestions), 'suggestion')}, for {mended}."
        if failing
        else "No example fails."
    )
    return "\n".join([*blocks, f"# {total}"])


def _commented(lines: Iterator[str]) -> str:
    return "".join(f"# {line}\n" for line in lines)


def _named(example: Example) -> str:
    return one_line(f"{example.origin}: {example.text}")


def _effects(number: int, suggestion: Suggestion, has_corpus: bool) -> Iterator[str]:
    needs = f", with {' and '.join(map(str, suggestion.needs))}" if suggestion.needs else ""
    yield f"Suggestion {number}{needs}"
    yield from (f"  fixes   {_named(example)}" for example in suggestion.fixes)
    yield from (f"  breaks  {text}" for text in [*map(_named, suggestion.breaks)] or ["nothing"])
    yield from (f"  takes the place of your rule {one_line(name)}" for name in suggestion.replaces)
    if suggestion.lang not in (ENGLISH, "auto"):
        yield f'  belongs in a file with lang = "{suggestion.lang}"'
    if has_corpus:
        yield f"  changes {counted(len(suggestion.changed), 'sentence')} of the corpus"
        for difference in suggestion.changed[:_SHOWN_CHANGES]:
            yield from (f"    {line}" for line in difference.text().split("\n"))


def _unmended(outcome: Outcome) -> Iterator[str]:
    yield f"No rule was found that mends this and breaks nothing: {_named(outcome.example)}"
    for failure in outcome.failures:
        yield f"  expected  {one_line(failure.expected)}"
        yield f"  found     {one_line(failure.found)}"
        yield from (f"  because   {one_line(cause)}" for cause in failure.causes)
