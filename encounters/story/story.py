"""The story as plain data, already worded and with its secrets kept. Pages and screens only lay it out."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from encounters.saves.history import History
from encounters.saves.steps import OVERRIDE, Step
from encounters.sides import contenders
from encounters.story.beats import beats_of
from encounters.story.curve import Swing, curve_of
from encounters.story.highlights import Highlight, best_moment, turning_points, worst_moment
from encounters.story.luck import Luck, luck_of
from encounters.views.view import Viewpoint
from encounters.views.viewer import GM, Sight, Viewer
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import _
from systems.core.wording.text import printable

#: More would not be one page.
_MOST_HEROES = 12


class Point(NamedTuple):
    #: Rounds gone by: 2.5 is halfway through the third.
    time: float
    round: int
    #: The step of the history's path that shows it.
    depth: int
    chance: float
    #: The chance is no estimate: the fight was over.
    decided: bool


class Hero(NamedTuple):
    name: str
    player: str
    looks: str
    standing: bool
    best: Highlight | None
    worst: Highlight | None
    luck: Luck | None


@dataclass(frozen=True)
class Story:
    title: str
    game: str
    date: str
    #: A side, "draw", or "" if the fight is unfinished.
    winner: str
    rounds: int
    #: The side whose chances these are.
    party: str
    #: Not for the players' eyes.
    has_secrets: bool
    curve: list[Point]
    turning_points: list[Highlight]
    heroes: list[Hero]


def story_of(history: History, viewer: Viewer = GM) -> Story:
    with history.on_guard():
        view = Viewpoint(viewer).view(history, len(history.path) - 1)
        sight = Sight(viewer, history.fight_at(history.head.number), history.from_file)
        beats = beats_of(history, sight)
        cast = contenders(beats[-1].after)
        party = _party(cast, viewer)
        curve = curve_of(beats, party)
        ours = sorted((fighter for fighter in cast if fighter.side == party), key=lambda fighter: not fighter.player)
        depth = _before_the_last_rests(history)
        cards = {card.id: card for card in (view if depth is None else Viewpoint(viewer).view(history, depth)).cards}
        events = [event for beat in beats for event in beat.events]
        heroes = [
            Hero(
                card.name,
                printable(hero.player),
                card.looks,
                card.status == UP,
                best_moment(hero.id, curve, sight),
                worst_moment(hero.id, curve, sight),
                luck_of(hero.id, events) if card.known else None,
            )
            for hero in ours[:_MOST_HEROES]
            if (card := cards.get(sight.ids.get(hero.id, ""))) and (hero.player or not hero.group or not ours[0].player)
        ]
        return Story(
            title=view.title or _("Fight"),
            game=view.game,
            date=history.header.started[:10],
            winner=view.winner or "",
            rounds=view.round,
            party=party,
            has_secrets=viewer.is_gm,
            curve=_points(curve),
            turning_points=turning_points(curve, party, sight),
            heroes=heroes,
        )


def _before_the_last_rests(history: History) -> int | None:
    """The heroes are shown as the fighting left them, and not as a rest did."""
    path = history.path
    rests = (depth - 1 for depth, number in enumerate(path) if depth and _is_a_rest(history.steps[number]))
    return next((depth for depth in rests if all(history.fight_at(later).winner() for later in path[depth:])), None)


def _is_a_rest(step: Step) -> bool:
    return any(entry.kind == OVERRIDE and entry.text.split()[:1] == ["rest"] for entry in step.entries())


def _party(cast: list[Fighter], viewer: Viewer) -> str:
    """The viewer's side, or else the players', or else the first."""
    ranked = sorted(cast, key=lambda fighter: (not fighter.player, fighter.player != viewer.player))
    return ranked[0].side if ranked else ""


def _points(curve: list[Swing]) -> list[Point]:
    """The beats of a round share it evenly."""
    sizes, passed, points = Counter(swing.beat.round for swing in curve), Counter[int](), []
    for swing in curve:
        beat = swing.beat
        passed[beat.round] += 1
        time = max(0.0, beat.round - 1 + passed[beat.round] / sizes[beat.round])
        points.append(Point(time, beat.round, beat.depth, swing.after, swing.decided))
    return points
