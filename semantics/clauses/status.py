"""Whether the text claims a clause, and if it does not, with what stance and on whose word.

A clause's status joins its own signs (`signs.py`) with its context: what the clause above it,
an aside or a quotation makes of it.
"""

from collections.abc import Callable
from typing import Any

from semantics.clauses.embedding import OPEN, Context, Embedding
from semantics.clauses.governors import Governors, Kind, Shape
from semantics.clauses.quotations import Quoted
from semantics.clauses.reports import find_asides, speaker_at, told_by
from semantics.clauses.shapes import ClauseShapes
from semantics.clauses.stances import (
    ASKED,
    ASSERTED,
    HEDGED,
    ORDERED,
    REPORTED,
    SUPPOSED,
    Signs,
    Status,
    kept_status,
)
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.text import ud
from semantics.text.sentences import Segment

ReadSigns = Callable[[Parse, int, bool], Signs]  # a parse, a clause's head, and if it is a main one

_MAIN = frozenset([ud.ROOT, ud.PARATAXIS])
_MAIN_IF_QUOTED = frozenset([ud.CCOMP, ud.CONJ])
_GOVERNED = ud.COMPLEMENTS | ud.CLAUSAL_SUBJECTS | {ud.ADVCL, ud.ACL}
_SETTINGS = frozenset([ud.OBL, ud.ADVCL, ud.CONJ])


class StatusFinder:
    """What a language knows of truth. Call it for the statuses of one parse."""

    def __init__(self, settings: dict[str, Any], signs: ReadSigns, governors: Governors) -> None:
        self.lists = word_sets(settings["clauses"] | settings["status"])
        self.signs, self.governors = signs, governors
        self.shapes = ClauseShapes(settings, governors)

    def __call__(self, parse: Parse, segment: Segment, quoted: Quoted | None = None) -> "Statuses":
        return Statuses(self, parse, segment, quoted)


