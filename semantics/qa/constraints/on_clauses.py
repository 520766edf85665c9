"""Comparisons of two clauses: their roles, their polarity, and whether the text's holds."""

from collections.abc import Iterator
from itertools import islice, pairwise, product

from semantics.qa.answering.alignment import Alignment
from semantics.qa.constraints.clashes import Clash, Groups, comparison, headed_by, outside
from semantics.qa.questions.asked import YES_OR_NO
from semantics.qa.store.passages import OBJECT, SUBJECT, Passage, Predicate
from semantics.text import ud

_CORE = (SUBJECT, OBJECT, "to", "from")
_ABOUT_TIME = ("time", "duration")
_CHANGING = (YES_OR_NO, "person", "place", "time", "count", "amount")
_MAY_ASK_FOR_A_CONDITION = ("time", "reason", "manner")


def _in_clause(alignment: Alignment, told: Predicate, reason: str) -> Clash:
    return Clash(reason.replace("_", " "), alignment.in_clause_of(told))


@comparison
def roles(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage
    for told in alignment.clauses or passage.predicates:
        agreement, bonds = alignment.agreements[told.word], passage.arguments(told.word, *_CORE)
        is_an_event = told.kind in ("verb", "noun") and agreement.is_same_verb
        if told.lemma in groups.words or not is_an_event:
            continue
        for given, bond in agreement.moved:
            slots = {agreement.slot_for(given), bond.slot}
            if SUBJECT in slots and slots <= {each.slot for each in bonds}:
                moved = passage.phrase(bond.start, bond.end)
                yield _in_clause(alignment, told, f"“{moved}” has another role in the text")
        gap, doers = question.bond, {bond.word for bond in bonds if bond.label == "ARG0"}
        is_undergone = gap and (gap.slot, gap.label) == (SUBJECT, "ARG1") and not question.given
        if is_undergone and told.lemma == question.verb and passage.arguments(told.word, OBJECT):
            yield Clash("it is the doer", headed_by(doers))  # what broke
        if agreement.slots and question.bond and question.asks in ("person", "thing"):
            others = {bond.word for bond in bonds if not alignment.fills_gap(bond)}
            reason = f"it has another role: “{told.lemma}” is the converse of “{question.verb}”"
            yield Clash(reason, headed_by(others))


@comparison
def events(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    passage, clauses = alignment.passage, alignment.clauses
    for year in (period.word for period in passage.periods if alignment.question.asks == "time"):
        is_a_life = passage.lower[year - 1] == "(" and passage.words[year - 2].pos == "PROPN"
        if is_a_life and any(c.word > year and passage.arguments(c.word, OBJECT) for c in clauses):
            yield Clash("they are the dates of a life", headed_by(range(year, year + 3)))
    if alignment.question.asks != YES_OR_NO:
        yield from _ends_of_the_event(alignment)
    if alignment.question.asks in ("time", "place") and len(clauses) == 1:
        noun = passage.words[clauses[0].head].head
        if passage.words[clauses[0].head].relation in ud.NOUN_CLAUSES:
            settings = (b for b in passage.bonds if b.label.startswith("ARGM") and b.word < noun)
            heads = {bond.word for bond in settings if bond.predicate in passage.lineages[noun]}
            yield Clash("it is said of another event", headed_by(heads))
        below = set(passage.dependents(clauses[0].head, ud.XCOMP)) - alignment.shared
        wished = (p for p in passage.predicates if p.head in below and p.stance == "wished")
        if heads := {bond.word for told in wished for bond in passage.arguments(told.word)}:
            yield Clash("it is said of what is intended", headed_by(heads))


def _ends_of_the_event(alignment: Alignment) -> Iterator[Clash]:
    """When the ban was lifted is not when it was banned, and a lifted ban bans nothing."""
    question, passage, changes = alignment.question, alignment.passage, alignment.lexis.changes
    nouns = alignment.partners(question.predicate.word) if question.predicate else []
    endings = changes["stopping"] | changes["cancelling"] | alignment.lexis.lists["discarding"]
    for told in passage.predicates if endings.isdisjoint(question.lemmas) else ():
        heads = {bond.word for bond in passage.arguments(told.word)}
        if told.lemma in endings and told.word not in alignment.shared and heads & {*nouns}:
            if question.asks == "time":
                yield Clash("it is when it ended", headed_by(heads))
            elif question.is_present and told.stance == "asserted" and not told.negated:
                yield Clash("it has ended")


@comparison
def polarity(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A clause is denied by its own words, by a verb such as `avoid`, or by its list's lead-in."""
    question, passage, setting = alignment.question, alignment.passage, alignment.passage.setting
    signs = groups.words.union(alignment.lexis.settings["modals"]["forbidding"])
    if question.asks != YES_OR_NO and (question.is_negative or signs & question.lemmas):
        return
    negators, forbidding = groups.group(0), signs - groups.words - question.lemmas
    lead_in = (setting.lead_in or "".join(setting.headings[-1:])) if setting.kind == "item" else ""
    is_listed_as_denied = not signs.isdisjoint(_main_clause(alignment.lexis.forms(lead_in)))
    if is_listed_as_denied and not any(told.tense for told in alignment.clauses):
        ruling = alignment.lexis.lists["ruling"]  # are pets allowed
        explained = [p for p in alignment.missing if question.passage.words[p].lemma in ruling]
        if not question.lemmas & (signs - groups.words):
            yield Clash(f"the list follows “{lead_in}”", explains=explained, is_denial=True)
        return
    for told in alignment.clauses:
        above = (p for p in passage.predicates if p.head == passage.words[told.head].head)
        affirmed = (each for each in above if not each.negated)
        is_avoided = any(forbidding & {each.lemma, passage.lower[each.head]} for each in affirmed)
        is_delayed = passage.arguments(told.word, "until") and not _is_banned(alignment, told)
        phrases = (passage.lower[bond.start : bond.end] for bond in passage.arguments(told.word))
        is_negated = told.negated or any("_".join(each) in groups.group(1) for each in phrases)
        if (is_negated != (told.lemma in forbidding) or is_avoided) and not is_delayed:
            replaced = alignment.agreements[told.word].replaced
            nobody = (g for g, b in replaced if passage.phrase(b.start, b.end).lower() in negators)
            explained = [place for given in nobody for place in range(given.start, given.end)]
            clash = _in_clause(alignment, told, f"the text denies “{question.verb or told.lemma}”")
            yield clash._replace(explains=explained, is_denial=True)


def _main_clause(lead_in: list[str]) -> Iterator[str]:
    """Its words, without those of a condition: If it does not start, try these."""
    is_main = True
    for word in lead_in:
        is_main = word == "," or (is_main and word not in ("if", "when", "unless"))
        if is_main:
            yield word


def _is_banned(alignment: Alignment, told: Predicate) -> bool:
    """`Must not use it until May` forbids it for now, where `did not end until May` only dates."""
    ends = {bond.word for bond in alignment.passage.arguments(told.word, "until")}
    is_end_asked = alignment.question.asks in _ABOUT_TIME or ends & alignment.shared
    return told.stance in ("ordered", "hedged") and not is_end_asked


@comparison
def negative_question(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage
    if question.asks == YES_OR_NO or not (question.predicate and question.predicate.negated):
        return
    lead_in = alignment.lexis.forms(passage.setting.lead_in)
    told = {*passage.lower, *lead_in, *(word.lemma for word in passage.words)}
    opposed = (alignment.lexis.linked("antonyms", lemma) for lemma in question.lemmas)
    is_negative = any(predicate.negated for predicate in passage.predicates)
    if not is_negative and told.isdisjoint(groups.words.union(*opposed)):
        yield Clash("the question is negative, and the text is not")
    elif any(clause.negated for clause in alignment.clauses):
        for clause in (clause for clause in alignment.clauses if not clause.negated):
            yield _in_clause(alignment, clause, "the question is negative, and that clause is not")


@comparison
def stance(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The words are stances, `future`, a condition's marker, `hearsay` or `left open`."""
    question, passage = alignment.question, alignment.passage
    if question.asks == YES_OR_NO or question.is_about_what_may_be:
        return
    asked = (place for place in alignment.places if question.passage.words[place].pos == "VERB")
    verbs = set(map(alignment.partner, asked))
    for told in alignment.clauses:
        above = passage.lineages[told.head][1:]
        is_asked_about = not verbs.isdisjoint(above)  # what does she want to buy
        if not is_asked_about and _standings(alignment, told) & groups.words:
            yield _in_clause(alignment, told, f"the text does not state “{told.lemma}” as a fact")


def _standings(alignment: Alignment, told: Predicate) -> set[str]:
    passage, head = alignment.passage, alignment.passage.words[told.head]
    standings, is_left_open = {told.stance, told.tense, passage.markers[told.head]}, False
    is_an_aside = not told.tense and head.relation in (ud.ACL, ud.ADVCL)
    if told.stance == "reported":
        standings.add("" if told.according_to else "hearsay")
        is_left_open = passage.words[told.word].tag == "VBG" and not told.tense  # consider buying
    elif told.stance in ("supposed", "wished") and is_an_aside:  # its stance is often misread
        standings.remove(told.stance)
        is_left_open = alignment.question.tense == "past"
    elif told.stance == "wished":  # they plan to make pumps
        is_governed = head.relation in (ud.XCOMP, ud.CCOMP)
        is_left_open = is_governed and not passage.arguments(head.head, OBJECT)
    elif told.stance in ("hedged", "supposed") and "that" in standings:
        governors = passage.clauses_around(told.head)  # no evidence that; it was believed that
        is_left_open = any(p.negated or (p.tense == "past" and p != told) for p in governors)
    return standings | {"left open"} if is_left_open else standings


def _conditions(alignment: Alignment, groups: Groups) -> Iterator[tuple[range, int]]:
    """Each condition of the main match, with how many words its marker has."""
    passage, is_closed = alignment.passage, alignment.question.asks == YES_OR_NO
    lineage = passage.lineages[alignment.clauses[0].head]
    governors = {*lineage, *alignment.shared} if is_closed else lineage[:1]
    clauses = [clause for above in governors for clause in passage.dependents(above, ud.ADVCL)]
    for (start, word), size in product(enumerate(passage.words), (1, 2, 3)):
        marker = "_".join(passage.lower[start : start + size])
        if marker in groups.words and word.head in clauses:
            yield range(start, passage.extents[word.head].stop), size
        elif marker in groups.group(1) and is_closed:
            yield range(start, len(passage.words) - 1), size


@comparison
def conditions(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A question of yes or no must meet the whole of a condition, or of one of its alternatives."""
    question, passage = alignment.question, alignment.passage
    terms, is_open = alignment.lexis.terms(passage), question.asks != YES_OR_NO
    is_hypothetical = is_open and question.is_about_what_may_be
    if not alignment.clauses or is_hypothetical or question.asks in _MAY_ASK_FOR_A_CONDITION:
        return
    for extent, size in _conditions(alignment, groups):
        clash = Clash(f"it holds “{passage.phrase(extent.start, extent.stop)}”")
        joints = [word for word in extent if passage.lower[word] in ("or", ",")]
        ends = pairwise([extent.start + size, *joints, extent.stop])
        options = ({word for word in range(*each) if terms[word]} for each in ends)
        is_alike = (passage.lower[extent.start] == "unless") == ("unless" in question.lemmas)
        if is_open and alignment.shared.isdisjoint(extent):
            yield clash._replace(rules_out=outside([passage.words[extent.start].head]))
        elif not (is_open or (is_alike and any(o and o <= alignment.shared for o in options))):
            yield clash


@comparison
def tenses(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The clause is set in another time than the question. The words set the present ahead."""
    question, passage = alignment.question, alignment.passage
    is_closed, years = question.asks == YES_OR_NO, {*map(str, passage.years.values())}
    verbs = alignment.lexis.lists["being"] if question.verb == "be" else {question.verb}
    around = islice(passage.clauses_around(max(alignment.shared, default=0)), 1)
    for told in alignment.clauses or around:
        times = (bond for bond in passage.arguments(told.word) if bond.label == "ARGM-TMP")
        words = {word for bond in times for word in passage.lower[bond.start : bond.end]}
        is_dated = is_closed and passage.words[told.word].tag in ("VBZ", "VBP") and words & years
        is_ahead = told.tense == "present" and (is_dated or words & groups.words - question.lemmas)
        is_passive = passage.dependents(told.head, ud.AUX_PASS)  # it was founded, so it is
        is_alike = question.is_about_a_state if is_passive else told.lemma in verbs
        is_apart = told.tense == "future" or (told.tense == "past" and is_alike)
        may_change = (words or question.asks in _CHANGING) and not question.asks_for_a_definition
        if question.tense == "past" and is_ahead:
            yield _in_clause(alignment, told, "the text says that it is still to come")
        elif question.is_present and is_apart and may_change:
            clash = _in_clause(alignment, told, f"the text is about the {told.tense}")
            yield clash._replace(only_unsettles=bool(words or passage.periods))


@comparison
def endings(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage
    for told in alignment.clauses if question.tense != "past" else ():
        signs = groups.words.intersection(_signs_of_the_past(passage, told)) - question.lemmas
        if told.tense == "past" and "until" in groups.words and not question.passage.years:
            periods = (p for p in passage.periods if told.head in passage.lineages[p.word])
            signs |= {f"until {period.last}" for period in periods if period.last}
        if signs:
            yield _in_clause(alignment, told, f"“{min(signs)}” says that it has ended")


def _signs_of_the_past(passage: Passage, told: Predicate) -> Iterator[str]:
    """The adverbs and markers of a clause in the past, and a verb above it: used to work."""
    if told.tense == "past":
        yield from (passage.lower[child] for child in passage.dependents(told.head, ud.ADVMOD))
        yield from (passage.markers[child] for child in passage.children[told.head])
    if (clause := passage.words[told.head]).relation == ud.XCOMP:
        above = passage.words[clause.head]
        is_an_order = above.tag == "VB" and above.head < 0  # stop taking it
        is_so = is_an_order or above.tag in ("VBD", "VBN")
        if is_so and not passage.dependents(clause.head, ud.OBJ, ud.AUX_PASS):
            yield from (above.lemma, f"{passage.lower[clause.head]}_{passage.markers[told.head]}")
