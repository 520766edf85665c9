"""Look for other parses where restrictions or rules speak against the best one's attachments."""

from collections.abc import Iterator

from semantics.knowledge.rules import HARD
from semantics.languages.language import Language
from semantics.parsing.parses import Parse
from semantics.readings.drafts import Draft, Work
from semantics.senses.leanings import Site
from semantics.text import ud

MOST_REPARSED = 3  # words of a sentence, for each kind of reason
_SURE_ROLE = 0.9
_LOOSE_ROLES = frozenset(["instrument", "manner", "modifier", "co_agent", "cause", "location"])


def weigh_attachments(language: Language, work: Work) -> None:
    """Fill in `leanings`, for the phrases of the scorer's best parse."""
    best = work.drafts[0]
    for site in language.leanings.sites(best.parse):
        if leaning := language.leanings(best.parse, best.senses, site, _is_verbs_own(best, site)):
            work.leanings.append(leaning)


def _is_verbs_own(draft: Draft, site: Site) -> bool:
    """Whether the phrase has a role that only some verbs have: fill it with water."""
    return any(
        choice.role not in _LOOSE_ROLES and choice.probability > _SURE_ROLE
        for checked in draft.checked
        if checked.clause.predicate == site.verb
        for choice in checked.choices
        if checked.clause.slots[choice.slot].head == site.head
    )


def other_parses(language: Language, work: Work) -> Iterator[Parse]:
    parser, best = language.parser, work.drafts[0]
    for word in best.ruled_out()[:MOST_REPARSED]:
        yield from parser.without_arc(work.segment, work.lattice, best.parse, word, HARD)
    if work.segment.given and any(word.head is not None for word in work.segment.given):
        return
    parse = best.parse
    against = [leaning for leaning in work.leanings if leaning.score(best.parse)]
    for leaning in sorted(against, key=lambda leaning: -abs(leaning.to_noun))[:MOST_REPARSED]:
        site = leaning.site
        head, relation = (site.noun, ud.NMOD) if leaning.to_noun > 0 else (site.verb, ud.OBL)
        offered = (draft.parse for draft in work.drafts if draft.parse.heads[site.head] == head)
        if parse is best.parse and (rival := next(offered, None)):
            parse = rival
            continue
        arc = site.head, head, relation
        if moved := parser.with_arc(work.segment, work.lattice, parse, arc, abs(leaning.to_noun)):
            parse = moved  # the next phrase moves in this one, so that all can hold together
            yield moved
