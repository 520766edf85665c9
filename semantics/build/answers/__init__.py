"""The tables that rank answers: words, the ranker's weights, and its calibration."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from semantics.build.answers.calibration import calibration
from semantics.build.answers.lessons import cases, lessons
from semantics.build.answers.study_texts import Studied, split
from semantics.languages.english import English
from semantics.qa.answering.signals import Viewer
from semantics.qa.lexis import Lexis

EPOCHS = 5


def build_ranker(texts: Sequence[Studied], language: English, epochs: int = EPOCHS) -> None:
    """The language's table `answers` must already have its words."""
    from semantics.build.answers.ranker_training import Trainer  # only this needs PyTorch

    lexis, (taught, held_out) = Lexis(language), split(texts)
    numbers: dict[str, int] = defaultdict(count().__next__)
    viewer = Viewer(lexis, numbers.__getitem__)
    training = list(lessons(cases(taught, lexis, True), lexis, viewer))
    answerable = (c for c in cases(held_out, lexis, False) if c.answers and c.is_by_people)
    tuning = list(lessons(answerable, lexis, viewer))
    trainer = Trainer(training, list(numbers), lexis.vectors)
    trainer.train(epochs, tuning)
    trainer.write(lexis.table)
    lexis.table.write(calibration=calibration(cases(held_out, lexis, True), lexis))
