"""Rolls outside an attack."""

from systems.generic import wording
from systems.generic.sheet import Fight, Fighter
from systems.toolkit import (
    N_,
    Check,
    Dice,
    Override,
    Prompt,
    Rule,
    Test,
    Words,
    oppose,
    parse_dice,
    require_rivals,
    roll_test,
    settle_test,
)


def _contend(fight: Fight, fighter: Fighter, dice: Dice, rival: Fighter) -> Rule[Check]:
    check = yield from roll_test(lambda: Test(fighter, "test", dice, rival, fighter.with_effects({}, "test")))
    fight.tell(wording.ROLLS_TEST, fighter, None, check, total=check.total)
    return check


def test(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    fighter = words.own_fighter(leave=1)
    fighter.require_alive()
    declared = fight.system.read_test(fight, fighter, words)
    words.end()
    check = yield from roll_test(declared)
    if check.needs is None:
        fight.tell(wording.ROLLS_TEST, fighter, None, check, total=check.total)
    else:
        settle_test(fight, check, check.throw.dice.to_throw)


def contest(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    first, first_dice = words.fighter(leave=3), parse_dice(words.word())
    words.accept("against")
    second, second_dice = words.fighter(leave=1), parse_dice(words.word())
    words.end()
    require_rivals(first, second)
    return oppose(fight, _contend(fight, first, first_dice, second), _contend(fight, second, second_dice, first))


COMMANDS = (
    Override("test NAME DICE [+N|-N] [against N]", N_("Roll outside an attack."), test, for_players=True),
    Override("contest NAME DICE against TARGET DICE", N_("Two fighters roll; the higher total wins."), contest),
)
