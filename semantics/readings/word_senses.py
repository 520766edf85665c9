"""The two steps that give a reading its senses: a ranking before roles, and a revision after."""

from collections.abc import Sequence

from semantics.languages.language import Language
from semantics.parsing.scorer import Scores
from semantics.readings.drafts import Draft, Work
from semantics.senses.contexts import Parsed
from semantics.senses.ranking import DROPPED, ReadingSenses


def rank_senses(language: Language, drafts: Sequence[tuple[Work, Draft]], scores: Scores) -> None:
    """Give each draft its `senses`, all from one ranking.

    A rival that has the same words as its sentence's first draft starts from the same senses.
    """
    parses: list[Parsed] = []
    first_words: dict[Draft, int] = {}
    leaders: dict[Work, Draft] = {}
    total = 0
    for work, draft in drafts:
        leader = leaders.setdefault(work, draft)
        if draft is not leader and draft.has_words_of(leader):
            first_words[draft] = first_words[leader]
            continue
        opens = draft is leader and (work.opens_passage or draft is not work.drafts[0])
        parses.append(
            Parsed(
                draft.parse, draft.phrases, draft.clauses, work.first_row, opens, draft is leader
            )
        )
        first_words[draft] = total
        total += len(draft.parse.words)
    ranking = language.ranker(parses, scores)
    for draft, first_word in first_words.items():
        draft.senses = ReadingSenses(ranking, first_word, len(draft.parse.words))


def revise_senses(language: Language, draft: Draft) -> None:
    """Hold each predicate to the senses of its entry, and each noun to its restrictions."""
    senses = draft.senses
    for checked in draft.checked:
        predicate, entry = checked.clause.predicate, checked.entry
        if entry.senses and (
            senses.best[predicate] in entry.senses or senses.share(predicate, entry.senses)
        ):
            senses.demand(predicate, f"entry {entry.roleset}", entry.senses, DROPPED)
        if language.uses_restrictions and checked.clause.kind == "verb":
            for choice in checked.choices:
                if choice.restrictions or choice.role == "agent":
                    language.judge.revise(senses, checked, choice)
