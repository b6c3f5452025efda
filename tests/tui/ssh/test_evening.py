"""Whole evenings, with the real client on a pseudo-terminal."""

import re
import signal
import stat
import subprocess

import pytest

from encounters.saves.savefile import read_save
from tests.terminal import ENTER
from tests.tui.ssh.openssh import command, needs_ssh

pytestmark = needs_ssh

GIVEN_BACK = b"\x1b[?1049l"
#: The form that cannot be taken for Alt when the next key comes at once.
ESCAPE = "\x1b[27u"


def rings(terminal):
    return re.sub(rb"\x1b\][^\a]*\a", b"", terminal.raw).count(b"\a")


def test_a_gm_and_two_players_finish_a_fight(evening, folder):
    gm = evening.host("hold.toml", "--dice", "ask", "--save", "fight.toml")
    gm.wait_for("No player is connected")
    gm.send("j")
    evening.learn(gm.wait_for(lambda text: re.search(r"SHA256:\S{43}", text)))
    gm.send(ESCAPE)
    ana, ben = evening.join("ana"), evening.join("ben", columns=140, rows=40)
    gm.wait_for("Connected: ana, ben")

    # Ben gives his initiative before it is asked for.
    ben.wait_for("Waiting for ana")
    command(ben, "ahead initiative 2")
    gm.wait_for("initiative 2")
    ana.send("3" + ENTER)
    gm.wait_for("Flayer: roll 1d6")
    rung = rings(ana)
    gm.send("6" + ENTER)
    command(gm, "attack tenzin")
    gm.send("5 4" + ENTER)

    # Ana's line dies while her parry is awaited. She comes back to the same prompt.
    ana.wait_for(lambda text: "Tenzin: parry?" in text and rings(ana) > rung)
    assert not rings(ben)
    ana.close()
    gm.wait_for("away: ana")
    ana = evening.join("ana", until="Tenzin: parry?")
    ana.send("p")
    ana.wait_for("roll 2d6")
    ana.send("6 5" + ENTER)
    ben.wait_for("Tenzin parries")

    # Ben and the GM answer the same prompt together.
    for terminal in (ben, gm):
        terminal.wait_for("Dolma: what do you do?")
        terminal.send(":attack flayer")
        terminal.wait_for("attack flayer")
    for terminal in (ben, gm):
        terminal.send(ENTER)
    ben.wait_for(lambda text: "has been answered" in text + gm.text)
    late = ben if "has been answered" in ben.text else gm
    late.send(ESCAPE)
    late.wait_for(lambda text: "has been answered" not in text)

    ben.wait_for("Dolma: roll 2d6")
    ben.send("6 5" + ENTER)
    ben.wait_for("roll 1d6 for damage")
    ben.send("6" + ENTER)
    for terminal in (gm, ana, ben):
        terminal.wait_for("Victory for crew")

    gm.send("q")
    gm.wait_for("Leaving disconnects the players")
    gm.send("q")
    assert gm.wait_for_exit() == 0
    ana.wait_for_exit()
    assert b"The GM has closed the table." in ana.raw.partition(GIVEN_BACK)[2]
    commands = [step.command for step in read_save(folder / "fight.toml").history.steps]
    assert commands.count("parry") == sum(line.startswith("attack flayer") for line in commands) == 1
    assert not any(
        passphrase in (folder / "fight.toml").read_text(encoding="utf-8") for passphrase in evening.passphrases.values()
    )


