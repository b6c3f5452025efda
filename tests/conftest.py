import gc

import pytest
from hypothesis import HealthCheck, settings

from systems.core.wording.language import language

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Otherwise the collector walks every module and test again and again, which costs a tenth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own folders, or depends on their language."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FRACAS_HOME", str(folder))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    yield folder
    language.set("en")
