"""What the word above a clause makes of it: complements, adverbial clauses and event nouns."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from semantics.clauses.governors import Governors, Kind, Shape
from semantics.clauses.reports import speaker_of
from semantics.clauses.shapes import ClauseShapes
from semantics.clauses.stances import (
    ASKED,
    ASSERTED,
    DENIED,
    HEDGED,
    REPORTED,
    SUPPOSED,
    WISHED,
    Signs,
    Speaker,
    Status,
)
from semantics.parsing.parses import Parse
from semantics.text import ud
from semantics.text.sentences import Segment

_PARTICLE = frozenset([ud.COMPOUND_PRT])
_OBJECT_LIKE = frozenset([ud.OBJ, ud.NMOD])


class Context(NamedTuple):
    """What its surroundings make of a clause."""

    stance: str = ASSERTED
    speaker: Speaker | None = None
    negates: bool = False
    scoped: bool = False


OPEN = Context()  # the writer's own words


class Embedding(ABC):
    """The contexts of a parse's dependent clauses, given the statuses of those above them."""

    _parse: Parse
    _segment: Segment
    _lists: dict[str, frozenset[str]]
    _governors: Governors
    _shapes: ClauseShapes

    @abstractmethod
    def of(self, head: int) -> Status:
        """The status of the clause with that head."""

    def _under(self, head: int, governor: int, signs: Signs) -> Context:
        """The context of a clause that completes or modifies a word."""
        parse, lists, shapes = self._parse, self._lists, self._shapes
        relation, marker = parse.relations[head], parse.marker(head)
        if relation == ud.ACL and not marker and signs.tense is None:
            return OPEN  # a participle: the letter signed by Ann
        outer = self.of(governor)
        is_plain = outer.stance == ASSERTED and outer.speaker is None
        inherited = OPEN if is_plain else Context(outer.stance, outer.speaker, False, outer.scoped)
        if marker in lists["negative_markers"]:
            return inherited._replace(negates=True)
        if relation == ud.ADVCL and shapes.is_a_condition(parse, head, marker):
            return inherited._replace(stance=SUPPOSED, scoped=True)
        if marker in lists["conditions"] or marker in lists["questioning"]:
            return inherited._replace(stance=ASKED, scoped=outer.scoped)
        if shapes.is_a_consequence(parse, head):
            kind = self._kind(governor, Shape.PASSIVE_THAT)
            if not outer.negated and not (kind and kind.name in ("believing", "wishing")):
                return inherited
        if parse.words[governor].word in lists["intending"] and shapes.is_infinitive(marker):
            return self._left_open(Kind("", Shape.TO, HEDGED), governor)
        if shapes.is_done_for(parse, head):
            return inherited._replace(negates=outer.negated)
        shape = shapes.of(parse, head, marker, signs)
        if shape and (kind := self._kind(governor, shape)):
            if shapes.has_subject_after_for(parse, head):
                kind = kind._replace(if_affirmed=None, if_negated=None)
            return self._governed(kind, shape, governor, inherited)
        if relation == ud.ADVCL:
            return self._adverbial(head, marker, signs, inherited)
        if relation in ud.CLAUSAL_SUBJECTS and not marker:
            return inherited  # selling the car was hard
        if governor == 0 and parse.words[0].word in lists["connectives"]:
            return OPEN  # `Following that she left`, parsed as a report
        if shape is Shape.PASSIVE_THAT and shapes.has_one_who_feels(parse, governor):
            return self._taken_for_granted(outer)
        return self._left_open(_unlisted(parse, governor, signs), governor)

    def _kind(self, governor: int, shape: Shape) -> Kind | None:
        parse = self._parse
        particle = parse.child(governor, _PARTICLE)
        return self._governors.kind(
            parse.words[governor], "" if particle is None else parse.words[particle].key, shape
        )

    def _governed(self, kind: Kind, shape: Shape, governor: int, inherited: Context) -> Context:
        outer = self.of(governor)
        truth = kind.if_negated if outer.negated else kind.if_affirmed
        if truth is None:
            return self._left_open(kind, governor)
        if kind.presupposes and shape is not Shape.PASSIVE_TO:
            return self._taken_for_granted(outer)
        is_imagined = kind.name == "pretending"
        return inherited._replace(negates=not truth, scoped=inherited.scoped or is_imagined)

    def _taken_for_granted(self, outer: Status) -> Context:
        """It survives a question, a modal or a wish, but within a report it is the speaker's."""
        if outer.speaker or outer.stance == REPORTED:
            return Context(REPORTED, outer.speaker)
        return OPEN

    def _left_open(self, kind: Kind, governor: int) -> Context:
        """The context of a clause that its governor neither confirms nor rules out."""
        parse, outer = self._parse, self.of(governor)
        scoped = outer.scoped or parse.words[governor].key in self._lists["imagining"]
        is_said = kind.stance in (REPORTED, DENIED)
        if outer.stance == DENIED and not is_said:
            return Context(DENIED, outer.speaker, False, scoped)
        if outer.negated and kind.name != "believing":
            return Context(SUPPOSED, outer.speaker, False, scoped)
        if not is_said:
            return Context(kind.stance, outer.speaker, False, scoped)
        if outer.stance not in (ASSERTED, REPORTED):
            stance = outer.stance if outer.stance in (DENIED, HEDGED) else SUPPOSED
            return Context(stance, outer.speaker, False, scoped)
        speaker = speaker_of(parse, self._segment, governor)
        beside = list(parse.children[governor])
        if parse.relations[governor] == ud.NSUBJ and not self.of(parse.heads[governor]).negated:
            beside.append(parse.heads[governor])  # the claim that he left is false
        is_mistaken = any(parse.words[word].word in self._lists["mistaken"] for word in beside)
        stance = DENIED if outer.negated or is_mistaken else kind.stance
        if kind.name == "believing" and stance == REPORTED:
            is_writers = speaker is not None and speaker.text.lower() in self._lists["first_person"]
            if is_writers or speaker is None:
                return Context(HEDGED, outer.speaker, False, scoped)
        return Context(stance, speaker or outer.speaker, False, scoped)

    def _adverbial(self, head: int, marker: str, signs: Signs, inherited: Context) -> Context:
        parse, lists = self._parse, self._lists
        governor = parse.heads[head]
        outer = self.of(governor)
        if report := self._report_beside(head, governor):
            inherited = Context(report.stance, report.speaker, False, inherited.scoped)
        last = marker.rpartition("_")[2]
        if marker in lists["purpose_markers"] or last in lists["purpose_markers"]:
            return inherited._replace(stance=DENIED if outer.stance == DENIED else WISHED)
        is_unreal = marker in lists["unreal_markers"] or last in lists["unreal_markers"]
        is_forestalled = marker in lists["before"] and (
            parse.words[governor].key in lists["forestalling"]
        )
        is_awaited = (signs.tense, outer.tense) == ("present", "future") and (
            (marker or parse.words[parse.span(head)[0]].word) in lists["awaiting"]
        )
        if is_unreal or is_forestalled or is_awaited:
            return inherited._replace(stance=SUPPOSED)
        is_granted = marker in lists["presupposing"] or outer.tense == "past"
        if is_granted and signs.tense in ("past", "present") and not report:
            return self._taken_for_granted(outer)
        return inherited

    def _report_beside(self, head: int, verb: int) -> Status | None:
        """The report that an adverbial clause belongs to, though it was parsed under the verb."""
        parse = self._parse
        said = parse.child(verb, (ud.CCOMP,))
        if said is None or self.of(said).asserted:
            return None
        is_fronted = head < verb and said < verb
        return self.of(said) if is_fronted or parse.span(said)[1] == parse.span(head)[0] else None

    def _of_event_noun(self, noun: int) -> Context:
        """`the proposed sale`, `denied the sale`, `Ann said the sale was off`."""
        parse, lists = self._parse, self._lists
        clause = above = parse.heads[noun]
        while parse.heads[clause] >= 0 and not self._shapes.is_a_clause(parse, clause):
            clause = parse.heads[clause]
        outer = self.of(clause)
        if parse.relations[noun] == ud.OBJ and parse.words[above].key in lists["light_verbs"]:
            return Context(outer.stance, outer.speaker, outer.negated, outer.scoped)
        modifiers = {parse.words[child].word for child in parse.children[noun]}
        if not modifiers.isdisjoint(lists["planned"]):
            return Context(WISHED, outer.speaker)
        if not modifiers.isdisjoint(lists["possible"]):
            return Context(HEDGED, outer.speaker)
        kind = self._kind(above, Shape.TO) if parse.relations[noun] in _OBJECT_LIKE else None
        if kind and kind.stance in (WISHED, DENIED) and kind.if_affirmed is None:
            return self._left_open(kind, above)
        if modifiers.isdisjoint(lists["indefinite"]):
            return self._taken_for_granted(outer)
        return Context(outer.stance, outer.speaker)


def _unlisted(parse: Parse, governor: int, signs: Signs) -> Kind:
    """What is assumed of a governor that no list has."""
    if signs.tense is None:
        is_intended = parse.words[governor].pos in ("VERB", "NOUN")
        return Kind("", Shape.ANY, WISHED if is_intended else SUPPOSED)
    return Kind("", Shape.ANY, REPORTED if parse.words[governor].pos == "VERB" else HEDGED)
