from functools import cache

import pytest

from semantics import Engine


@pytest.fixture(scope="session")
def analysed():
    """The analysis of one sentence in a given language."""
    engine_for = cache(lambda lang: Engine(lang=lang))
    return lambda lang, text: engine_for(lang).analyze(text, "lines")[0]
