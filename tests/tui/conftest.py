import asyncio

import pytest

from encounters.simulation.running import Pool
from encounters.story import curve
from tui.simulation import background, meter
from tui.simulation.other_process import OtherProcess


@pytest.fixture
def short_sums(monkeypatch):
    """For a test of something else: the builder's meter and the story's curve play a few fights, in this process."""

    async def run(process, function, *arguments):
        return await asyncio.to_thread(function, *arguments)

    monkeypatch.setattr(background, "Pool", lambda jobs, aside: Pool(jobs))
    monkeypatch.setattr(meter, "Background", lambda post, fights, seconds: background.Background(post, 3, seconds))
    monkeypatch.setattr(OtherProcess, "run", run)
    monkeypatch.setattr(curve, "_FIGHTS", 4)
