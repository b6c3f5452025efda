"""Who has a place in the order, and where."""

from systems.core.dice.throws import Dice
from systems.core.play.fight import Fight
from systems.core.play.prompts import Interrupted, Roll, Rule
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fighter import REMOVED, UP, WAITING, Fighter


class _InitiativeRoll(Roll):
    __slots__ = ("_rolled",)

    def __init__(self, actor: Fighter, dice: Dice) -> None:
        self.actor, self.purpose, self.dice, self.other = actor, "initiative", dice, None
        self._rolled = actor.rolled

    def stands(self) -> bool:
        return bool(self.actor.rolled == self._rolled)


def roll_initiative(fight: Fight) -> Rule[None]:
    """The opening of every game's initiative phase: those who need a place roll for it."""
    since = fight.round if fight.system.rerolls_initiative(fight) else 1
    rolling = [f for f in fight.fighters.values() if f.rolled < since and f.status == UP and not f.pinned]
    if not rolling:
        return
    yield from roll_for(fight, rolling, since)
    if since == fight.round:
        rank = fight.system.rank
        ranks = {f.id: rank(fight, f) for f in fight.fighters.values() if f.status != WAITING and f.status != REMOVED}
        fight.order = sorted(ranks, key=ranks.__getitem__, reverse=True)
        keep_together(fight)
    else:
        # Only the newcomers move, so that the GM's swaps hold.
        take_place(fight, *rolling)


def leader_of(fight: Fight, fighter: Fighter) -> Fighter | None:
    """Whom a mount or a summons acts with, while they are there."""
    leader = fight.fighters.get(fighter.acts_with)
    return leader if leader and leader.present else None


def keep_together(fight: Fight) -> None:
    """Put those who act with another just after them, at their initiative."""
    following = [f for f in fight.fighters.values() if f.acts_with and f.present and leader_of(fight, f)]
    if not following:
        return
    placed = [fight.fighters[key] for key in fight.order if fight.fighters[key] not in following]
    for index, leader in enumerate(placed):
        followers = [fighter for fighter in following if fighter.acts_with == leader.id]
        for fighter in followers:
            fighter.initiative, fighter.rolled = leader.initiative, fight.round
        placed[index + 1 : index + 1] = followers
    # A circle of them has no head, and goes last.
    fight.order = list(dict.fromkeys(fighter.id for fighter in (*placed, *following)))


def roll_for(fight: Fight, fighters: list[Fighter], since: int) -> Rule[None]:
    system, shared = fight.system, fight.rules.copies_share_initiative
    totals: dict[str, int] = {}
    # The simulator's dice need no prompt, unless it is to stop at this one.
    luck = fight.outcomes.fall if fight.outcomes and not fight.winner() else None
    for fighter in fighters:
        if fighter.status != UP or fighter.rolled >= since or (fighter.acts_with and leader_of(fight, fighter)):
            continue
        group = fighter.group if shared else ""
        if group in totals:
            total = totals[group]
        else:
            dice = system.initiative_dice(fight, fighter)
            try:
                throw = (
                    luck(dice, "initiative") if luck and not fighter.effects else (yield _InitiativeRoll(fighter, dice))
                )
            except Interrupted:
                continue
            modifiers = system.initiative_modifiers(fight, fighter)
            if fighter.effects:
                modifiers = fighter.with_effects(modifiers, "initiative")
            total = throw.total + sum(modifiers.values())
            if fight.events is not None:
                told = common.COPIES_INITIATIVE if group else common.INITIATIVE
                fight.tell(told, fighter, None, Check(fighter, throw, modifiers), total=total)
            if group:
                totals[group] = total
        fighter.initiative, fighter.rolled = total, fight.round


def take_place(fight: Fight, *fighters: Fighter) -> None:
    """Move fighters to where their initiative puts them, and leave the others as they are."""
    # All step out first, or a copy would join another that is still at the foot.
    moving = {fighter.id for fighter in fighters}
    fight.order = [key for key in fight.order if key not in moving]
    for fighter in fighters:
        if fighter.present:
            fight.order.insert(_place_for(fight, fighter), fighter.id)
    keep_together(fight)


def _place_for(fight: Fight, fighter: Fighter) -> int:
    rank = fight.system.rank
    own = rank(fight, fighter)
    others = [fight.fighters[key] for key in fight.order]
    if fighter.group:
        for index in range(len(others), 0, -1):
            if others[index - 1].group == fighter.group and rank(fight, others[index - 1]) == own:
                return index
    filed = list(fight.fighters).index
    # Those with no initiative yet stay at the foot.
    place = 0
    for index, other in enumerate(others):
        if other.rolled:
            theirs = rank(fight, other)
            if theirs < own or (theirs == own and filed(other.id) > filed(fighter.id)):
                return index
            place = index + 1
    return place


def requeue(fight: Fight, newcomer: Fighter | None = None) -> None:
    """Put those yet to act in the present order. A newcomer acts in this phase if its place is still to come."""
    wanted = fight.system.phases[fight.phase].queue(fight)
    waiting = set(fight.queue)
    if newcomer:
        marks = [index for index, key in enumerate(wanted) if key == fight.active]
        marks = marks or [index - 1 for index, key in enumerate(wanted) if key in waiting][:1]
        if marks and newcomer.id in wanted[max(marks[0], 0) :]:
            waiting.add(newcomer.id)
    in_order = [key for key in wanted if key in waiting]
    placed = set(in_order)
    fight.queue = in_order + [key for key in fight.queue if key not in placed]
