"""Getting one's breath back: between two fights, and over hours of rest."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from systems.core.play import counters, effects
from systems.core.play.fight import Fight
from systems.core.play.prompts import Interrupted, Rule
from systems.core.play.system import System
from systems.core.play.words import Words
from systems.core.sheets.abilities import REST
from systems.core.sheets.sheet import counters_of
from systems.core.state import common_events as common
from systems.core.state.events import EventType
from systems.core.state.fighter import DOWN, UP, Fighter
from systems.core.state.lasting import Supplies

SHORT_HOURS, USUAL_HOURS, MOST_HOURS = 1, 8, 9999


class Gain(NamedTuple):
    #: Empty for health.
    supply: str
    amount: int


def supplies_of(system: System, fighter: Fighter) -> Supplies:
    """The game's points and ammunition, and the sheet's counters."""
    if not fighter.sheet.has_extras:
        return system.supplies_of(fighter)
    own = {name: (counters.left(fighter, name), counter.max) for name, counter in counters_of(fighter.sheet).items()}
    return own | system.supplies_of(fighter)


def gains(system: System, before: Fighter, after: Fighter) -> list[Gain]:
    had = supplies_of(system, before)
    found = [
        Gain("", before.damage - after.damage if "damage" in system.lasting else 0),
        *(Gain(name, left - had[name][0]) for name, (left, _most) in supplies_of(system, after).items() if name in had),
    ]
    return [gain for gain in found if gain.amount > 0]


def tell_gains(fight: Fight, before: Fighter, after: Fighter, healed: EventType, regained: EventType) -> None:
    for supply, amount in gains(fight.system, before, after) if fight.events is not None else ():
        if supply:
            fight.tell(regained, after, supply=supply, amount=amount)
        else:
            fight.tell(healed, after, amount=amount)


def recover(fight: Fight, fighter: Fighter) -> None:
    """What comes back between any two fights, however close."""
    fight.system.recover(fight, fighter)
    if fighter.counters_used:
        counters.refill(fighter, {counter.refill for counter in counters_of(fighter.sheet).values()} - {"", REST})


def read_hours(words: Words) -> int:
    sort = words.accept("short", "long")
    hours = SHORT_HOURS if sort == "short" else words.number(1, MOST_HOURS) if words and not sort else USUAL_HOURS
    words.accept("hours", "hour")
    words.end()
    return hours


def let_rest(fight: Fight, fighters: Iterable[Fighter], hours: int) -> Rule[None]:
    """The game's own rest for each of them, and a line in the log for all that comes back."""
    system, outcome = fight.system, fight.winner()
    for fighter in fighters:
        with suppress(Interrupted):
            effects.end(fight, fighter, lambda effect: effect.ends == "rounds")
            before = fighter.copy()
            yield from system.take_rest(fight, fighter, hours) or ()
            if fighter.counters_used and fight.rules.nights_in(hours):
                counters.refill(fighter, (REST,))
            tell_gains(fight, before, fighter, common.HEALED, common.REGAINS)
            life = system.life(fight, fighter)
            if fighter.damage < before.damage and fighter.status in (UP, DOWN) and (not life or fighter.damage < life):
                yield from system.reassess(fight, fighter) or ()
        if outcome and fight.winner() != outcome:
            fight.settled = outcome
            fight.reconsider()
