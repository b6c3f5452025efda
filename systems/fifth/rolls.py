"""The d20 with its advantage, and the checks and saving throws that are made with it."""

from collections.abc import Iterable, Iterator, Sized
from functools import lru_cache, partial
from typing import NamedTuple

from systems import toolkit as core
from systems.fifth import wording
from systems.fifth.conditions import GAME, LIMP, POOR_CHECKS, POOR_DEXTERITY, POOR_SAVES, plight
from systems.fifth.rules import SCORES, SHORT_SCORES
from systems.fifth.sheet import SKILLS, Fight, Fighter
from systems.toolkit import Check, Choice, Dice, Illegal, Malformed, Move, Option, Rule, Test, Words, _, dice, places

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


class _Named(Test):
    """A player with real dice must be told which save or check it is."""

    __slots__ = ()

    @property
    def called(self) -> str:
        tested = core.term(next(iter(self.own)), GAME).replace("_", " ")
        return (_("the {tested} check") if self.purpose == "test" else _("the {tested} save")).format(tested=tested)


class Trial(NamedTuple):
    """A check of a score or a skill, or a saving throw, whoever makes it."""

    tested: str
    needs: int | None = None
    is_save: bool = False
    #: The words that came with it, such as `advantage`.
    said: tuple[str, ...] = ()
    modifier: int = 0

    def test(self, fight: Fight, fighter: Fighter) -> Test:
        tested, said, traits, sheet = self.tested, self.said, plight(fighter), fighter.sheet
        if self.is_save and LIMP in traits and tested in ("strength", "dexterity"):
            return Test(fighter, "resistance", core.parse_dice("0"), None, {}, needs=max(1, self.needs or 1))
        own = {tested: sheet.save(tested) if self.is_save else sheet.skill(tested), "circumstance": self.modifier}
        if not self.is_save:
            good, bad = is_helped(fight, fighter, fighter.side), POOR_CHECKS in traits
        else:
            good, bad = MAGICAL in said and sheet.magic_resistance, POOR_SAVES in traits
            if tested == "dexterity":
                good, bad = good or fighter.dodging, bad or POOR_DEXTERITY in traits
                own["cover"] = _cover(fight, fighter) if fight.ground else 0
        purpose, sort = ("resistance", "save") if self.is_save else ("test", "check")
        rolled = d20(good or ADVANTAGE in said, bad or DISADVANTAGE in said)
        own = fighter.with_effects(fighter.with_effects(own, "test"), sort)
        return _Named(fighter, purpose, rolled, None, own, needs=self.needs)

    def roll(self, fight: Fight, fighter: Fighter) -> Rule[Check]:
        """A check uses up a friend's help."""
        check = yield from core.roll_test(partial(self.test, fight, fighter))
        if not self.is_save and is_helped(fight, fighter, fighter.side):
            fighter.helper = ""
        return check

    def made(self, fight: Fight, fighter: Fighter, rival: Fighter | None = None) -> Rule[Check]:
        """Rolled, and told."""
        check = yield from self.roll(fight, fighter)
        if rival:
            fight.tell(core.events.CONTENDS, fighter, rival, check, tested=self.tested)
        elif check.needs is None:
            fight.tell(wording.ROLLS_TEST, fighter, None, check, tested=self.tested, total=check.total)
        elif self.is_save:
            fight.tell(wording.SAVES if check.passed else wording.FAILS_SAVE, fighter, None, check, tested=self.tested)
        else:
            core.settle_test(fight, check, self.tested)
        return check


def _cover(fight: Fight, fighter: Fighter) -> int:
    """Against whoever is acting."""
    source = next((f for f in fight.fighters.values() if f.out_of_turn), fight.fighters.get(fight.active))
    return fight.rules.cover.get(places.cover_of(fight, source, fighter), 0) if source and not source.hazard else 0


def read_trial(words: Words, skills: Iterable[str], usual: str) -> Trial:
    """Read `SCORE|SKILL [save|check] [+N] [advantage|disadvantage] [magical] [against N]`.

    A score that says neither `save` nor `check` is the `usual` one. `skills` are a sheet's own.
    """
    tested = words.accept(*SHORT_SCORES) or words.choice([*SCORES, *dict.fromkeys((*SKILLS, *skills))])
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
    return Trial(tested, needs, sort != "check", said, modifier)


@lru_cache(maxsize=1024)
def save_in(text: str, skills: tuple[str, ...]) -> Trial:
    """A sheet's `resist`, or an effect's `until passes`. A simulation meets the same few over and over."""
    words = Words(text, {}, GAME, any_language=True)
    trial = read_trial(words, skills, "save")
    words.end()
    if trial.needs is None:
        raise Malformed(_("Say what the save needs, as in: dexterity against 14"))
    return trial


class Resistance(Choice[Fighter, Fight]):
    __slots__ = ("_damage",)
    kind = "resistance"
    part_of_action = True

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
