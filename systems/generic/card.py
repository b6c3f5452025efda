"""A fighter's card: health, defence, armour and weapons."""

from systems.generic.attack import defence, protection
from systems.generic.sheet import Fight, Fighter
from systems.toolkit import Card, Gauge, Tag, _


def card(fight: Fight, fighter: Fighter) -> Card:
    sheet, health = fighter.sheet, fighter.health
    gauges = [Gauge(fight.system.term("health"), health - fighter.damage, health)] if health else []
    stats = [(_("Def"), str(defence(fighter)))]
    if armour := protection(fighter):
        stats.append((_("Arm"), str(armour)))
    stats += [(fight.system.term(weapon.name), str(weapon.damage)) for weapon in sheet.weapons]
    tags = fight.system.surprise_tags(fight, fighter)
    if fighter.damage and not health:
        tags.append(Tag(_("{amount} damage", amount=fighter.damage)))
    return Card(gauges=gauges, stats=stats, tags=tags)
