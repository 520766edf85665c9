"""The stages in order, over a batch: parses, clauses, senses, roles, restrictions.

Each stage finishes the whole batch before the next begins. Its code and tables then stay in the
processor's caches, which saves about a fifth of its time.
"""

import logging
from collections.abc import Sequence

from semantics.clauses.finder import Clause
from semantics.clauses.noun_phrases import same_noun_phrases
from semantics.clauses.quotations import find_quotations
from semantics.errors import BUGS, bug_message
from semantics.languages.language import Language
from semantics.parsing.joining import with_whole_names
from semantics.parsing.parses import Parse
from semantics.parsing.scorer import Scores
from semantics.readings.choice import choose
from semantics.readings.drafts import Draft, Work
from semantics.readings.reattachment import other_parses, weigh_attachments
from semantics.readings.sentences import sentences_of, unanalysed
from semantics.readings.word_senses import rank_senses
from semantics.results import Problem, Sentence
from semantics.roles.choices import Predication
from semantics.runtime.collector import collector_paused
from semantics.settings import MOST_READINGS
from semantics.text.sentences import MAX_TOKENS, Segment

log = logging.getLogger(__name__)

Passage = list[Segment]  # consecutive sentences of one document, which are each other's context


class Pipeline:
    """Runs one language's stages."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, passages: Sequence[Passage]) -> list[Sentence]:
        """One sentence for each segment. A sentence that cannot be analysed costs only itself."""
        try:
            with collector_paused():
                return self.analyze(passages)
        except BUGS as error:
            segments = [segment for passage in passages for segment in passage]
            if len(segments) > 1:
                smaller = passages if len(passages) > 1 else [[segment] for segment in segments]
                return [sentence for passage in smaller for sentence in self([passage])]
            message = bug_message(error)
            log.warning("At offset %d: %s", segments[0].start, message)
            return [unanalysed(segments[0], self.language.code, Problem("error", message, ()))]

    def analyze(self, passages: Sequence[Passage]) -> list[Sentence]:
        language, analysed = self.language, {}
        usable = [[s for s in passage if 0 < len(s.forms) <= MAX_TOKENS] for passage in passages]
        if any(usable):
            works, scores = self.parse(usable)
            self.assign_roles(works, scores)
            self._mark_quotations(works)
            analysed = {id(s.segment): s for s in sentences_of(works, language)}
        segments = (segment for passage in passages for segment in passage)
        return [analysed.get(id(s)) or _skipped(s, language.code) for s in segments]

    def parse(self, passages: Sequence[Passage]) -> tuple[list[Work], Scores]:
        """Each sentence's best parse and its rivals, with their clauses."""
        parser, settings = self.language.parser, self.language.settings
        segments = [segment for passage in passages for segment in passage]
        opening = [place == 0 for passage in passages for place in range(len(passage))]
        scores, lattices = parser.score(segments)
        names = self.language.names(segments, scores, opening)
        works = list(map(Work, segments, lattices, scores.firsts, opening, names))
        parsed = []
        offered = parser.parses(segments, lattices, settings.readings or 0)
        for work, parses in zip(works, offered, strict=True):
            if settings.parser == "earley":
                parses = self._earley(work, parses[0]) or parses
            parsed += [(work, parse) for parse in parses]
        self._add_drafts(parsed)
        return works, scores

    def _earley(self, work: Work, best: Parse) -> list[Parse]:
        from semantics.parsing.earley import MOST_WORDS, earley_parses

        parser = self.language.parser
        scores, _ = parser.score([work.segment], min(len(best.words), 3 * MOST_WORDS))
        work.parse_count, parses = earley_parses(parser.grammar, best, scores.heads, scores.arcs)
        return parses

    def _add_drafts(self, parsed: Sequence[tuple[Work, Parse]]) -> list[tuple[Work, Draft]]:
        """A draft for each parse, with its noun phrases and its clauses."""
        drafts = [(work, self._add_draft(work, parse)) for work, parse in parsed]
        for _, draft in drafts:
            draft.clauses = self.language.clauses(draft.parse)
        return drafts

    def _add_draft(self, work: Work, parse: Parse) -> Draft:
        segment = work.segment
        if work.names and not (segment.given and any(g.head is not None for g in segment.given)):
            parse = with_whole_names(parse, work.names)
        if work.drafts and same_noun_phrases(parse, work.drafts[0].parse):
            phrases = work.drafts[0].phrases
        else:
            phrases = self.language.phrases(parse, segment, work.names)
        draft = Draft(parse, phrases, clauses=[])
        work.drafts.append(draft)
        return draft

    def assign_roles(self, works: Sequence[Work], scores: Scores) -> None:
        """Give every reading its roles, look again where a restriction is broken, and choose."""
        language, settings = self.language, self.language.settings
        drafts = [(work, draft) for work in works for draft in work.drafts]
        rank_senses(language, drafts, scores)
        self._check(drafts)
        for work in works:
            weigh_attachments(language, work)
        if settings.parser == "chart":
            self._reattach(works, scores)
        most = settings.readings or (MOST_READINGS if settings.parser == "earley" else None)
        preferences = language.preferences if language.uses_restrictions else None
        for work in works:
            choose(work, most, preferences)

    def _reattach(self, works: Sequence[Work], scores: Scores) -> None:
        others = [(work, parse) for work in works for parse in other_parses(self.language, work)]
        if drafts := self._add_drafts(others):
            for _, draft in drafts:
                draft.stands_alone = False
            rank_senses(self.language, drafts, scores)
            self._check(drafts)

    def predication(self, draft: Draft, clause: Clause) -> Predication:
        """One of the draft's clauses, with its cues and its nouns."""
        parse, phrases = draft.parse, self.language.phrases
        fillers, restricted, as_meant = [], [], self.language.fillers.as_meant
        best, children = draft.senses.best, parse.children
        for slot in clause.slots:
            noun = head = slot.head
            filler = phrases.filler(parse, draft.phrases, head)
            fillers.append(as_meant(filler, best[head]))
            if children[head] and (noun := phrases.substance(parse, head)) != head:
                filler = phrases.filler(parse, draft.phrases, noun)
            restricted.append((noun, filler))
        cues = self.language.cues(parse, clause, fillers)
        return Predication(parse, clause, cues, fillers, restricted, draft.senses.first_word)

    def _check(self, drafts: list[tuple[Work, Draft]]) -> None:
        """Choose the drafts' frames. A clause that several readings share is judged once."""
        fresh = {}
        for work, draft in drafts:
            for clause in draft.clauses:
                if clause not in work.checked and (work, clause) not in fresh:
                    fresh[work, clause] = self.predication(draft, clause)
        _, first = drafts[0]  # all have their senses from one ranking
        chosen = self.language.chooser(list(fresh.values()), first.senses.ranking)
        for (work, clause), checked in zip(fresh, chosen, strict=True):
            work.checked[clause] = checked
        for work, draft in drafts:
            draft.checked = [work.checked[clause] for clause in draft.clauses]

    def _mark_quotations(self, works: Sequence[Work]) -> None:
        segments, parses = [work.segment for work in works], [work.kept[0].parse for work in works]
        quotations = find_quotations(segments, parses, self.language.status.governors)
        for work, quoted in zip(works, quotations, strict=True):
            work.quoted = quoted


def _skipped(segment: Segment, lang: str) -> Sentence:
    if not segment.forms:
        return unanalysed(segment, lang)
    message = (
        f"It has more than {MAX_TOKENS} tokens, which is the limit for one sentence; "
        "give it as running text, which is split into sentences."
    )
    return unanalysed(segment, lang, Problem("limit", message, ()))
