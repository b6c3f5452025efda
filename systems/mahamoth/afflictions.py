"""What a special effect or a weapon that stuns does to its victim. The book names them; the numbers are house rules."""

from contextlib import suppress

from systems.mahamoth import wording
from systems.mahamoth.gear import look_up
from systems.mahamoth.sheet import CREATURE, Fight, Fighter
from systems.toolkit import UP, Effect, Refused, fold, give_effect, inflict, places

DISARM, TRIP, SHOVE, GRAPPLE, STUNNED = "disarm", "trip", "shove", "grapple", "stunned"


def suffer(fight: Fight, victim: Fighter, special: str, attacker: Fighter) -> None:
    if fold(special) == DISARM and fight.rules.disarm_drops_weapon:
        _disarm(fight, victim)
    elif _put_on(fight, victim, special, look_up(fight.rules.special_effects, special, ""), attacker):
        if fold(special) == TRIP:
            fight.tell(wording.FLOORED, victim)
        elif fold(special) == SHOVE:
            fight.disengage(victim)
    else:
        # What it means is the GM's to say, so it stays on the card until cleared.
        give_effect(fight, victim, Effect(special))


def stun(fight: Fight, victim: Fighter, attacker: Fighter) -> None:
    if victim.status == UP:
        _put_on(fight, victim, STUNNED, fight.rules.weapon_effects[STUNNED], attacker)


def _put_on(fight: Fight, victim: Fighter, label: str, words: str, attacker: Fighter) -> bool:
    # A file's rules are checked as it is read, but a stranger's save may hold anything.
    with suppress(Refused):
        if words:
            inflict(fight, victim, f'"{label}" {words}', attacker)
            return True
    return False


def _disarm(fight: Fight, victim: Fighter) -> None:
    weapon = victim.in_hand()
    if victim.sheet.rank == CREATURE or weapon.name == "fists":
        fight.tell(wording.NOTHING_TO_DROP, victim)
    else:
        places.drop(fight, victim, weapon.name, victim.zone_at)
        victim.last_weapon, victim.second_weapon = victim.in_hand().name, ""


def suffers_from(fighter: Fighter, *specials: str) -> bool:
    """An effect of that name with no numbers is only the GM's reminder."""
    return any(effect.modifiers and fold(effect.label) in specials for effect in fighter.effects)
