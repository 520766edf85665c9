"""Which language a sentence is in. English has the benefit of every doubt."""

from semantics.settings import ENGLISH, Settings
from semantics.text.sentences import Segment


class Detector:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def __call__(self, segment: Segment) -> str:
        return ENGLISH
