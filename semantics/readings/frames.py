"""Settled clauses and ranked senses, written out as frames."""

import math
from collections.abc import Sequence
from functools import partial
from operator import attrgetter

from semantics.clauses.slots import POSITIONS, Slot
from semantics.clauses.stances import Status
from semantics.knowledge.inventory import LABELS
from semantics.knowledge.wordnet import WordNet
from semantics.languages.language import Language
from semantics.parsing.chart_rows import UNIT
from semantics.parsing.parses import Parse
from semantics.readings.drafts import Draft, Work
from semantics.results import Argument, Frame, Violation
from semantics.roles.choices import Checked, Choice
from semantics.roles.explanations import Explainer
from semantics.runtime.frozen import maker_of
from semantics.senses.alarms import Use
from semantics.text import ud
from semantics.text.sentences import PAIRED

# The dependents that an argument's span leaves out.
_CONJUNCTS = frozenset([ud.CONJ, ud.CC, ud.CC_PRECONJ, ud.ORPHAN])
_OF_CLAUSE = _CONJUNCTS | {ud.COP, ud.AUX, ud.MARK, ud.ADVCL_RELCL}
_OF_ANTECEDENT = _OF_CLAUSE | {ud.ACL, ud.ACL_RELCL, ud.CASE, ud.NSUBJ}
_OUTSIDE_PREDICATE = ("subject", "discourse", "adverbial", "expletive")
_OF_PREDICATE = _OF_CLAUSE | {
    ud.PARATAXIS,
    *(relation for relation, position in POSITIONS.items() if position in _OUTSIDE_PREDICATE),
}
_OF_COMPLEMENT = ud.OUTER_SUBJECTS | {ud.PARATAXIS, ud.CC}
_CLAUSAL = frozenset(["complement", "open_complement", "adverbial"])
_THINGS = frozenset(
    f"noun.{name}" for name in ("animal", "artifact", "body", "food", "person", "plant")
)
_make_frame, _make_argument = maker_of(Frame), maker_of(Argument)
_HEAD = attrgetter("head")


def _calibrated(probability: float) -> float:
    """The scorer and the roles' network are both too sure. Their log odds are worth this share."""
    odds = math.pow(probability / max(1 - probability, 1e-5), 0.43)
    return odds / (odds + 1.05)


def _has_status(frame: Frame, status: Status) -> bool:
    source = status.speaker.text if status.speaker else None
    written = frame.negated, frame.modal, frame.stance, frame.according_to
    return written == (status.negated, status.modal, status.stance, source)


def _is_frame(checked: Checked, synsets: Sequence[int], wordnet: WordNet) -> bool:
    """A noun or an adjective makes a frame only if it is an event, or has a core argument.

    A noun that here means a thing needs a preposition or a light verb too: `a painting by Ann` and
    `took a photo`, but not `her watch`.
    """
    clause, entry = checked.clause, checked.entry
    if clause.kind == "verb" or clause.kind == "copula":
        return True
    synset = synsets[clause.predicate]
    if synset >= 0 and wordnet.supersense_of(synset) in _THINGS and not entry.name:
        slots = (clause.slots[choice.slot] for choice in checked.choices)
        if not any(slot.position == "oblique" or slot.via for slot in slots):
            return False
    return clause.is_event or any(c.role in entry.roles.values() for c in checked.choices)


