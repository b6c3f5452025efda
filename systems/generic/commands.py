"""Rolls outside an attack."""

from systems.core.dice.notation import parse_dice
from systems.core.dice.throws import Dice
from systems.core.play.commands import Override, oppose, require_rivals, require_standing, settle_test
from systems.core.play.prompts import Prompt, Roll, Rule
from systems.core.play.words import Words
from systems.core.state.events import Check
from systems.core.wording.language import N_
from systems.generic import wording
from systems.generic.sheet import Fight, Fighter


def _roll(fighter: Fighter, dice: Dice, modifier: int, other: Fighter | None = None) -> Rule[Check]:
    throw = yield Roll(fighter, "test", dice, other)
    return Check(fighter, throw, fighter.with_effects({"circumstance": modifier}, "test"))


def _contend(fight: Fight, fighter: Fighter, dice: Dice, rival: Fighter) -> Rule[Check]:
    check = yield from _roll(fighter, dice, 0, rival)
    fight.tell(wording.ROLLS_TEST, fighter, None, check, total=check.total)
    return check


def test(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    fighter = words.own_fighter(leave=1)
    require_standing(fighter)
    dice, modifier = parse_dice(words.word()), words.modifier() or 0
    needs = words.number() if words.accept("against") or words else None
    words.end()
    check = yield from _roll(fighter, dice, modifier)
    if needs is None:
        fight.tell(wording.ROLLS_TEST, fighter, None, check, total=check.total)
    else:
        settle_test(fight, check, needs, dice.to_throw)


def contest(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    first, first_dice = words.fighter(leave=3), parse_dice(words.word())
    words.accept("against")
    second, second_dice = words.fighter(leave=1), parse_dice(words.word())
    words.end()
    require_standing(first)
    require_standing(second)
    require_rivals(first, second)
    return oppose(fight, _contend(fight, first, first_dice, second), _contend(fight, second, second_dice, first))


COMMANDS = (
    Override("test NAME DICE [+N|-N] [against N]", N_("Roll outside an attack."), test, for_players=True),
    Override("contest NAME DICE against TARGET DICE", N_("Two fighters roll; the higher total wins."), contest),
)