def test_no_secret_is_among_the_bytes_that_a_guest_receives(evening):
    seed = "8675309123"
    evening.host("crypt.toml", "--headless", "--seed", seed)
    gm, ana = evening.join("gm", columns=160, rows=50), evening.join("ana", columns=160, rows=50)
    spectator, ben = evening.join("spectator"), evening.join("ben", "-T")

    def everyone_hears(word):
        command(gm, f"say {word}")
        for terminal in (gm, ana, spectator, ben):
            terminal.wait_for(f"The GM says: {word}")

    for line in ("whisper ben moonlight", "note odo cursed", "damage vladimir 1000", "effect lurker poised"):
        command(gm, line)
    everyone_hears("one")
    # Completion, refusals, help, each card in full, the whole log, and the GM's own keys.
    for guest in (ana, spectator):
        for keys, shown in (
            (":attack v\t\r", "✗"),
            (":attack lu\t\r", "✗"),
            (":seats\r", "Only the GM"),
            ("?", "Keys"),
            ("\ti", ""),
            ("\ti", ""),
            ("\ti", ""),
            ("jsmul", ""),
        ):
            guest.send(keys)
            guest.wait_for(shown)
            guest.read(0.1)
            guest.send(ESCAPE * 2)
            guest.wait_for(lambda text: "Order" in text and "✗" not in text)
    ben.send("status\nhelp\nattack v\nahead l initiative 3\nask damage lu 1\n")
    gm.wait_for("ben asks")
    command(ana, "attack stranger")
    ana.wait_for("Waiting for ben")
    ben.wait_for("Odo: what do you do?")
    ben.send("attack str\n")
    gm.wait_for("Vladimir: what do you do?")
    command(gm, "attack mara")
    gm.wait_for("Lurker: what do you do?")
    everyone_hears("two")
    command(gm, "pass")
    everyone_hears("three")
    gm.send("\t\ti")
    gm.wait_for(lambda _text: b"garlic" in gm.raw)

    def received(terminal):
        """Less the codes for colour and position, which could split a word, and the login, which names a port."""
        shown = re.sub(rb"\x1b\[[0-9;?]*[a-zA-Z]", b"", terminal.raw.partition(b"password:")[2])
        return shown.decode(errors="replace").lower()

    secrets = ["vladimir", "lurker", "garlic", "cursed", "poised", "7919", "613", "+457"]
    assert all(secret in received(gm) for secret in secrets)
    secrets += ["6919", seed, evening.passphrases["gm"]]
    for guest in (ana, spectator, ben):
        assert "stranger" in received(guest)
        assert [secret for secret in secrets if secret in received(guest)] == []
    assert ["moonlight" in received(guest) for guest in (ana, spectator, ben)] == [False, False, True]


@pytest.mark.long
def test_a_headless_table_lasts_the_evening_and_a_restart(evening, folder, home):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "ben"], check=True)
    options = ("--headless", "--key", "Ben=ben.pub", "--then", "cellar.toml")
    host = evening.host("crypt.toml", *options)
    assert host.text.startswith("ssh -p"), "nothing, such as a warning, comes before how to join"
    assert {stat.S_IMODE(path.stat().st_mode) for path in (home / "data/remote").iterdir()} == {0o600}

    gm = evening.ssh("gm", trust="ask", columns=120)
    assert evening.fingerprint in gm.wait_for("continue connecting")
    gm.send("yes" + ENTER)
    gm.wait_for("password:")
    gm.send(evening.passphrases["gm"].upper().replace("-", " ") + ENTER)
    gm.wait_for("Round")
    ana, ben = evening.join("ana"), evening.ssh("ben", "-i", "ben")
    ben.wait_for("Connected: ana, ben, gm")

    # Ctrl+Z, on the host's terminal or the GM's, freezes nobody.
    host.send("\x1a")
    gm.send("\x1a")
    command(gm, "next cellar")
    for terminal in (gm, ana, ben):
        terminal.wait_for("Cellar")
    command(gm, "give odo chloe")
    host.wait_for("chloe@")

    old = evening.passphrases["ana"]
    command(gm, "revoke ana")
    ana.wait_for_exit()
    assert b"changed this seat's passphrase" in ana.raw.partition(GIVEN_BACK)[2]
    evening.learn(host.wait_for(lambda text: len(re.findall(r"ana@\S+ +\w+-\w+-\w+-\w+ ", text)) == 2))
    refused = evening.ssh("ana")
    refused.wait_for("password:")
    refused.send(old + ENTER)
    refused.wait_for("Permission denied")
    before = evening.passphrases, evening.fingerprint

    host.process.send_signal(signal.SIGTERM)
    assert host.wait_for_exit() == 0
    ben.wait_for_exit()
    assert b"closed the table" in ben.raw.partition(GIVEN_BACK)[2]

    host = evening.host(next((home / "data/saves").glob("cellar*")), "--headless", port=evening.port)
    assert {seat: evening.passphrases[seat] for seat in ("ana", "chloe", "gm")}.items() <= before[0].items()
    assert evening.fingerprint == before[1]
    ana = evening.join("ana", trust="yes", until="Mara: what do you do?")
    # With nobody at the host's keyboard, tactics still play on from round to round.
    gm = evening.join("gm", "-T")
    gm.send("set rat health 999\nauto all\n")
    ana.wait_for(lambda text: re.search(r"Round ([4-9]|\d\d)", text))
    host.send("\x03")
    assert host.wait_for_exit() == 0
