"""Comparisons of a noun that both have, with the words that make it name something else."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.constraints.clashes import (
    NOUNS,
    Clash,
    Groups,
    comparison,
    differs,
    phrase_mates,
    with_every_partner,
)
from semantics.qa.constraints.on_rivals import owners_of
from semantics.qa.questions.asked import YES_OR_NO
from semantics.qa.store.passages import Passage
from semantics.text import ud

_LONGEST_TITLE = 3  # words before its noun
_LONGEST_RANK = 5  # words before a superlative: one of the town's


def _wherever_named(
    alignment: Alignment, clash_of: Callable[[int, int], Clash | None]
) -> Iterator[Clash]:
    """If only some mentions of what is sought clash, only what those describe is ruled out."""
    yield from with_every_partner(alignment, clash_of)
    passage, focus = alignment.passage, alignment.question.focus
    for word in alignment.partners(focus) if focus is not None else ():
        if focus is not None and (clash := clash_of(focus, word)):
            yield clash._replace(rules_out=_described_by(passage, passage.phrase_head(word)))


def _described_by(passage: Passage, noun: int) -> Callable[[Stretch], bool]:
    """Whether the two head one phrase, stand in apposition, or are linked by a copula."""

    def is_described(stretch: Stretch) -> bool:
        pair = (noun, passage.phrase_head(stretch.head))
        words = (passage.words[each] for each in pair)
        is_linked = any(w.head in pair and w.relation in (ud.APPOS, ud.NSUBJ) for w in words)
        return len({*pair}) == 1 or is_linked

    return is_described


def _qualifier(passage: Passage, noun: int, words: frozenset[str]) -> str:
    """The one in the noun's title: the `Deputy` of Deputy Prime Minister, or a closing `-elect`."""
    if passage.words[noun].pos not in NOUNS or passage.words[noun].lemma in words:
        return ""
    title = passage.lower[noun].split("-")
    is_hyphenated = passage.after(noun) == "-"  # brother-in-law
    following = passage.lower[noun + 1 : noun + (5 if is_hyphenated else 2)]
    title += [f"-{word}" for word in (*title[1:], *following)]
    for place in reversed(range(noun)[-_LONGEST_TITLE:]):
        lower = passage.lower[place]
        if passage.words[place].pos not in (*NOUNS, "ADJ", "X") and lower not in (*words, "-"):
            break
        title.append(lower)
    return next((word for word in title if word in words), "")


def _titled(qualifier: str, noun: str) -> str:
    return noun + qualifier if qualifier.startswith("-") else f"{qualifier} {noun}".strip()


@comparison
def qualifiers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage, lexis = alignment.question.passage, alignment.passage, alignment.lexis

    def other_qualifier(place: int, word: int) -> Clash | None:
        noun, head = asked.words[place], asked.phrase_head(place)
        wanted = _qualifier(asked, place, groups.words)
        told = _qualifier(passage, word, groups.words)
        if wanted == told or told.lstrip("-") in asked.lower:
            return None
        is_a_title = head != place and asked.words[head].pos == "PROPN" and alignment.partners(head)
        is_named = is_a_title and not lexis.names_a_role(asked.words[head].lemma)
        if is_named or (noun.pos == "PROPN" and not lexis.names_a_role(noun.lemma)):
            return None
        return differs(_titled(told, noun.form), _titled(wanted, noun.form), word)

    for place in alignment.missing:  # a stepmother is no mother
        compounds = {qualifier + asked.lower[place] for qualifier in groups.words}
        for told in compounds.intersection(passage.lower):
            yield differs(told, asked.lower[place], None, place)
    yield from _wherever_named(alignment, other_qualifier)


