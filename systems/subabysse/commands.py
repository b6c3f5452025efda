"""Rolls outside an attack, explosions, wounds given outright, and care."""

from contextlib import suppress

from systems.core.dice.notation import parse_dice
from systems.core.errors import Illegal
from systems.core.play.commands import Override, oppose, require_present, require_rivals, require_standing
from systems.core.play.prompts import Interrupted, Prompt, Roll, Rule
from systems.core.play.words import Words
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fighter import DEAD, DOWN, UP, Modifiers
from systems.core.wording.language import N_, _
from systems.subabysse import care, wording
from systems.subabysse.actions import strike
from systems.subabysse.defence import EXPLOSION, Defend, defend
from systems.subabysse.rolls import (
    D100,
    FAILURE,
    TOTAL_FAILURE,
    TOTAL_SUCCESS,
    grade,
    hindered,
    protection,
    roll_under,
    score,
)
from systems.subabysse.sheet import DEGREES, Fight, Fighter
from systems.subabysse.wounds import SEVERITY, inflict

_TOTAL_RESULTS = {TOTAL_SUCCESS: wording.TEST_TOTAL_SUCCESS, TOTAL_FAILURE: wording.TEST_TOTAL_FAILURE}


def _difficulty(fight: Fight, words: Words) -> int:
    """Read a step of the ladder, a modifier, both or neither."""
    ladder = fight.rules.difficulties
    step = words.accept(*ladder)
    return int(ladder[step] if step else 0) + (words.modifier() or 0)


def _test_score(fight: Fight, fighter: Fighter, tested: str, difficulty: int) -> Modifiers:
    return score(fight, fighter, tested, "test", hindered(fight, fighter, {"circumstance": difficulty}))


def _require_living(*fighters: Fighter) -> None:
    for fighter in fighters:
        require_present(fighter)
        if fighter.hazard or fighter.status == DEAD:
            raise Illegal(_("{name} is not in the fight.", name=fighter.known_as))


def test(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    fighter = words.own_fighter(leave=1)
    require_standing(fighter)
    tested, difficulty = words.choice(fighter.sheet.parts), _difficulty(fight, words)
    words.end()
    throw = yield _TestRoll(fighter, tested)
    check = roll_under(fighter, throw, _test_score(fight, fighter, tested, difficulty))
    result = grade(fight.rules, check)
    told = _TOTAL_RESULTS.get(result, common.TEST_PASSED if result > FAILURE else common.TEST_FAILED)
    fight.tell(told, fighter, None, check, tested=tested)


class _TestRoll(Roll):
    """It lapses if the GM takes the aptitude off the sheet meanwhile."""

    __slots__ = ("_tested",)

    def __init__(self, fighter: Fighter, tested: str, other: Fighter | None = None) -> None:
        super().__init__(fighter, "test", D100, other)
        self._tested = tested

    def stands(self) -> bool:
        return self._tested in self.actor.sheet.parts


def contest(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    def read_side() -> tuple[Fighter, str, int]:
        fighter = words.fighter(leave=1)
        require_standing(fighter)
        return fighter, words.choice(fighter.sheet.parts), _difficulty(fight, words)

    first = read_side()
    words.accept("against")
    second = read_side()
    words.end()
    require_rivals(first[0], second[0])
    return oppose(fight, _contend(fight, *first, second[0]), _contend(fight, *second, first[0]))


def _contend(fight: Fight, fighter: Fighter, tested: str, difficulty: int, rival: Fighter) -> Rule[Check]:
    if tested not in fighter.sheet.parts:
        raise Interrupted
    throw = yield _TestRoll(fighter, tested, rival)
    check = Check(fighter, throw, _test_score(fight, fighter, tested, difficulty))
    fight.tell(common.CONTENDS, fighter, rival, check, tested=tested)
    return check


def explosion(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    caught = words.fighters(leave=1)
    _require_living(*caught)
    dice, difficulty = parse_dice(words.word()), _difficulty(fight, words)
    words.end()
    for fighter in caught:
        if fighter.status not in (UP, DOWN):
            continue
        with suppress(Interrupted):
            fight.tell(wording.CAUGHT, fighter)
            if fighter.status == UP and (yield from defend(Defend(fight, fighter, None, EXPLOSION, 0, difficulty))):
                continue
            throw = yield Roll(fighter, "damage", dice)
            damage = Check(fighter, throw, {"protection": -protection(fighter)})
            fight.tell(common.ROLLS, fighter, None, damage, purpose="damage")
            yield from strike(fight, None, fighter, throw.total)


def wound(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    fighters = words.fighters(leave=1)
    _require_living(*fighters)
    degree = words.choice(DEGREES)
    words.end()
    for fighter in fighters:
        with suppress(Interrupted):
            yield from inflict(fight, fighter, SEVERITY[degree]) if fighter.present else ()


def treat(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    medic = words.fighter(leave=1)
    require_standing(medic)
    patient, difficulty = words.fighter(), _difficulty(fight, words)
    words.end()
    _require_living(patient)
    return care.treat(fight, medic, patient, care.wound_to_treat(fight.rules, patient), difficulty)


def rest(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    hours = words.number(1, 9999)
    words.accept("hours", "hour")
    words.end()
    fight.tell(wording.HOURS_PASS, hours=hours)
    for fighter in list(fight.fighters.values()):
        if fighter.present and fighter.status != DEAD:
            with suppress(Interrupted):
                yield from care.rest(fight, fighter, hours)


def patch(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighter = words.fighter()
    words.end()
    if not fighter.pierced:
        raise Illegal(_("{name} has no pierced suit.", name=fighter.known_as))
    fighter.pierced = False
    fight.tell(wording.PATCHED, fighter)


COMMANDS = (
    Override(
        "test NAME APTITUDE [DIFFICULTY] [+N|-N]",
        N_("Test an aptitude, a capacity or luck, as in: test NAME dodge very hard"),
        test,
        for_players=True,
    ),
    Override(
        "contest NAME APTITUDE [+N|-N] against TARGET APTITUDE [+N|-N]",
        N_("Each adds 1d100 to a full score; the higher total wins."),
        contest,
    ),
    Override("explosion NAME[,NAME] DICE [+N|-N]", N_("Each of them dodges clear, or takes the damage."), explosion),
    Override("wound NAME[,NAME] DEGREE", N_("Give a light, normal, serious or critical wound outright."), wound),
    Override("treat NAME TARGET [+N|-N]", N_("Test medicine on the target's worst untreated wound or coma."), treat),
    Override("rest HOURS", N_("Let hours pass for everyone: wounds heal, and comas end one way or the other."), rest),
    Override("patch NAME", N_("Mend a pierced suit."), patch),
)
