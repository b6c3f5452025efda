"""Who is looking, and what they may know. Every secret is kept by going through `Sight`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from encounters.combatants import GM_SEAT, SPECTATOR_SEAT
from encounters.views.local_words import LocalWords
from encounters.views.naming import name_in_words
from encounters.views.typed_lines import command_in_words
from systems.core.errors import Illegal
from systems.core.play.fight import Fight
from systems.core.play.words import Words
from systems.core.state.events import Party
from systems.core.state.fighter import REMOVED, Fighter
from systems.core.wording.language import _, language
from systems.core.wording.text import printable, slug

T = TypeVar("T")


@dataclass(frozen=True)
class Viewer:
    #: A player's name, as an id; empty for the GM and for spectators.
    player: str = ""
    is_gm: bool = False
    #: Joined over the network, and so may not touch the host's files.
    remote: bool = False

    @property
    def seat(self) -> str:
        return GM_SEAT if self.is_gm else self.player or SPECTATOR_SEAT


GM = Viewer(is_gm=True)
SPECTATOR = Viewer()


def viewer_named(name: str, remote: bool = False) -> Viewer:
    """`gm`, `spectator`, or a player."""
    seat = slug(name)
    return Viewer("" if seat in (GM_SEAT, SPECTATOR_SEAT) else seat, seat == GM_SEAT, remote)


def viewer_in(fight: Fight, name: str | None) -> Viewer:
    """The GM, or the seat of that name, which this fight must have."""
    viewer = GM if name is None else viewer_named(name)
    players = sorted({fighter.player for fighter in fight.fighters.values() if fighter.player})
    if viewer.player and viewer.player not in players:
        name, seats = printable(viewer.player), ", ".join([*players, SPECTATOR_SEAT])
        raise Illegal(_("Nobody in this fight is played by “{name}”. Choose from: {seats}.", name=name, seats=seats))
    return viewer


class Sight:
    """One viewer's knowledge of one state of the fight."""

    def __init__(self, viewer: Viewer, fight: Fight, from_file: bool = False) -> None:
        self.viewer = viewer
        self.fight = fight
        self.from_file = from_file

    def ask(self, game: Callable[[], T], otherwise: T) -> T:
        """What the game says. A save from a stranger can hold a state that it cannot describe, which shows as blank."""
        try:
            return game()
        except Exception:
            if not self.from_file:
                raise
            return otherwise

    @cached_property
    def sides(self) -> frozenset[str]:
        """The sides whose numbers are no secret. A spectator knows the players' side, unless players are opposed."""
        player = self.viewer.player
        sides = frozenset(f.side for f in self.fight.fighters.values() if f.player and player in (f.player, ""))
        return sides if player or len(sides) == 1 else frozenset()

    def plays(self, who: Fighter | Party | None) -> bool:
        return self.viewer.is_gm or bool(who and who.player and who.player == self.viewer.player)

    def sees(self, who: Fighter | Party) -> bool:
        if isinstance(who, Fighter) and not who.present:
            return False
        return not who.hidden or self.plays(who)

    def knows(self, who: Fighter | Party) -> bool:
        """Whether their exact numbers may be shown."""
        return self.plays(who) or (who.side in self.sides and not who.alias)

    def name(self, who: Fighter | Party) -> str:
        return name_in_words(self.given_name(who), self.fight.system)

    def side(self, side: str) -> str:
        """One whose fighters are all hidden is a secret too."""
        members = [fighter for fighter in self.fight.fighters.values() if fighter.side == side]
        return _("someone") if members and all(f.hidden and not self.plays(f) for f in members) else side

    def given_name(self, who: Fighter | Party) -> str:
        """As the encounter spells it, in any language."""
        if self.plays(who):
            return printable(who.name)
        return _("someone") if who.hidden else printable(who.alias or who.name)

    @cached_property
    def names(self) -> dict[str, Fighter]:
        """Those whom this viewer can name, by the id that they know. The GM can name those yet to arrive."""
        names: dict[str, Fighter] = {}
        for fighter in self.fight.fighters.values():
            if self.sees(fighter) or (self.viewer.is_gm and fighter.status != REMOVED):
                key = usual = slug(self.given_name(fighter))
                number = 1
                while key in names:  # Two aliases may be alike.
                    number += 1
                    key = f"{usual}-{number}"
                names[key] = fighter
        return names

    @cached_property
    def ids(self) -> dict[str, str]:
        """From true ids to this viewer's."""
        return {fighter.id: key for key, fighter in self.names.items()}

    def id_of(self, fighter: Fighter) -> str:
        return self.ids.get(fighter.id) or slug(self.given_name(fighter))

    def local_ids(self) -> dict[str, str]:
        """From this viewer's ids to those of the translated names, where they differ."""
        if language.get() == "en":
            return {}
        local = {key: slug(self.name(fighter)) for key, fighter in self.names.items()}
        return {key: word for key, word in local.items() if word not in self.names}

    def in_words(self, command: str) -> str:
        """A canonical line as this viewer would type it."""
        if language.get() == "en":
            return command
        ground, system = self.fight.ground, self.fight.system
        zones = {key: slug(system.term(zone.name)) for key, zone in ground.zones.items()} if ground else {}
        zones |= {f"in:{key}": f"{system.term('in')}:{word}" for key, word in zones.items()}
        return command_in_words(command, zones | {key: key for key in self.names} | self.local_ids(), system.name)

    def words(self, line: str) -> Words:
        player = None if self.viewer.is_gm else self.viewer.player or "?"
        words = LocalWords(line, self.names, self.fight.system.name, player)
        words.local_ids, words.ground = self.local_ids(), self.fight.ground
        if self.viewer.is_gm:
            system = self.fight.system
            words.aliases = {key: name_in_words(f.alias, system) for key, f in self.names.items() if f.alias}
        return words
