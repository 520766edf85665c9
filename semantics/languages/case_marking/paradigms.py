"""How a language's words inflect: stems, endings, and the case markers that follow them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from semantics.languages.case_marking.spelling import Spelling

TAKES_MARKERS = "+"
NO_ENDING = "-"
GENDERS = frozenset("mfn")


class Cell(NamedTuple):
    """What an ending says of its word."""

    xpos: str  # empty: the one in the word's own tag
    marks: frozenset[str]
    marker: str


PLAIN = Cell("", frozenset(), "")


@dataclass(frozen=True, eq=False)
class Declension:
    """The endings of the words of one paradigm whose lemmas end alike."""

    lemma: re.Pattern[str]  # finds the part of a lemma that `stem` replaces
    stem: str
    genders: frozenset[str]  # that it is limited to
    endings: list[tuple[str, Cell]]  # with and without markers
    bare_endings: list[str]
    guess: dict[str, Any] | None  # for unseen words: a tag, a lemma's ending and a weight


class Markers:
    """Postpositions and case suffixes, by the names that rules know them by."""

    def __init__(self, settings: dict[str, Any], spelling: Spelling) -> None:
        markers = settings["markers"]
        self._cases: dict[str, str] = {name: marker["case"] for name, marker in markers.items()}
        self.xpos = {
            name: settings["case_tags"].get(case, settings["case_tags"]["other"])
            for name, case in self._cases.items()
        }
        self.forms = [
            (spelling.normal(form), name)
            for name, marker in markers.items()
            for form in marker.get("forms", "").split()
        ]

    def case_of(self, marker: str) -> str:
        """That of its longest known ending: `ke_paas_se` has the case of `paas_se`, or of `se`."""
        while marker and marker not in self._cases:
            marker = marker.partition("_")[2]
        return self._cases.get(marker, "")


class Paradigms:
    """The declensions of each paradigm, such as noun or verb."""

    def __init__(self, settings: dict[str, Any], spelling: Spelling) -> None:
        self._spelling, self._shared_cells = spelling, settings.get("cells", {})
        self.markers = Markers(settings, spelling)
        self.declensions = {
            name: [self._read(declension) for declension in declensions]
            for name, declensions in settings["paradigms"].items()
        }
        self._invariable = Declension(re.compile("$"), "", frozenset(), [("", PLAIN)], [""], None)

    def stems(
        self, lemma: str, paradigm: str, marks: frozenset[str]
    ) -> list[tuple[str, Declension]]:
        """One for each declension that fits. A word that none fits does not inflect."""
        genders = marks & GENDERS
        stems = []
        for declension in self.declensions.get(paradigm, ()):
            has_gender = not genders or not declension.genders or genders & declension.genders
            if has_gender and (match := declension.lemma.search(lemma)):
                stems.append((lemma[: match.start()] + match.expand(declension.stem), declension))
        return stems or [(lemma, self._invariable)]

    def inflects(self, lemma: str, paradigm: str) -> bool:
        return any(
            declension.lemma.search(lemma) for declension in self.declensions.get(paradigm, ())
        )

    def _read(self, settings: dict[str, Any]) -> Declension:
        normal, bare = self._spelling.normal, []
        endings: list[tuple[str, Cell]] = []
        cells = settings["cells"]
        cells = self._shared_cells[cells] if isinstance(cells, str) else cells
        for description, spellings in cells.items():
            for ending in normal(spellings).split():
                bare.append("" if ending == NO_ENDING else ending)
                endings += self._cells(bare[-1], description.split())
        return Declension(
            re.compile(f"(?:{normal(settings.get('lemma', ''))})$"),
            normal(settings.get("stem", "")),
            frozenset(settings.get("genders", "").split()),
            endings,
            bare,
            settings.get("guess"),
        )

    def _cells(self, ending: str, atoms: list[str]) -> Iterator[tuple[str, Cell]]:
        """A cell is described by a tag in capitals or a marker's name, and by marks."""
        xpos_of = self.markers.xpos
        marker = next((atom for atom in atoms if atom in xpos_of), "")
        xpos = next((atom for atom in atoms if atom.isupper()), xpos_of.get(marker, ""))
        marks = frozenset(atoms) - {xpos, marker, TAKES_MARKERS}
        if TAKES_MARKERS in atoms:
            for form, name in self.markers.forms:
                yield ending + form, Cell(xpos_of[name], marks, name)
        if TAKES_MARKERS not in atoms or xpos:
            yield ending, Cell(xpos, marks, marker)
