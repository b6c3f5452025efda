import gc
import io
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from systems.core.wording.language import language
from tui.cli import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the long tests too.")


def pytest_collection_modifyitems(config, items):
    """The usual run must end within five minutes on two cores. Of a long test, it takes only the cases in `but`."""

    def is_usual(item):
        mark = item.get_closest_marker("long")
        return not mark or any(case in item.name.partition("[")[2] for case in mark.kwargs.get("but", ()))

    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[item for item in items if not is_usual(item)])
        items[:] = filter(is_usual, items)


def pytest_collection_finish():
    """Otherwise the collector walks every module and test again and again, for nothing."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own folders, or depends on their language."""
    # `mktemp` would list all the earlier tests' folders to number this one.
    folder = Path(tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("FRACAS_HOME", str(folder))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    yield folder
    language.set("en")


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A fight that is given no seed still rolls alike in every run of its test."""
    rng = Random(0)
    monkeypatch.setattr("secrets.randbits", rng.getrandbits)
    monkeypatch.setattr("secrets.randbelow", rng.randrange)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `fracas` in this process and in the test's folder. It gives the status, the output and the errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return ended.value.code or 0, *capsys.readouterr()

    return run
