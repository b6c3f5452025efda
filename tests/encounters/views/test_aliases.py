"""A true name stays behind its alias, whatever the GM does short of revealing it."""

import os
from random import Random

import pytest

from encounters.report import report
from encounters.views.viewer import SPECTATOR, Viewer
from tests.encounters.fights import SYSTEMS, attempt, random_answer, random_override
from tests.encounters.views.test_secrets import everything_shown
from tests.playing import combatant, play, state, table_from

SEEDS = int(os.environ.get("FRACAS_TEST_SEEDS", "1"))
ANA = Viewer("ana")
CRYPT = """
system = "{system}"
[[combatant]]
name = "Hunter"
count = 2
player = "ana"
[[combatant]]
name = "Vampire"
count = 2
alias = "Stranger"
"""


def crypt(system="generic", **options):
    return table_from(CRYPT.format(system=system), **options)


@pytest.mark.parametrize(
    ("lines", "joins"),
    [
        (["set vampire-1 alias Butler", "add vampire"], "Stranger 3"),
        (["set vampire-1 alias Old Butler", "add vampire-1"], "Old Butler 3"),
        (["reveal vampire-1", "add vampire"], "Stranger 3"),
        (["remove vampire*", "add vampire"], "Stranger 3"),
        (["add stranger"], "Stranger 3"),
        (["add vampire alias Maid"], "Maid 3"),
        (["reveal vampire*", "add vampire"], "Vampire 3"),
    ],
)
def test_a_newcomer_wears_the_alias_of_its_kind(lines, joins):
    table = crypt()
    play(table, *lines)
    assert state(table, ANA)["log"][-1] == f"{joins} joins the fight"
    assert table.fight.fighters["vampire-3"].name == "Vampire 3"


@pytest.mark.parametrize(
    ("name", "hurt"), [("butler", [1, 0]), ("but", [1, 0]), ("Stranger 2", [0, 1]), ("str*", [0, 1]), ("vamp*", [1, 1])]
)
def test_the_gm_may_use_an_alias(name, hurt):
    table = crypt()
    play(table, "set vampire-1 alias Butler", f"damage {name} 1")
    assert [combatant(table, key)["damage"] for key in ("vampire-1", "vampire-2")] == hurt


def test_a_true_name_comes_before_an_alias():
    table = crypt()
    play(table, "set vampire-1 alias Hunter 1", "damage hunter-1 1")
    assert [combatant(table, key)["damage"] for key in ("hunter-1", "vampire-1")] == [1, 0]


def test_a_standing_answer_is_given_to_several_at_once():
    table = crypt("subabysse")
    play(table, "always vampire* take")
    assert table.orders.standing == {"vampire-1": ["take"], "vampire-2": ["take"]}
    assert "not yours" in attempt(table, "always stranger* take", ANA)
    play(table, "always hunter* take", viewer=ANA)
    assert len(table.orders.standing) == 4


def reshaping(table, rng, following):
    """The GM's lines that change who is who. Ana is never handed a vampire, whose name she would then know."""
    foe, hero = (
        rng.choice([key for key in table.view().names if key.startswith(kind)] or [kind])
        for kind in ("vampire", "hunter")
    )
    alias = rng.choice(["Butler", "Old Maid", "Stranger", "Stranger 2", "7"])
    return rng.choice(
        [
            *(f"give {hero} {seat}" for seat in ("gm", "ana", "bo")),
            *(f"give {foe} {seat}" for seat in ("gm", "bo")),
            *(f"set {who} alias {alias}" for who in (foe, foe, hero)),
            *(f"add {who}" for who in (foe, "vampire", "2 vampires", "vampire hidden", "stranger", hero)),
            f"set {foe} side players",
            f"next {following}",
        ]
    )


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.long(but=["generic", "mahamoth"])
def test_every_option_is_accepted_and_no_true_name_is_seen(system, seed, tmp_path):
    rng, following = Random(f"{system} {seed}"), tmp_path / "next.toml"
    following.write_text(CRYPT.format(system=system), encoding="utf-8")
    table, lines = crypt(system, seed=seed, dice=("auto", "players")[seed % 2]), []
    for _line in range(15 if SEEDS == 1 else 40):
        luck = rng.random()
        line = reshaping(table, rng, following) if luck < 0.4 else random_override(table, rng)
        line = random_answer(table, rng) if luck > 0.55 or line.startswith(("reveal", "free")) else line
        lines.append(line)
        attempt(table, line)
        for viewer in (ANA, SPECTATOR):
            assert "vampire" not in (everything_shown(table, viewer) + report(table.history, viewer)).lower(), lines
        for viewer in (ANA, table.view().viewer):
            view = table.view(viewer)
            options = [*view.offers, *(view.prompt.listed_options if view.prompt and not view.stalled else ())]
            for option in options:
                assert attempt(table, option.command, viewer) is None, lines
                table.submit("undo")
