"""Short and long rests."""

from systems.fifth import wording
from systems.fifth.afflictions import ease_exhaustion
from systems.fifth.sheet import Fight, Fighter
from systems.fifth.wounds import reassess
from systems.toolkit import DOWN, UP, Check, Roll, Rule, Test, dice, roll_test


def hit_dice_left(fighter: Fighter) -> list[int]:
    """The sides of each, the largest last."""
    sides = sorted(fighter.sheet.hit_dice.sides) if fighter.sheet.hit_dice else []
    return sides[: max(0, len(sides) - fighter.hit_dice_used)]


def rest(fight: Fight, fighter: Fighter, hours: float) -> Rule[None]:
    if fighter.status == DOWN and hours >= 1:
        # The stable wake after 1d4 hours, and only then start to rest.
        waited = Check(fighter, (yield Roll(fighter, "hours", dice(1, 4))), {})
        fight.tell(wording.COMES_ROUND, fighter, None, waited, total=waited.total)
        hours -= waited.total
        if hours >= 0:
            fight.mend(fighter, 1)
            reassess(fight, fighter)
    if fighter.status != UP or hours < 1:
        return
    is_long, sheet = hours >= fight.rules.long_rest_hours, fighter.sheet
    refilled = [
        name for name, counter in sheet.counters.items() if (counter.refill and is_long) or name in sheet.short_rest
    ]
    fighter.counters_used = tuple(pair for pair in fighter.counters_used if pair[0] not in refilled or pair[1] < 0)
    if is_long:
        _sleep(fight, fighter)
    else:
        yield from _spend_hit_dice(fight, fighter)


def _sleep(fight: Fight, fighter: Fighter) -> None:
    ease_exhaustion(fight, fighter)
    if fighter.damage:
        fight.mend(fighter, fighter.damage)
    in_all = len(fighter.sheet.hit_dice.sides) if fighter.sheet.hit_dice else 0
    fighter.hit_dice_used = max(0, fighter.hit_dice_used - max(1, in_all // 2))
    fighter.resistances_used = fighter.temp_health = 0


def _spend_hit_dice(fight: Fight, fighter: Fighter) -> Rule[None]:
    own = {"constitution": fighter.sheet.modifier("constitution")}
    while (left := hit_dice_left(fighter)) and fighter.damage >= max(1, (left[-1] + 1) / 2 + own["constitution"]):
        check = yield from roll_test(lambda: Test(fighter, "healing", dice(1, left[-1]), None, own))
        fighter.hit_dice_used += 1
        fight.tell(wording.HIT_DIE, fighter, None, check)
        fight.mend(fighter, max(0, check.total))
