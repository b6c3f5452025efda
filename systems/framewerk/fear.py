"""Facing a horror: one tenacity test for each kind of creature, and what comes of failing it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from systems.framewerk import wording, wounds
from systems.framewerk.pool import SIDES, pool_for
from systems.framewerk.rules import Rules
from systems.framewerk.sheet import Fight, Fighter
from systems.toolkit import DOWN, UP, Check, Dice, Interrupted, Modifiers, Roll, Rule, Test, dice, parse_dice, roll_test


def attribute_level(rules: Rules, score: int) -> int:
    """What stands in for a skill when an attribute is tested alone."""
    return score // rules.attribute_per_die


def tenacity_pool(rules: Rules, fighter: Fighter) -> Dice:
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
    pool = tenacity_pool(fight.rules, fighter)
    check = yield from roll_test(
        lambda: Test(
            fighter,
            "resistance",
            pool,
            creature,
            tenacity_modifiers(fighter),
            needs=creature.sheet.fear,
            secret_need=True,
        )
    )
    fighter.faced += (creature.kind,)
    if check.passed:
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


def nerve_test(rules: Rules, fighter: Fighter, creature: Fighter, then: Callable[[Check], object] = bool) -> Test:
    """What the terrified must pass before each action against what they dread."""
    pool, needs = tenacity_pool(rules, fighter), rules.difficulties[rules.terror_test]
    return Test(fighter, "resistance", pool, creature, tenacity_modifiers(fighter), then, needs=needs)


def nerve_holds(fight: Fight, fighter: Fighter, targets: Sequence[Fighter]) -> Rule[bool]:
    """Whether the fighter can go through with a contest or an ability against these."""
    if any(must_face(fighter, target) for target in targets):
        yield from face_horrors(fight)
    if fighter.status != UP or not (creature := dreaded(fighter, targets)):
        return fighter.status == UP
    check = yield from roll_test(lambda: nerve_test(fight.rules, fighter, creature))
    fight.tell(wording.DARES if check.passed else wording.COWERS, fighter, creature, check)
    return check.passed


def wake(fight: Fight, fighter: Fighter) -> None:
    fighter.wakes = 0
    wounds.settle(fight, fighter)
