"""Join PropBank, VerbNet and WordNet into each predicate's usages."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from semantics.build.sources import locate
from semantics.build.verbnet import VerbNetClass, read_verbnet, role_name
from semantics.build.wordnet import all_synsets, synset_of_key
from semantics.corpora.treebanks import GoldSentence
from semantics.corpora.xml_lexicons import xml_roots
from semantics.knowledge.inventory import CORE_LABELS
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Table

_POS = {"v": "v", "n": "n", "j": "a"}
_EVENTS = {"noun.act", "noun.event", "noun.process", "noun.communication", "noun.feeling"}
# Where nothing links an argument to VerbNet: words of its description, then its function tag.
_DESCRIBED = {
    "instrument": "instrument",
    "benefact": "beneficiary",
    "beneficiar": "beneficiary",
    "hearer": "recipient",
    "recipient": "recipient",
    "attribute": "attribute",
    "start": "source",
    "source": "source",
    "end state": "result",
    "price": "asset",
}
_BY_FUNCTION = {
    "PAG": ("agent", "causer", "experiencer", "stimulus"),
    "CAU": ("causer", "agent", "stimulus"),
    "PPT": ("theme", "patient", "topic", "stimulus", "experiencer", "co_theme", "attribute"),
    "GOL": ("goal", "recipient", "destination", "beneficiary", "result"),
    "DIR": ("source", "initial_location"),
    "SRC": ("source", "initial_location"),
    "LOC": ("location", "destination", "trajectory"),
    "PRD": ("attribute", "result"),
    "MNR": ("manner", "instrument"),
    "EXT": ("extent", "value"),
    "COM": ("co_agent", "co_theme", "co_patient"),
    "PRP": ("goal",),
    "TMP": ("duration",),
}
_UNDERGOERS = ("patient", "theme", "topic", "stimulus", "product", "result")
_OTHERWISE = ("theme", "co_theme", "attribute", "topic", "value", "circumstance")
# WordNet's sentence frames, by number.
_FRAME_COMPLEMENTS = {
    "none": (1, 2, 3, 4, 12, 13, 22, 23, 27),
    "object": (5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31),
    "two_objects": (5, 14),
    "complement": (26, 29, 34),
    "open_complement": (5, 6, 7, 24, 25, 28, 29, 32, 33, 35),
}


@dataclass(frozen=True)
class Row:
    roleset: str
    verb_class: str
    roles: tuple[str, ...]  # by label
    lender: str = ""

    def __str__(self) -> str:
        return f"{self.roleset},{self.verb_class},{' '.join(self.roles).rstrip()},{self.lender}"


class VerbBuilder:
    def __init__(self, data: Path, wordnet: WordNet, treebank: list[GoldSentence]) -> None:
        self.wordnet, self.treebank = wordnet, treebank
        self.classes = read_verbnet(locate(data, "verbnet-3.4.tar.gz"))
        self.rolesets = [
            roleset
            for root in xml_roots(locate(data, "propbank-frames.tar.gz"))
            for roleset in root.iter("roleset")
        ]
        self.of_lemma, self.of_synset = defaultdict(list), defaultdict(list)
        for found in self.classes.values():
            for lemma, keys in found.members.items():
                self.of_lemma[lemma].append(found.name)
                for synset in filter(None, map(synset_of_key().get, keys)):
                    self.of_synset[synset].append(found.name)

    def write(self, table: Table) -> None:
        usages = self._usages()
        table.write(
            usages=sorted(f"{key}\t{';'.join(map(str, rows))}" for key, rows in usages.items()),
            classes=sorted(
                f"{c.name}\t{_json([c.lineage, c.frames, c.restrictions, c.semantics])}"
                for c in self.classes.values()
            ),
            valency=sorted(f"{verb}\t{' '.join(sorted(c))}" for verb, c in self._valency().items()),
            sense_classes=sorted(
                f"{lemma}\t{_json(ranks)}"
                for lemma in self._wordnet_verbs()
                if (ranks := self._sense_classes(lemma))
            ),
        )

    def _wordnet_verbs(self) -> list[str]:
        return [entry[:-2] for entry in self.wordnet.entries if entry[-1] == "v"]

    def _sense_classes(self, lemma: str) -> list[tuple[int, list[str]]]:
        ranked = enumerate(self.wordnet.synsets(lemma, "v"))
        return [
            (rank, sorted(set(self.of_synset[s]))) for rank, s in ranked if self.of_synset.get(s)
        ]

    def _usages(self) -> dict[str, list[Row]]:
        usages: dict[str, list[Row]] = defaultdict(list)
        annotated = Counter(
            (lemma.lower(), any(each.predicate == place for each in sentence.propositions or ()))
            for sentence in self.treebank
            for place, lemma in enumerate(sentence.lemmas)
            if sentence.words[place].pos == "NOUN"
        )
        for roleset in self.rolesets:
            for alias in roleset.iter("alias"):
                lemma = (alias.text or "").strip().lower().replace("-", "_").replace(" ", "_")
                pos = _POS.get(alias.get("pos", ""))
                surplus = annotated[lemma, True] - annotated[lemma, False]
                if (
                    pos
                    and lemma
                    and (pos != "n" or surplus + 3 * (self._eventive(lemma) - 0.4) > 0)
                ):
                    row = self._row(roleset, lemma, pos)
                    usages[f"{lemma} {pos}"] += [row] * (row not in usages[f"{lemma} {pos}"])
        for key, rows in usages.items():  # a verb's own rolesets first, in PropBank's order
            own = [row for row in rows if row.roleset.startswith(f"{key[:-2]}.")]
            rows[:] = sorted(own, key=str) + sorted(set(rows) - set(own), key=str)
        patterns: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        for row in (row for key, rows in usages.items() if key[-1] == "v" for row in rows):
            patterns[row.verb_class][row.roles] += 1
        for lemma in sorted({*self._wordnet_verbs(), *self.of_lemma}):
            if f"{lemma} v" not in usages and (lent := self._class_for(lemma)):
                lineage = self.classes[lent[0]].lineage
                known = next((patterns[name] for name in lineage if patterns[name]), None)
                roles = (
                    known.most_common(1)[0][0] if known else tuple(self.classes[lent[0]].roles[:5])
                )
                usages[f"{lemma} v"] = [Row("", lent[0], roles, lent[1])]
        return usages

    def _eventive(self, noun: str) -> float:
        wordnet = self.wordnet
        if (entry := wordnet.entry(noun, "n")) < 0:
            return 1.0
        shares = zip(wordnet.senses[entry], wordnet.priors[wordnet.senses_of(entry)], strict=True)
        return sum(float(p) for synset, p in shares if wordnet.supersense_of(synset) in _EVENTS)

    def _class_for(self, lemma: str) -> tuple[str, str] | None:
        """The verb's own commonest class, or a synonym's, or a hypernym's; and the lender."""
        if own := self.of_lemma.get(lemma):
            return max(own, key=lambda name: self._use_of(lemma, name)), ""
        synsets = self.wordnet.synsets(lemma, "v")[:3]
        for height in range(8):
            for synset in (
                s for first in synsets for s in self.wordnet.ancestors(first)[height:][:1]
            ):
                synonyms = all_synsets()[synset].lemma_names()
                commonest = [w for w in synonyms if self.wordnet.synsets(w, "v")[:1] == [synset]]
                found = self.of_synset.get(synset) or [
                    c for w in commonest for c in self.of_lemma.get(w, ())
                ]
                if found:
                    return found[0], self.wordnet.names[synset]
        return None

    def _families(self, names: list[str]) -> set[str]:
        return {self.classes[name].lineage[-1] for name in names}

    def _use_of(self, lemma: str, name: str) -> float:
        """The share of the verb's uses that are in the class, or in one of its family."""
        wordnet, family = self.wordnet, self.classes[name].lineage[-1]
        if (entry := wordnet.entry(lemma, "v")) < 0:
            return 0.0
        shares = zip(wordnet.senses[entry], wordnet.priors[wordnet.senses_of(entry)], strict=True)
        return sum(
            float(p)
            for synset, p in shares
            if family in self._families(self.of_synset.get(synset, []))
        )

    def _row(self, roleset: Element, lemma: str, pos: str) -> Row:
        name = roleset.attrib["id"]
        if name.endswith(".LV"):
            return Row(name, "", ("",) * (len(CORE_LABELS) - 1) + ("eventuality",))
        arguments = {
            r.attrib["n"]: r for r in roleset.iter("role") if r.get("n", "") in tuple("012345")
        }
        links: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)  # by version and class
        for number, argument in arguments.items():
            for link in argument.iterfind("rolelinks/rolelink[@resource='VerbNet']"):
                if role := role_name(link.text):
                    links[link.get("version", ""), self._current(link.attrib["class"])].setdefault(
                        number, role
                    )
        for (_, linked), own in links.items():  # one version's gaps are filled from the other's
            twins = (
                other
                for key, other in links.items()
                if key[1].split("-")[:2] == linked.split("-")[:2]
            )
            own |= {
                n: r
                for twin in list(twins)
                for n, r in twin.items()
                if n not in own and r not in own.values()
            }
        named = re.findall(r"\w+", roleset.get("name", ""))
        undergoes = "1" in arguments and arguments["1"].get("f", "").upper() == "PPT"

        def rank(key: tuple[str, str]) -> float:
            is_named = key[1].partition("-")[0] in named and not key[1].startswith(lemma)
            is_plain = undergoes and links[key].get("1") in _UNDERGOERS
            return self._link_rank(lemma, *key, links[key]) + 2 * is_named + 1.3 * is_plain

        ranked = sorted(links, key=rank, reverse=True)
        acts = pos == "v" and ranked and {"agent", "patient"} <= set(links[ranked[0]].values())
        if acts and (feeling := self._feeling(lemma)) and _takes(name, links, feeling):
            links["", feeling] = {"0": "stimulus", "1": "experiencer"}
            ranked.insert(0, ("", feeling))
        verb_class = next((linked for _, linked in ranked if linked in self.classes), "")
        lent, lender = self._class_for(lemma) or ("", ""), ""
        if not verb_class and pos == "v" and name.endswith(".01"):
            verb_class, lender = lent
        guide = self.classes.get(verb_class or lent[0])  # names the roles that have no link
        roles: dict[str, str] = {}
        for key in ranked:
            roles |= {
                n: r for n, r in links[key].items() if n not in roles and r not in roles.values()
            }
        for number, argument in sorted(arguments.items()):
            if number not in roles:
                unproven = set() if verb_class else {"topic"}  # the guide may be of another sense
                roles[number] = _unlinked_role(argument, guide, {*roles.values(), *unproven})
        return Row(name, verb_class, tuple(roles.get(n, "") for n in "012345"), lender)

    def _feeling(self, lemma: str) -> str:
        """The class of a verb that mostly means to cause a feeling, as annoy and bore do."""
        synsets = self.wordnet.synsets(lemma, "v")[:1]
        if [self.wordnet.supersense_of(synset) for synset in synsets] != ["verb.emotion"]:
            return ""
        own = self.of_lemma.get(lemma, [])
        return next((c for c in own if self.classes[c].frames.get("subject") == ["stimulus"]), "")

    def _current(self, name: str) -> str:
        """A subclass that VerbNet 3.4 has dropped stands for the class above it."""
        known = name
        while known not in self.classes and known.count("-") > 1:
            known = known.rpartition("-")[0]
        return known if known in self.classes else name

    def _link_rank(self, lemma: str, version: str, name: str, roles: dict[str, str]) -> float:
        """Prefer current, full links to a common class, whose ARG0 can be its subject."""
        found = self.classes.get(name)
        if found is None:
            return len(roles) - 10
        subjects = found.frames.get("subject") or found.frames.get("sole subject", [])
        swapped = "0" in roles and roles["0"] not in subjects and roles.get("1") in subjects
        current = version.endswith("3.4") + (
            found.lineage[-1] in self._families(self.of_lemma.get(lemma, []))
        )
        return (
            current
            + 1.5 * (roles.get("0") == "agent")
            + 0.6 * min(len(roles), 2)
            + 2 * self._use_of(lemma, name)
            - 5 * swapped
        )

    def _valency(self) -> dict[str, set[str]]:
        valency: dict[str, set[str]] = defaultdict(set)
        for synset in all_synsets():
            for lemma in synset.lemmas() if synset.pos() == "v" else ():
                frames = set(lemma.frame_ids())
                valency[lemma.name().lower()] |= {
                    c for c, ids in _FRAME_COMPLEMENTS.items() if frames & set(ids)
                }
        for lemma, names in self.of_lemma.items():
            valency[lemma] |= {c for name in names for c in self.classes[name].complements}
        shapes = {
            "obj": "object",
            "iobj": "two_objects",
            "ccomp": "complement",
            "xcomp": "open_complement",
        }
        seen = Counter(
            (sentence.lemmas[head].lower(), shapes[relation])
            for sentence in self.treebank
            for head, relation in zip(sentence.heads, sentence.relations, strict=True)
            if relation in shapes and sentence.words[head].pos == "VERB"
        )
        for (lemma, shape), count in seen.items():
            if count > 1 and lemma in valency:
                valency[lemma].add(shape)
        return {verb: shapes for verb, shapes in valency.items() if "_" not in verb}


def _takes(roleset: str, links: Iterable[tuple[str, str]], verb_class: str) -> bool:
    """Whether it is the verb's first roleset, or is linked to the class."""
    return roleset.endswith(".01") or any(linked == verb_class for _, linked in links)


def _unlinked_role(argument: Element, verb_class: VerbNetClass | None, taken: set[str]) -> str:
    description = argument.get("descr", "").lower()
    function = {"0": "PAG"}.get(argument.attrib["n"], argument.get("f", "").upper())
    function = "PPT" if function == "PAG" and argument.attrib["n"] != "0" else function
    described = [
        role for word, role in _DESCRIBED.items() if word in description and function != "PAG"
    ]
    usual = _BY_FUNCTION.get(function, ())
    listed = [role for role in usual if verb_class and role in verb_class.roles]
    choices = (*described, *listed, *usual[:1], *_OTHERWISE, "theme")
    return next((role for role in choices if role not in taken), "theme")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
