"""A fighter's card: hit points, AC, attacks and saves, and what it has left this round."""

from collections.abc import Iterator

from systems.fifth.afflictions import is_concentrating
from systems.fifth.attack import armour_class
from systems.fifth.features import Weapon
from systems.fifth.resting import hit_dice_left
from systems.fifth.rules import SCORES
from systems.fifth.sheet import Fight, Fighter
from systems.toolkit import DOWN, N_, UP, Card, Gauge, Tag, _, signed

_SAVES = (N_("Str"), N_("Dex"), N_("Con"), N_("Int"), N_("Wis"), N_("Cha"))


def card(fight: Fight, fighter: Fighter) -> Card:
    sheet, term = fighter.sheet, fight.system.term
    role = _("CR {rating}", rating=sheet.challenge) if sheet.challenge else ""
    gauges, stats, tags = list(_gauges(fight, fighter)), list(_stats(fight, fighter)), list(_tags(fight, fighter))
    unplayed = dict.fromkeys(term(text.name) for text in sheet.texts if text.when)
    return Card(role, gauges, stats, tags, sheet.xp, list(unplayed))


def _gauges(fight: Fight, fighter: Fighter) -> Iterator[Gauge]:
    sheet, term = fighter.sheet, fight.system.term
    if most := fighter.most_hp:
        yield Gauge(term("hit points"), max(0, most - fighter.damage), most)
    for label, most, used in (
        ("legendary actions", sheet.legendary_actions, fighter.legendary_used),
        ("legendary resistances", sheet.legendary_resistances, fighter.resistances_used),
    ):
        if most:
            yield Gauge(term(label), max(0, most - used), most, pips=True)


def _stats(fight: Fight, fighter: Fighter) -> Iterator[tuple[str, str]]:
    sheet, term = fighter.sheet, fight.system.term
    yield _("AC"), str(armour_class(fighter))
    if fight.ground:
        yield term("speed"), f"{fighter.speed:g}"
    yield from ((term(weapon.name), _figures(weapon)) for weapon in sheet.weapons)
    yield from ((_(short), signed(sheet.save(score))) for short, score in zip(_SAVES, SCORES, strict=True))
    if sheet.routines:
        yield term("multiattack"), " / ".join(", ".join(map(term, routine)) for routine in sheet.routines)
    if sheet.sneak_attack:
        yield term("sneak attack"), str(sheet.sneak_attack)
    yield from ((term(trait), "") for trait in ("pack_tactics", "magic_resistance") if getattr(sheet, trait))
    yield from ((term(skill), signed(bonus)) for skill, bonus in sheet.skills.items())
    if sheet.condition_immunities:
        yield term("condition immunities"), ", ".join(map(term, sheet.condition_immunities))
    if sheet.hit_dice and sheet.death_saves:
        yield term("hit dice"), f"{len(hit_dice_left(fighter))}/{len(sheet.hit_dice.sides)}"


def _figures(weapon: Weapon) -> str:
    """The types are left to the log, for room."""
    damage = "+".join(str(part) for _type, part in weapon.damage.runs()) if weapon.damage else ""
    return f"{signed(weapon.attack)} {damage}".strip()


def _tags(fight: Fight, fighter: Fighter) -> Iterator[Tag]:
    yield from fight.system.surprise_tags(fight, fighter)
    if fighter.damage and not fighter.full_hp:
        yield Tag(_("{amount} damage", amount=fighter.damage))
    if fighter.status == DOWN and fighter.stable:
        yield Tag(_("stable"), public=True)
    elif fighter.status == DOWN:
        passed, failed = fighter.saves_passed, fighter.saves_failed
        yield Tag(_("dying: {passed} made, {failed} failed", passed=passed, failed=failed), alarming=True)
    if fighter.status == UP:
        if is_concentrating(fight, fighter):
            yield Tag(_("concentrating: {label}", label=fighter.concentrating))
        helper = fight.fighters.get(fighter.helper)
        states = {
            N_("dodging"): fighter.dodging,
            N_("readied: type react"): fighter.stance == "ready",
            N_("helped"): helper and helper.side == fighter.side,
            N_("distracted"): helper and helper.side != fighter.side,
            N_("bonus action spent"): fighter.bonus_used and fight.active == fighter.id,
            N_("reaction spent"): fighter.reacted,
        }
        yield from (Tag(_(label), public=True) for label, holds in states.items() if holds)
