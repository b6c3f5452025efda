"""Short and long rests."""

from systems.fifth import wording
from systems.fifth.afflictions import ease_exhaustion
from systems.fifth.conditions import FATAL_EXHAUSTION
from systems.fifth.sheet import Fight, Fighter
from systems.fifth.wounds import revive
from systems.toolkit import DOWN, Check, Roll, Rule, Supplies, dice


def hit_dice_left(fighter: Fighter) -> list[int]:
    """The sides of each, the largest last."""
    sides = sorted(fighter.sheet.hit_dice.sides) if fighter.sheet.hit_dice else []
    return sides[: max(0, len(sides) - fighter.hit_dice_used)]


def rest(fight: Fight, fighter: Fighter, hours: int) -> Rule[None]:
    if fighter.status == DOWN:
        # One at 0 wakes after 1d4 hours, and only then starts to rest. For a night's sleep, the party waits.
        waited = Check(fighter, (yield Roll(fighter, "hours", dice(1, 4))), {})
        fight.tell(wording.COMES_ROUND, fighter, None, waited, total=waited.total)
        fighter.stable, hours = True, hours if fight.rules.nights_in(hours) else hours - waited.total
        if hours >= 0:
            revive(fight, fighter, prone=False)
    if hours < 1:
        return
    short = fighter.sheet.short_rest
    fighter.counters_used = tuple((name, gone) for name, gone in fighter.counters_used if name not in short or gone < 0)
    if nights := fight.rules.nights_in(hours):
        _sleep(fight, fighter, nights)
    else:
        yield from _spend_hit_dice(fight, fighter)


def _sleep(fight: Fight, fighter: Fighter, nights: int) -> None:
    for _night in range(min(nights, FATAL_EXHAUSTION)):
        ease_exhaustion(fight, fighter)
    in_all = len(fighter.sheet.hit_dice.sides) if fighter.sheet.hit_dice else 0
    fighter.hit_dice_used = max(0, fighter.hit_dice_used - nights * max(1, in_all // 2))
    fighter.damage = fighter.resistances_used = fighter.temp_health = 0


def _spend_hit_dice(fight: Fight, fighter: Fighter) -> Rule[None]:
    own = {"constitution": fighter.sheet.modifier("constitution")}
    while (left := hit_dice_left(fighter)) and fighter.damage >= max(1, (left[-1] + 1) / 2 + own["constitution"]):
        check = Check(fighter, (yield Roll(fighter, "healing", dice(1, left[-1]))), own)
        fighter.hit_dice_used += 1
        fighter.damage = max(0, fighter.damage - max(0, check.total))
        fight.tell(wording.HIT_DIE, fighter, None, check)


def supplies(fighter: Fighter) -> Supplies:
    sheet, found = fighter.sheet, {}
    if sheet.hit_dice and sheet.death_saves:
        found["hit_dice"] = len(hit_dice_left(fighter)), len(sheet.hit_dice.sides)
    if most := sheet.legendary_resistances:
        found["legendary_resistances"] = max(0, most - fighter.resistances_used), most
    return found
