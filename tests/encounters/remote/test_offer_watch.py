"""A connected player's chance to spend a point is never taken in silence."""

from unittest.mock import Mock

import pytest

from encounters.views.viewer import GM, SPECTATOR, Viewer
from tests.encounters.remote.conftest import hosted
from tests.encounters.table.test_rewinding import DUEL
from tests.playing import play, state

ANA = Viewer("ana")


def missed(connected=True):
    host = hosted(DUEL, dice="players")
    if connected:
        host.arrive(Mock(), host.seats["ana"])
    assert play(host.table, "attack", "1 2", viewer=ANA)["offers"]
    return host


def told(host):
    return [viewer for viewer in (ANA, GM, SPECTATOR) if "that offer" in str(state(host.table, viewer)["log"])]


def test_the_player_and_the_gm_are_told_that_it_lapsed_and_undo_gives_it_back():
    host = missed()
    play(host.table, "effect foe Hex")
    assert told(host) == []
    play(host.table, "pass")
    assert told(host) == [ANA, GM]
    play(host.table, "undo")
    assert state(host.table, ANA)["offers"]


@pytest.mark.parametrize(("line", "viewer"), [("spend", ANA), ("undo", GM), ("hit", GM)])
def test_nothing_lapses_when_it_is_taken_or_the_roll_is_taken_back(line, viewer):
    host = missed()
    play(host.table, line, viewer=viewer)
    assert told(host) == []


def test_nobody_waits_for_a_player_who_is_away():
    host = missed(connected=False)
    assert host.objection() == ""
    play(host.table, "pass")
    assert told(host) == []


def test_the_gms_key_waits_once_and_only_while_the_roll_is_fresh(monkeypatch):
    host = missed()
    assert ["ana may still spend" in host.objection() for _press in range(2)] == [True, False]
    host = missed()
    monkeypatch.setattr("encounters.remote.offer_watch.monotonic", lambda: float("inf"))
    assert host.objection() == ""
