"""The percentile roll, which must not exceed the modified score."""

from systems.subabysse.footwork import shot_modifiers
from systems.subabysse.rules import Rules
from systems.subabysse.sheet import SHOT, Fight, Fighter
from systems.toolkit import Check, Modifiers, Move, Throw, dice

D100 = dice(1, 100, fumble=100)
D10 = dice(1, 10)
#: Grades of a roll. A success is above 0.
TOTAL_FAILURE, FAILURE, SUCCESS, TOTAL_SUCCESS = -1, 0, 1, 2


def hindered(fight: Fight, fighter: Fighter, modifiers: Modifiers) -> Modifiers:
    """Add what weighs on all of a fighter's actions."""
    if fighter.penalty:
        modifiers["wounds"] = fighter.penalty
    if fighter.off_balance_in == fight.round:
        modifiers["off balance"] = fight.rules.off_balance_penalty
    if fighter.getting_up_in == fight.round:
        modifiers["getting up"] = fight.rules.getting_up_penalty
    return modifiers


def score(fight: Fight, fighter: Fighter, tested: str, effect_key: str, modifiers: Modifiers) -> Modifiers:
    """The parts of a full score, then the modifiers and effects, held within the limit. It may be shared."""
    if fighter.effects:
        modifiers = fighter.with_effects(modifiers, effect_key)
    parts = fighter.sheet.parts[tested]
    if not modifiers:
        return parts
    total, limit = sum(modifiers.values()), fight.rules.modifier_limit
    if -limit <= total <= limit:
        return parts | modifiers
    return parts | modifiers | {"limit": (limit if total > 0 else -limit) - total}


def roll_under(fighter: Fighter, throw: Throw, parts: Modifiers) -> Check:
    return Check(fighter, throw, parts, None, None, False, True)


def grade(rules: Rules, check: Check) -> int:
    """A roll that the GM overturns is a plain success or failure."""
    throw = check.throw
    if throw.value >= rules.total_failure:
        by_the_dice = TOTAL_FAILURE
    elif throw.value <= rules.total_success:
        by_the_dice = TOTAL_SUCCESS
    else:
        by_the_dice = SUCCESS if throw.value <= check.total else FAILURE
    if throw.verdict is None or throw.verdict == (by_the_dice > FAILURE):
        return by_the_dice
    return SUCCESS if throw.verdict else FAILURE


def passes(rules: Rules, check: Check) -> bool:
    return grade(rules, check) > FAILURE


def feint_of(move: Move) -> int:
    return int(move.twists["feint"]) if "feint" in move.twists else 0


def attack_score(fight: Fight, attacker: Fighter, move: Move, covered: bool = False) -> Modifiers:
    modifiers = {"circumstance": move.modifier} if move.modifier else {}
    if move.twists:
        modifiers["feint"] = -feint_of(move)
    if fight.ground and move.weapon.kind == SHOT:
        modifiers |= shot_modifiers(fight, attacker, move)
    if covered:
        modifiers["cover"] = modifiers.get("cover", 0) + fight.rules.cover
    return score(fight, attacker, move.weapon.aptitude, "attack", hindered(fight, attacker, modifiers))


def protection(target: Fighter) -> int:
    worn = target.sheet.armour.protection
    return max(0, worn + target.bonus("armour")) if target.effects else worn
