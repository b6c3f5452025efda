"""Striking ahead of a faster foe who exposes itself: by the GM's ruling, or on a map as it charges in."""

from collections.abc import Iterator

from systems.framewerk import rolls, wording
from systems.framewerk.attack import Attack, attack
from systems.framewerk.choices import Turn
from systems.framewerk.sheet import Fight, Fighter, Weapon
from systems.framewerk.turn import FIRST_ACTIONS
from systems.toolkit import (
    UP,
    Choice,
    Illegal,
    Interrupted,
    Malformed,
    Modifiers,
    Move,
    Odds,
    Option,
    Prompt,
    Rule,
    Words,
    _,
    places,
    signed,
)

STRIKE, DECLINE = Move("strike"), Move("decline")


def _why_not(fight: Fight, fighter: Fighter, foe: Fighter, number: int) -> str | None:
    if number > len(fight.rules.opportunity_penalty):
        return _("An opportunity attack cannot take the place of a third action.")
    if fight.surprised(fighter):
        return _("{name} is surprised, and has no action this round.", name=fighter.known_as)
    if fighter.disabled_by or fighter.id not in fight.queue or not fighter.acted < number <= fighter.planned:
        return _("{name} has no action waiting in this phase to give up for it.", name=fighter.known_as)
    if foe.initiative <= fighter.initiative:
        return _("An opportunity attack is made only against a foe with a higher initiative.")
    return None


def _pace(fight: Fight, number: int) -> Modifiers:
    return {"opportunity": fight.rules.opportunity_penalty[number - 1]}


def _strike(fight: Fight, fighter: Fighter, move: Move, number: int) -> Rule[None]:
    fighter.acted = fighter.planned = number
    if fighter.hidden:
        fight.bring_into_view(fighter)
    if fight.ground and not move.weapon.shoots:
        places.join_battle(fighter, move.target)
    fight.tell(wording.OPPORTUNITY, fighter, move.target)
    return attack(fight, fighter, move, _pace(fight, number))


def opportunity(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    fighter = words.fighter(leave=1)
    fighter.require_standing()
    if not isinstance(interrupted, Turn) or interrupted.actor is fighter:
        raise Illegal(_("An opportunity attack is made when a faster foe is asked for its action."))
    foe, number = interrupted.actor, interrupted.number
    if reason := _why_not(fight, fighter, foe, number):
        raise Illegal(reason)
    if not words:
        raise Malformed(_("Name the foe who is about to act: {name}.", name=foe.known_as))
    move = Turn(fight, fighter, number).read_attack_and_outcome(words)
    if move.target is not foe:
        raise Illegal(_("Name the foe who is about to act: {name}.", name=foe.known_as))
    if fighter.zone_at != foe.zone_at and not move.weapon.shoots:
        raise Illegal(_("An opportunity attack allows no step, and {name} is in another zone.", name=foe.known_as))
    yield from _strike(fight, fighter, move, number)


class Opening(Choice[Fighter, Fight]):
    """A faster foe has charged in, or stepped into sight."""

    __slots__ = ("blow", "number")
    kind = "opportunity"
    part_of_action = True

    def __init__(self, fight: Fight, actor: Fighter, mover: Fighter, weapon: Weapon, number: int) -> None:
        super().__init__(fight, actor, mover)
        self.blow, self.number = Move("attack", mover, weapon), number

    def question(self) -> str:
        return _("{actor}: an opportunity attack on {other}?")

    def options(self) -> Iterator[Option]:
        yield Option(DECLINE, _("No: wait for your own action"), "k")
        weapon, penalty = self.fight.system.term(self.blow.weapon.name), _pace(self.fight, self.number)["opportunity"]
        label = _("Strike first with {weapon} at {penalty}, and do no more", weapon=weapon, penalty=signed(penalty))
        yield Option(STRIKE, label, "t")

    def odds(self, move: Move) -> Odds | None:
        blow = Attack(self.fight, self.actor, self.blow, _pace(self.fight, self.number))
        return blow.odds() if move is STRIKE else None


def offer_openings(fight: Fight, mover: Fighter, came_from: str) -> Rule[None]:
    shots, number = places.ground_of(fight).shots, fight.phase - FIRST_ACTIONS + 1
    for fighter in [fight.fighters[key] for key in fight.queue]:
        if fighter.side == mover.side or fighter.status != UP or mover.status != UP or mover.hidden:
            continue
        exposed = fighter.zone_at == mover.zone_at or shots.between(came_from, fighter.zone_at) is None
        if not exposed or fighter.hazard or _why_not(fight, fighter, mover, number):
            continue
        if weapon := _weapon_for(fight, fighter, mover, number):
            try:
                opening = Opening(fight, fighter, mover, weapon, number)
                if (yield opening).verb == "strike":
                    yield from _strike(fight, fighter, opening.blow, number)
            except Interrupted:
                continue


def _weapon_for(fight: Fight, fighter: Fighter, mover: Fighter, number: int) -> Weapon | None:
    """The one in hand if it reaches, with no step."""
    line = places.sight_line(fight, fighter, mover)
    able: list[Weapon] = [
        weapon
        for weapon in (Turn(fight, fighter, number).ready_weapons() if line is not None else ())
        if fighter.zone_at == mover.zone_at
        or (weapon.shoots and (line or 0) <= rolls.range_ends(fight.rules, weapon)[-1])
    ]
    return fighter.last_used(able) if able else None
