"""Trained models are saved as JSON: the class's name, and what it was made from."""

import gzip
import zlib
from pathlib import Path
from typing import Any

import orjson

from semantics import methods
from semantics.corpora.files import PathName
from semantics.errors import InputError

VERSION = 1


class Model:
    """A trained model, which can be saved and loaded."""

    def __init__(self, **state: Any) -> None:
        """`state` holds the subclass's own arguments."""
        self._state = state

    def save(self, path: PathName) -> None:
        """Write JSON, gzipped if the name ends in .gz. `load_model` reads it."""
        write_json(path, {"model": type(self).__name__, "version": VERSION, "state": self._state})


def write_json(path: PathName, value: Any) -> None:
    data = orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
    write_file(path, gzip.compress(data, 3, mtime=0) if _is_gzipped(path) else data)


def write_file(path: PathName, data: bytes) -> None:
    """A failed write leaves the old file as it was."""
    target = Path(path).resolve()
    is_device = target.exists() and not target.is_file()
    partial = target if is_device else target.with_name(f".{target.name}.partial")
    try:
        partial.write_bytes(data)
        if not is_device:
            partial.replace(target)
    except OSError as error:
        if not is_device and partial.is_file():
            partial.unlink()
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def read_json(path: PathName) -> Any:
    """None if the file is not JSON."""
    try:
        data = Path(path).read_bytes()
        return orjson.loads(gzip.decompress(data) if _is_gzipped(path) else data)
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile):
        return None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _is_gzipped(path: PathName) -> bool:
    return Path(path).suffix.lower() == ".gz"


def load_model(path: PathName, *kinds: type[Model]) -> Any:
    """A model that `save` wrote. If `kinds` are given, it must be one of them."""
    saved = read_json(path)
    try:
        kind = getattr(methods, saved["model"])
        if not issubclass(kind, Model) or saved["version"] != VERSION:
            raise TypeError
        if kinds and not issubclass(kind, kinds):
            wanted = " or ".join(kind.__name__ for kind in kinds)
            raise InputError(f"{path} holds a {kind.__name__}; give a {wanted} here")
        return kind(**saved["state"])
    except InputError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise InputError(
            f"{path} is not a model that this version saved; train one with `semantics methods`"
        ) from None
