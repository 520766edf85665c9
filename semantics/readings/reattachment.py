"""Look for other parses where restrictions or rules speak against the best one's attachments."""

from collections.abc import Iterator

from semantics.knowledge.rules import HARD
from semantics.languages.language import Language
from semantics.parsing.parser import Attachment
from semantics.parsing.parses import Parse
from semantics.readings.drafts import Draft, Work
from semantics.senses.leanings import Site
from semantics.text import ud

MOST_REPARSED, MOST_MOVED = 3, 8  # words of a sentence that break a restriction; and that lean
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
    given = work.segment.given
    if not work.leanings or (given and any(word.head is not None for word in given)):
        return
    parse, arcs = best.parse, list[Attachment]()
    against = [leaning for leaning in work.leanings if leaning.score(parse)]
    for site, _, to_noun in sorted(against, key=lambda each: -abs(each.to_noun))[:MOST_MOVED]:
        head, relation = (site.noun, ud.NMOD) if to_noun > 0 else (site.verb, ud.OBL)
        wanted = [*arcs, (site.head, head, relation)]
        # Each phrase moves in the parse where the last one did, so that all can hold together.
        if moved := parser.with_arcs(work.segment, work.lattice, parse, wanted, abs(to_noun)):
            parse, arcs = moved, wanted
            if all(draft.parse.heads != moved.heads for draft in work.drafts):
                yield moved
