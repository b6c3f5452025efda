"""What the default tactics suggest."""

from tests.playing import play, table_from

YARD = """
system = "framewerk"
zone = [{ name = "Gate", next_to = { Shed = 10, Yard = 10 } }, { name = "Shed" }, { name = "Yard" }]
combatant = [
  { name = "Ines", side = "a", pin = 99, template = "Ines Varga", player = "p1" },
  { name = "Stray", side = "b", pin = 2, template = "Cultist", zone = "Shed" },
  { name = "Cultist", side = "b", pin = 1, template = "Cultist", zone = "Yard", count = 3 },
]
"""


def test_automatic_fire_goes_to_the_crowd_with_twice_the_drama():
    suggested = play(table_from(YARD), "damage stray 30", "declare 1")["prompt"]["suggested"]
    assert suggested.startswith("attack cultist-") and suggested.endswith("drama 4 spread 5")


def test_a_shooter_reloads_rather_than_go_on_with_bare_hands():
    table = table_from(
        """
        system = "framewerk"
        [[combatant]]
        name = "Smuggler"
        template = "Smuggler"
        pin = 99
        weapons = [{ name = "pistol", skill = "marksman", damage = 1, shots = 1 }]
        [[combatant]]
        name = "Post"
        side = "b"
        pin = 1
        vitality = 99
        """
    )
    assert play(table, "declare 1", "attack post", "pass", "declare 1")["prompt"]["suggested"] == "reload pistol"


def test_one_whose_gun_runs_dry_in_mid_round_stays_where_it_is():
    gun = 'weapons = [{ name = "pistol", skill = "marksman", damage = 1, shots = 1 }], player = "p1"'
    table = table_from(YARD.replace('player = "p1"', gun))
    assert play(table, "declare 2", "attack stray", *["pass"] * 4)["prompt"]["suggested"] == "pass"
    assert table.run.prompt.actor.id == "ines"
