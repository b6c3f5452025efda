import pytest

from tests.tui.ssh.fights import CELLAR, CRYPT, HOLD
from tests.tui.ssh.in_process import Served
from tui.ssh import visit


@pytest.fixture
def folder(tmp_path):
    for name, text in {"hold": HOLD, "crypt": CRYPT, "cellar": CELLAR}.items():
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    return tmp_path


@pytest.fixture
def evening(folder):
    from tests.tui.ssh.openssh import Evening  # It needs pseudo-terminals, and the other tests do not.

    evening = Evening(folder)
    yield evening
    evening.close()


@pytest.fixture
async def served():
    async with Served() as served:
        yield await served.open(CRYPT)


@pytest.fixture
def apps(monkeypatch):
    """The guests' apps, in the order in which they join."""
    made, make = [], visit.FracasApp

    def recorded(*arguments, **options):
        made.append(make(*arguments, **options))
        return made[-1]

    monkeypatch.setattr(visit, "FracasApp", recorded)
    return made
