"""The round: initiative → actions → end."""

from collections.abc import Iterator, Sequence
from typing import Any

from systems.core import wording as common
from systems.core.action import Action, Twist, stand_by
from systems.core.fighter import UP, Modifiers
from systems.core.initiative import roll_initiative
from systems.core.language import _
from systems.core.machine import Phase, everyone
from systems.core.odds import Odds
from systems.core.prompts import Interrupted, Move, Option, Rule
from systems.subabysse import wording
from systems.subabysse.actions import attack
from systems.subabysse.odds import attack_odds
from systems.subabysse.sheet import SHOT, Fight, Fighter, Weapon
from systems.subabysse.wounds import wake_the_fainted


def feints(rules: Any) -> range:
    return range(rules.feint_step, rules.modifier_limit + 1, rules.feint_step)


class Turn(Action[Fighter]):
    __slots__ = ()

    def stands(self) -> bool:
        return not self.actor.stunned

    def weapons(self) -> Sequence[Weapon]:
        return self.actor.in_hand()

    def twists(self, weapon: Weapon) -> Iterator[Twist]:
        if weapon.kind == SHOT:
            yield Twist("distant", _("From very far: a quicker target may dive for cover"))
        elif sizes := feints(self.fight.rules):
            yield Twist("feint", _("Feint: the same penalty on the attack and the defence"), tuple(map(str, sizes)))

    def other_options(self) -> Iterator[Option]:
        for name in self.actor.dropped:
            label = _("Pick up {weapon}", weapon=self.fight.system.term(name))
            yield Option(Move("pickup", detail=name), label, "k")

    def why_not(self, verb: str) -> str | None:
        return _("{name} has dropped nothing.", name=self.actor.known_as) if verb == "pickup" else None

    def odds(self, move: Move) -> Odds | None:
        return attack_odds(self.fight, self.actor, move) if move.verb == "attack" else None


def _lose_turn(fight: Fight, fighter: Fighter) -> None:
    fighter.stunned -= 1
    fight.tell(wording.STILL_STUNNED if fighter.stunned else wording.STUN_ENDS, fighter)


def take_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    if fighter.stunned:
        _lose_turn(fight, fighter)
    elif fighter.getting_up_in == fight.round:
        fight.tell(wording.GETS_UP, fighter)
    elif fight.surprised(fighter):
        fight.tell(common.SURPRISED, fighter)
    else:
        try:
            move = yield Turn(fight, fighter)
        except Interrupted:
            # Stunned by the GM's hand before acting: this is the first of the turns lost.
            if fighter.stunned and fighter.status == UP:
                _lose_turn(fight, fighter)
            return
        if move.verb == "attack":
            yield from attack(fight, fighter, move)
        elif move.verb == "pickup":
            fighter.dropped = tuple(name for name in fighter.dropped if name != move.detail)
            fight.tell(wording.PICKS_UP, fighter, weapon=move.detail)
        else:
            stand_by(fight, fighter, move)


def _shares_a_roll(fight: Fight, fighter: Fighter) -> bool:
    return bool(fighter.group and fight.rules.copies_share_initiative)


def _slowed(fight: Fight, fighter: Fighter) -> int:
    return int(-(-fighter.penalty // fight.rules.penalty_per_initiative))


def initiative_modifiers(fight: Fight, fighter: Fighter) -> Modifiers:
    rules, sheet = fight.rules, fighter.sheet
    modifiers = {"dexterity": sheet.dexterity // rules.dexterity_per_initiative}
    if "combat speed" in sheet.traits:
        modifiers["combat speed"] = rules.combat_speed
    if fighter.penalty and not _shares_a_roll(fight, fighter):
        modifiers["wounds"] = _slowed(fight, fighter)
    return modifiers


def open_round(fight: Fight) -> Rule[None]:
    """Copies share a die but not their wounds, so each one's penalty comes off afterwards."""
    wounded = [
        fighter
        for fighter in fight.fighters.values()
        if fighter.penalty and fighter.status == UP and not fighter.pinned and _shares_a_roll(fight, fighter)
    ]
    yield from roll_initiative(fight)
    for fighter in wounded:
        if fighter.status == UP and fighter.rolled == fight.round and (slowed := _slowed(fight, fighter)):
            fighter.initiative += slowed
            fight.tell(wording.SLOWED, fighter, total=fighter.initiative)
    if wounded:
        rank, fighters = fight.system.rank, fight.fighters
        fight.order.sort(key=lambda key: rank(fight, fighters[key]), reverse=True)


PHASES = (
    Phase("initiative", opening=open_round),
    Phase("actions", queue=everyone, play=take_turn),
    Phase("end", opening=wake_the_fainted),
)
