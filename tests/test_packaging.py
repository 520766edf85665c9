import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_goes_into_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "semantics").rglob("*.py")}
    packages = {".".join(folder.parts) for folder in folders}
    assert packages - set(project["tool"]["setuptools"]["packages"]) == set()