@comparison
def former_qualifiers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The former mayor still lives somewhere, so this holds only of what someone is or does."""
    question, words = alignment.question, alignment.passage.words
    partners = [] if question.anchor is None else alignment.partners(question.anchor)
    if question.verb == "be" or any(words[word].pos == "NOUN" for word in partners):
        yield from qualifiers(alignment, groups)


@comparison
def posts(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The sales director need not be the director. The words leave a post as it is."""
    question, passage = alignment.question, alignment.passage

    def narrower(place: int, word: int) -> Clash | None:
        noun = question.passage.words[place]
        is_the_post = question.passage.lower[question.passage.noun_phrase(place).start] == "the"
        is_the_post = is_the_post and noun.tag == "NN" and question.focus in (None, place)
        is_a_role = question.asks == "person" or alignment.lexis.names_a_role(noun.lemma)
        if not is_the_post or not is_a_role:
            return None
        before = passage.words[word - 1]
        is_modifier = word - 1 in phrase_mates(passage, word) and word - 1 not in alignment.shared
        is_common = before.form.islower() or alignment.lexis.names_a_role(before.lemma)
        if is_modifier and is_common and before.tag != "JJS" and before.lemma not in groups.words:
            return differs(f"{before.form} {noun.form}", noun.form, word)
        for part in passage.dependents(word, ud.NMOD):  # the head of sales
            is_bare = passage.words[part].pos == "NOUN" and passage.lower[part - 1] == "of"
            if is_bare and part not in alignment.shared:
                return differs(f"{noun.form} of {passage.words[part].form}", noun.form, word)
        return None

    if question.verb == "be" and question.asks in ("person", YES_OR_NO):
        yield from _wherever_named(alignment, narrower)


@comparison
def ranks(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The first group's words rank like a superlative, and the second's come before one."""
    asked, passage = alignment.question.passage, alignment.passage
    sharers = groups.group(1) - {*asked.lower, *map("_".join, pairwise(asked.lower))}

    def shared_rank(place: int, word: int) -> Clash | None:
        is_top = asked.words[place].tag in ("JJS", "RBS") or asked.lower[place - 1] == "most"
        is_one = asked.words[asked.phrase_head(place)].tag != "NNS"
        before = passage.lower[max(word - _LONGEST_RANK, 0) : word]
        signs = sharers.intersection([*before, *map("_".join, pairwise(before))])
        if signs and is_one and (is_top or asked.lower[place] in groups.group(0)):
            return differs(f"{min(signs)} {passage.lower[word]}", asked.lower[place], word)
        return None

    yield from with_every_partner(alignment, shared_rank)


@comparison
def other_owners(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The question has the capital of one name, and the text the capital of another."""
    asked, passage, focus = alignment.question.passage, alignment.passage, alignment.question.focus
    word = alignment.partner(focus)
    if focus and word is not None and asked.lower[focus] == passage.lower[word]:
        told = [w for owner in owners_of(passage, word) for w in passage.noun_phrase(owner)]
        names = [passage.words[w].form for w in told if passage.words[w].pos == "PROPN"]
        if names and owners_of(asked, focus) and alignment.shared.isdisjoint(told):
            yield Clash(f"the text has the “{passage.lower[word]}” of “{names[0]}”")


@comparison
def longer_names(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """West Virginia is not Virginia, though what is in North London is in London."""
    asked, passage = alignment.question.passage, alignment.passage

    def longer(place: int, word: int) -> Clash | None:
        name, first = passage.value_at.get(word), passage.lower[word - 1]
        is_longer = name is not None and name.start < word and first in groups.words
        is_within = asked.markers[asked.phrase_head(place)] in alignment.lexis.lists["within"]
        if is_longer and word - 1 not in alignment.shared and not is_within:
            return differs(passage.phrase(word - 1, word + 1), asked.words[place].form, word)
        return None

    yield from with_every_partner(alignment, longer)


def _affixes(passage: Passage, word: int) -> set[str]:
    """The `non-` of non-toxic and the `-free` of sugar-free, however they are split into tokens."""
    lower = passage.lower
    start = word - 2 if word > 1 and lower[word - 1] == "-" else word
    end = word + 3 if passage.after(word) == "-" else word + 1
    parts = "".join(lower[start:end]).split("-")
    return {f"{part}-" for part in parts[:-1]} | {f"-{part}" for part in parts[1:]}


@comparison
def affixes(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Only one of the two has the affix, and the other does not have it as a word either."""
    asked, passage = alignment.question.passage, alignment.passage

    def other_affix(place: int, word: int) -> Clash | None:
        wanted, told = _affixes(asked, place), _affixes(passage, word)
        if passage.words[word].lemma == "re" + asked.words[place].lemma:  # it needs no hyphen
            told.add("re-")
        lacking = [a for a in groups.words & (told - wanted) if a.strip("-") not in asked.lower]
        lacking += [a for a in groups.words & (wanted - told) if a.strip("-") not in passage.lower]
        return Clash(f"only one of the two has “{min(lacking)}”", word=word) if lacking else None

    yield from with_every_partner(alignment, other_affix)
