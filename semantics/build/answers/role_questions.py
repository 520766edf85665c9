"""Questions made from PropBank's arguments.

They teach the ranker to follow a verb's roles, and that a short text may have no answer.
"""

import random
from collections.abc import Iterator, Sequence

from semantics.build.answers.gold_clauses import (
    CIRCUMSTANCES,
    GoldArgument,
    GoldClause,
    borrowed_arguments,
    gold_clauses,
)
from semantics.corpora.squad import Paragraph, SquadQuestion
from semantics.corpora.treebanks import GoldSentence

_PLACE_MARKERS = frozenset(["in", "at", "on", "into", "from", "to"])
_LENGTHS = range(4, 50)  # of a sentence that is worth asking about, in words
_SHORT = 15  # only a sentence this short gets questions that it does not answer
_UNANSWERED = 0.4  # how often it does
_SHARE = 0.55  # of a verb's arguments that are asked for
_UNSAID = GoldArgument("ARG0", "someone")
_ACTIVE = ("did", "did", "does", "does", "might", "can", "will", "would", "should")
_PASSIVE = ("is", "is", "was", "was", "is being", "might be", "can be", "has been")


def role_questions(sentences: Sequence[GoldSentence], chance: random.Random) -> list[Paragraph]:
    usable = [each for each in sentences if len(each.forms) in _LENGTHS]
    clauses = list(map(gold_clauses, usable))
    every, writer, paragraphs = [c for group in clauses for c in group], _Writer(chance), []
    for sentence, group in zip(usable, clauses, strict=True):
        is_short, questions = len(sentence.forms) <= _SHORT, list[SquadQuestion]()
        for clause in group:
            questions += writer.answered(
                clause, borrowed_arguments(sentence, clause, group), is_short
            )
        if group and is_short and chance.random() < _UNANSWERED:
            questions += writer.unanswered(chance.choice(group), chance.choice(every))
        if questions:
            paragraphs.append(Paragraph("", sentence.text, tuple(questions)))
    return paragraphs


def _is_named(argument: GoldArgument) -> bool:
    return argument.head >= 0 and argument.pos != "PRON"


