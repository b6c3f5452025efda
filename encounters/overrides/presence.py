"""Overrides of who is in the fight, in what order, and in whose sight."""

import json

from encounters import wording
from encounters.combatants import MOST_FIGHTERS, make_fighters, read_given, side_as_spelt, station
from systems.core.errors import Illegal, Malformed
from systems.core.play import effects
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.initiative import requeue, roll_for, take_place
from systems.core.play.machine import arrive
from systems.core.play.prompts import Prompt, Rule
from systems.core.play.words import Words
from systems.core.sheets.schema import Reading
from systems.core.state.fighter import REMOVED, WAITING, Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.text import slug


def join(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    """What `add` becomes once its template is looked up: the combatant's keys as JSON, needing no other file."""
    reading = Reading(fight.system.name, fight.rules)
    try:
        given = read_given(fight.system, dict(json.loads(words.rest())), (), reading)
    except (ValueError, TypeError, RecursionError):
        raise Malformed(_("Use “add” to bring in a fighter.")) from None
    reading.check()
    newcomers = make_fighters(fight.system, fight.rules, given, _next_number(fight, given.get("name", "")))
    station(fight.ground, newcomers, fight.system.name)
    if len(fight.fighters) + len(newcomers) > MOST_FIGHTERS:
        raise Illegal(_("A fight holds at most {most} combatants.", most=MOST_FIGHTERS))
    for fighter in newcomers:
        fighter.side = side_as_spelt(fighter.side, fight.fighters.values())
        fight.fighters[fighter.id] = fighter
    yield from _bring_in(fight, [fighter for fighter in newcomers if fighter.arrives <= fight.round])


def _next_number(fight: Fight, name: str) -> int | None:
    """The number after the highest that this name has had; None if the name is new."""
    base = slug(name)
    keys = {key for fighter in fight.fighters.values() for key in (fighter.id, slug(fighter.name))}
    numbers = [int(suffix) for key in keys if (suffix := key.removeprefix(base + "-")) != key and suffix.isdecimal()]
    return max([*numbers, 1]) + 1 if numbers or base in keys else None


def _bring_in(fight: Fight, newcomers: list[Fighter]) -> Rule[None]:
    yield from arrive(fight, newcomers, announced=True)
    for fighter in newcomers:
        if fighter.group and fight.rules.copies_share_initiative and not fighter.rolled:
            copies = (f for f in fight.fighters.values() if f.group == fighter.group and f.rolled and f.status == "up")
            if copy := next(copies, None):
                fighter.initiative, fighter.rolled = copy.initiative, copy.rolled
    yield from roll_for(fight, newcomers, since=1)
    for fighter in newcomers:
        take_place(fight, fighter)
        requeue(fight, fighter)


def enter(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    named = words.fighters()
    words.end()
    for fighter in named:
        if fighter.status != WAITING:
            raise Illegal(_("{name} is already here.", name=fighter.name))
    yield from _bring_in(fight, named)


def remove(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters()
    words.end()
    for fighter in fighters:
        fight.tell(wording.REMOVED, fighter)
        effects.cut_loose(fight, fighter)
        fight.disengage(fighter)
        fighter.status, fighter.effects = REMOVED, ()
        for waiting in (fight.order, fight.queue, fight.cut_in, fight.held, fight.deferred):
            if fighter.id in waiting:
                waiting.remove(fighter.id)


def _place(fight: Fight, fighter: Fighter, initiative: int) -> None:
    fighter.require_present()
    fighter.initiative, fighter.rolled = initiative, fight.round
    take_place(fight, fighter)
    requeue(fight)


def init(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters, initiative = words.fighters(leave=1), words.number(-999, 999)
    words.end()
    for fighter in fighters:
        _place(fight, fighter, initiative)
        fight.tell(wording.INITIATIVE_SET, fighter, total=initiative)


def pin(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighter = words.fighter(leave=1)
    fighter.pinned = not words.accept("off")
    if fighter.pinned:
        _place(fight, fighter, words.number(-999, 999) if words else fighter.initiative)
    words.end()
    fight.tell(wording.PINNED if fighter.pinned else wording.UNPINNED, fighter, total=fighter.initiative)


def swap(fight: Fight, words: Words, interrupted: Prompt) -> None:
    first, second = words.fighter(leave=1), words.fighter()
    words.end()
    first.require_present()
    second.require_present()
    if first is second:
        raise Illegal(_("Name two different fighters."))
    here, there = fight.order.index(first.id), fight.order.index(second.id)
    fight.order[here], fight.order[there] = second.id, first.id
    first.initiative, second.initiative = second.initiative, first.initiative
    requeue(fight)
    fight.tell(wording.SWAPPED, first, second)


def hide(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters()
    words.end()
    for fighter in fighters:
        if fighter.hidden:
            raise Illegal(_("{name} is already hidden.", name=fighter.name))
        fight.tell(wording.HIDDEN, fighter)
        fighter.hidden = True


def reveal(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters()
    words.end()
    for fighter in fighters:
        if fighter.hidden:
            fight.bring_into_view(fighter)
        elif alias := fighter.alias:
            fighter.alias = ""
            fight.tell(wording.UNMASKED, fighter, label=alias)
        else:
            raise Illegal(_("The players already see {name} for what it is.", name=fighter.name))


JOIN = Override("join JSON", "", join)
COMMANDS = (
    Override("remove NAME[,NAME]", N_("Take someone out of the fight altogether."), remove),
    Override("enter NAME[,NAME]", N_("Bring reinforcements in before their round."), enter),
    Override("init NAME[,NAME] N", N_("Change initiative. Nobody gains or loses a turn."), init),
    Override("pin NAME [N|off]", N_("Keep an initiative from round to round."), pin),
    Override("swap NAME NAME", N_("Swap two places in the order."), swap),
    Override("hide NAME[,NAME]", N_("Take someone out of the players' sight."), hide),
    Override("reveal NAME[,NAME]", N_("Show someone hidden; a second time, drop their alias."), reveal),
)
