"""Other ways of typing effects, damage, counters and newcomers: each does what the plain line does, or is refused."""

import pytest

from systems.core.errors import Refused
from systems.core.wording.language import language
from tests.playing import play, state, table_from

BRIDGE = """
system = "generic"
combatant = [
  { name = "Ana", side = "a", pin = 9, hp = 30, counters = { potions = 2, slots_1 = 3 } },
  { name = "Troll", side = "b", pin = 5, hp = 30, resists = ["fire"] },
  { name = "Orc", side = "b", pin = 1, count = 2 },
]
"""


def after(line, tongue="en", game="generic"):
    table = table_from(BRIDGE if game == "generic" else f'system = "{game}"\n[[combatant]]\nname = "Ana"')
    token = language.set(tongue)
    try:
        play(table, line)
    finally:
        language.reset(token)
    return state(table)["combatants"], [fighter.effects for fighter in table.fight.fighters.values()]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("effect troll Poisoned (3 rounds)", "effect troll Poisoned for 3 rounds"),
        ("effect troll Regen 5/turn", "effect troll Regen regains 5"),
        ("effect troll Burning 1d6/round", "effect troll Burning takes 1d6"),
        ("effect troll Slow attack - 2", "effect troll Slow attack -2"),
        ("effect troll Bane -1d4 to attacks and saves", "effect troll Bane attack -1d4 test -1d4"),
        ("effect troll Odd +1 attack and defence -2", "effect troll Odd attack +1 defence -2"),
        ("effect troll Dazed until end of its next turn", "effect troll Dazed until end of troll"),
        ("effect troll Dazed until the end of Ana's next turn", "effect troll Dazed until end of ana"),
        ("effect troll circumstance +2 until end of turn", "modifier troll +2"),
        ("counter ana potions - 1", "counter ana potions -1"),
        ("counter ana potions-1", "counter ana potions -1"),
        ("counter ana potions = 1", "counter ana potions -1"),
        ("counter ana slots 1 -1", "counter ana slots_1 -1"),
        ("set ana hp = 12", "set ana health 12"),
        ("add Dead zone hazard at 10", 'add "Dead zone" hazard at 10'),
        ("add The Immune", 'add "The Immune"'),
        ("add 2x Footpad", "add 2 Footpad"),
        ("add 1d4 + 1 Footpad", "add 1d4+1 Footpad"),
        ("add D4 droid", 'add "D4 droid"'),
        ("add D4 footpads", "add 1d4 Footpad"),
        ("add Ogre (59 hp)", "add Ogre health 59"),
        ("add Ogre, hp 8d10 + 20, ac 11", "add Ogre health 8d10+20 defence 11"),
    ],
)
def test_a_line_does_what_its_plain_spelling_does(typed, plain):
    assert after(typed) == after(plain)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("effet troll Béni +1d4 à l'attaque", "effect troll Béni attack +1d4"),
        ("dégâts troll 10 de feu", "damage troll 5"),
    ],
)
def test_so_does_a_french_line(typed, plain):
    assert after(typed, "fr") == after(plain)


def test_quotes_keep_words_from_being_read():
    assert after('effect troll "Regen 5/turn (3 rounds)"')[1][1][0].label == "Regen 5/turn (3 rounds)"


@pytest.mark.parametrize(
    ("game", "line", "advice"),
    [
        ("generic", "effect orc-1 orc-2 Burning", "commas"),
        ("generic", "effect troll and ana Blessed +1", "commas"),
        ("generic", "damage troll 5 healing", "healing"),
        ("generic", "add two Footpads", "add 2 Footpads"),
        ("subabysse", "add Ogre hp 20", "“hp”"),
        ("framewerk", "add Ogre 12 ac", "“ac”"),
    ],
)
def test_a_line_that_would_be_misread_is_refused(game, line, advice):
    with pytest.raises(Refused, match=advice):
        after(line, game=game)
