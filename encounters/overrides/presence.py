"""Overrides of who is in the fight, in what order, and in whose sight."""

import json

from encounters import wording
from encounters.combatants import MOST_FIGHTERS, Given, leader_named, make_fighters, read_given, station
from encounters.files.now import NOW, read_now
from encounters.sides import side_as_spelt
from systems.core.dice.notation import parse_dice
from systems.core.errors import Illegal, Malformed
from systems.core.play import effects
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.initiative import requeue, roll_for, take_place
from systems.core.play.machine import arrive
from systems.core.play.prompts import Prompt, Roll, Rule
from systems.core.play.words import Words
from systems.core.sheets.schema import Reading
from systems.core.state.fighter import REMOVED, UP, WAITING, Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.text import slug


def join(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    """What `add` becomes once its template is looked up: the combatant's keys as JSON, needing no other file."""
    reading = Reading(fight.system.name, fight.rules)
    try:
        written = dict(json.loads(words.rest()))
        rolled = written.pop("count") if isinstance(written.get("count"), str) else None
        now = written.pop(NOW, None)
        given = read_given(fight.system, written, (), reading)
    except (ValueError, TypeError, RecursionError):
        raise Malformed(_("Use “add” to bring in a fighter.")) from None
    reading.check()
    if rolled is not None:
        dice = parse_dice(rolled)
        _make_newcomers(fight, {**given, "count": max(1, dice.bounds[1] + dice.flat) if not dice.cut_offs else 1})
        throw = yield Roll(None, "count", dice)
        given["count"] = min(throw.total, MOST_FIGHTERS - len(fight.fighters))
        fight.tell(wording.JOINING, text=str(dice), count=max(0, given["count"]))
        if given["count"] <= 0:
            return
    newcomers = _make_newcomers(fight, given)
    if now:
        read_now(fight.system, now, newcomers, (NOW,), reading)
        reading.check()
    for fighter in newcomers:
        fighter.side = side_as_spelt(fighter.side, fight.fighters.values())
        fight.fighters[fighter.id] = fighter
    yield from _bring_in(fight, [fighter for fighter in newcomers if fighter.arrives <= fight.round])


def _make_newcomers(fight: Fight, given: Given) -> list[Fighter]:
    if len(fight.fighters) + given.get("count", 1) > MOST_FIGHTERS:
        raise Illegal(_("A fight holds at most {most} combatants.", most=MOST_FIGHTERS))
    newcomers = make_fighters(fight.system, fight.rules, given, _next_number(fight, given.get("name", "")))
    for fighter in newcomers:
        fighter.acts_with = fighter.acts_with and leader_named(fighter.acts_with, fight.fighters.values()).id
    station(fight.ground, newcomers, fight.system.name)
    return newcomers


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
            copies = (f for f in fight.fighters.values() if f.group == fighter.group and f.rolled and f.status == UP)
            if copy := next(copies, None):
                fighter.initiative, fighter.rolled = copy.initiative, copy.rolled
    yield from roll_for(fight, newcomers, since=1)
    take_place(fight, *newcomers)
    for fighter in newcomers:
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


def hide(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters()
    words.end()
    for fighter in fighters:
        if fighter.hidden:
            raise Illegal(_("{name} is already hidden.", name=fighter.name))
        fight.tell(wording.HIDDEN, fighter)
        fighter.hidden = True
        # Its foes would otherwise learn from their own options that it is still beside them.
        fight.disengage(fighter)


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
    Override("hide NAME[,NAME]", N_("Take someone out of the players' sight."), hide),
    Override("reveal NAME[,NAME]", N_("Show someone hidden; a second time, drop their alias."), reveal),
)
