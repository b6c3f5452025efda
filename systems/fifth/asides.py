"""Acting in another's turn: legendary actions, opportunity attacks and other reactions."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from systems import toolkit as core
from systems.fifth import wording
from systems.fifth.afflictions import slip_free
from systems.fifth.attack import Attack
from systems.fifth.choices import OutOfTurn
from systems.fifth.conditions import LYING, SMITTEN, UNSEEN, plight
from systems.fifth.features import ATTACK, Weapon
from systems.fifth.reminders import remind
from systems.fifth.rolls import DECLINE
from systems.fifth.sheet import Fight, Fighter, can_react, is_alert
from systems.toolkit import UP, Choice, Interrupted, Move, Odds, Option, Rule, Spent, Use, _, stand_by, take_action


def act_aside(fight: Fight, actor: Fighter, command: str) -> Rule[None]:
    """It is paid for as soon as it is chosen. To pass costs nothing."""
    prompt = OutOfTurn(fight, actor, command)
    fight.tell(wording.ASIDES[command].told, actor)
    actor.out_of_turn = True
    with suppress(Interrupted):
        move = yield from take_action(prompt)
        if move.is_attack:
            prompt.pay(move.weapon.name)
            yield from Attack(fight, actor, move).play()
        elif isinstance(move, Spent) and isinstance(move.on, Use):
            prompt.pay(move.on.ability.name)
            remind(fight, actor, ATTACK, move.on.ability.name)
        else:
            stand_by(fight, actor, move)
            if move.detail:
                prompt.pay("")
    actor.out_of_turn = False


class Legendary(Choice[Fighter, Fight]):
    """One offer serves all the creatures that one person plays, since only the latest stays open.

    For the same reason it repeats `unfinished`, the offer to go on with the turn that has just ended.
    """

    __slots__ = ("creatures", "unfinished")
    kind = "legendary"
    offer = True

    def __init__(self, fight: Fight, creatures: Sequence[Fighter], unfinished: Option | None) -> None:
        super().__init__(fight, creatures[0])
        self.unfinished = None if self.actor.player else unfinished
        self.creatures = [creature for creature in creatures if creature.player == self.actor.player]

    def question(self) -> str:
        return _("{actor}: take a legendary action?")

    def options(self) -> Iterator[Option]:
        yield Option(DECLINE, _("Not now"), "n")
        for creature in self.creatures:
            label = _("{target}: legendary action ({left} left)", target="{target}", left=creature.legendary_left)
            yield Option(Move("legendary", creature), label, "l")
        if self.unfinished:
            yield self.unfinished


def _can_be_legendary(fight: Fight, creature: Fighter) -> bool:
    cheapest = min(creature.sheet.legendary_costs.values(), default=1)
    return cheapest <= creature.legendary_left and is_alert(fight, creature)


def offer_legendary_actions(fight: Fight, creatures: list[Fighter], unfinished: Option | None = None) -> Rule[bool]:
    """Each may take one as another's turn ends. True if that turn is to go on instead."""
    while not fight.winner() and (creatures := [one for one in creatures if _can_be_legendary(fight, one)]):
        offer, unfinished = Legendary(fight, creatures, unfinished), None
        move = yield offer
        if offer.unfinished and move.verb == offer.unfinished.move.verb:
            return True
        if move.target:
            yield from act_aside(fight, move.target, wording.LEGENDARY)
        creatures = [one for one in creatures if one not in ([move.target] if move.target else offer.creatures)]
    return False


class Opportunity(Choice[Fighter, Fight]):
    __slots__ = ("weapons",)
    kind = "opportunity"
    part_of_action = True

    def __init__(self, fight: Fight, actor: Fighter, mover: Fighter) -> None:
        super().__init__(fight, actor, mover)
        close = [weapon for weapon in actor.sheet.attacks if not (weapon.range or weapon.uses or weapon.bonus)]
        self.weapons = sorted(close, key=lambda one: -one.damage.distribution.mean() if one.damage else 0)

    def question(self) -> str:
        return _("{other} moves away from {actor}. Strike?")

    def options(self) -> Iterator[Option]:
        for index, weapon in enumerate(self.weapons):
            name = self.fight.system.in_label(weapon.name)
            yield Option(Move("strike", detail=weapon.name * bool(index)), _("Strike with {weapon}", weapon=name), "s")
        yield Option(DECLINE, _("Let them go"), "n")

    def attack(self, move: Move) -> Attack:
        weapon = next((weapon for weapon in self.weapons if weapon.name == move.detail), self.weapons[0])
        return Attack(self.fight, self.actor, Move("attack", self.other, weapon))

    def odds(self, move: Move) -> Odds | None:
        return self.attack(move).odds() if move.verb == "strike" else None


def _pace(fighter: Fighter) -> float:
    """One who stays prone crawls."""
    if fighter.effects or fighter.status != UP:
        return fighter.speed / (1 + (LYING in plight(fighter)))
    return fighter.sheet.speed


class Footwork(core.Footwork[Fighter, Fight, Weapon]):
    def step(self, fight: Fight, fighter: Fighter) -> float:
        return 0 if fighter.out_of_turn else _pace(fighter) / 2 if fighter.stood_up else _pace(fighter)

    def run(self, fight: Fight, fighter: Fighter) -> float:
        return _pace(fighter) * (1.5 if fighter.stood_up else 2)

    def reach(self, fight: Fight, weapon: Weapon, twists: Mapping[str, str]) -> float | None:
        return weapon.long_range or None

    def arrived(self, fight: Fight, mover: Fighter, came_from: str) -> None:
        for held in fight.fighters.values():
            if held.grappler == mover.id:
                slip_free(fight, held)

    def leaving(self, fight: Fight, mover: Fighter, foes: Sequence[Fighter]) -> Rule[None]:
        if mover.stance == "disengage" or mover.hidden or UNSEEN in plight(mover):
            return
        for foe in foes:
            traits, prompt = plight(foe), Opportunity(fight, foe, mover)
            stays_its_hand = "blinded" in traits.values() or (SMITTEN in traits and foe.charmer == mover.id)
            if mover.status != UP or stays_its_hand or not (prompt.weapons and can_react(fight, foe)):
                continue
            with suppress(Interrupted):
                if (move := (yield prompt)).verb == "strike":
                    foe.reacted = True
                    fight.tell(wording.OPPORTUNITY, foe, mover)
                    yield from prompt.attack(move).play()
