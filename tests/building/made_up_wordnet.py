"""A small WordNet in Princeton's file format, with made-up glosses.

It has the synsets that the lexicon names and the senses of the given words, under the hypernyms
that the built-in tables give them.
"""

import re
from collections import defaultdict

from semantics.runtime.tables import LEXICON

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SYNSET = re.compile(r"[\w'.-]+\.[nvasr]\.\d\d")
HEADER = "  1 WordNet 3.0 Copyright: this file is made up\n"
LINE = 1000  # bytes, so that a synset's offset follows from its number


class MadeUpWordNet:
    def __init__(self, real, words):
        self._real = real
        named = (SYNSET.findall(path.read_text("utf-8")) for path in LEXICON.rglob("*.toml"))
        seeds = {real.synset(name) for names in named for name in names} - {-1}
        seeds |= {synset for lemma, pos in words for synset in real.synsets(lemma, pos)[:3]}
        self._kept = {above for seed in seeds for above in real.ancestors(seed)}
        # A synset is named for its place among a lemma's senses, so earlier places need filling.
        self.senses = defaultdict(list)
        for synset in sorted(self._kept):
            lemma, pos, _ = real.names[synset].rsplit(".", 2)
            self._add(lemma, pos.replace("s", "a"), synset)
        for lemma, pos in sorted(words):
            for synset in real.synsets(lemma, pos)[:3]:
                self._add(lemma, pos, synset)
        self.lemmas = defaultdict(list)
        for (lemma, _), senses in self.senses.items():
            for sense in senses:
                self.lemmas[sense].append(lemma)
        self.offsets = {sense: LINE * (n + 1) for n, sense in enumerate(self.lemmas)}

    def _add(self, lemma, pos, synset):
        senses = self._real.synsets(lemma, pos)
        senses = senses[: senses.index(synset) + 1] if synset in senses else [synset]
        if len(senses) > len(self.senses[lemma, pos]):
            self.senses[lemma, pos] = [s if s in self._kept else (lemma, pos, s) for s in senses]

    def _kind(self, sense):
        """Its part of speech, and the number of its lexicographer's file."""
        synset = sense if isinstance(sense, int) else sense[-1]
        pos = self._real.names[synset].split(".")[-2].replace("s", "a")
        return pos, int(self._real.supersense[synset])

    def key(self, lemma, synset):
        """The part of a sense key after the percent sign; None for a sense that was left out."""
        if lemma not in self.lemmas.get(synset, ()):
            return None
        pos, lexicographer = self._kind(synset)
        rank = self.senses[lemma, pos].index(synset) % 16
        return f"{'nvar'.index(pos) + 1}:{lexicographer:02}:{rank:02}::"

    def _line(self, sense):
        pos, lexicographer = self._kind(sense)
        lemmas, parents = self.lemmas[sense], []
        if isinstance(sense, int):
            first = self._real.names[sense].rsplit(".", 2)[0]
            lemmas = sorted(lemmas, key=lambda lemma: lemma != first)
            parents = self._real.hypernyms[sense]
        words = " ".join(f"{w} {self.senses[w, pos].index(sense) % 16:x}" for w in lemmas)
        links = "".join(f" @ {self.offsets[parent]:08} {pos} 0000" for parent in parents)
        kinds = " or ".join(self.lemmas[parent][0] for parent in parents) or "thing"
        return (
            f"{self.offsets[sense]:08} {lexicographer:02} {pos} {len(lemmas):02x} {words} "
            f'{len(parents):03}{links} | a kind of {kinds}; "they like the {lemmas[0]}"'
        )

    def write(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        for pos, name in FILES.items():
            lines = [HEADER.rstrip()]
            lines += [self._line(s) if self._kind(s)[0] == pos else "" for s in self.lemmas]
            data = "".join(line.ljust(LINE - 1) + "\n" for line in lines)
            (folder / f"data.{name}").write_bytes(data.encode())
            index = [
                f"{lemma} {pos} {len(senses)} 0 {len(senses)} 0 "
                + " ".join(f"{self.offsets[sense]:08}" for sense in senses)
                for (lemma, its_pos), senses in sorted(self.senses.items())
                if its_pos == pos
            ]
            write_lines(folder / f"index.{name}", index)
            irregular = self._real.irregular_forms.items()
            write_lines(
                folder / f"{name}.exc",
                (f"{form[:-2]} {lemmas}" for form, lemmas in irregular if form[-1] == pos),
            )
        names = enumerate(self._real.supersenses)
        write_lines(folder / "lexnames", (f"{n:02}\t{name}\t1" for n, name in names))
        firsts = ((lemma, senses[0]) for (lemma, _), senses in self.senses.items())
        counts = sorted(f"{lemma}%{self.key(lemma, sense)} 1 9" for lemma, sense in firsts)
        write_lines(folder / "cntlist.rev", counts)
        write_lines(folder / "index.sense", [])


def write_lines(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
