import os
import stat

import pytest

from encounters.remote import passphrases
from encounters.remote.host import MOST_AT_A_SEAT, sender
from encounters.remote.seats import PASSPHRASES, Seats
from encounters.remote.secret_files import secret_path
from encounters.remote.throttle import LONGEST_DELAY, Allowance, LoginThrottle, first_to_go
from encounters.views.viewer import GM, Viewer
from systems.core.errors import Refused
from tests.encounters.remote.conftest import CRYPT, hosted
from tests.playing import state


class Guest:
    reason = None

    def dismiss(self, reason):
        self.reason = reason


def seated(host, name):
    guest = Guest()
    host.arrive(guest, host.seats[name])
    return guest


def test_a_passphrase_holds_32_bits():
    assert len(set(passphrases.WORDS)) ** passphrases.LENGTH == 2**32
    assert all(word.isascii() and word.isalpha() for word in passphrases.WORDS)
    assert len({passphrases.new_passphrase() for _ in range(20)}) == 20


@pytest.mark.parametrize(
    ("typed", "accepted"),
    [("Kiwi Zoo  judo-OASIS ", True), ("kiwizoojudooasis", True), ("kiwi-zoo-judo", False), ("", False), ("-", False)],
)
def test_a_passphrase_is_taken_as_it_is_heard(typed, accepted):
    assert passphrases.matches(typed, "kiwi-zoo-judo-oasis") is accepted


def test_there_is_a_seat_for_each_player_the_gm_and_spectators(host):
    assert {seat.name: seat.viewer for seat in host.seats} == {
        "ana": Viewer("ana", remote=True),
        "ben": Viewer("ben", remote=True),
        "gm": Viewer(is_gm=True, remote=True),
        "spectator": Viewer(remote=True),
    }
    assert not host.seats["gm"].opens_to(host.seats["ana"].passphrase)


def test_passphrases_survive_a_restart_in_a_private_file(host):
    assert hosted().details() == host.details()
    if os.name == "posix":
        assert stat.S_IMODE(secret_path(PASSPHRASES).stat().st_mode) == 0o600


@pytest.mark.parametrize("content", ["", "{", "[]", '{"gm": ""}', '{"gm": "- - - - - - - -"}', '{"gm": 7}'])
def test_a_damaged_file_never_leaves_a_seat_open(host, content):
    secret_path(PASSPHRASES).write_text(content, encoding="utf-8")
    seat = Seats()["gm"]
    assert not seat.opens_to("")
    assert Seats()["gm"].passphrase == seat.passphrase


def test_a_data_folder_that_cannot_be_written_is_reported_and_play_goes_on(home):
    (home / "data").write_text("a file in the way", encoding="utf-8")
    host = hosted()
    assert "cannot be written" in host.details()[-1]
    assert "cannot be written" in host.table.submit("revoke ana")


def test_seats_follow_give_and_next(host, tmp_path):
    host.table.submit("give odo Chloé")
    later = tmp_path / "later.toml"
    later.write_text(
        'system = "generic"\ncombatant = [{ name = "Pia", player = "dan" }, { name = "Rat" }]', encoding="utf-8"
    )
    host.table.submit(f"next {later}")
    assert host.seats.names == ["ana", "ben", "chloe", "dan", "gm", "spectator"]


def test_a_login_is_safe_to_paste_into_a_shell():
    host = hosted(CRYPT.replace('"ana"', '"-$(a) b;"').replace('"ben"', '"a-b"'))
    assert {line.split()[3] for line in host.details()[:2]} == {"a-b@127.0.0.1", "a-b-2@127.0.0.1"}


def test_revoking_ends_the_old_passphrase_the_key_and_the_connection(host):
    seat, old = host.seats["ana"], host.seats["ana"].passphrase
    seat.keys = frozenset([b"key"])
    assert not seat.opens_to(old)
    ana, ben = seated(host, "ana"), seated(host, "ben")
    reply = host.table.submit("revoke ana")
    assert seat.passphrase in reply and seat.opens_to(seat.passphrase) and not seat.opens_to(old)
    assert (bool(ana.reason), ben.reason, seat.keys) == (True, None, frozenset())
    assert hosted().seats["ana"].passphrase == seat.passphrase


def test_a_remote_gm_who_revokes_their_own_seat_stays_to_read_the_new_passphrase(host):
    intruder, gm = seated(host, "gm"), seated(host, "gm")
    token = sender.set(gm)
    host.table.submit("revoke gm", host.seats["gm"].viewer)
    sender.reset(token)
    assert intruder.reason and list(host.guests) == [gm]


def test_dropping_keeps_the_passphrase(host):
    ana, before = seated(host, "ana"), host.details()
    host.table.submit("drop ana")
    assert ana.reason and host.details() == before
    with pytest.raises(Refused, match="nobody to disconnect"):
        host.table.submit("drop ana")


@pytest.mark.parametrize("line", ["seats", "revoke ben", "drop ben", "grant", "refuse"])
@pytest.mark.parametrize("seat", ["ana", "spectator"])
def test_only_the_gm_manages_the_table(host, seat, line):
    with pytest.raises(Refused, match="Only the GM"):
        host.table.submit(line, host.seats[seat].viewer)


def test_no_passphrase_or_talk_enters_a_save_or_log(tmp_path):
    host = hosted(save=tmp_path / "save.toml")
    for line in ("seats", "revoke ana", "whisper ana hush", "pass"):
        host.table.submit(line)
    host.table.close()
    saved, logged = (tmp_path / "save.toml").read_text(encoding="utf-8"), str(state(host.table))
    assert "hush" in logged and "hush" not in saved
    assert not any(seat.passphrase in saved + logged for seat in host.seats)


def test_a_full_seat_goes_to_the_newcomer(host):
    guests = [seated(host, "ana") for _ in range(MOST_AT_A_SEAT + 1)]
    assert guests[0].reason and list(host.guests) == guests[1:]


def test_the_status_says_who_is_there(host):
    seated(host, "ana"), seated(host, "spectator")
    assert host.status(GM) == "Connected: ana · away: ben · watching: 1"
    assert host.status(host.seats["ana"].viewer) == "Connected: ana · watching: 1"


def test_failures_slow_one_seat_for_a_while_and_never_lock_it():
    now = 0
    throttle, delays = LoginThrottle(lambda: now), []
    for _ in range(1000):
        delays.append(throttle.delay("ana"))
        throttle.failed("ana")
    assert delays[:7] == [0, 0, 0, 0.5, 1, 2, 4] and max(delays) == LONGEST_DELAY
    assert throttle.delay("ben") == 0
    now = 601
    assert throttle.delay("ana") == 0


def test_the_largest_group_at_the_door_makes_room():
    assert first_to_go({"ben": "typing", "first": "silent", "second": "silent"}) == "first"


def test_an_allowance_is_earned_back_but_not_hoarded():
    now = 0
    allowance = Allowance(2, 4, lambda: now)
    assert [allowance.spend() for _ in range(3)] == [0, 0, 0.25]
    now = 100
    assert [allowance.spend() for _ in range(3)] == [0, 0, 0.25]
