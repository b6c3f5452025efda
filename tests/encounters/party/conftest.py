from pathlib import Path

import pytest

from tests.encounters.party.files import CELLAR, PARTY


@pytest.fixture(autouse=True)
def party(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cellar.toml").write_text(CELLAR, encoding="utf-8")
    Path("party.toml").write_text(PARTY, encoding="utf-8")
    return Path("party.toml")
