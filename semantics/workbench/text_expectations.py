"""Hold a whole text against the antecedents and the answers that an example expects."""

from collections.abc import Iterator, Sequence
from typing import Any

from semantics.engine import Engine
from semantics.errors import InputError
from semantics.results import Sentence
from semantics.workbench.expectations import Failure
from semantics.workbench.named_words import NamedWords, whole_word


def text_failures(
    expected: dict[str, Any], text: str, sentences: Sequence[Sentence], engine: Engine
) -> Iterator[Failure]:
    for form, allowed in expected.get("antecedents", {}).items():
        yield from _antecedent(sentences, form, allowed)
    if "answers" in expected:
        yield from _answers(text, expected["answers"], engine)


def _names(text: str, allowed: list[str]) -> bool:
    """Whether the phrase has one of the wordings in it, in any case."""
    return any(whole_word(wording.lower()).search(text.lower()) for wording in allowed)


def _antecedent(sentences: Sequence[Sentence], form: str, allowed: list[str]) -> Iterator[Failure]:
    """The word's last occurrence in the text is the one that counts."""
    wanted = f"{form}: {' or '.join(allowed) or 'no antecedent'}"
    for sentence in reversed(sentences):
        if places := NamedWords(sentence).places(form):
            links = [k for m in sentence.mentions if m.head == max(places) for k in m.antecedents]
            text = " and ".join(link.text for link in links)
            if not (_names(text, allowed) if allowed else not links):
                yield Failure("antecedents", wanted, text or "no antecedent", (), ())
            return
    cause = f"“{form}” is not a word of the text, in that spelling and case"
    yield Failure("antecedents", wanted, "no such word", (cause,), ())


def _answers(text: str, wanted: dict[str, list[str]], engine: Engine) -> Iterator[Failure]:
    """The first answer is the one that counts."""
    from semantics.qa import KnowledgeBase  # most suites ask nothing

    with KnowledgeBase(engine=engine) as base:
        base.tell(text)
        for question, allowed in wanted.items():
            expected = f"{question} {' or '.join(allowed) or 'not known'}"
            try:
                answers = base.ask(question)
            except InputError as error:
                yield Failure("answers", expected, "no answer", (str(error),), ())
                continue
            if not answers and allowed:
                yield Failure("answers", expected, "not known", (), ())
            elif answers and not _names(answers[0].text, allowed):
                yield Failure("answers", expected, answers[0].text, answers[0].steps, ())
