import pytest

from encounters.remote.talk import LONGEST_MESSAGE, MOST_ASIDES
from encounters.views.viewer import GM
from systems.core.errors import Refused
from tests.encounters.remote.conftest import hosted
from tests.playing import combatant, state


def send(host, seat, line):
    return host.table.submit(line, host.seats[seat].viewer)


def hearers(host, text):
    return {seat.name for seat in host.seats if text in "\n".join(state(host.table, seat.viewer)["log"])}


@pytest.mark.parametrize(
    ("seat", "line", "expected"),
    [
        ("ana", "say {psst}", {"ana", "ben", "gm", "spectator"}),
        ("ana", "whisper gm {psst}", {"ana", "gm"}),
        ("ana", "whisper ben {psst}", {"ana", "ben"}),
        ("gm", "whisper Ben {psst}", {"gm", "ben"}),
        ("ben", "ask {psst}", {"gm", "ben"}),
    ],
)
def test_talk_reaches_only_those_it_is_for(host, seat, line, expected):
    changes = []
    host.table.listeners.append(lambda: changes.append(hearers(host, "{psst}")))
    send(host, seat, line)
    assert changes == [expected]


@pytest.mark.parametrize("line", ["say", "whisper ben", "whisper nobody hi", "say " + "a" * (LONGEST_MESSAGE + 1)])
def test_a_bad_message_is_refused(host, line):
    with pytest.raises(Refused):
        send(host, "ana", line)
    assert not host.table.asides


def test_spectators_keep_quiet(host):
    with pytest.raises(Refused):
        send(host, "spectator", "say behind you")


def test_old_talk_is_forgotten(host):
    for number in range(MOST_ASIDES + 5):
        send(host, "ana", f"say {number}")
    assert [aside.values["text"] for aside in host.table.asides] == [str(n) for n in range(5, MOST_ASIDES + 5)]


def test_a_granted_override_is_played_with_the_names_that_the_player_knows(host):
    send(host, "ana", "ask damage stranger 3")
    assert "ana asks “damage stranger 3” (:grant or :refuse)" in host.status(GM)
    assert "asks" not in host.status(host.seats["ben"].viewer)
    assert combatant(host.table, "vlad")["damage"] == 0
    send(host, "gm", "grant")
    assert combatant(host.table, "vlad")["damage"] == 3
    assert hearers(host, "grants") == {"ana", "gm"} and hearers(host, "Vlad") == {"gm"}
    assert "asks" not in host.status(GM)
    send(host, "gm", "undo")
    assert combatant(host.table, "vlad")["damage"] == 0


def test_asking_does_not_tell_a_secret_name_from_a_wrong_one():
    def seen(name):
        host = hosted()
        reply = send(host, "ana", f"ask damage {name} 3")
        with pytest.raises(Refused, match="Nobody here is called"):
            send(host, "gm", "grant")
        return (reply + str(state(host.table, host.seats["ana"].viewer))).replace(name, "NAME")

    assert seen("lurker") == seen("vlad") == seen("xyzzy")


@pytest.mark.parametrize(
    "line", ["save {folder}/out.toml", "next {folder}/in.toml", "revoke ben", "undo", 'join {{"name": "X"}}', "a drink"]
)
def test_anything_but_an_override_is_granted_in_words_only(host, tmp_path, line):
    (tmp_path / "in.toml").write_text('system = "generic"\ncombatant = [{ name = "Rat" }]', encoding="utf-8")
    send(host, "ana", "pass")
    history, steps, details = host.table.history, len(host.table.history.steps), host.details()
    send(host, "ana", "ask " + line.format(folder=tmp_path))
    host.table.submit("grant")
    assert hearers(host, "grants") == {"ana", "gm"}
    assert (host.table.history, len(history.steps), host.details()) == (history, steps, details)
    assert not (tmp_path / "out.toml").exists()


def test_the_gm_picks_among_requests(host):
    send(host, "ana", "ask heal me please")
    send(host, "ben", "ask damage mara 1")
    send(host, "gm", "refuse 2")
    assert hearers(host, "refuses") == {"ben", "gm"} and combatant(host.table, "mara")["damage"] == 0
    with pytest.raises(Refused, match="These are: 1"):
        send(host, "gm", "grant 2")
    with pytest.raises(Refused, match="grant 1 only"):
        send(host, "gm", "grant")
    send(host, "gm", "grant 1 only")
    with pytest.raises(Refused, match="No request"):
        send(host, "gm", "grant")


def test_a_player_has_three_requests_at_most_and_they_lapse_with_the_fight(host, tmp_path):
    for _ in range(3):
        send(host, "ana", "ask again")
    with pytest.raises(Refused, match="last 3 requests"):
        send(host, "ana", "ask again")
    send(host, "ben", "ask once")
    (tmp_path / "in.toml").write_text('system = "generic"\ncombatant = [{ name = "Rat" }]', encoding="utf-8")
    host.table.submit(f"next {tmp_path / 'in.toml'}")
    assert host.requests.waiting == []


def test_a_granted_opportunity_attack_is_rolled_by_the_player():
    host = hosted(
        """
        system = "framewerk"
        combatant = [
          { name = "Mara", side = "agents", player = "ana", weapons = [{ name = "knife" }] },
          { name = "Ghoul", side = "cult", alias = "Shape", weapons = [{ name = "claws" }] },
        ]
        """,
        dice="ask",
    )
    while (prompt := state(host.table)["prompt"])["kind"] != "action":
        slow = prompt["actor"] == "mara"
        host.table.submit("" if prompt["kind"] != "roll" else "total 2" if slow else "total 10")
    assert prompt["actor"] == "ghoul"
    send(host, "ana", "ask opportunity mara shape")
    send(host, "gm", "grant")
    prompt = state(host.table, host.seats["ana"].viewer)["prompt"]
    assert (prompt["actor"], prompt["purpose"]) == ("mara", "attack")


def test_help_lists_the_answers_to_a_request_beside_it(host):
    talking = host.table.submit("help").partition("— Talking to the table —")[2].partition("\n\n")[0]
    assert "grant [N]" in talking and "refuse [N]" in talking
