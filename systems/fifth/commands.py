"""Checks, saving throws and reactions, at any prompt."""

from systems.fifth import asides, wording
from systems.fifth.manoeuvres import roll_check
from systems.fifth.rolls import is_helped, read_roll, resists_anyway
from systems.fifth.rules import SCORES
from systems.fifth.sheet import SKILLS, Fight, Fighter, can_react
from systems.toolkit import (
    N_,
    Check,
    Illegal,
    Override,
    Prompt,
    Rule,
    Words,
    _,
    events,
    oppose,
    require_rivals,
    roll_test,
    settle_test,
)


def test(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    fighter = words.own_fighter(leave=1)
    fighter.require_alive()
    tested, declare = read_roll(fight, fighter, words, "check")
    words.end()
    is_save = declare().purpose != "test"
    check = yield from roll_test(declare)
    if not is_save and is_helped(fight, fighter, fighter.side):
        fighter.helper = ""
    if check.needs is None:
        fight.tell(wording.ROLLS_TEST, fighter, None, check, tested=tested, total=check.total)
    elif not is_save:
        settle_test(fight, check, tested)
    else:
        fight.tell(wording.SAVES if check.passed else wording.FAILS_SAVE, fighter, None, check, tested=tested)
        if not check.passed:
            yield from resists_anyway(fight, fighter)


def contest(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    def contend(fighter: Fighter, tested: str, rival: Fighter) -> Rule[Check]:
        check = yield from roll_check(fight, fighter, tested)
        fight.tell(events.CONTENDS, fighter, rival, check, tested=tested)
        return check

    first, own = words.fighter(leave=3), words.choice([*SCORES, *SKILLS])
    words.accept("against")
    second, theirs = words.fighter(leave=1), words.choice([*SCORES, *SKILLS])
    words.end()
    first.require_standing()
    second.require_standing()
    require_rivals(first, second)
    return oppose(fight, contend(first, own, second), contend(second, theirs, first))


def react(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    fighter = words.own_fighter()
    words.end()
    fighter.require_standing()
    if fighter.out_of_turn or not can_react(fight, fighter):
        raise Illegal(_("{name} has no reaction until their next turn.", name=fighter.known_as))
    return asides.react(fight, fighter)


COMMANDS = (
    Override(
        "test NAME SKILL [save] [+N|-N] [advantage|disadvantage] [against N]",
        N_("A check of a score or a skill, or a saving throw: test maro dexterity save against 14"),
        test,
        for_players=True,
    ),
    Override("contest NAME SKILL against TARGET SKILL", N_("Two fighters roll; the higher total wins."), contest),
    Override("react NAME", N_("Spend a reaction, on a readied action or an opportunity attack."), react, True),
)
