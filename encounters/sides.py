"""Sides: their spellings, who is on one, and which has won."""

from collections.abc import Iterable

from systems.core.errors import Illegal
from systems.core.play.fight import Fight
from systems.core.state.fighter import REMOVED, Fighter
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import slug

#: Spelt out here, so that reading an English file needs no catalog.
_USUAL_SIDES = {"heros": "heroes", "ennemis": "foes", "joueurs": "players"}


def side_id(side: str) -> str:
    return _USUAL_SIDES.get(slug(side), slug(side))


def side_as_spelt(side: str, fighters: Iterable[Fighter]) -> str:
    """`Cult` and `cult` are one side, under its first spelling. So is `culte`, as it is shown in French."""
    sides = {side_id(fighter.side): fighter.side for fighter in reversed(list(fighters))}
    return sides.get(side_id(side)) or recognise(side, list(sides.values())) or side


def side_named(name: str, fighters: Iterable[Fighter]) -> str:
    """The side that someone is on, as it is spelt."""
    sides = list(dict.fromkeys(fighter.side for fighter in fighters))
    side = recognise(name, sides)
    if side is None:
        raise Illegal(_("Nobody is on a side called “{name}”. {hint}", name=name, hint=hint(name, sides)))
    return side


def contenders(fight: Fight) -> list[Fighter]:
    return [fighter for fighter in fight.fighters.values() if not fighter.hazard and fighter.status != REMOVED]


def party_of(fight: Fight) -> str:
    """The players' side, or else the first."""
    return min(contenders(fight), key=lambda fighter: not fighter.player).side


def outcome(fight: Fight) -> str:
    """An outcome that the GM played past is still the outcome."""
    return fight.winner() or fight.played_on
