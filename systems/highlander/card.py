"""What a combatant's card shows."""

from collections.abc import Iterator

from systems.highlander import rolls
from systems.highlander.attack import can_dodge
from systems.highlander.sheet import Fight, Fighter
from systems.highlander.wounds import open_to_beheading
from systems.toolkit import DOWN, UP, Card, Dice, Gauge, Modifiers, Move, Tag, _, signed


def card(fight: Fight, fighter: Fighter) -> Card:
    sheet, term, weapon = fighter.sheet, fight.system.term, fighter.in_hand()
    attack = rolls.pool(fighter.sheet, "dexterity", weapon.speciality)
    defence = rolls.defence_dice(fight, fighter, yielded=False)
    stats = [
        (_("Att"), _roll(attack, rolls.attack_modifiers(fight, fighter, Move("attack", None, weapon)))),
        (_("Def"), _roll(defence, rolls.defence_modifiers(fight, fighter))),
    ]
    if armour := rolls.protection(fighter):
        stats.append((_("Arm"), str(armour)))
    stats += [(term(arm.name), str(arm.damage)) for arm in sheet.weapons or sheet.arms]
    if fighter.power:
        stats.append((term("power"), str(fighter.power)))
    return Card(
        role=term("immortal") if sheet.immortal else "",
        gauges=[Gauge(term("health"), sheet.health - fighter.damage, sheet.health)],
        stats=stats,
        tags=list(_standing(fight, fighter) if fighter.status == UP else _fallen(fighter)),
    )


def _roll(dice: Dice, modifiers: Modifiers) -> str:
    bonus = sum(modifiers.values())
    return f"{dice}{signed(bonus) if bonus else ''}"


def _standing(fight: Fight, fighter: Fighter) -> Iterator[Tag]:
    if foe := fight.fighters.get(fighter.yielded_to):
        bonus = f"{fight.rules.yield_dice}d{fight.rules.die}"
        if foe.hidden or not foe.present:
            yield Tag(_("yielded: +{dice}", dice=bonus), public=True)
        else:
            yield Tag(_("yielded: +{dice} against {name}", dice=bonus, name=foe.known_as), public=True)
    if fighter.quickening_until:
        yield Tag(_("quickening: helpless"), public=True, alarming=True)
    yield from fight.system.surprise_tags(fight, fighter)
    if fighter.sheet.immortal and open_to_beheading(fight, fighter):
        yield Tag(_("can be beheaded"), alarming=True)
    if can_dodge(fight, fighter):
        yield Tag(fight.system.term("celerity"))
    elif fighter.dodges:
        yield Tag(_("celerity spent"))
    if fighter.sheet.terrain:
        yield Tag(_("terrain: {terrain}", terrain=fight.system.term(fighter.sheet.terrain)), public=True)


def _fallen(fighter: Fighter) -> Iterator[Tag]:
    if fighter.status == DOWN and fighter.sheet.immortal:
        yield Tag(_("will rise again"), public=True)
        if fighter.rises_after:
            yield Tag(_("end of round {round}", round=fighter.rises_after))