class Statuses(Embedding):
    """The statuses of the clauses of one parse, each worked out once."""

    def __init__(
        self, finder: StatusFinder, parse: Parse, segment: Segment, quoted: Quoted | None
    ) -> None:
        self._signs, self._lists = finder.signs, finder.lists
        self._governors, self._shapes = finder.governors, finder.shapes
        self._parse, self._segment, self._quoted = parse, segment, quoted
        self._asides = find_asides(parse, finder.governors)
        self._statuses: dict[int, Status] = {}
        self._contexts: dict[int, Context] = {}

    def of(self, head: int) -> Status:
        if (status := self._statuses.get(head)) is None:
            status = self._statuses[head] = self._work_out(head)
        return status

    def _work_out(self, head: int) -> Status:
        parse, relation = self._parse, self._parse.relations[head]
        quoted = self._quoted if self._quoted and head in self._quoted.words else None
        opens_quotation = quoted is not None and parse.heads[head] not in quoted.words
        is_main = relation in _MAIN or (opens_quotation and relation in _MAIN_IF_QUOTED)
        signs = self._signs(parse, head, is_main)
        if relation == ud.CONJ and not opens_quotation and self._shares_subject(head):
            first = self.of(parse.heads[head])
            if signs.tense is None:
                return first._replace(negated=first.negated or signs.negated, aspect=signs.aspect)
            if signs.stance == ASSERTED and first.modal is None:
                signs = signs._replace(stance=first.stance)
        context = OPEN if relation == ud.ROOT else self._context(head, signs)
        if quoted and (context.stance == ASSERTED or (opens_quotation and is_main and signs.tense)):
            context = context._replace(stance=REPORTED, speaker=context.speaker or quoted.speaker)
        elif quoted and not context.speaker:
            context = context._replace(speaker=quoted.speaker)
        context = self._contexts[head] = self._with_settings(head, signs, context)
        stance = ASKED if is_main and self._ends_in_question(head) else signs.stance
        if stance == ASSERTED or context.stance not in (ASSERTED, REPORTED):
            stance = stance if is_main and stance in (ASKED, ORDERED) else context.stance
        elif context.stance == REPORTED and signs.modal in self._lists["reported_future"]:
            stance = REPORTED
        negated = signs.negated != context.negates
        is_modal = signs.modal is not None and signs.tense != "future"
        scoped = negated or signs.negated or is_modal or context.scoped
        return kept_status(
            negated, signs.modal, signs.tense, signs.aspect, stance, context.speaker, scoped
        )

    def _shares_subject(self, head: int) -> bool:
        return self._parse.child(head, ud.SUBJECTS) is None

    def _ends_in_question(self, head: int) -> bool:
        """A question mark inside a quotation asks nothing of the clause that introduces it."""
        words = self._parse.words
        if self._quoted is None:
            return "?" in words[-1].word or (len(words) > 1 and "?" in words[-2].word)
        is_quoted = head in self._quoted.words
        for place in range(head + 1, len(words)):
            if (place in self._quoted.words) != is_quoted:
                if is_quoted:
                    return False
            elif "?" in words[place].word:
                return True
        return False

    def _context(self, head: int, signs: Signs) -> Context:
        parse = self._parse
        relation, above = parse.relations[head], parse.heads[head]
        if head in self._asides.values():
            return OPEN
        if relation == ud.CONJ:
            return self._of_conjunct(head, above)
        if relation == ud.PARATAXIS:
            return self._beside(head, above)
        if relation == ud.ACL_RELCL and (verb := told_by(parse, head, self._lists["telling"])):
            return self._left_open(Kind("reporting", Shape.THAT, REPORTED), verb)
        if relation in _GOVERNED or (
            relation == ud.ACL_RELCL and self._shapes.is_content(parse, head)
        ):
            return self._under(head, above, signs)
        if parse.words[head].pos == "NOUN" and signs.tense is None:
            return self._of_event_noun(head)
        return OPEN

    def _of_conjunct(self, head: int, first: int) -> Context:
        status = self.of(first)
        context = self._contexts.get(first, OPEN)
        is_question = status.stance == ASKED and "?" in self._parse.words[-1].word
        return context._replace(stance=ASKED) if is_question else context

    def _beside(self, head: int, above: int) -> Context:
        """A clause set beside a verb of saying that has no complement, or beside a report."""
        parse = self._parse
        kind = self._governors.speaking(parse.words[above])
        is_verb = parse.words[above].pos == "VERB"
        if is_verb and kind and kind.stance == REPORTED:
            said = parse.child(above, ud.COMPLEMENTS)
            if (said is None and parse.child(above, (ud.OBJ,)) is None) or head < above:
                return self._left_open(kind, above)
        if self._asides.get(above, -1) > head:
            return self._left_open_by_aside(self._asides[above])
        return OPEN

    def _with_settings(self, head: int, signs: Signs, context: Context) -> Context:
        """The context, under the clause's own asides, sources, conditions and alternatives."""
        parse, lists = self._parse, self._lists
        if head in self._asides and not context.speaker:
            context = self._left_open_by_aside(self._asides[head])
        for child in parse.children[head]:
            if parse.relations[child] not in _SETTINGS or not parse.children[child]:
                continue
            if parse.relations[child] == ud.CONJ:
                if self._is_an_option(child, signs) and context.stance == ASSERTED:
                    context = context._replace(stance=HEDGED)
                continue
            marker, is_clause = parse.marker(child), parse.relations[child] == ud.ADVCL
            if is_clause and self._shapes.is_a_condition(parse, child, marker):
                context = context._replace(stance=SUPPOSED, scoped=True)
            elif marker in lists["attribution"]:
                if child < head or parse.words[parse.span(child)[0] - 1].pos == "PUNCT":
                    stance = REPORTED if context.stance == ASSERTED else context.stance
                    speaker = speaker_at(parse, self._segment, child)
                    context = context._replace(stance=stance, speaker=speaker)
            elif marker in lists["setting_markers"] and parse.words[child].key in lists["settings"]:
                context = context._replace(stance=SUPPOSED)
        return context

    def _is_an_option(self, conjunct: int, first: Signs) -> bool:
        """Of two past events joined by `or`, neither is known to have happened."""
        parse = self._parse
        if first.tense != "past" or first.negated:
            return False
        if parse.words[conjunct].pos != "VERB" and parse.child(conjunct, (ud.COP,)) is None:
            return False
        joiner = parse.child(conjunct, (ud.CC,))
        return joiner is not None and parse.words[joiner].word in self._lists["options"]

    def _left_open_by_aside(self, verb: int) -> Context:
        kind = self._governors.speaking(self._parse.words[verb])
        assert kind
        return self._left_open(
            kind._replace(stance=REPORTED) if kind.stance == ASKED else kind, verb
        )
