"""A fighter's card: health, defence, armour and weapons."""

from systems.core.state.cards import Card, Gauge, Tag
from systems.core.system import surprise_tags
from systems.core.wording.language import _
from systems.generic.rolls import protection
from systems.generic.sheet import Fight, Fighter


def card(fight: Fight, fighter: Fighter) -> Card:
    sheet, health = fighter.sheet, fighter.health
    gauges = [Gauge(fight.system.term("health"), health - fighter.damage, health)] if health else []
    stats = [(_("Def"), str(sheet.defence + fighter.bonus("defence")))]
    if armour := protection(fighter):
        stats.append((_("Arm"), str(armour)))
    stats += [(fight.system.term(weapon.name), str(weapon.damage)) for weapon in sheet.weapons]
    tags = surprise_tags(fight, fighter)
    if fighter.damage and not health:
        tags.append(Tag(_("{amount} damage", amount=fighter.damage)))
    return Card(gauges=gauges, stats=stats, tags=tags)
