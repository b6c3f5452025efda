"""`rest`, for a game that has no such command of its own."""

from encounters import wording
from encounters.party.members import party_in
from systems.core.errors import Illegal
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.prompts import Prompt, Rule
from systems.core.play.resting import let_rest, read_hours
from systems.core.play.words import Words
from systems.core.state.fighter import DEAD, UP, Fighter
from systems.core.wording.language import N_, _


def rest_and_tell(fight: Fight, resting: list[Fighter], hours: int) -> Rule[None]:
    fight.tell(wording.RESTS, hours=hours)
    before = [fighter.values() for fighter in resting]
    yield from let_rest(fight, resting, hours)
    if before == [fighter.values() for fighter in resting]:
        fight.tell(wording.RESTS_IN_VAIN)


def rest(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    hours = read_hours(words)
    if not fight.winner() and any(fight.foes(f) for f in fight.fighters.values() if f.status == UP and not f.hazard):
        raise Illegal(_("Nobody can rest while the fight goes on. End it first, or use “heal”."))
    resting = [fighter for fighter in party_in(fight) if fighter.present and fighter.status != DEAD]
    if not resting:
        raise Illegal(_("Nobody of the party is left to rest."))
    return rest_and_tell(fight, resting, hours)


COMMANDS = (Override("rest [HOURS]", N_("After a fight: 1 hour is a short rest, and the usual 8 a long one."), rest),)
