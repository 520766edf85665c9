import pytest


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Write a file in a new working folder, and return its name."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def odd_rules(save):
    """A rule that no built-in one agrees with."""
    rule = 'name = "with-benefits"\nwhen = { marker = "with" }\nrole = "beneficiary"\n'
    return save("odd.toml", f"[[rule]]\n{rule}")
