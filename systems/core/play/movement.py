"""`move`, `run` and `pickup`: the moves that a map gives every game."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, inf

from systems.core.errors import Illegal, Malformed
from systems.core.ground.zones import Ground
from systems.core.play.common_moves import CommonMove, Dares
from systems.core.play.fight import Fight
from systems.core.play.prompts import Option, Rule
from systems.core.play.words import Words, quote
from systems.core.sheets.distances import in_units, plainly
from systems.core.state import common_events as common
from systems.core.state import places
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import _

TOGETHER = "together"


def step_left(fight: Fight, fighter: Fighter) -> float:
    step = fight.system.footwork.step(fight, fighter)
    return max(0, round(step - fighter.zone_stepped, 1)) if fighter.zone_stepped else step


def run_left(fight: Fight, fighter: Fighter) -> float:
    run = fight.system.footwork.run(fight, fighter)
    return max(0, round(run - fighter.zone_stepped, 1)) if fighter.zone_stepped else run


def runs_needed(fight: Fight, fighter: Fighter, length: float) -> int:
    """For one who can run."""
    return 1 + max(0, ceil(round(length - run_left(fight, fighter), 1) / fight.system.footwork.run(fight, fighter)))


def zone_words(fight: Fight, zone: str) -> str:
    return fight.system.in_label(places.ground_of(fight).zones[zone].name)


def travel(fight: Fight, mover: Fighter, goal: str, running: bool) -> Rule[None]:
    """As far toward the goal as the step or the run goes."""
    if mover.engaged_with:
        foes = [fight.fighters[key] for key in mover.engaged_with]
        yield from fight.system.footwork.leaving(fight, mover, foes) or ()
        # The GM may have stepped in meanwhile.
        if mover.status != UP or places.walk_to(fight, mover, goal) == inf:
            return
    yield from stride(fight, mover, goal, running) or ()


def stride(fight: Fight, mover: Fighter, goal: str, running: bool) -> Rule[None] | None:
    """The same for one who is in no melee. What follows on arriving is returned, to be played."""
    start, budget = mover.zone_at, run_left(fight, mover) if running else step_left(fight, mover)
    zone, toward, gone, left = _walk(fight.ground, start, mover.zone_toward, mover.zone_gone, goal, budget)
    covered = min(budget, fight.rules.zone_width) if start == goal else budget - left
    mover.zone_stepped += covered
    places.put(fight, mover, zone, toward, gone)
    if fight.events is not None:
        _tell(fight, mover, start, goal, running)
    return fight.system.footwork.arrived(fight, mover, start) if zone != start else None


@lru_cache(maxsize=4096)
def _walk(
    ground: Ground, zone: str, toward: str, gone: float, goal: str, budget: float
) -> tuple[str, str, float, float]:
    """Where it ends, with how far along the next link, and what is left of the budget."""
    while zone != goal:
        ahead = places.way_from(ground, zone, toward, gone, goal)[1]
        gone = gone if ahead == toward else 0
        rest = max(0, round(ground.walks.exits[zone][ahead] - gone, 1))
        if rest > budget:
            gone = round(gone + budget, 1)
            return zone, ahead if gone else "", gone, 0
        zone, toward, gone, budget = ahead, "", 0, round(budget - rest, 1)
    return zone, "", 0, budget


def after_step(fight: Fight, mover: Fighter, goal: str) -> str:
    """The zone in which its free step toward the goal would end."""
    ground, budget = places.ground_of(fight), step_left(fight, mover)
    return _walk(ground, mover.zone_at, mover.zone_toward, mover.zone_gone, goal, budget)[0]


def _tell(fight: Fight, mover: Fighter, start: str, goal: str, running: bool) -> None:
    ground = places.ground_of(fight)
    name, here = ground.zones[goal].name, ground.zones[mover.zone_at].name
    if start == goal:
        fight.tell(common.STEPS_BACK, mover, zone=name)
    elif mover.zone_at == goal:
        fight.tell(common.RUNS_TO if running else common.MOVES_TO, mover, zone=name)
    else:
        if mover.zone_at != start:
            fight.tell(common.RUNS_TO if running else common.MOVES_TO, mover, zone=here)
        left = f"{plainly(places.walk_to(fight, mover, goal))} {ground.unit}"
        if mover.zone_toward:
            fight.tell(common.RUNS_TOWARD if running else common.MOVES_TOWARD, mover, zone=name, left=left)


class Go(CommonMove):
    """`move` is the free step, and `run` spends the action."""

    __slots__ = ()

    def __init__(self, verb: str, zone: str, together: bool = False) -> None:
        """`together`: the copies that are still to act take their steps now as well."""
        super().__init__(verb, twists={TOGETHER: ""} if together else {}, detail=zone)

    @property
    def is_step(self) -> bool:
        return self.verb == "move"

    def play(self, fight: Fight, actor: Fighter, dares: Dares) -> Rule[bool]:
        yield from travel(fight, actor, self.detail, self.verb == "run")
        for copy in _copies_to_come(fight, actor) if TOGETHER in self.twists else ():
            if copy.status == UP and step_left(fight, copy) and 0 < places.walk_to(fight, copy, self.detail) < inf:
                yield from travel(fight, copy, self.detail, running=False)
        return self.verb == "run"


def _copies_to_come(fight: Fight, actor: Fighter) -> list[Fighter]:
    waiting = (fight.fighters[key] for key in fight.queue if actor.group)
    kin = (f for f in waiting if (f.group, f.side, f.player) == (actor.group, actor.side, actor.player))
    return [copy for copy in kin if not (copy.disabled_by or fight.surprised(copy))]


class PickUp(CommonMove):
    __slots__ = ()

    def __init__(self, weapon: str) -> None:
        super().__init__("pickup", detail=weapon)

    def play(self, fight: Fight, actor: Fighter, dares: Dares) -> Rule[bool]:
        yield from ()
        places.leave_weapon(actor, self.detail, None)
        actor.last_weapon = self.detail
        fight.tell(common.PICKS_UP, actor, weapon=self.detail)
        return True


def options(fight: Fight, actor: Fighter) -> Iterator[Option]:
    if fight.ground:
        yield from _ways_to_go(fight, actor)
    for weapon, zone in places.lying_weapons(actor).items():
        if zone == actor.zone_at:
            name = fight.system.in_label(weapon)
            yield Option(PickUp(weapon), _("Pick up {weapon}", weapon=name), "k")


def _ways_to_go(fight: Fight, actor: Fighter) -> Iterator[Option]:
    """Toward the next zones, those that can be reached this turn, and the foes. Any other can still be typed."""
    ground, here = places.ground_of(fight), actor.zone_at
    step, run = step_left(fight, actor), run_left(fight, actor)
    goals = [*_around(ground, actor, run), *places.foes_by_zone(fight, actor)]
    walks = {zone: walk for zone in goals if 0 < (walk := places.walk_to(fight, actor, zone)) < inf}
    nearest = sorted(walks, key=walks.__getitem__)
    steps = [zone for zone in nearest if walks[zone] <= step or zone in ground.walks.exits[here]]
    if actor.engaged_with:
        steps.append(here)
    yield from (go_option(fight, actor, Go("move", zone)) for zone in steps if step)
    yield from (go_option(fight, actor, Go("run", zone)) for zone in nearest if run and walks[zone] > step)


def go_option(fight: Fight, actor: Fighter, go: Go) -> Option:
    walk, zone = places.walk_to(fight, actor, go.detail), zone_words(fight, go.detail)
    if go.verb == "run":
        arrives = walk <= run_left(fight, actor)
        return Option(go, _("Run to {zone}", zone=zone) if arrives else _("Run toward {zone}", zone=zone), "r")
    if not walk:
        return Option(go, _("Step out of the melee"), "v")
    arrives = walk <= step_left(fight, actor)
    return Option(go, _("Move to {zone}", zone=zone) if arrives else _("Step toward {zone}", zone=zone), "v")


def _around(ground: Ground, actor: Fighter, run: float) -> Iterator[str]:
    for zone, way in ground.walks.ways_to(actor.zone_at).items():
        if zone in ground.walks.exits[actor.zone_at] or 0 < way.length <= run:
            yield zone


def read(fight: Fight, actor: Fighter, verb: str, words: Words) -> CommonMove:
    return _read_pickup(fight, actor, words) if verb == "pickup" else _read_go(fight, actor, verb, words)


def _read_go(fight: Fight, actor: Fighter, verb: str, words: Words) -> Go:
    """Read `[to] ZONE [together]`."""
    ground, name = places.ground_of(fight), actor.known_as
    if not words:
        raise Malformed(_("Say where to, as in: {line}", line=f"{verb} {quote(list(ground.zones)[-1])}"))
    zone = words.zone(ground, after=("to", "toward"))
    together = verb == "move" and bool(words.accept(TOGETHER))
    words.end()
    if zone == actor.zone_at and not (actor.engaged_with or actor.zone_toward):
        raise Illegal(_("{name} is already in {zone}.", name=name, zone=zone_words(fight, zone)))
    if places.walk_to(fight, actor, zone) == inf:
        start, goal = zone_words(fight, actor.zone_at), zone_words(fight, zone)
        raise Illegal(_("There is no way on foot from {start} to {goal}.", start=start, goal=goal))
    if not run_left(fight, actor):
        raise Illegal(_("{name} can go no further this turn.", name=name))
    if verb == "move" and not step_left(fight, actor):
        line = f"run {quote(zone)}"
        raise Illegal(_("{name} has no step left this turn. To spend the action: {line}", name=name, line=line))
    return Go(verb, zone, together)


def _read_pickup(fight: Fight, actor: Fighter, words: Words) -> PickUp:
    lying = places.lying_weapons(actor)
    here = [weapon for weapon, zone in lying.items() if zone == actor.zone_at]
    weapon = words.choice(lying) if words else next(iter(here or lying))
    words.end()
    if weapon not in here:
        raise lies_away(fight, actor, weapon)
    return PickUp(weapon)


def require_in_hand(fight: Fight, actor: Fighter, words: Words) -> None:
    """Of the weapon that is named next."""
    if actor.weapons_lying and (weapon := words.sees(*places.lying_weapons(actor))):
        raise lies_away(fight, actor, weapon)


def lies_away(fight: Fight, owner: Fighter, weapon: str) -> Illegal:
    if not fight.ground:
        return Illegal(_("That weapon ({weapon}) was dropped. Use “pickup”.", weapon=fight.system.term(weapon)))
    name, zone = fight.system.term(weapon), zone_words(fight, places.lying_weapons(owner)[weapon])
    return Illegal(_("That weapon ({weapon}) lies in {zone}. Use “pickup” there.", weapon=name, zone=zone))


def going_in_words(fight: Fight, actor: Fighter, go: Go) -> str:
    """How far it is, and how long that takes."""
    length, unit = places.walk_to(fight, actor, go.detail), places.ground_of(fight).unit
    if go.verb == "run" and (runs := runs_needed(fight, actor, length)) > 1:
        return _("{distance}, {count} {count:run|runs}", distance=in_units(length, unit), count=runs)
    if go.verb == "move" and length > (step := step_left(fight, actor)):
        return _("{part} of {distance}", part=in_units(step, unit), distance=in_units(length, unit))
    return in_units(length, unit) if length else ""
