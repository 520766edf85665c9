"""Ways to report, suppose or hedge a clause whose frame says that it is asserted."""

from collections.abc import Iterator

from semantics.qa.phrases import PhraseReader
from semantics.syntax.parses import Parse

_SHARING = ("conj", "xcomp", "ccomp", "advcl")
_HELPERS = ("cop", "aux", "aux:pass")
_SUBJECTS = ("nsubj", "nsubj:pass")


class Doubts:
    """For one sentence."""

    def __init__(self, reader: PhraseReader) -> None:
        self._parse, self._lists = reader.parse, reader.words.doubts
        self._attribution = reader.words.markers["attribution"]
        self._frames = {frame.head: frame for frame in reader.frames}
        self._factive = reader.words.language.syntax_settings["status"]["factive"]

    def __call__(self, clause: int) -> bool:
        """A doubt about a clause also falls on those that it has within it."""
        tests = (
            *(self._is_hedged, self._is_attributed, self._is_merely_held),
            *(self._is_within_a_report, self._is_an_option, self._is_unrealised),
        )
        return any(test(head) for head in upwards(self._parse, clause, _SHARING) for test in tests)

    def _is_hedged(self, head: int) -> bool:
        """`apparently left`; `in her dream, he left`."""
        parse, lists = self._parse, self._lists
        return any(
            parse.words[child].key in lists["adverbs"]
            if parse.relations[child] == "advmod"
            else parse.relations[child] == "obl"
            and parse.words[child].key in lists["settings"]
            and parse.marker(child) in lists["setting_markers"]
            for child in parse.children[head]
        )

    def _is_attributed(self, head: int) -> bool:
        """`According to Ann, ...` and `..., Ann claims`, but not `sorted according to size`."""
        parse = self._parse
        for child in parse.children[head]:
            is_set_off = child < head or parse.words[parse.span(child)[0] - 1].pos == "PUNCT"
            if is_set_off and parse.marker(child) in self._attribution:
                return True
            if parse.relations[child] in ("parataxis", "conj") and self._only_reports(child):
                return parse.child(child, ("cc",)) is None
        return parse.relations[head] == "parataxis" and self._only_reports(parse.heads[head])

    def _only_reports(self, verb: int) -> bool:
        parse = self._parse
        has_content = parse.child(verb, ("obj", "ccomp", "xcomp")) is not None
        return parse.words[verb].key in self._lists["reporting"] and not has_content

    def _is_merely_held(self, head: int) -> bool:
        """`It is unlikely that ...`; `the rumour that ...`."""
        parse, lists = self._parse, self._lists
        relation, above = parse.relations[head], parse.heads[head]
        if relation in ("acl", "acl:relcl"):
            opener, subject = parse.span(head)[0], parse.child(head, _SUBJECTS)
            is_content = parse.words[opener].word in lists["that"] and subject != opener
            return is_content and parse.words[above].key in lists["nouns"]
        if relation not in ("csubj", "csubj:pass") or parse.marker(head) not in lists["that"]:
            return False
        outer, key = self._frames.get(above), parse.words[above].key
        is_affirmed = outer is not None and outer.asserted and not outer.negated
        return not (key in self._factive or (key in lists["affirming"] and is_affirmed))

    def _is_within_a_report(self, head: int) -> bool:
        """The last clause of `Ann said that it was dark because the fuse blew`."""
        parse, above = self._parse, self._parse.heads[head]
        if parse.relations[head] != "advcl":
            return False
        first = parse.span(head)[0]
        reports = [c for c in parse.dependents(above, ("ccomp",)) if parse.span(c)[1] == first]
        reports += [h for h in upwards(parse, above, _SHARING) if parse.relations[h] == "ccomp"]
        return any(h in self._frames and not self._frames[h].asserted for h in reports)

    def _is_an_option(self, head: int) -> bool:
        """Of two past events joined by `or`, neither is known to have happened."""
        parse, frame = self._parse, self._frames.get(head)
        if frame is None or frame.tense != "past" or frame.negated:
            return False
        first = parse.heads[head] if parse.relations[head] == "conj" else head
        return any(
            parse.words[joiner].word in self._lists["options"]
            for other in parse.dependents(first, ("conj",))
            if other in self._frames
            for joiner in parse.dependents(other, ("cc",))
        )

    def _is_unrealised(self, head: int) -> bool:
        """`is going to go`, `charged with going`, `died before he went`, `when he goes, I will`."""
        parse, lists, above = self._parse, self._lists, self._parse.heads[head]
        if parse.relations[head] not in ("xcomp", "advcl"):
            return False
        governor, marker = parse.words[above], parse.marker(head)
        own, outer = self._frames.get(head), self._frames.get(above)
        if own and outer and own.tense == "present" and outer.tense == "future":
            return (marker or parse.words[parse.span(head)[0]].word) in lists["awaiting"]
        if marker in lists["before"]:
            return governor.key in lists["forestalling"]
        is_infinitive = parse.words[head].xpos == "VB" or parse.child(head, _HELPERS) is not None
        if governor.word in lists["intending"] and marker and is_infinitive:
            return not (own and own.tense)
        return governor.key in lists["alleging"] and bool(marker) and not (own and own.tense)


def upwards(parse: Parse, head: int, relations: tuple[str, ...] | None = None) -> Iterator[int]:
    """The word and those above it, for as long as they are joined by one of the relations."""
    yield head
    while parse.heads[head] >= 0 and (relations is None or parse.relations[head] in relations):
        head = parse.heads[head]
        yield head
