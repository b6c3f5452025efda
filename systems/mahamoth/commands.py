"""Rolls outside an attack, and how a fighter stands between turns."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from systems.mahamoth import wording
from systems.mahamoth.gear import ABILITIES, ATTRIBUTES
from systems.mahamoth.rolls import LEGENDARY, Outcomes, against, attempt, grade_of, two_dice
from systems.mahamoth.sheet import Fight, Fighter
from systems.mahamoth.twists import standing_twists
from systems.toolkit import (
    N_,
    Modifiers,
    Override,
    Prompt,
    Rule,
    Test,
    Words,
    events,
    places,
    require_rivals,
    settle_contest,
)

_TEST = Outcomes((events.TEST_FAILED, events.TEST_PASSED, wording.HEROIC_TEST), "tested")
_CONTEST = Outcomes((events.CONTENDS, events.CONTENDS, events.CONTENDS), "tested")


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


def _read_effort(fighter: Fighter, words: Words[Fighter]) -> Effort:
    """Read `ATTRIBUTE [CAREER|ABILITY] [+N|-N] [boon] [flaw] [perception]`."""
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


def _test(fight: Fight, effort: Effort, rival: Effort | None = None) -> Test:
    """In a contest the rival does not roll: its scores are a penalty."""
    dice = two_dice(effort.extra_dice - (rival.extra_dice if rival else 0))
    other, theirs = (rival.fighter, against(rival.modifiers())) if rival else (None, None)
    succeeds = partial(grade_of, fight.rules)
    return Test(effort.fighter, "test", dice, other, effort.modifiers(), succeeds, theirs, fight.rules.target_number)


def read_test(fight: Fight, fighter: Fighter, words: Words[Fighter]) -> Callable[[], Test]:
    return partial(_test, fight, _read_effort(fighter, words))


def test(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    effort = _read_effort(words.own_fighter(leave=1), words)
    effort.fighter.require_alive()
    words.end()
    yield from attempt(fight, partial(_test, fight, effort), _TEST, effort.attribute, LEGENDARY)


def contest(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    first = _read_effort(words.fighter(leave=3), words)
    words.choice(("against",))
    second = _read_effort(words.fighter(leave=1), words)
    words.end()
    fighter, opponent = first.fighter, second.fighter
    require_rivals(fighter, opponent)
    won = yield from attempt(fight, partial(_test, fight, first, second), _CONTEST, first.attribute)
    settle_contest(fight, fighter, opponent, 1 if won else -1)


def stance(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> None:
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


def wield(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> None:
    fighter: Fighter = words.fighter(leave=1)
    name = words.choice([weapon.name for weapon in fighter.sheet.arms])
    words.end()
    fighter.last_weapon, fighter.second_weapon = name, ""
    places.leave_weapon(fighter, name, None)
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
