"""What an ability, or a weapon's rider, does: damage rolled once, then each target's test, then any effect."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

from systems.core.play.effect_dice import draws_of
from systems.core.play.effect_words import inflict
from systems.core.play.fight import Fight
from systems.core.play.harm import amounts_through, harm_by_dice
from systems.core.play.prompts import Interrupted, Rule, Test, roll_test
from systems.core.play.words import Words
from systems.core.sheets.abilities import Payload
from systems.core.state import common_events as common
from systems.core.state.fighter import DEAD, Fighter


def resistance(fight: Fight, fighter: Fighter, text: str) -> Callable[[], Test]:
    """The test that a file or an effect gives in words. Raises `Refused` if the game cannot read them."""
    words = Words(text, {}, fight.system.name, any_language=True)
    declare = fight.system.read_test(fight, fighter, words)
    words.end()

    def resisting() -> Test:
        test = declare()
        test.purpose = "resistance"
        return test

    return resisting


def withstands(fight: Fight, fighter: Fighter, text: str, label: str, damage: int | None = None) -> Rule[bool]:
    declare = resistance(fight, fighter, text)
    check = yield from roll_test(declare)
    passed = bool(declare().then(check))
    fight.tell(common.WITHSTANDS if passed else common.SUCCUMBS, fighter, None, check, label=label)
    return passed or (yield from fight.system.resists_anyway(fight, fighter, damage))


def deliver(fight: Fight, source: Fighter, payload: Payload, label: str, targets: Sequence[Fighter]) -> Rule[None]:
    throw = None
    if dice := payload.damage:
        check = yield from roll_test(lambda: Test(source, "damage", dice, None, {}))
        fight.tell(common.ROLLS, source, None, check, purpose="damage")
        throw = check.throw
    at_stake = throw.total // (1 + payload.half) if throw and not payload.inflicts else None
    for target in targets:
        if not target.present or target.status == DEAD:
            continue
        with suppress(Interrupted):
            resisted = bool(payload.resist) and (yield from withstands(fight, target, payload.resist, label, at_stake))
            if throw and (payload.half or not resisted):
                yield from harm_by_dice(fight, target, throw, source, half=resisted) or ()
            if payload.inflicts and not resisted and target.status != DEAD:
                inflict(fight, target, payload.inflicts, source)


def expected_of(fight: Fight, payload: Payload, target: Fighter) -> tuple[Fraction, Fraction]:
    """The chance that the target does not resist, and the damage that it can expect."""
    resists = _chance_to_pass(fight, target, payload.resist) if payload.resist else Fraction(0)
    damage = Fraction(0)
    if payload.damage:
        damage = (1 - resists) * amounts_through(payload.damage, 0, None, target.sheet)[1]
        if payload.half:
            damage += resists * amounts_through(payload.damage, 0, None, target.sheet, half=True)[1]
    return 1 - resists, damage


def _chance_to_pass(fight: Fight, fighter: Fighter, text: str) -> Fraction:
    twin, chance = fighter.copy(), Fraction(0)
    for share, twin.effects in draws_of(fighter, ("test", "save")):
        chance += share * resistance(fight, twin, text)().chance()
    return chance