class FrameWriter:
    """Writes the frames of one reading. `statuses` has an item for each clause that makes one."""

    def __init__(self, language: Language, work: Work, draft: Draft) -> None:
        self._language, self._segment = language, work.segment
        self._parse, self._synsets = draft.parse, draft.senses.best
        self._senses, self._has_pairs = draft.senses, not PAIRED.isdisjoint(work.segment.forms)
        self._name_of = language.wordnet.name_of
        self._statuses = language.status(draft.parse, work.segment, work.quoted)
        self.statuses = {
            c: self._statuses.of(c.clause.head)
            for c in draft.checked
            if _is_frame(c, self._synsets, language.wordnet)
        }

    def unchanged(self, other: Parse, frames: dict[Checked, Frame]) -> dict[Checked, Frame]:
        """Another parse's frames that hold here too: no differing arc is in or above them."""
        parse, touched = self._parse, set()
        moved = [
            word
            for word, head in enumerate(parse.heads)
            if head != other.heads[word] or parse.relations[word] != other.relations[word]
        ]
        for heads in (parse.heads, other.heads):
            for word in moved:
                while word >= 0:
                    touched.add(word)
                    word = heads[word]
        return {
            checked: frame
            for checked, frame in frames.items()
            if frame.head not in touched
            and touched.isdisjoint([argument.head for argument in frame.arguments])
            and _has_status(frame, self._statuses.of(frame.head))
            and not frame.violations
        }

    def frame(self, checked: Checked, is_dropped: bool = False) -> Frame:
        clause, entry = checked.clause, checked.entry
        status = self._statuses.of(clause.head)
        explainer = Explainer(self._language, checked.predication, checked.senses)
        arguments, violations = [], []
        for choice in checked.choices:
            argument = self._argument(checked, choice, explainer)
            arguments.append(argument)
            if choice.restrictions and (
                violation := self._violation(checked, choice, argument, status, is_dropped)
            ):
                violations.append(violation)
        arguments.sort(key=_HEAD)
        synset = self._synsets[clause.predicate]
        return _make_frame(
            clause.predicate,
            clause.native or clause.lemma,
            self._name_of(synset),
            entry.verb_class.name or None,
            entry.roleset,
            status.negated,
            status.modal,
            status.asserted,
            status.tense,
            status.aspect,
            clause.voice,
            clause.kind,
            clause.head,
            tuple(arguments),
            tuple(violations),
            status.stance,
            status.speaker.text if status.speaker else None,
            status.speaker.head if status.speaker else None,
        )

    def _argument(self, checked: Checked, choice: Choice, explainer: Explainer) -> Argument:
        predication, segment = checked.predication, self._segment
        clause = predication.clause
        slot = clause.slots[choice.slot]
        first, end = self._span(slot, clause.predicate, clause.head)
        if self._has_pairs:
            first, end = segment.balanced(first, end)
        synset = self._synsets[slot.head]
        attached = clause.head if slot.via or slot.position == "attribute" else slot.head
        return _make_argument(
            choice.role,
            LABELS[choice.label],
            slot.head,
            (first, end),
            segment.phrase(first, end),
            self._name_of(synset),
            _calibrated(choice.probability * math.exp(self._parse.scores[attached] / UNIT)),
            choice.rule.name,
            predication.cues[choice.slot],
            choice.restrictions,
            partial(explainer, choice.slot),
        )

    def _span(self, slot: Slot, predicate: int, head: int) -> tuple[int, int]:
        parse = self._parse
        if not parse.children[slot.head]:
            return slot.head, slot.head + 1
        if slot.position == "attribute" and slot.head == head:
            first, end = parse.span(
                head, _OF_COMPLEMENT if parse.words[head].pos == "VERB" else _OF_PREDICATE
            )
        else:
            without = _OF_COMPLEMENT if slot.position in _CLAUSAL else _CONJUNCTS
            first, end = parse.span(slot.head, without)
            if first <= predicate < end and slot.position not in _CLAUSAL:
                first, end = parse.span(slot.head, _OF_ANTECEDENT)
        if first <= predicate < end:  # the phrase holds its own predicate: keep the head's side
            return (
                (predicate + 1, end)
                if predicate < slot.head
                else (first, max(predicate, slot.head + 1))
            )
        return first, end

    def _violation(
        self, checked: Checked, choice: Choice, argument: Argument, status: Status, is_dropped: bool
    ) -> Violation | None:
        """A dropped frame always says what ruled it out."""
        use = Use(checked, choice, self._senses, argument.probability)
        is_reason = is_dropped and choice.is_ruled_out
        if not (broken := choice.broken if is_reason else self._language.alarms(use)):
            return None
        return self._language.violations(use, broken, self._segment.forms[use.noun], status.scoped)
