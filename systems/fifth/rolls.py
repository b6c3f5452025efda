"""The d20 with its advantage, and the checks and saving throws that are made with it."""

from collections.abc import Callable, Iterator, Sized

from systems.fifth import wording
from systems.fifth.conditions import LIMP, POOR_CHECKS, POOR_DEXTERITY, POOR_SAVES, plight
from systems.fifth.rules import SCORES, SHORT_SCORES
from systems.fifth.sheet import SKILLS, Fight, Fighter
from systems.toolkit import Choice, Dice, Illegal, Move, Option, Rule, Test, Words, _, dice, parse_dice, places

D20 = dice(1, 20)
_BETTER, _WORSE = dice(2, 20, 1), dice(2, 20, -1)
ADVANTAGE, DISADVANTAGE, MAGICAL = "advantage", "disadvantage", "magical"
RESIST, DECLINE = Move("resist"), Move("decline")
#: As a share of the hit points left.
_WORTH_RESISTING = 1 / 4


def d20(advantage: Sized | bool, disadvantage: Sized | bool) -> Dice:
    return D20 if bool(advantage) == bool(disadvantage) else _BETTER if advantage else _WORSE


def is_helped(fight: Fight, fighter: Fighter, by_side: str) -> bool:
    helper = fight.fighters.get(fighter.helper)
    return helper is not None and helper.side == by_side


def check(
    fight: Fight, fighter: Fighter, tested: str, needs: int | None, said: tuple[str, ...] = (), modifier: int = 0
) -> Test:
    """Of a score or a skill. `said` has the words that came with it, such as `advantage`."""
    helped = is_helped(fight, fighter, fighter.side)
    rolled = d20(ADVANTAGE in said or helped, DISADVANTAGE in said or POOR_CHECKS in plight(fighter))
    own = fighter.with_effects({tested: fighter.sheet.skill(tested), "circumstance": modifier}, "test")
    return Test(fighter, "test", rolled, None, own, needs=needs)


def save(
    fight: Fight, fighter: Fighter, score: str, needs: int | None, said: tuple[str, ...] = (), modifier: int = 0
) -> Test:
    traits, nimble = plight(fighter), score == "dexterity"
    if LIMP in traits and (nimble or score == "strength"):
        return Test(fighter, "resistance", parse_dice("0"), None, {}, needs=max(1, needs or 1))
    advantage = ADVANTAGE in said or (MAGICAL in said and fighter.sheet.magic_resistance)
    disadvantage = DISADVANTAGE in said or POOR_SAVES in traits
    own = {score: fighter.sheet.save(score), "circumstance": modifier}
    if nimble:
        advantage, disadvantage = advantage or fighter.dodging, disadvantage or POOR_DEXTERITY in traits
        own["cover"] = _cover(fight, fighter) if fight.ground else 0
    own = fighter.with_effects(own, "test")
    return Test(fighter, "resistance", d20(advantage, disadvantage), None, own, needs=needs)


def _cover(fight: Fight, fighter: Fighter) -> int:
    """Against whoever is acting."""
    source = next((f for f in fight.fighters.values() if f.out_of_turn), fight.fighters.get(fight.active))
    return fight.rules.cover.get(places.cover_of(fight, source, fighter), 0) if source and not source.hazard else 0


def read_roll(fight: Fight, fighter: Fighter, words: Words, usual: str) -> tuple[str, Callable[[], Test]]:
    """Read `SCORE|SKILL [save|check] [+N] [advantage|disadvantage] [magical] [against N]`.

    A score that says neither `save` nor `check` is the `usual` one.
    """
    tested = words.accept(*SHORT_SCORES) or words.choice([*SCORES, *{**SKILLS, **fighter.sheet.skills}])
    tested = SHORT_SCORES.get(tested, tested)
    sort = words.accept("save", "saving throw", "check") or (usual if tested in SCORES else "check")
    if sort != "check" and tested not in SCORES:
        raise Illegal(_("A saving throw is made with one of the six scores."))
    said: tuple[str, ...] = ()
    needs, modifier = None, 0
    while words:
        if (more := words.modifier()) is not None:
            modifier += more
        elif word := words.accept(ADVANTAGE, DISADVANTAGE, MAGICAL):
            said += (word,)
        elif needs is None and (words.accept("against", "dc") or words.sees_number()):
            words.accept("dc")
            needs = words.number(1, 99)
        else:
            break
    roll = check if sort == "check" else save
    return tested, lambda: roll(fight, fighter, tested, needs, said, modifier)


class Resistance(Choice[Fighter, Fight]):
    __slots__ = ("_damage",)
    kind = "resistance"

    def __init__(self, fight: Fight, actor: Fighter, damage: int | None) -> None:
        super().__init__(fight, actor)
        self._damage = damage

    def default(self) -> Move:
        """They are kept for effects, and for damage that matters."""
        left = self.actor.most_hp - self.actor.damage
        return RESIST if self._damage is None or self._damage >= left * _WORTH_RESISTING else DECLINE

    def question(self) -> str:
        return _("{actor} fails the save. Use a legendary resistance?")

    def options(self) -> Iterator[Option]:
        left = self.actor.sheet.legendary_resistances - self.actor.resistances_used
        yield Option(RESIST, _("Succeed instead ({left} left)", left=left), "r")
        yield Option(DECLINE, _("Fail the save"), "f")


def resists_anyway(fight: Fight, fighter: Fighter, damage: int | None = None) -> Rule[bool]:
    if fighter.resistances_used >= fighter.sheet.legendary_resistances:
        return False
    if (yield Resistance(fight, fighter, damage)).verb != RESIST.verb:
        return False
    fighter.resistances_used += 1
    fight.tell(wording.LEGENDARY_RESISTANCE, fighter)
    return True
