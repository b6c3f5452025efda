"""Overrides of health and status."""

from collections.abc import Callable
from typing import Any

from systems.core.errors import Illegal
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.harm import harm
from systems.core.play.harm import heal as give_back
from systems.core.play.prompts import Interrupted, Prompt, Rule
from systems.core.play.words import Words
from systems.core.state.fighter import DEAD, FLED, UP, Fighter
from systems.core.wording.language import N_, _


def read_living(words: Words, leave: int = 0) -> list[Fighter]:
    """Fighters who are here, and have health to speak of."""
    fighters = words.fighters(leave)
    for fighter in fighters:
        fighter.require_present()
        if fighter.hazard:
            raise Illegal(_("{name} is a hazard, and has no health.", name=fighter.name))
    return fighters


def _each(fight: Fight, words: Words, change: Callable[[Fight, Fighter, int], Rule[None] | None]) -> Rule[None]:
    fighters, amount = read_living(words, leave=1), words.number(0, 99999)
    words.end()
    for fighter in fighters:
        try:
            yield from (change(fight, fighter, amount) if fighter.present else None) or ()
        except Interrupted:
            continue


def damage(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    return _each(fight, words, harm)


def heal(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    return _each(fight, words, give_back)


def _leaving(status: str) -> Any:
    def leave(fight: Fight, words: Words, interrupted: Prompt) -> None:
        fighters = read_living(words)
        words.end()
        for fighter in fighters:
            if fighter.status in (status, DEAD):
                raise Illegal(_("{name} is not in the fight.", name=fighter.name))
            fight.set_status(fighter, status)

    return leave


def revive(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = read_living(words)
    words.end()
    for fighter in fighters:
        if fighter.status == UP:
            raise Illegal(_("{name} is already standing.", name=fighter.name))
        fight.system.revive(fight, fighter)


COMMANDS = (
    Override("damage NAME[,NAME] N", N_("Deal damage, after armour. brute* means every Brute."), damage),
    Override("heal NAME[,NAME] N", N_("Give health back."), heal),
    Override("flee NAME[,NAME]", N_("Leave the fight alive."), _leaving(FLED)),
    Override("kill NAME[,NAME]", N_("Rule that someone is dead."), _leaving(DEAD)),
    Override("revive NAME[,NAME]", N_("Bring the fallen or fled back, with the least health that it takes."), revive),
)
