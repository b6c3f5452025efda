"""Facing a horror: one tenacity test for each kind of creature, and what comes of failing it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from systems.core.dice.notation import parse_dice
from systems.core.dice.throws import Dice, dice
from systems.core.play.prompts import Interrupted, Roll, Rule
from systems.core.state.events import Check
from systems.core.state.fighter import DOWN, UP, Modifiers
from systems.framewerk import wording, wounds
from systems.framewerk.pool import SIDES, pool_for
from systems.framewerk.sheet import Fight, Fighter


def attribute_level(rules: Any, score: int) -> int:
    """What stands in for a skill when an attribute is tested alone."""
    level: int = score // rules.attribute_per_die
    return level


def tenacity_pool(rules: Any, fighter: Fighter) -> Dice:
    return pool_for(rules, attribute_level(rules, fighter.sheet.tenacity))


def tenacity_modifiers(fighter: Fighter) -> Modifiers:
    return fighter.with_effects({"tenacity": fighter.sheet.tenacity}, "test")


def must_face(fighter: Fighter, creature: Fighter) -> bool:
    """Horrors do not frighten one another, and nobody fears what they have not seen."""
    return (
        creature.sheet.fear > 0
        and not (fighter.sheet.fear or creature.hidden or creature.side == fighter.side)
        and creature.kind not in fighter.faced
        and creature.status == fighter.status == UP
        and not (fighter.hazard or creature.hazard)
    )


def face_horrors(fight: Fight) -> Rule[None]:
    """Everyone tests against each kind that is in sight and new to them."""
    horrors = {}
    for creature in fight.fighters.values():
        if creature.sheet.fear and creature.status == UP and not creature.hidden:
            horrors[creature.kind, creature.side] = creature
    for (kind, side), creature in horrors.items():
        for fighter in list(fight.fighters.values()):
            if fighter.side != side and kind not in fighter.faced and must_face(fighter, creature):
                with suppress(Interrupted):
                    yield from _face(fight, fighter, creature)


def _face(fight: Fight, fighter: Fighter, creature: Fighter) -> Rule[None]:
    throw = yield Roll(fighter, "resistance", tenacity_pool(fight.rules, fighter), creature)
    fighter.faced += (creature.kind,)
    check = Check(fighter, throw, tenacity_modifiers(fighter), None, creature.sheet.fear, True)
    if throw.succeeds(not throw.fumbled and check.total >= creature.sheet.fear):
        fight.tell(wording.FEAR_RESISTED, fighter, creature, check)
        return
    fight.tell(wording.FEAR_STRIKES, fighter, creature, check)
    row = Check(fighter, (yield Roll(fighter, "fear", dice(1, SIDES))), {})
    table = fight.rules.fear_table
    if row.total >= table["terrified_from"]:
        fighter.dreads += (creature.kind,)
        fight.tell(wording.TERRIFIED, fighter, creature, row)
    elif row.total >= table["faints_from"]:
        fight.tell(wording.FAINTS, fighter, None, row)
        length = Check(fighter, (yield Roll(fighter, "faint", parse_dice(fight.rules.faint_rounds))), {})
        fighter.wakes = fight.round + max(1, length.total)
        fight.tell(wording.OUT_UNTIL, fighter, None, length, round=fighter.wakes)
        fight.set_status(fighter, DOWN)
    else:
        fighter.shaken = True
        fight.tell(wording.SHAKEN, fighter, None, row)


def dreaded(fighter: Fighter, targets: Iterable[Fighter]) -> Fighter | None:
    """The first of these that terrifies the fighter."""
    return next((t for t in targets if t.sheet.fear and not t.hidden and t.kind in fighter.dreads), None)


def nerve_holds(fight: Fight, fighter: Fighter, targets: tuple[Fighter, ...]) -> Rule[bool]:
    """Whether the fighter can go through with an action against these, be it an attack or a contest."""
    # The GM may have revealed the creature after this turn began.
    for target in targets:
        if must_face(fighter, target):
            yield from face_horrors(fight)
    if fighter.status != UP:
        return False
    creature = dreaded(fighter, targets) if fighter.dreads else None
    return creature is None or (yield from dares(fight, fighter, creature))


def dares(fight: Fight, fighter: Fighter, creature: Fighter) -> Rule[bool]:
    """The test that the terrified must pass before each action against what they dread."""
    throw = yield Roll(fighter, "resistance", tenacity_pool(fight.rules, fighter), creature)
    needs = nerve_needed(fight.rules)
    check = Check(fighter, throw, tenacity_modifiers(fighter), None, needs)
    passed: bool = throw.succeeds(not throw.fumbled and check.total >= needs)
    fight.tell(wording.DARES if passed else wording.COWERS, fighter, creature, check)
    return passed


def nerve_needed(rules: Any) -> int:
    needs: int = rules.difficulties[rules.terror_test]
    return needs


def wake(fight: Fight, fighter: Fighter) -> None:
    fighter.wakes = 0
    wounds.settle(fight, fighter)
