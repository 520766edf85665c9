"""Each sense of each verb with a roleset and a class: an entry, before its roles are named."""

from collections.abc import Iterator
from typing import NamedTuple

from semantics.build.frames.audit import Profile
from semantics.build.frames.classes import Linking
from semantics.build.frames.examples import Usage
from semantics.build.frames.rolesets import Roleset
from semantics.knowledge.wordnet import WordNet


class Sketch(NamedTuple):
    """One sense of a verb, under one roleset."""

    lemma: str
    sense: int  # -1 for a verb that WordNet lacks
    roleset: Roleset  # with no name, for a verb that PropBank lacks
    linking: Linking

    def profiles(self, usage: Usage, wordnet: WordNet) -> Iterator[Profile]:
        name, parameters = self.roleset.name, self.roleset.parameters
        for label, parameter in parameters.items():
            yield Profile(
                label,
                parameter,
                wordnet.supersense_of(self.sense) if self.sense >= 0 else "",
                usage.animate_share(name, label),
                usage.places_of(name, label),
                "ARG0" in parameters,
            )
