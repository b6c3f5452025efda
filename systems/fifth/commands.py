"""Checks, saving throws and reactions, at any prompt."""

from systems.fifth.asides import act_aside
from systems.fifth.rolls import Trial, read_trial, resists_anyway
from systems.fifth.rules import SCORES
from systems.fifth.sheet import SKILLS, Fight, Fighter, can_react
from systems.fifth.wording import EXTRA, REACT
from systems.toolkit import N_, Illegal, Override, Prompt, Rule, Words, _, oppose, require_rivals


def test(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    fighter = words.own_fighter(leave=1)
    fighter.require_alive()
    trial = read_trial(words, fighter.sheet.skills, "check")
    words.end()
    check = yield from trial.made(fight, fighter)
    if trial.is_save and trial.needs and not check.passed:
        yield from resists_anyway(fight, fighter)


def contest(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    first, own = words.fighter(leave=3), words.choice([*SCORES, *SKILLS])
    words.accept("against")
    second, theirs = words.fighter(leave=1), words.choice([*SCORES, *SKILLS])
    words.end()
    require_rivals(first, second)
    return oppose(fight, Trial(own).made(fight, first, second), Trial(theirs).made(fight, second, first))


def react(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    fighter = words.own_fighter()
    words.end()
    fighter.require_standing()
    if fighter.out_of_turn or not can_react(fight, fighter):
        raise Illegal(_("{name} has no reaction until their next turn.", name=fighter.known_as))
    return act_aside(fight, fighter, REACT)


def extra(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    fighter = words.fighter()
    words.end()
    fighter.require_standing()
    if fighter.out_of_turn:
        raise Illegal(_("{name} is already acting out of turn.", name=fighter.known_as))
    return act_aside(fight, fighter, EXTRA)


COMMANDS = (
    Override(
        "test NAME SKILL [save] [+N|-N] [advantage|disadvantage] [against N]",
        N_("A check of a score or a skill, or a saving throw: test maro dexterity save against 14"),
        test,
        for_players=True,
    ),
    Override("contest NAME SKILL against TARGET SKILL", N_("Two fighters roll; the higher total wins."), contest),
    Override("react NAME", N_("Spend a reaction, on a readied action or an opportunity attack."), react, True),
    Override("extra NAME", N_("One more attack or ability, at no cost: for haste, or a hydra's heads."), extra),
)
