"""The round: initiative, declarations, and up to three passes of actions."""

from functools import partial

from systems.framewerk import ammunition, fear, wording, wounds
from systems.framewerk.attack import attack
from systems.framewerk.choices import Declare, Turn
from systems.framewerk.rolls import haste
from systems.framewerk.sheet import Fight, Fighter
from systems.toolkit import UP, Phase, Rule, events, everyone, roll_initiative, stand_by


def begin_round(fight: Fight) -> Rule[None]:
    for fighter in fight.fighters.values():
        fighter.declared = fighter.planned = 1
        fighter.acted = 0
        if 0 < fighter.wakes <= fight.round and fighter.present:
            fear.wake(fight, fighter)
    return roll_initiative(fight)


def declarers(fight: Fight) -> list[str]:
    """Only those who have a choice. The slowest go first, so that the quick know what they are up against."""
    fighters = fight.fighters
    order = reversed(fight.order) if fight.rules.slowest_declares_first else fight.order
    return [key for key in order if fighters[key].sheet.actions > 1 and fighters[key].status == UP]


def declare(fight: Fight, fighter: Fighter) -> Rule[None]:
    if wounds.most_actions(fight.rules, fighter) > 1 and not fight.surprised(fighter):
        count = int((yield Declare(fight, fighter)).detail)
        fighter.declared = fighter.planned = count
        fight.tell(wording.DECLARES[count - 1], fighter)


def with_action(number: int, fight: Fight) -> list[str]:
    fighters = fight.fighters
    return [key for key in fight.order if fighters[key].planned >= number]


def take_action(number: int, fight: Fight, fighter: Fighter) -> Rule[None]:
    if not fighter.acted < number <= fighter.planned:
        return
    if fight.surprised(fighter):
        fight.tell(events.SURPRISED, fighter)
        return
    for foe in () if fighter.sheet.fear else fight.foes(fighter):
        if foe.sheet.fear and fear.must_face(fighter, foe):
            yield from fear.face_horrors(fight)
            if fighter.status != UP or fighter.planned < number:
                return
            break
    move = yield Turn(fight, fighter, number)
    fighter.acted = number
    if move.verb == "attack":
        yield from attack(fight, fighter, move, haste(fight.rules, fighter.declared))
    elif move.verb == "reload":
        ammunition.reload(fight, fighter, move.detail)
    else:
        stand_by(fight, fighter, move)


PHASES = (
    Phase("initiative", opening=begin_round),
    Phase("declare", opening=fear.face_horrors, queue=declarers, play=declare, turns=False),
    Phase("first actions", queue=everyone, play=partial(take_action, 1)),
    Phase("second actions", queue=partial(with_action, 2), play=partial(take_action, 2)),
    Phase("third actions", queue=partial(with_action, 3), play=partial(take_action, 3)),
    Phase("end"),
)
#: The index of the first actions among the phases.
FIRST_ACTIONS = 2
