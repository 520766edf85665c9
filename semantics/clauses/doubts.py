"""Ways to report, suppose or hedge a clause that its verb and auxiliaries do not show."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.text import ud

if TYPE_CHECKING:
    from semantics.clauses.status import Status

StatusOf = Callable[[int], "Status"]

_SHARING = frozenset([ud.CONJ, ud.XCOMP, ud.CCOMP, ud.ADVCL])  # a doubt also falls on these


class Doubts:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._lists = word_sets(settings["doubts"])
        self._factive = frozenset(settings["status"]["factive"])

    def __call__(self, parse: Parse, head: int, own: "Status", status_of: StatusOf) -> bool:
        relation, above = parse.relations[head], parse.heads[head]
        if self._is_hedged(parse, head, own):
            return True
        if relation in _SHARING and status_of(above).doubted:
            return True
        if relation == ud.ADVCL or relation == ud.XCOMP:
            is_reported = relation == ud.ADVCL and _is_within_a_report(parse, head, status_of)
            return is_reported or self._is_unrealised(parse, head, own, status_of(above))
        if relation == ud.CONJ:
            return self._is_an_option(parse, above, own)
        if relation == ud.PARATAXIS:
            return self._only_reports(parse, above)
        if relation == ud.ACL or relation == ud.ACL_RELCL:
            return self._is_a_notion(parse, head)
        return relation.startswith(ud.CSUBJ) and self._is_judged(parse, head, status_of(above))

    def _is_hedged(self, parse: Parse, head: int, own: "Status") -> bool:
        """`apparently left`; `in her dream, he left`; `he left, Ann claims`."""
        lists, words = self._lists, parse.words
        for child in parse.children[head]:
            relation = parse.relations[child]
            if relation == ud.ADVMOD:
                is_hedge = words[child].key in lists["adverbs"]
            elif relation == ud.OBL or relation == ud.ADVCL:
                is_hedge = self._is_a_source(parse, head, child)
            elif relation == ud.PARATAXIS or relation == ud.CONJ:
                is_aside = self._only_reports(parse, child) and parse.child(child, (ud.CC,)) is None
                is_hedge = is_aside or (
                    relation == ud.CONJ and self._is_an_option(parse, head, own)
                )
            else:
                continue
            if is_hedge:
                return True
        return False

    def _is_a_source(self, parse: Parse, head: int, phrase: int) -> bool:
        """`in her dream` and `According to Ann, ...`, but not `sorted according to size`."""
        lists, marker = self._lists, parse.marker(phrase)
        if marker in lists["attribution"]:
            return phrase < head or parse.words[parse.span(phrase)[0] - 1].pos == "PUNCT"
        return marker in lists["setting_markers"] and parse.words[phrase].key in lists["settings"]

    def _only_reports(self, parse: Parse, verb: int) -> bool:
        is_report = parse.words[verb].key in self._lists["reporting"]
        if not is_report or parse.child(verb, ud.COMPLEMENTS) is not None:
            return False
        return parse.child(verb, (ud.OBJ,)) is None or parse.child(verb, ud.SUBJECTS) is None

    def _is_a_notion(self, parse: Parse, head: int) -> bool:
        """`the rumour that ...`."""
        if parse.words[parse.heads[head]].key not in self._lists["nouns"]:
            return False
        opener, subject = parse.span(head)[0], parse.child(head, ud.SUBJECTS)
        return parse.words[opener].word in self._lists["that"] and subject != opener

    def _is_judged(self, parse: Parse, head: int, outer: "Status") -> bool:
        """`It is unlikely that ...`."""
        key = parse.words[parse.heads[head]].key
        is_affirmed = key in self._lists["affirming"] and outer.asserted and not outer.negated
        return parse.marker(head) in self._lists["that"] and not (
            key in self._factive or is_affirmed
        )

    def _is_an_option(self, parse: Parse, first: int, own: "Status") -> bool:
        """Of two past events joined by `or`, neither is known to have happened."""
        if own.tense != "past" or own.negated:
            return False
        return any(
            parse.words[joiner].word in self._lists["options"]
            for other in parse.dependents(first, (ud.CONJ,))
            if parse.words[other].pos == "VERB" or parse.child(other, (ud.COP,)) is not None
            for joiner in parse.dependents(other, (ud.CC,))
        )

    def _is_unrealised(self, parse: Parse, head: int, own: "Status", outer: "Status") -> bool:
        """`is going to go`, `charged with going`, `died before he went`, `when he goes, I will`."""
        lists, governor, marker = self._lists, parse.words[parse.heads[head]], parse.marker(head)
        if own.tense == "present" and outer.tense == "future":
            return (marker or parse.words[parse.span(head)[0]].word) in lists["awaiting"]
        if marker in lists["before"]:
            return governor.key in lists["forestalling"]
        if not marker or own.tense:
            return False
        if governor.word in lists["intending"]:
            return (
                parse.words[head].xpos == "VB"
                or parse.child(head, ud.AUXILIARIES_AND_COPULA) is not None
            )
        return governor.key in lists["alleging"]


def _is_within_a_report(parse: Parse, head: int, status_of: StatusOf) -> bool:
    """The last clause of `Ann said that it was dark because the fuse blew`."""
    above = parse.heads[head]
    reports = [
        other
        for other in parse.dependents(above, (ud.CCOMP,))
        if parse.span(other)[1] == parse.span(head)[0]
    ]
    while parse.relations[above] in _SHARING:
        reports += [above] * (parse.relations[above] == ud.CCOMP)
        above = parse.heads[above]
    return any(not status_of(report).asserted for report in reports)
