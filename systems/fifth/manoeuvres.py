"""What can be done with an action, other than an attack or an ability."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from systems.fifth import wording
from systems.fifth.afflictions import BONDS, release
from systems.fifth.conditions import is_condition
from systems.fifth.rolls import Trial
from systems.fifth.sheet import SIZES, Fight, Fighter
from systems.fifth.wounds import stabilise
from systems.toolkit import DOWN, N_, UP, Effect, Move, Option, Rule, _, close_in, events, gets_at, give_effect

#: Each takes the place of one attack, and gives this condition.
WRESTLING = {"grapple": "grappled", "shove": "prone"}
DODGE = Move("dodge")


def _friends(fight: Fight, actor: Fighter, status: str) -> list[Fighter]:
    others = (one for one in fight.fighters.values() if one is not actor and not one.hazard)
    return [one for one in others if one.side == actor.side and one.status == status and not one.stable]


def _near(fight: Fight, actor: Fighter, others: Iterable[Fighter]) -> list[Fighter]:
    return [other for other in others if not fight.ground or gets_at(fight, actor, other, None)]


def _wrestled(fight: Fight, actor: Fighter) -> list[Fighter]:
    largest = SIZES.index(actor.sheet.size) + 1
    return _near(fight, actor, (foe for foe in fight.foes(actor) if SIZES.index(foe.sheet.size) <= largest))


def _bond(fighter: Fighter) -> str:
    """A grapple can always be fought; anything else only if it has an escape DC."""
    worn = [bond for bond in BONDS if any(is_condition(effect, bond) for effect in fighter.effects)]
    return worn[0] if worn and (fighter.escape_dc or worn[0] == "grappled") else ""


class Manoeuvre(NamedTuple):
    label: str
    key: str
    #: At whom it is offered. One that has no target is offered at None.
    targets: Callable[[Fight, Fighter], Sequence[Fighter | None]] = lambda fight, actor: [None]


MANOEUVRES = {
    "grapple": Manoeuvre(N_("Grapple {target}"), "f", _wrestled),
    "shove": Manoeuvre(N_("Shove {target} prone"), "k", _wrestled),
    "dodge": Manoeuvre(N_("Dodge"), "g"),
    "disengage": Manoeuvre(N_("Disengage"), "i", lambda fight, actor: [None] if actor.engaged_with else []),
    "escape": Manoeuvre(N_("Break free"), "f", lambda fight, actor: [None] if _bond(actor) else []),
    "assist": Manoeuvre(N_("Help {target}"), "t", lambda fight, actor: _friends(fight, actor, UP)),
    "stabilise": Manoeuvre(N_("Stabilise {target}"), "z", lambda f, actor: _near(f, actor, _friends(f, actor, DOWN))),
    "ready": Manoeuvre(N_("Ready an action"), "y"),
}


def manoeuvre_options(fight: Fight, actor: Fighter, verbs: Iterable[str]) -> Iterator[Option]:
    for verb in verbs:
        label, key, targets = MANOEUVRES[verb]
        yield from (Option(Move(verb, target), _(label), key) for target in targets(fight, actor))


def _best_at(fighter: Fighter) -> str:
    return max(("athletics", "acrobatics"), key=fighter.sheet.skill)


def _attempt(fight: Fight, actor: Fighter, move: Move) -> tuple[Trial, Fighter | None, Trial]:
    """The actor's check, and any rival with theirs."""
    if move.verb == "stabilise":
        return Trial("medicine", fight.rules.stabilise_dc), None, Trial("")
    if move.verb in WRESTLING:
        return Trial("athletics"), move.target, Trial(_best_at(move.target))
    own = Trial(_best_at(actor) if _bond(actor) == "grappled" else "strength", actor.escape_dc or None)
    return own, None if own.needs else fight.fighters.get(actor.grappler), Trial("athletics")


def chance_of(fight: Fight, actor: Fighter, move: Move) -> Fraction | None:
    if move.verb not in (*WRESTLING, "escape", "stabilise"):
        return None
    trial, rival, theirs = _attempt(fight, actor, move)
    own = trial.test(fight, actor)
    if rival is None:
        return own.chance() if own.needs else None
    other = theirs.test(fight, rival)
    lead = sum(own.own.values()) - sum(other.own.values())
    return (own.dice.distribution - other.dice.distribution).at_least(1 - lead) if rival.able else Fraction(1)


def _succeeds(fight: Fight, actor: Fighter, move: Move) -> Rule[bool]:
    trial, rival, theirs = _attempt(fight, actor, move)
    if rival and not rival.able:
        return True
    own = yield from trial.made(fight, actor, rival)
    if rival is None:
        # If nobody is known to hold it, the GM judges the roll.
        return own.passed if trial.needs else bool(own.throw.verdict)
    other = yield from theirs.made(fight, rival, actor)
    wins = own.throw.succeeds(not other.throw.succeeds(other.total >= own.total))
    fight.tell(events.CONTEST_WON if wins else wording.HOLDS_FIRM, actor, rival)
    return wins


def play_manoeuvre(fight: Fight, actor: Fighter, move: Move) -> Rule[None]:
    verb, target = move.verb, move.target
    if verb in wording.STANCES:
        actor.stance = verb
        fight.tell(wording.STANCES[verb], actor)
        if move.detail:
            fight.tell(events.ACTS, actor, text=move.detail)
    elif verb == "assist":
        target.helper, actor.helping = actor.id, target.id
        fight.tell(wording.ASSISTS if target.side == actor.side else wording.DISTRACTS, actor, target)
    elif verb == "escape":
        bond = _bond(actor)
        if (yield from _succeeds(fight, actor, move)):
            release(fight, actor, bond)
    elif not fight.ground or (yield from close_in(fight, actor, target.zone_at, target)):
        if actor.hidden:
            fight.bring_into_view(actor)
        if not (yield from _succeeds(fight, actor, move)):
            return
        if verb in WRESTLING:
            give_effect(fight, target, Effect(WRESTLING[verb]), actor)
            if verb == "grapple":
                target.escape_dc = 0
        elif target.status == DOWN:
            stabilise(fight, target)
