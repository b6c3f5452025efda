"""Rolls outside an attack."""

from systems.core import wording as common
from systems.core.commands import Override, require_standing, settle_contest
from systems.core.dice import Dice
from systems.core.errors import Illegal
from systems.core.events import Check
from systems.core.language import N_, _
from systems.core.notation import parse_dice
from systems.core.prompts import Prompt, Roll, Rule
from systems.core.words import Words
from systems.generic import wording
from systems.generic.sheet import Fight, Fighter


def _roll(fighter: Fighter, dice: Dice, modifier: int, needs: int | None, other: Fighter | None = None) -> Rule[Check]:
    throw = yield Roll(fighter, "test", dice, other)
    return Check(fighter, throw, fighter.with_effects({"circumstance": modifier}, "test"), needs=needs)


def test(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    fighter = words.own_fighter(leave=1)
    require_standing(fighter)
    dice, modifier = parse_dice(words.word()), words.modifier() or 0
    needs = words.number() if words.accept("against") or words else None
    words.end()
    check = yield from _roll(fighter, dice, modifier, needs)
    if needs is None:
        fight.tell(wording.ROLLS_TEST, fighter, None, check, total=check.total)
    else:
        passed = check.throw.succeeds(check.total >= needs)
        fight.tell(common.TEST_PASSED if passed else common.TEST_FAILED, fighter, None, check, tested=dice.to_throw)


def contest(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    first, first_dice = words.fighter(leave=3), parse_dice(words.word())
    words.accept("against")
    second, second_dice = words.fighter(leave=1), parse_dice(words.word())
    words.end()
    require_standing(first)
    require_standing(second)
    if first is second:
        raise Illegal(_("A contest takes two fighters."))
    margin = verdict = 0
    for fighter, dice, other, sign in ((first, first_dice, second, 1), (second, second_dice, first, -1)):
        check = yield from _roll(fighter, dice, 0, None, other)
        fight.tell(wording.ROLLS_TEST, fighter, None, check, total=check.total)
        margin += sign * check.total
        if check.throw.verdict is not None:
            verdict = sign if check.throw.verdict else -sign
    settle_contest(fight, first, second, verdict or margin)


COMMANDS = (
    Override("test NAME DICE [+N|-N] [against N]", N_("Roll outside an attack."), test, for_players=True),
    Override("contest NAME DICE against TARGET DICE", N_("Two fighters roll; the higher total wins."), contest),
)
