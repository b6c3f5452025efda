"""Who the party is, and how it takes its place in another encounter."""

from copy import copy
from dataclasses import replace

from encounters.encounter import Encounter
from encounters.files.now import lasting_effects
from encounters.sides import side_as_spelt
from systems.core.errors import Illegal
from systems.core.play.fight import Fight
from systems.core.play.resting import recover
from systems.core.play.system import System
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.sheet import Sheet
from systems.core.state.fighter import DEAD, REMOVED, UP, Fighter
from systems.core.wording.language import _


def party_in(fight: Fight) -> list[Fighter]:
    """The players' sides, the dead included. With no players, the winning side, or else all who stand."""
    fighters = [fighter for fighter in fight.fighters.values() if fighter.status != REMOVED and not fighter.hazard]
    sides = {fighter.side for fighter in fight.fighters.values() if fighter.player and not fighter.hazard}
    sides = sides or {fight.winner()}
    return [fighter for fighter in fighters if fighter.side in sides or (sides == {""} and fighter.status == UP)]


def made_fresh(system: System, old: Fighter, sheet: Sheet) -> Fighter:
    """The same person, with nothing that a fight has done to them."""
    new = system.fighter(old.id, old.name, sheet, old.side, old.player, old.group)
    new.alias, new.notes, new.tactics, new.acts_with = old.alias, old.notes, old.tactics, old.acts_with
    return new


def hand_down(system: System, old: Fighter, new: Fighter) -> None:
    """All that lasts, to a fresh fighter with the same sheet."""
    new.effects, new.counters_used = old.effects and lasting_effects(old), old.counters_used
    for key in system.lasting:
        setattr(new, key, getattr(old, key))


def going_on(fight: Fight, members: list[Fighter] | None = None) -> list[Fighter]:
    """The party as it would start another fight, after the game's recovery. The dead keep their status."""
    system, after, party = fight.system, fight.copy(), []
    for member in party_in(fight) if members is None else members:
        old = after.fighters[member.id]
        if old.present and old.status != DEAD:
            recover(after, old)
        new = made_fresh(system, old, old.sheet)
        new.side, new.status = member.side, DEAD if old.status == DEAD else new.status
        hand_down(system, old, new)
        party.append(new)
    return party


def require_same_game(encounter: Encounter, system: System) -> None:
    if encounter.system is not system:
        message = _(
            "That encounter is for {other}, and this fight is {game}.",
            other=_(encounter.system.title),
            game=_(system.title),
        )
        raise Illegal(message)


def joined(encounter: Encounter, party: list[Fighter], rules: Rules, for_all_players: bool) -> Encounter:
    """The encounter with the party's living in place of their namesakes, and perhaps of all who have a player.

    `rules` are those that the party comes from.
    """
    living = [member.copy() for member in party if member.status != DEAD]
    ids = {member.id for member in party}
    played = [fighter for fighter in encounter.fighters if fighter.player]
    namesakes = {fighter.id: fighter for fighter in encounter.fighters if fighter.id in ids}
    leaving = [fighter for fighter in played if fighter.id not in ids] if for_all_players else []
    staying = [fighter for fighter in encounter.fighters if fighter.id not in ids and fighter not in leaving]
    places = namesakes | _places([member for member in living if member.id not in namesakes], leaving)
    one_side = len({member.side for member in living}) == 1
    for member in living:
        place = places.get(member.id)
        if member.id in namesakes:
            member.hidden, member.arrives = namesakes[member.id].hidden, namesakes[member.id].arrives
        if place and (one_side or member.id in namesakes or place.player == member.player):
            member.side = place.side
        else:
            member.side = played[0].side if played and one_side else side_as_spelt(member.side, encounter.fighters)
        friends = (fighter for fighter in (*leaving, *encounter.fighters) if fighter.side == member.side)
        beside = place if place and place.side == member.side else next(friends, None)
        member.zone_at = beside.zone_at if beside else encounter.ground.first if encounter.ground else ""
    fighters = [*living, *(fighter.copy() for fighter in staying)]
    there = {fighter.id for fighter in fighters}
    for fighter in fighters:
        fighter.acts_with = fighter.acts_with if fighter.acts_with in there else ""
    return replace(encounter, fighters=fighters, rules=_with_effects_of(encounter.rules, rules))


def _places(members: list[Fighter], leaving: list[Fighter]) -> dict[str, Fighter]:
    """Whose place each takes: that of the same player, or else the next in the file."""
    places, free = {}, leaving[:]
    for same_player in (True, False):
        for member in (member for member in members if member.id not in places):
            if place := next((f for f in free if f.player == member.player or not same_player), None):
                places[member.id] = place
                free.remove(place)
    return places


def _with_effects_of(rules: Rules, other: Rules) -> Rules:
    """The party's sheets may name effects that only its own file defines."""
    if not other.named_effects:
        return rules
    merged = copy(rules)
    merged.named_effects, merged.effects_read = {**other.named_effects, **rules.named_effects}, {}
    return merged
