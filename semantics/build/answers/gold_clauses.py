"""A treebank's verbs with their PropBank arguments, worded as an answer would word them."""

from typing import NamedTuple

from semantics.corpora.treebanks import GoldSentence
from semantics.text import ud

CIRCUMSTANCES = {
    "ARGM-TMP": "When",
    "ARGM-LOC": "Where",
    "ARGM-DIR": "Where",
    "ARGM-GOL": "Where",
    "ARGM-MNR": "How",
    "ARGM-CAU": "Why",
    "ARGM-PRP": "Why",
    "ARGM-EXT": "How much",
}
_PEOPLE = frozenset(["i", "you", "he", "she", "we", "me", "him", "her", "us", "who", "people"])
_APART = frozenset([ud.PUNCT, ud.CC, ud.PARATAXIS, ud.DISCOURSE, ud.APPOS, *ud.RELATIVE_CLAUSES])
_OF_A_COPULA = frozenset([ud.COP, ud.AUX, ud.MARK, *ud.SUBJECTS])
_SETTING_OFF = frozenset([",", "(", ";", ":", "-", "--"])
_LONGEST_MODIFIER = 7  # words. An answer stops before a longer one


class GoldArgument(NamedTuple):
    """An argument, without the asides that follow it."""

    label: str
    text: str  # with its preposition
    marker: str = ""
    is_person: bool = True
    pos: str = ""
    head: int = -1
    end: int = 0  # in characters

    @property
    def bare(self) -> str:
        return self.text[len(self.marker) :].strip()


class GoldClause(NamedTuple):
    """A verb with its arguments."""

    place: int
    form: str
    lemma: str
    tag: str
    core: list[GoldArgument]  # in the order of their numbers
    circumstances: list[GoldArgument]
    deed: str  # from the verb to the end of its arguments


def gold_clauses(sentence: GoldSentence) -> list[GoldClause]:
    clauses = []
    for verb, _, labels in sentence.propositions or ():
        if sentence.parts_of_speech[verb] == "VERB" and sentence.lemmas[verb] != "be":
            arguments = [gold_argument(sentence, verb, *pair) for pair in labels.items()]
            core = sorted(a for a in arguments if a.label.removeprefix("ARG").isdecimal())
            circumstances = [a for a in arguments if a.label in CIRCUMSTANCES]
            start, end = sentence.spans[verb]
            deed = sentence.text[start : max([end, *(argument.end for argument in core)])]
            word = (
                sentence.forms[verb].lower(),
                sentence.lemmas[verb],
                sentence.words[verb].xpos or "",
            )
            clauses.append(GoldClause(verb, *word, core, circumstances, deed))
    return clauses


def gold_argument(sentence: GoldSentence, verb: int, head: int, label: str) -> GoldArgument:
    """Its stretch of words, which stops short of the verb's own clause."""
    heads, relations, forms = sentence.heads, sentence.relations, sentence.forms

    def below(place: int) -> list[int]:
        words, apart = [place], _APART | _OF_A_COPULA if place == head < verb else _APART
        for child in (c for c, above in enumerate(heads) if above == place != c != verb):
            if relations[child] in apart:
                continue
            phrase = below(child)
            is_long = (
                relations[child] in (ud.ACL, ud.ADVCL, ud.NMOD) and len(phrase) > _LONGEST_MODIFIER
            )
            is_set_off = forms[min(phrase) - 1] in _SETTING_OFF and relations[child] != ud.CONJ
            is_another_clause = (
                relations[child] == ud.CONJ and sentence.parts_of_speech[child] == "VERB"
            )
            if child > head and (is_long or is_set_off or is_another_clause):
                break
            words += phrase
        return words

    places = [place for place in below(head) if (place < verb) == (head < verb)]
    first = min(places)
    has_marker = relations[first] in ud.MARKERS and heads[first] == head
    if has_marker and head < verb and label not in CIRCUMSTANCES:  # it is another clause's marker
        first, has_marker = first + 1, False
    (start, _), (_, end) = sentence.spans[first], sentence.spans[max(places)]
    marker, pos = forms[first].lower() if has_marker else "", sentence.parts_of_speech[head]
    is_person = pos == "PROPN" or forms[head].lower() in _PEOPLE
    return GoldArgument(label, sentence.text[start:end], marker, is_person, pos, head, end)


def borrowed_arguments(
    sentence: GoldSentence, clause: GoldClause, clauses: list[GoldClause]
) -> list[GoldArgument]:
    """What a reader takes from around a clause for a doer or a circumstance that it lacks."""
    heads, relations, verb = sentence.heads, sentence.relations, clause.place
    by_verb = {each.place: each for each in clauses}
    marks = {
        sentence.forms[w].lower()
        for w, above in enumerate(heads)
        if above == verb and relations[w] == ud.MARK
    }
    offers = []
    if outer := by_verb.get(heads[verb]) if heads[verb] != verb else None:
        if relations[verb] == ud.ADVCL and marks & {"to", "so"}:  # she pressed it to open it
            offers.append(GoldArgument("ARGM-MNR", outer.deed))
        elif relations[verb] == ud.ADVCL and marks <= {"by"} and outer.place < verb:
            offers.append(GoldArgument("ARGM-PRP", outer.deed))
        elif relations[verb] == ud.XCOMP and len(outer.core) > 2:  # the storm made her leave
            offers += [outer.core[0]._replace(label=label) for label in ("ARGM-CAU", "ARGM-MNR")]
    for argument in (a for a in clause.core if a.head > verb):  # she met friends in Oslo
        for child in (
            c for c, above in enumerate(heads) if above == argument.head and relations[c] == ud.NMOD
        ):
            nested = gold_argument(sentence, verb, child, "ARGM-LOC")
            label = {
                "in": "ARGM-LOC",
                "at": "ARGM-LOC",
                "on": "ARGM-LOC",
                "with": "ARGM-MNR",
                "for": "ARGM-PRP",
            }
            offers += (
                [nested._replace(label=label[nested.marker])] if nested.marker in label else []
            )
    above = verb
    while heads[above] != above and relations[above] not in ud.NOUN_CLAUSES:
        if outer := by_verb.get(above := heads[above]):
            offers += [a for a in outer.circumstances if a.head != verb and a.label != "ARGM-MNR"]
            offers += [a for a in outer.core[:1] if a.label == "ARG0" and clause.tag != "VBN"]
    for later in (c for c in clauses if heads[c.place] == verb != c.place):
        if relations[later.place] == ud.ADVCL and later.tag == "VBG":
            offers.append(GoldArgument("ARGM-MNR", later.deed))
    held = {CIRCUMSTANCES.get(a.label, a.label) for a in clause.core + clause.circumstances}
    nearest = {CIRCUMSTANCES.get(offer.label, offer.label): offer for offer in reversed(offers)}
    return [offer for kind, offer in nearest.items() if kind not in held]
