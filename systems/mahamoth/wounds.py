"""Vitality: falling, fighting on, dying, and recovering after the scene."""

from collections.abc import Iterator
from math import ceil

from systems.mahamoth import wording
from systems.mahamoth.rules import Rules
from systems.mahamoth.sheet import HERO, RABBLE, Fight, Fighter
from systems.toolkit import DEAD, DOWN, UP, Choice, Move, Option, Rule, _

DROP_OUT, FIGHT_ON = Move("drop", detail="out"), Move("fight", detail="on")
SURVIVE, DIE = Move("survive"), Move("die")


class Collapse(Choice[Fighter, Fight]):
    __slots__ = ()
    kind = "collapse"

    def question(self) -> str:
        return _("{actor} has no vitality left: fight on?")

    def options(self) -> Iterator[Option]:
        yield Option(DROP_OUT, _("Drop out of the fight"), "g")
        yield Option(FIGHT_ON, _("Fight on, at the risk of serious wounds or death"), "f")

    def stands(self) -> bool:
        return self.actor.vitality_left() <= 0 and not self.actor.fighting_on


class Death(Choice[Fighter, Fight]):
    __slots__ = ()
    kind = "death"

    def question(self) -> str:
        return _("{actor} is dying: give up a hero point?")

    def options(self) -> Iterator[Option]:
        yield Option(SURVIVE, _("Give up a hero point for good, and live"), "v")
        yield Option(DIE, _("Die"), "g")

    def stands(self) -> bool:
        return bool(self.actor.vitality_left() < self.fight.rules.death_below)


def wounded(fight: Fight, fighter: Fighter, amount: int) -> Rule[None] | None:
    if fighter.damage < fighter.sheet.vitality:
        return None
    fighter.fighting_on = False
    return reassess(fight, fighter)


def reassess(fight: Fight, fighter: Fighter) -> Rule[None] | None:
    if fighter.status not in (UP, DOWN):
        return None
    rules, rank, vitality = fight.rules, fighter.sheet.rank, fighter.vitality_left()
    if vitality > 0:
        fighter.fighting_on = False
        fight.set_status(fighter, UP)
    elif vitality < rules.death_below and (rank == HERO or (rules.villains_die and rank != RABBLE)):
        return _face_death(fight, fighter)
    elif rank != HERO:
        fight.set_status(fighter, DOWN)
    elif fighter.status == UP and not fighter.fighting_on:
        return _face_collapse(fight, fighter)
    return None


def _face_collapse(fight: Fight, fighter: Fighter) -> Rule[None]:
    if (yield Collapse(fight, fighter)).verb == "fight":
        fighter.fighting_on = fighter.serious_wound = True
        fight.tell(wording.FIGHTS_ON, fighter)
    else:
        fight.set_status(fighter, DOWN)


def _face_death(fight: Fight, fighter: Fighter) -> Rule[None]:
    if fighter.points_left() > 0 and (yield Death(fight, fighter)).verb == "survive":
        fighter.points_lost += 1
        fighter.damage = fighter.sheet.vitality - fight.rules.death_below
        fight.tell(wording.ESCAPES_DEATH, fighter)
        fight.set_status(fighter, DOWN)
    else:
        fight.set_status(fighter, DEAD)


def recover(rules: Rules, fighter: Fighter) -> None:
    full = fighter.sheet.vitality
    if fighter.status == DOWN:
        vitality = ceil(full * rules.waking_percent / 100)
    else:
        vitality = fighter.vitality_left() + ceil(fighter.damage * rules.recovery_percent / 100)
    vitality += sum(boon.recovery for boon in fighter.sheet.boons)
    fighter.damage = full - max(1, min(vitality, full))


def rest(rules: Rules, fighter: Fighter, hours: int) -> None:
    if nights := rules.nights_in(hours):
        full = fighter.sheet.vitality
        fighter.damage = max(0, min(fighter.damage, full) - nights * ceil(full * rules.night["vitality_percent"] / 100))
        fighter.points_spent = max(0, fighter.points_spent - nights * rules.night["hero_points"])
        fighter.serious_wound = fighter.serious_wound and fighter.damage > 0
