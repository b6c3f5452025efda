"""Total failure in close combat."""

from systems.subabysse import wording
from systems.subabysse.rolls import D10
from systems.subabysse.sheet import BLADE, Fight, Fighter, Weapon
from systems.toolkit import Check, Roll, Rule, events, harm, parse_dice, places


def fumble(fight: Fight, fighter: Fighter, weapon: Weapon) -> Rule[None]:
    rules = fight.rules
    check = Check(fighter, (yield Roll(fighter, "mishap", D10)), {})
    mishap = (rules.blade_mishaps if weapon.kind == BLADE else rules.unarmed_mishaps)[check.total - 1]
    if mishap == "drop" and weapon.kind != BLADE:
        mishap = "miss"  # A GM's own table cannot make fists fall.
    fight.tell(wording.MISHAPS[mishap], fighter, None, check, weapon=weapon.name)
    if mishap == "off balance":
        fighter.off_balance_in = fight.round + 1
    elif mishap == "fall":
        fighter.getting_up_in = fight.round + 1
    elif mishap == "drop":
        fighter.dropped += (weapon.name,)
        if fight.ground:
            places.leave_weapon(fighter, weapon.name, fighter.zone_at)
    elif mishap == "strain":
        strain = Check(fighter, (yield Roll(fighter, "damage", parse_dice(rules.strain_damage))), {})
        fight.tell(events.ROLLS, fighter, None, strain, purpose="damage")
        yield from harm(fight, fighter, strain.total) or ()
