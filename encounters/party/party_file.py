"""A party file: an ordinary encounter file that holds only the heroes, and how they are now."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from encounters.combatants import MOST_FIGHTERS, given_sheet, make_sheet
from encounters.encounter import Encounter
from encounters.files.decoding import line_end_of
from encounters.files.loader import Examined, examine, existing
from encounters.files.now import NOW
from encounters.files.source import BadFile, Fault, Source, read_text, value_at
from encounters.files.writing import write_atomically
from encounters.party.members import joined
from encounters.party.memory import Snapshot, Snapshots, differing
from systems.core.errors import Illegal
from systems.core.state.fighter import DEAD, Fighter
from systems.core.wording.language import _
from systems.core.wording.text import printable, slug


def members_in(examined: Examined) -> list[Fighter]:
    """The dead included."""
    return [fighter for entry in examined.entries for fighter in entry.fighters]


def speaks_for_itself(members: list[Fighter]) -> bool:
    """One side with a player in it can only be a party. Any other is told from a fight by its `now` lines."""
    return len({member.side for member in members}) == 1 and any(member.player for member in members)


def is_kept(examined: Examined) -> bool:
    """Someone in it has been in a fight."""
    return any(
        entry.part.reading.key(key, (NOW,))
        for entry in examined.entries
        for key in value_at(entry.part.source.document, entry.path)
    )


def is_party(examined: Examined) -> bool:
    members = members_in(examined)
    if not members or any(member.hazard for member in members):
        return False
    unplayed = {member.side for member in members} - {member.side for member in members if member.player}
    kept = is_kept(examined)
    return speaks_for_itself(members) or (kept and (not unplayed or len({member.side for member in members}) == 1))


def _join_sides(examined: Examined) -> None:
    """A hero who is written in with no side is on that of the other heroes."""
    heroes = [(f, entry.given.get("side")) for entry in examined.entries for f in entry.fighters if f.player]
    stated = {hero.side for hero, side in heroes if side}
    for hero, _side in heroes if len(stated) == 1 else ():
        hero.side = min(stated)


def require_party(examined: Examined) -> None:
    examined.sound()
    _join_sides(examined)
    if not is_party(examined):
        message = _("This is not a party: a party holds the heroes, with their players, and no foes.")
        raise BadFile([Fault(examined.root.source.name, 0, message)])


@dataclass
class PartyFile:
    path: Path
    #: As it is on the disk.
    text: str
    examined: Examined

    @classmethod
    def read(cls, name: str | Path) -> "PartyFile":
        """Raises `Refused` unless it is a sound party."""
        path = existing(name)
        text = read_text(path)
        examined = examine(Source.of_text(text, path))
        require_party(examined)
        return cls(path, text, examined)

    @property
    def encounter(self) -> Encounter:
        return self.examined.sound()

    @property
    def members(self) -> list[Fighter]:
        return members_in(self.examined)

    def ids_at_table(self, known: Snapshots, living: Collection[str]) -> dict[str, str]:
        """From the file's ids, which come from its names, to those that a table gave before a hero was renamed."""
        ids = {key: key for key in known} | {slug(str(member.keys["name"])): key for key, member in known.items()}
        filed = {ids.get(member.id) for member in self.members}
        lost = [key for key in known if key in living and key not in filed]
        for member in (member for member in self.members if member.id not in ids):
            keys = Snapshot.of(self.encounter.system, self.encounter.rules, member).keys
            # Any other difference, and it may be a new hero in the place of an old one.
            if len(alike := [key for key in lost if differing(keys, known[key].keys) == ["name"]]) == 1:
                ids[member.id] = alike[0]
                lost.remove(alike[0])
        return ids

    def require_game_of(self, encounter: Encounter) -> None:
        if encounter.system is not self.encounter.system:
            message = _(
                "{path} is a party for {other}, and this encounter is for {game}.",
                path=self.path,
                other=_(self.encounter.system.title),
                game=_(encounter.system.title),
            )
            raise Illegal(printable(message))

    def joining(self, encounter: Encounter) -> Encounter:
        """The encounter with this party in place of those who have a player."""
        self.require_game_of(encounter)
        members = [member.copy() for member in self.members]
        if all(member.status == DEAD for member in members):
            raise Illegal(printable(_("Everyone in {path} is dead. Add new heroes to it.", path=self.path)))
        friendly, ids = {f.side for f in encounter.fighters if f.player}, {member.id for member in members}
        if foe := next((f for f in encounter.fighters if friendly and f.id in ids and f.side not in friendly), None):
            raise Illegal(_("Both the party and its foes have someone called {name}. Rename one.", name=foe.name))
        encounter = joined(encounter, members, self.encounter.rules, for_all_players=True)
        if len(encounter.fighters) > MOST_FIGHTERS:
            raise Illegal(_("An encounter has from 1 to {most} combatants.", most=MOST_FIGHTERS))
        for fighter in (fighter for fighter in encounter.fighters if fighter.id in ids):
            given = given_sheet(fighter.sheet)
            fighter.sheet = make_sheet(encounter.system, encounter.rules, given, bool(fighter.player))
        return encounter

    def become(self, source: Source) -> None:
        """Write it, if it is still a party and nobody else has changed it since it was read."""
        require_party(examine(source))
        if source.text == self.examined.root.source.text:
            return
        if not os.path.lexists(self.path) or read_text(self.path) != self.text:
            raise Illegal(printable(_("{path} has just been changed by another program. Try again.", path=self.path)))
        write_atomically(self.path, source.text.replace("\n", line_end_of(self.text)))
