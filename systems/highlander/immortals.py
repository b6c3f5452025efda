"""Healing, rising again, beheading, the quickening and holy ground."""

from systems.highlander import wording
from systems.highlander.sheet import Fight, Fighter, scene_at
from systems.toolkit import DEAD, DOWN, UP, Check, Interrupted, Roll, Rule, parse_dice


def lies_open(fighter: Fighter) -> bool:
    """A fallen immortal, in plain sight."""
    return fighter.status == DOWN and fighter.sheet.immortal and not fighter.hidden


def at_mercy_of(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The fallen immortals whose head this fighter could take."""
    if not fighter.sheet.blade:
        return []
    return [other for other in fight.fighters.values() if other.side != fighter.side and lies_open(other)]


def awaits_fate(fight: Fight, fighter: Fighter) -> bool:
    return lies_open(fighter) and any(
        foe.status == UP
        and foe.side != fighter.side
        and foe.sheet.blade
        and not foe.hazard
        and foe.id not in fighter.spared_by
        for foe in fight.fighters.values()
    )


def spare(fight: Fight, victor: Fighter, fallen: Fighter) -> None:
    fallen.spared_by += (victor.id,)
    fight.reconsider()
    fight.tell(wording.SPARES, victor, fallen)


def behead(fight: Fight, victor: Fighter, fallen: Fighter) -> None:
    """The stroke that needs no roll."""
    if victor.hidden:
        fight.bring_into_view(victor)
    note_sacrilege(fight, victor, fallen)
    take_head(fight, victor, fallen)


def take_head(fight: Fight, victor: Fighter, loser: Fighter) -> None:
    fight.tell(wording.BEHEADS, victor, loser)
    fight.set_status(loser, DEAD)
    if victor.sheet.immortal and loser.sheet.immortal:
        victor.quickening_until = fight.round + fight.rules.quickening_rounds
        victor.power_coming += loser.power + loser.power_coming
        fight.tell(wording.QUICKENING, victor)


def end_quickening(fighter: Fighter) -> None:
    fighter.power_gained += fighter.power_coming
    fighter.quickening_until = fighter.power_coming = fighter.damage = 0


def mend(fight: Fight, fighter: Fighter) -> None:
    """What the end of a round does for one who is standing, or down."""
    if 0 < fighter.quickening_until <= fight.round:
        end_quickening(fighter)
        fight.tell(wording.QUICKENED, fighter, power=fighter.power)
        fight.set_status(fighter, UP)
    elif not fighter.sheet.immortal:
        return
    elif fighter.status == UP:
        if fighter.damage and fight.rules.regeneration:
            fight.mend(fighter, fight.rules.regeneration, wording.REGENERATES)
    elif 0 < fighter.rises_after <= fight.round:
        health = fighter.sheet.health
        fighter.damage = health - max(1, health * fight.rules.rising_percent // 100)
        fight.set_status(fighter, UP)


def roll_rising(fight: Fight, fallen: Fighter) -> Rule[None]:
    try:
        check = Check(fallen, (yield Roll(fallen, "rising", parse_dice(fight.rules.rising_rounds))), {})
    except Interrupted:
        return
    fallen.rises_after = fight.round + max(0, check.total)
    fight.tell(wording.WILL_RISE, fallen, None, check, round=fallen.rises_after)


def warn_of_holy_ground(fight: Fight, fighter: Fighter) -> None:
    """As a turn begins, so that the GM can speak before the blow."""
    if fighter.sheet.immortal and (
        any(foe.sheet.immortal for foe in fight.foes(fighter)) or at_mercy_of(fight, fighter)
    ):
        fight.tell(wording.HOLY_GROUND, fighter)


def note_sacrilege(fight: Fight, attacker: Fighter, target: Fighter) -> None:
    immortals = attacker.sheet.immortal and target.sheet.immortal
    if immortals and (scene_at(fight, attacker).holy_ground or scene_at(fight, target).holy_ground):
        fight.tell(wording.SACRILEGE, attacker, target)