class _Writer:
    """Words questions, with a choice of voice, tense and detail."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    def answered(
        self, clause: GoldClause, borrowed: list[GoldArgument], is_short: bool
    ) -> Iterator[SquadQuestion]:
        chance, core = self._chance.random, clause.core
        for asked in core + clause.circumstances + borrowed:
            if chance() < (_SHARE if asked.pos != "PRON" else _SHARE / 6):
                is_spelt_out = chance() < (0.6 if is_short else 0.1) and (
                    asked.head < 0 or asked not in borrowed
                )
                text = self._worded(clause, asked, is_spelt_out)
                is_bare = text.startswith(("Who", "What")) and asked.pos != "VERB"
                yield SquadQuestion(text, (asked.bare if is_bare else asked.text,))
        if clause.tag == "VBD" and len(core) > 1 and core[0].label == "ARG0":
            doer, undergoer, *_ = core
            if chance() < 0.2:
                yield SquadQuestion(f"What did {doer.bare} do?", (clause.deed,))
            if chance() < 0.25 and undergoer.pos in ("NOUN", "PROPN") and len(undergoer.text) < 30:
                yield SquadQuestion(
                    f"What happened to {undergoer.bare}?", (f"{doer.bare} {clause.deed}",)
                )

    def unanswered(self, clause: GoldClause, stranger: GoldClause) -> Iterator[SquadQuestion]:
        """It asks for what the clause lacks, or has the verb or a noun of another sentence."""
        if not clause.core:
            return
        kind, asked = self._chance.random(), self._chance.choice(clause.core)
        nouns = [argument for argument in clause.core if argument != asked and _is_named(argument)]
        foreign = [a for a in stranger.core if _is_named(a) and len(a.text) < 25]
        if clause.tag == "VBN" and clause.core[0].label != "ARG0":
            asked = _UNSAID
        elif kind < 0.5 and nouns and stranger.lemma != clause.lemma:
            clause = clause._replace(form=stranger.form, lemma=stranger.lemma, tag=stranger.tag)
        elif kind < 0.8 and nouns and foreign:
            swapped = nouns[0]._replace(text=f"{nouns[0].marker} {foreign[0].bare}")
            clause = clause._replace(core=[swapped if a == nouns[0] else a for a in clause.core])
        else:
            asked = GoldArgument(self._chance.choice(sorted(CIRCUMSTANCES)), "")
            if any(
                CIRCUMSTANCES[a.label] == CIRCUMSTANCES[asked.label] for a in clause.circumstances
            ):
                return
        yield SquadQuestion(self._worded(clause, asked, True), ())

    def _worded(self, clause: GoldClause, asked: GoldArgument, is_spelt_out: bool) -> str:
        chance = self._chance
        core, is_passive = self._in_order(clause, asked)
        subject, *others = core
        opener = CIRCUMSTANCES.get(asked.label) or (
            "Who" if asked.is_person or chance.random() < 0.08 else "What"
        )
        is_asked = [other.label == asked.label for other in others]
        if (
            any(is_asked)
            and asked.marker in _PLACE_MARKERS
            and asked.pos != "VERB"
            and chance.random() < 0.4
        ):
            opener = "Where"
        rest = []
        for other, is_the_gap in zip(others, is_asked, strict=True):
            if is_the_gap and other.pos == "VERB":
                rest.append(chance.choice(["", "to do"]) if other.marker == "to" else "")
            elif is_the_gap:
                rest.append(other.marker if opener != "Where" else "")
            elif not other.marker or chance.random() < 0.5:
                rest.append(self._given(other, is_spelt_out, other.marker))
        is_regular = clause.form.endswith("ed") or clause.tag == "VBN"
        if is_passive:
            helpers = chance.choice(_PASSIVE).split()
            verb = clause.form if is_regular else f"{clause.lemma.removesuffix('e')}ed"
        elif clause.tag == "VBG" and chance.random() < 0.5:
            helpers, verb = [chance.choice(["is", "was"])], clause.form
        else:
            helpers, verb = ["did" if clause.tag == "VBD" else chance.choice(_ACTIVE)], clause.lemma
        if asked.label != subject.label:
            helpers.insert(1, self._given(subject, is_spelt_out))
        elif helpers[0] in ("did", "does"):
            is_finite = clause.tag in ("VBD", "VBZ") or is_regular
            helpers, verb = [], clause.form if is_finite else f"{clause.lemma}s"
        return " ".join(" ".join([opener, *helpers, verb, *rest]).split()) + "?"

    def _in_order(self, clause: GoldClause, asked: GoldArgument) -> tuple[list[GoldArgument], bool]:
        """The core arguments with the question's subject first, and whether it is passive."""
        core, chance = clause.core, self._chance.random()
        if not (core and core[0].label == "ARG0"):
            is_intransitive = core and clause.tag != "VBN" and core[0].head < clause.place
            if is_intransitive and asked.label != "ARG0":
                return core, False
            core = [_UNSAID, *core]
        doer, *others = core
        wants_passive = chance < (0.75 if doer == _UNSAID else 0.25)
        if others and not others[0].marker and wants_passive:
            by = (
                [doer._replace(marker="by", text=f"by {doer.bare}")]
                if doer != _UNSAID or asked.label == "ARG0"
                else []
            )
            return [*others, *by], True
        return core, False

    def _given(self, argument: GoldArgument, is_spelt_out: bool, marker: str = "") -> str:
        if is_spelt_out and len(argument.text.split()) <= 5:
            return f"{marker} {argument.bare}"
        if argument.pos == "VERB":
            return "to do something" if marker == "to" else "something"
        if marker in _PLACE_MARKERS and self._chance.random() < 0.4:
            return "somewhere"
        is_someone = self._chance.random() < (0.9 if argument.is_person else 0.15)
        return f"{marker} {'someone' if is_someone else 'something'}"
