"""Hit points: rolling them, dropping to 0, death saves, and coming back."""

from systems.fifth import wording
from systems.fifth.afflictions import keep_concentrating, let_go
from systems.fifth.conditions import POOR_SAVES, plight
from systems.fifth.features import FALLS, HURT
from systems.fifth.reminders import remind
from systems.fifth.rolls import d20
from systems.fifth.sheet import Fight, Fighter
from systems.toolkit import DEAD, DOWN, UP, Check, Effect, RolledHealth, Rule, Test, give_effect, roll_test

HIT_POINTS = RolledHealth("full_hp", "hp", wording.HIT_POINTS)


def wounded(fight: Fight, fighter: Fighter, amount: int, fails: int = 1) -> Rule[None] | None:
    """`fails` is what the blow costs in death saves, for one who is at 0 already."""
    most = fighter.most_hp
    if fight.events is not None and fighter.status == UP and fighter.reminded != fight.round and fighter.sheet.texts:
        fighter.reminded = fight.round
        remind(fight, fighter, HURT)
    if not most or fighter.damage < most:
        return keep_concentrating(fight, fighter, amount) if fighter.concentrating else None
    left_over, fighter.damage = fighter.damage - most, most
    if fighter.sheet.death_saves and left_over >= most and fighter.status in (UP, DOWN):
        fight.tell(wording.MASSIVE_DAMAGE, fighter)
        fall(fight, fighter, DEAD)
    elif fighter.status == UP:
        fall(fight, fighter, DOWN if fighter.sheet.death_saves else DEAD)
    elif fighter.status == DOWN:
        _fail(fight, fighter, fails, None)
    return None


def fall(fight: Fight, fighter: Fighter, status: str) -> None:
    fighter.saves_passed = fighter.saves_failed = 0
    fighter.stable, fighter.stance = False, ""
    fight.set_status(fighter, status)
    let_go(fight, fighter)
    remind(fight, fighter, FALLS)


def reassess(fight: Fight, fighter: Fighter) -> Rule[None]:
    yield from HIT_POINTS.find(fight, fighter) or ()
    most = fighter.most_hp
    if fighter.status == UP and 0 < most <= fighter.damage:
        fighter.damage = most
        stable = fighter.stable
        fall(fight, fighter, DOWN if fighter.sheet.death_saves else DEAD)
        fighter.stable = stable
    elif fighter.status == DOWN and fighter.damage < most:
        revive(fight, fighter)


def revive(fight: Fight, fighter: Fighter, prone: bool = True) -> None:
    was_down = prone and fighter.status == DOWN
    if fighter.full_hp:
        fighter.damage = min(fighter.damage, fighter.most_hp - 1)
    fighter.saves_passed = fighter.saves_failed = 0
    fighter.stable = False
    fight.set_status(fighter, UP)
    if was_down and "prone" not in fighter.sheet.condition_immunities:
        give_effect(fight, fighter, Effect("prone"))


def death_save(fight: Fight, fighter: Fighter) -> Rule[None]:
    def declare() -> Test:
        own = fighter.with_effects(fighter.with_effects({}, "test"), "save")
        rolled = d20(False, POOR_SAVES in plight(fighter))
        return Test(fighter, "death", rolled, None, own, needs=fight.rules.death_save_dc)

    if fighter.stable or not fighter.sheet.death_saves:
        return
    check = yield from roll_test(declare)
    natural, most = check.throw.value, fight.rules.death_saves
    if fighter.stable:
        return
    if not check.throw.succeeds(natural == 20 or (natural != 1 and check.passed)):
        _fail(fight, fighter, 2 if natural == 1 else 1, check)
    elif natural == 20:
        fight.tell(wording.RALLIES, fighter, None, check)
        fight.mend(fighter, 1)
        revive(fight, fighter)
    else:
        fighter.saves_passed += 1
        fight.tell(wording.DEATH_SAVE_PASSED, fighter, None, check, count=fighter.saves_passed, most=most)
        if fighter.saves_passed >= most:
            stabilise(fight, fighter)


def _fail(fight: Fight, fighter: Fighter, times: int, check: Check | None) -> None:
    most = fight.rules.death_saves
    fighter.stable, fighter.saves_failed = False, min(most, fighter.saves_failed + times)
    fight.tell(wording.DEATH_SAVE_FAILED, fighter, None, check, count=fighter.saves_failed, most=most)
    if fighter.saves_failed >= most:
        fight.set_status(fighter, DEAD)


def stabilise(fight: Fight, fighter: Fighter) -> None:
    fighter.saves_passed = fighter.saves_failed = 0
    fighter.stable = True
    fight.tell(wording.STABLE, fighter)
