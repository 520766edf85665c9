"""Rank a sentence's readings, merge those with the same frames, and drop the violating ones."""

from semantics.knowledge.preferences import Preferences
from semantics.readings.drafts import Draft, Work
from semantics.roles.choices import Checked

DEFAULT_READINGS = 5
ATTACHMENT_WEIGHT = 0.2  # of a verb's preference for a preposition's noun, against the scorer


def choose(work: Work, most: int | None, preferences: Preferences | None) -> None:
    """Fill in `kept` and `dropped`. With `most`, that many are kept, however unlikely.

    A reading counts as dropped only if it would have been kept but for a restriction.
    """
    if len(work.drafts) == 1:
        work.kept = work.drafts
        return
    common = set.intersection(*(set(draft.clauses) for draft in work.drafts))
    for draft in work.drafts:
        if not most and -draft.parse.odds > draft.parse.margin:
            draft.stands_alone = False
        draft.score = draft.parse.odds - sum(checked.cost for checked in draft.checked)
        draft.score += sum(leaning.score(draft.parse) for leaning in work.leanings)
        if preferences:
            differing = (checked for checked in draft.checked if checked.clause not in common)
            draft.score += ATTACHMENT_WEIGHT * sum(_fit(c, preferences) for c in differing)
    distinct: dict[object, Draft] = {}
    for draft in sorted(work.drafts, key=lambda draft: -draft.score):
        distinct.setdefault(_frames_of(draft), draft)
    ranked = list(distinct.values())
    rivals = (draft for draft in ranked if _is_rival(draft, ranked[0]))
    best = min(rivals, key=lambda draft: len(draft.ruled_out()))
    work.kept, faults = [best], len(best.ruled_out())
    for draft in ranked:
        if len(draft.ruled_out()) > faults:
            if draft.stands_alone:
                work.dropped.append(draft)
        elif draft is not best and (most or _is_rival(draft, best)):
            work.kept.append(draft)
    del work.kept[most or DEFAULT_READINGS :], work.dropped[most or DEFAULT_READINGS :]


def _fit(checked: Checked, preferences: Preferences) -> float:
    """How well the nouns of a clause's prepositions suit its verb."""
    clause = checked.clause
    return sum(
        preferences.fit(preferences.row(clause.lemma, slot.marker), filler)
        for slot, (_, filler) in zip(clause.slots, checked.restricted, strict=True)
        if slot.position == "oblique" and slot.marker
    )


def _is_rival(draft: Draft, best: Draft) -> bool:
    return best.score - draft.score <= max(draft.parse.margin, best.parse.margin)


def _frames_of(draft: Draft) -> object:
    """What makes two readings different: their verbs' roles, loose modifiers aside."""
    return frozenset(
        (clause.predicate, choice.role, clause.slots[choice.slot].head)
        for clause, checked in zip(draft.clauses, draft.checked, strict=True)
        if clause.kind == "verb" or clause.kind == "copula"
        for choice in checked.choices
        if choice.role != "modifier"
    )
