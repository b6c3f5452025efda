"""What can be done with an action, other than an attack or an ability."""

from collections.abc import Iterator
from fractions import Fraction

from systems.fifth import wording
from systems.fifth.afflictions import BONDS, release
from systems.fifth.conditions import is_condition
from systems.fifth.rolls import check, is_helped
from systems.fifth.sheet import SIZES, Fight, Fighter
from systems.fifth.wounds import stabilise
from systems.toolkit import (
    DOWN,
    UP,
    Check,
    Effect,
    Move,
    Option,
    Rule,
    Test,
    _,
    close_in,
    events,
    gets_at,
    give_effect,
    roll_test,
    settle_test,
)

#: Each takes the place of one attack, and gives this condition.
WRESTLING = {"grapple": "grappled", "shove": "prone"}
DODGE = Move("dodge")


def wrestling_options(fight: Fight, actor: Fighter) -> Iterator[Option]:
    largest = SIZES.index(actor.sheet.size) + 1
    foes = [foe for foe in fight.foes(actor) if SIZES.index(foe.sheet.size) <= largest and _is_near(fight, actor, foe)]
    yield from (Option(Move("grapple", foe), _("Grapple {target}"), "f") for foe in foes)
    yield from (Option(Move("shove", foe), _("Shove {target} prone"), "k") for foe in foes)


def whole_action_options(fight: Fight, actor: Fighter) -> Iterator[Option]:
    yield Option(DODGE, _("Dodge"), "g")
    if actor.engaged_with:
        yield Option(Move("disengage"), _("Disengage"), "i")
    if _bond(actor):
        yield Option(Move("escape"), _("Break free"), "f")
    for friend in fight.fighters.values():
        if friend.side != actor.side or friend is actor or friend.hazard:
            continue
        if friend.status == UP:
            yield Option(Move("assist", friend), _("Help {target}"), "t")
        elif friend.status == DOWN and not friend.stable and _is_near(fight, actor, friend):
            yield Option(Move("stabilise", friend), _("Stabilise {target}"), "z")
    yield Option(Move("ready"), _("Ready an action"), "y")


def _is_near(fight: Fight, actor: Fighter, other: Fighter) -> bool:
    return not fight.ground or gets_at(fight, actor, other, None)


def _bond(fighter: Fighter) -> str:
    """A grapple can always be fought; anything else only if it has an escape DC."""
    worn = [bond for bond in BONDS if any(is_condition(effect, bond) for effect in fighter.effects)]
    return worn[0] if worn and (fighter.escape_dc or worn[0] == "grappled") else ""


def _best_at(fighter: Fighter) -> str:
    return max(("athletics", "acrobatics"), key=fighter.sheet.skill)


def _attempt(fight: Fight, actor: Fighter, move: Move) -> tuple[str, int | None, Fighter | None, str]:
    """What the actor tests, and against what: a number, or a rival's skill."""
    if move.verb == "stabilise":
        return "medicine", fight.rules.stabilise_dc, None, ""
    if move.verb in WRESTLING:
        return "athletics", None, move.target, _best_at(move.target)
    tested = _best_at(actor) if _bond(actor) == "grappled" else "strength"
    holder = None if actor.escape_dc else fight.fighters.get(actor.grappler)
    return tested, None if holder else actor.escape_dc or None, holder, "athletics"


def chance_of(fight: Fight, actor: Fighter, move: Move) -> Fraction | None:
    if move.verb not in (*WRESTLING, "escape", "stabilise"):
        return None
    tested, needs, rival, theirs = _attempt(fight, actor, move)
    own = check(fight, actor, tested, needs)
    if rival is None:
        return own.chance() if needs else None
    if not rival.able:
        return Fraction(1)
    other = check(fight, rival, theirs, None)
    lead = sum(own.own.values()) - sum(other.own.values())
    return (own.dice.distribution - other.dice.distribution).at_least(1 - lead)


def roll_check(fight: Fight, fighter: Fighter, tested: str, needs: int | None = None) -> Rule[Check]:
    def declare() -> Test:
        return check(fight, fighter, tested, needs)

    result = yield from roll_test(declare)
    if is_helped(fight, fighter, fighter.side):
        fighter.helper = ""
    return result


def _succeeds(fight: Fight, actor: Fighter, move: Move) -> Rule[bool]:
    tested, needs, rival, theirs = _attempt(fight, actor, move)
    if rival and not rival.able:
        return True
    own = yield from roll_check(fight, actor, tested, needs)
    if rival is None and needs is None:
        # Nobody is known to hold it, so the GM judges the roll.
        fight.tell(wording.ROLLS_TEST, actor, None, own, tested=tested, total=own.total)
        return bool(own.throw.verdict)
    if rival is None:
        settle_test(fight, own, tested)
        return own.passed
    fight.tell(events.CONTENDS, actor, rival, own, tested=tested)
    other = yield from roll_check(fight, rival, theirs)
    fight.tell(events.CONTENDS, rival, actor, other, tested=theirs)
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
