import io
import os
import sys
from dataclasses import dataclass
from hashlib import sha256
from weakref import WeakKeyDictionary
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import settings

from semantics import Engine
from semantics.cli import main
from semantics.runtime.kernels import Pinned

os.environ.setdefault("OMP_NUM_THREADS", "1")  # PyTorch's threads only slow a tiny network
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def pinned_kernels_keep_their_types():
    """A pinned kernel does not check its arguments, so every call in the tests is checked here."""
    first_types = WeakKeyDictionary()

    def types_of(value):
        if isinstance(value, tuple):
            return tuple(map(types_of, value))
        if isinstance(value, np.ndarray):
            return value.dtype, value.ndim, value.flags.c_contiguous
        return type(value)

    def checked(pinned, *arguments):
        types = types_of(arguments)
        if first_types.setdefault(pinned, types) != types:
            pytest.fail(f"{pinned._kernel.__name__} was given other types: {types}")
        return pinned._kernel(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Pinned, "_checked", checked)
        yield


@pytest.fixture(scope="session")
def engine():
    return Engine()


@pytest.fixture(scope="session")
def sentence(engine):
    """The analysis of one sentence."""
    return lambda text: engine.analyze(text, "lines")[0]


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run a command in this process, with `stdin` as its input."""

    def run(*arguments, stdin=b""):
        path = tmp_path / "standard-input"
        path.write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
        with path.open("rb") as file:
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file))
            status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def nltk_mirror(tmp_path):
    """A local stand-in for NLTK's server, with a WordNet of one made-up entry.

    It gives the address of its index, and an environment in which NLTK keeps its data beside it.
    """
    (folder := tmp_path / "nltk_data").mkdir(mode=0o700)
    kinds = ("noun", "verb", "adj", "adv")
    files = {name: "" for k in kinds for name in (f"index.{k}", f"data.{k}", f"{k}.exc")} | {
        "lexnames": "00\tnoun.object\t1\n",
        "index.sense": "",
        "index.noun": "bank n 1 0 1 0 00000000\n",
        "data.noun": "00000000 00 n 01 bank 0 000 | the made-up edge of a river\n",
    }
    with ZipFile(archive := folder / "mirrored.zip", "w") as packed:
        for name, text in files.items():
            packed.writestr(f"wordnet/{name}", text)
    (index := folder / "index.xml").write_text(
        f'<nltk_data><packages><package id="wordnet" subdir="corpora" url="{archive.as_uri()}" '
        f'size="{archive.stat().st_size}" unzipped_size="{sum(map(len, files.values()))}" '
        f'sha256_checksum="{sha256(archive.read_bytes()).hexdigest()}"/></packages></nltk_data>'
    )
    return index.as_uri(), os.environ | {"NLTK_DATA": str(folder), "HOME": str(tmp_path)}
