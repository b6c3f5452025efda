"""The rolls that the table knows in every game. A game may roll for anything else, under a word of its own."""

from enum import StrEnum


class Purpose(StrEnum):
    """Saves and `--json` hold these words, and a game may give the plain word."""

    ATTACK = "attack"
    DEFENCE = "defence"
    DAMAGE = "damage"
    ARMOUR = "armour"
    LOCATION = "location"
    INITIATIVE = "initiative"
    RESISTANCE = "resistance"
    TEST = "test"
    HEALTH = "health"
    HEALING = "healing"
    #: The die that an effect adds to another roll.
    EFFECT = "effect"


#: Those that a blow or an ability asks for itself.
OF_AN_ACTION = frozenset(Purpose) - {Purpose.INITIATIVE, Purpose.RESISTANCE, Purpose.TEST, Purpose.HEALTH}
