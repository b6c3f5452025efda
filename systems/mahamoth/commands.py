"""Rolls outside an attack, and how a fighter stands between turns."""

from typing import NamedTuple

from systems.core.dice.throws import Throw
from systems.core.play.commands import Override, require_rivals, require_standing, settle_contest
from systems.core.play.prompts import Prompt, Roll, Rule
from systems.core.play.words import Words
from systems.core.state import common_events as common
from systems.core.state.fighter import Modifiers
from systems.core.wording.language import N_
from systems.mahamoth import wording
from systems.mahamoth.gear import ABILITIES, ATTRIBUTES
from systems.mahamoth.rolls import LEGENDARY, Outcomes, attempt, judge, two_dice
from systems.mahamoth.sheet import Fight, Fighter
from systems.mahamoth.terms import Terms, against
from systems.mahamoth.twists import standing_twists

_TEST = Outcomes((common.TEST_FAILED, common.TEST_PASSED, wording.HEROIC_TEST), "tested")
_CONTEST = Outcomes((common.CONTENDS, common.CONTENDS, common.CONTENDS), "tested")


class Effort(NamedTuple):
    """What one fighter brings to a test."""

    fighter: Fighter
    attribute: str
    #: A career or a combat ability; empty if none fits.
    skill: str
    circumstance: int
    extra_dice: int
    perception: bool

    def modifiers(self) -> Modifiers:
        fighter, sheet = self.fighter, self.fighter.sheet
        modifiers = {self.attribute: fighter.score(self.attribute)}
        if self.skill:
            modifiers[self.skill] = (
                getattr(sheet, self.skill) if self.skill in ABILITIES else sheet.careers.get(self.skill, 0)
            )
        if self.perception:
            modifiers |= {piece.name: piece.perception for piece in sheet.armour}
        return fighter.with_effects({**modifiers, "circumstance": self.circumstance}, "test")


def _read_effort(fighter: Fighter, words: Words) -> Effort:
    """Read `ATTRIBUTE [CAREER|ABILITY] [+N|-N] [boon] [flaw] [perception]`."""
    require_standing(fighter)
    attribute, skill, circumstance = words.choice(ATTRIBUTES), "", 0
    marks: list[str] = []
    while words and not words.sees("against"):
        if (amount := words.modifier()) is not None:
            circumstance += amount
            continue
        skills = () if skill else (*fighter.sheet.careers, *ABILITIES)
        word = words.choice((*skills, *(mark for mark in ("boon", "flaw", "perception") if mark not in marks)))
        if word in skills:
            skill = word
        else:
            marks.append(word)
    extra = ("boon" in marks) - ("flaw" in marks) + fighter.sheet.extra_dice(skill, fighter.in_hand())
    return Effort(fighter, attribute, skill, circumstance, extra, "perception" in marks)


def test(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    effort = _read_effort(words.own_fighter(leave=1), words)
    words.end()
    roll = Roll(effort.fighter, "test", two_dice(effort.extra_dice))

    def read(throw: Throw) -> int:
        return judge(fight, roll, throw, Terms(effort.modifiers()), None, _TEST, effort.attribute)

    yield from attempt(fight, roll, read, LEGENDARY)


def contest(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    first = _read_effort(words.fighter(leave=3), words)
    words.choice(("against",))
    second = _read_effort(words.fighter(leave=1), words)
    words.end()
    fighter, opponent = first.fighter, second.fighter
    require_rivals(fighter, opponent)
    roll = Roll(fighter, "test", two_dice(first.extra_dice - second.extra_dice), opponent)

    def read(throw: Throw) -> int:
        own, theirs = Terms(first.modifiers()), against(second.modifiers())
        return judge(fight, roll, throw, own, theirs, _CONTEST, first.attribute)

    won = yield from attempt(fight, roll, read)
    settle_contest(fight, fighter, opponent, 1 if won else -1)


def stance(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighter: Fighter = words.own_fighter(leave=1)
    offered = {twist.word: twist for arm in fighter.sheet.arms for twist in standing_twists(fighter.sheet, arm)}
    chosen: dict[str, str] = {}
    word = words.choice((*offered, "none"))
    while word != "none":
        chosen[word] = words.choice(offered[word].values) if offered[word].values else ""
        word = words.choice(offered) if words else "none"
    words.end()
    fighter.stance = tuple(f"{word} {value}".strip() for word, value in chosen.items())
    if not fighter.last_target:
        # Later, it waits for the next attack: nobody strikes with one benefit and then defends with the other.
        paired = any(twist.word == "two-weapons" for twist in standing_twists(fighter.sheet, fighter.in_hand()))
        fighter.second_weapon = chosen.get("two-weapons", "") if paired else ""
    fight.tell(wording.STANCE if chosen else wording.NO_STANCE, fighter, text=", ".join(fighter.stance))


def wield(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighter: Fighter = words.fighter(leave=1)
    name = words.choice([weapon.name for weapon in fighter.sheet.arms])
    words.end()
    fighter.last_weapon, fighter.second_weapon = name, ""
    fight.tell(wording.WIELDS, fighter, weapon=name)


COMMANDS = (
    Override(
        "test NAME ATTRIBUTE [CAREER|ABILITY] [+N|-N] [boon] [flaw] [perception]",
        N_("Roll outside an attack."),
        test,
        for_players=True,
    ),
    Override(
        "contest NAME ATTRIBUTE [CAREER|ABILITY] against TARGET ATTRIBUTE [CAREER|ABILITY]",
        N_("The first rolls, with the second's scores as a penalty."),
        contest,
    ),
    Override(
        "stance NAME TWIST...|none",
        N_("Keep twists on for every attack, as in: stance tenzin two-weapons defence"),
        stance,
        for_players=True,
    ),
    Override("wield NAME WEAPON", N_("Change the weapon in hand, which defence may depend on."), wield),
)
