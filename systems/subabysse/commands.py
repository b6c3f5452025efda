"""Rolls outside an attack, explosions, wounds given outright, and care."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from systems.subabysse import care, wording
from systems.subabysse.attack import strike
from systems.subabysse.defence import dives_clear
from systems.subabysse.footwork import caught_in_blast, leap_clear
from systems.subabysse.rolls import (
    D100,
    FAILURE,
    TOTAL_FAILURE,
    TOTAL_SUCCESS,
    grade,
    hindered,
    passes,
    protection,
    score,
)
from systems.subabysse.sheet import DEGREES, Fight, Fighter
from systems.subabysse.wounds import SEVERITY, inflict
from systems.toolkit import (
    DEAD,
    DOWN,
    N_,
    UP,
    Check,
    Illegal,
    Interrupted,
    Override,
    Prompt,
    Roll,
    Rule,
    Test,
    Words,
    _,
    events,
    let_rest,
    oppose,
    parse_dice,
    read_hours,
    require_rivals,
    roll_test,
)

_TOTAL_RESULTS = {TOTAL_SUCCESS: wording.TEST_TOTAL_SUCCESS, TOTAL_FAILURE: wording.TEST_TOTAL_FAILURE}


def _difficulty(fight: Fight, words: Words[Fighter]) -> int:
    """Read a step of the ladder, a modifier, both or neither."""
    ladder = fight.rules.difficulties
    step = words.accept(*ladder)
    return (ladder[step] if step else 0) + (words.modifier() or 0)


class _ScoreTest(Test):
    """It lapses if the GM takes the aptitude off the sheet meanwhile."""

    __slots__ = ("_tested",)

    def __init__(
        self, fight: Fight, fighter: Fighter, tested: str, difficulty: int, rival: Fighter | None = None
    ) -> None:
        """Against a rival, the die is added to the score."""
        parts = score(fight, fighter, tested, "test", hindered(fight, fighter, {"circumstance": difficulty}))
        super().__init__(fighter, "test", D100, rival, parts, partial(passes, fight.rules), under=rival is None)
        self._tested = tested

    def stands(self) -> bool:
        return self._tested in self.actor.sheet.parts


def _require_living(*fighters: Fighter) -> None:
    for fighter in fighters:
        fighter.require_present()
        if fighter.hazard or fighter.status == DEAD:
            raise Illegal(_("{name} is not in the fight.", name=fighter.known_as))


def read_test(fight: Fight, fighter: Fighter, words: Words[Fighter]) -> Callable[[], Test]:
    return partial(_ScoreTest, fight, fighter, words.choice(fighter.sheet.parts), _difficulty(fight, words))


def test(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    fighter = words.own_fighter(leave=1)
    fighter.require_alive()
    tested, difficulty = words.choice(fighter.sheet.parts), _difficulty(fight, words)
    words.end()
    check = yield from roll_test(partial(_ScoreTest, fight, fighter, tested, difficulty))
    result = grade(fight.rules, check)
    told = _TOTAL_RESULTS.get(result, events.TEST_PASSED if result > FAILURE else events.TEST_FAILED)
    fight.tell(told, fighter, None, check, tested=tested)


def contest(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    def read_side() -> tuple[Fighter, str, int]:
        fighter = words.fighter(leave=1)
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
    check = yield from roll_test(partial(_ScoreTest, fight, fighter, tested, difficulty, rival))
    fight.tell(events.CONTENDS, fighter, rival, check, tested=tested)
    return check


def explosion(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    caught = words.fighters(leave=1)
    _require_living(*caught)
    dice, difficulty = parse_dice(words.word()), _difficulty(fight, words)
    words.end()
    blasted = {fighter.zone_at for fighter in caught}
    for fighter in caught_in_blast(fight, caught):
        if fighter.status not in (UP, DOWN):
            continue
        with suppress(Interrupted):
            fight.tell(wording.CAUGHT, fighter)
            if fighter.status == UP and (yield from dives_clear(fight, fighter, difficulty)):
                if fight.ground:
                    leap_clear(fight, fighter, blasted)
                continue
            throw = yield Roll(fighter, "damage", dice)
            damage = Check(fighter, throw, {"protection": -protection(fighter)})
            fight.tell(events.ROLLS, fighter, None, damage, purpose="damage")
            through = fight.through_types(fighter, ((dice.label, damage.total),))
            yield from strike(fight, None, fighter, throw.total, through)


def wound(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    fighters = words.fighters(leave=1)
    _require_living(*fighters)
    degree = words.choice(DEGREES)
    words.end()
    for fighter in fighters:
        with suppress(Interrupted):
            yield from inflict(fight, fighter, SEVERITY[degree]) if fighter.present else ()


def treat(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    medic = words.fighter(leave=1)
    medic.require_standing()
    patient, difficulty = words.fighter(), _difficulty(fight, words)
    words.end()
    _require_living(patient)
    return care.treat(fight, medic, patient, care.wound_to_treat(fight.rules, patient), difficulty)


def rest(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    hours = read_hours(words)
    fight.tell(wording.HOURS_PASS, hours=hours)
    return let_rest(fight, (f for f in list(fight.fighters.values()) if f.present and f.status != DEAD), hours)


def patch(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> None:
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
    Override("rest [HOURS]", N_("Let hours pass for everyone: wounds heal, and comas end one way or the other."), rest),
    Override("patch NAME", N_("Mend a pierced suit."), patch),
)
