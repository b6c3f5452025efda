"""The prompt for a fighter's turn, as far as all games agree: attack, pass, or do something else."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from systems.core.dice.distribution import Odds
from systems.core.dice.throws import Dice
from systems.core.errors import Illegal, Malformed, Refused
from systems.core.play import abilities, counters, movement, reach
from systems.core.play.ability_tactics import better_ability
from systems.core.play.attack import Attack
from systems.core.play.common_moves import CommonMove, Spent
from systems.core.play.delaying import DELAY
from systems.core.play.fight import Fight, Played
from systems.core.play.ground_tactics import Plan, last_resort, plan_for
from systems.core.play.prompts import MISSED, Choice, Move, Option, Rule
from systems.core.play.tactics import planned, weakest_of
from systems.core.play.words import Words
from systems.core.sheets.sheet import W, Weapon, abilities_of
from systems.core.state import common_events as common
from systems.core.state import places
from systems.core.state.fight_state import F, FightState
from systems.core.state.fighter import DOWN, UP, Fighter
from systems.core.wording.language import _

PASS = Move("pass")
#: How many times better than what is in hand a weapon must be, for tactics to spend a turn on picking it up.
_WORTH_A_TURN = 1.5


class Twist(NamedTuple):
    """A rare option of an attack. It is a toggle on the screen, so that it never slows the ordinary one."""

    word: str
    #: Already translated.
    label: str
    #: What may follow the word; empty if it is only on or off.
    values: tuple[str, ...] = ()
    #: `values` are only suggestions.
    free: bool = False
    #: It is the heart of the game's attack, so line mode lists its values among the options.
    listed: bool = False
    #: It is the GM's to say when it applies, as a range or a bonus die is, so advice never proposes it.
    ruled: bool = False


class Action(Choice[F, Played], Generic[F, Played, W]):
    """A game subclasses this with its weapons, attack, twists and other moves."""

    __slots__ = ()
    kind = "action"
    opens_turn = True
    #: The game's attack. Without one, the game plays its attacks and gives their `odds` by itself.
    attack_rule: ClassVar[type[Attack[Any, Any]] | None] = None
    #: One who is down can be attacked.
    strikes_the_fallen: ClassVar[bool] = False

    def weapons(self) -> Sequence[W]:
        """What the actor can attack with right now."""
        raise NotImplementedError

    def ready_weapons(self) -> Sequence[W]:
        """`weapons`, less those whose counter has run out, or that lie on the ground."""
        actor, weapons = self.actor, self.weapons()
        if actor.weapons_lying:
            weapons = [weapon for weapon in weapons if weapon.name not in places.lying_weapons(actor)]
        return [w for w in weapons if counters.can_pay(actor, w)] if actor.sheet.has_extras else weapons

    def ready_abilities(self) -> Sequence[Any]:
        """Those whose counter has not run out. Tactics weigh no others."""
        return abilities.ready_abilities(self.actor)

    def declared(self, move: Move) -> Attack[F, Played]:
        assert self.attack_rule
        return self.attack_rule(self.fight, self.actor, move)

    def stands(self) -> bool:
        return not (self.actor.effects and self.actor.disabled_by)

    def is_exhausted(self) -> bool:
        """After a step or a free ability: whether nothing is left to ask, the action having been taken before."""
        return False

    def dares(self, targets: Sequence[F]) -> Rule[bool]:
        """Whether the actor goes through with an ability against these. If not, the action is lost."""
        yield from ()
        return True

    def odds(self, move: Move) -> Odds | None:
        return self.declared(move).odds() if move.is_attack and self.attack_rule else None

    def outlook(self, move: Move) -> Odds | None:
        return move.odds(self.fight, self.actor) if isinstance(move, CommonMove) else self.odds(move)

    def twists(self, weapon: W) -> Iterable[Twist]:
        return ()

    def other_options(self) -> Iterable[Option]:
        return ()

    def check(self, move: Move) -> None:
        """Raise `Illegal` if the rules forbid this attack. Any offered target and weapon, with no twist, must pass."""
        if move.also:
            raise Illegal(_("This attack has one target."))

    def question(self) -> str:
        return _("{actor}: what do you do?")

    def usual_weapon(self) -> W | None:
        weapons = self.ready_weapons()
        return self.actor.last_used(weapons) if weapons else None

    def default(self) -> Move:
        target, weapon = self.fight.usual_target(self.actor), self.usual_weapon()
        if self.fight.ground:
            return reach.usual_move(self.fight, self.actor, self._by_preference()) or PASS
        return Move("attack", target, weapon) if target and weapon else PASS

    def _by_preference(self) -> list[W]:
        usual = self.usual_weapon()
        return sorted(self.ready_weapons(), key=lambda weapon: weapon is not usual)

    def targets(self) -> list[Fighter]:
        """The foes in sight, then the hidden ones, whom only the GM is shown."""
        actor = self.actor
        hidden = [
            f
            for f in self.fight.fighters.values()
            if f.hidden and f.status == UP and f.side != actor.side and not f.hazard
        ]
        foes = self.fight.foes(actor)
        usual = self.fight.usual_target(actor)
        return [*foes, *([usual] if usual and usual.side == actor.side else []), *hidden]

    def attacks(self) -> Iterator[Option]:
        """With each weapon at each target, whether or not a map puts them in reach."""
        for weapon in self._by_preference():
            name = self.fight.system.in_label(weapon.name)
            label = _("Attack {target} with {weapon}", target="{target}", weapon=name)
            for target in self.targets():
                yield Option(Move("attack", target, weapon), label, "a")

    def options(self) -> Iterator[Option]:
        fight = self.fight
        yield from (one for one in self.attacks() if not fight.ground or reach.in_reach(fight, self.actor, one.move))
        yield from self.other_options()
        yield from self.common_options()
        yield Option(PASS, _("Pass"), "p")

    def _own_verbs(self) -> set[str]:
        return {"attack", "act", "pass", *(option.move.verb for option in self.other_options())}

    def common_options(self) -> Iterator[Option]:
        """Those that the core gives every game, unless the game has a move of that name."""
        if self._has_abilities():
            yield from abilities.options(self.fight, self.actor)
        if verbs := self._ground_verbs():
            yield from (option for option in movement.options(self.fight, self.actor) if option.move.verb in verbs)

    def _games_own(self) -> set[str]:
        return self._own_verbs() | {command.name for command in self.fight.system.commands}

    def _ground_verbs(self) -> set[str]:
        verbs = {*(["move", "run"] if self.fight.ground else []), *(["pickup"] if self.actor.weapons_lying else [])}
        return verbs and verbs - self._games_own()

    def _has_abilities(self) -> bool:
        return bool(abilities_of(self.actor.sheet)) and "use" not in self._games_own()

    def verbs(self) -> set[str]:
        """`delay` is no option: it is never the thing to do for one who goes by the options."""
        common = {"delay", *(["use"] if self._has_abilities() else [])} - self._games_own()
        return self._own_verbs() | common | self._ground_verbs()

    def at_random(self, rng: Random) -> Move:
        """Any option, an attack now and then with a twist."""
        move = super().at_random(rng)
        if not move.is_attack:
            return move
        twists = {t.word: rng.choice(t.values or ("",)) for t in self.twists(move.weapon) if rng.random() < 0.2}
        twisted = Move("attack", move.target, move.weapon, twists)
        try:
            self._allow(twisted)
        except Refused:
            return move
        return twisted

    def _allow(self, move: Move) -> None:
        self.check(move)
        if self.fight.ground:
            reach.require_in_reach(self.fight, self.actor, move, self.ready_weapons())

    def improved(self, move: Move, rng: Random) -> Move:
        fight, actor = self.fight, self.actor
        if actor.weapons_lying and move.is_attack and (lost := self._worth_picking_up()):
            return movement.PickUp(lost.name)
        if fight.ground:
            target, footwork = move.target, fight.system.footwork
            at_hand = move.weapon and target.zone_at == actor.zone_at and not actor.sheet.has_extras
            close = at_hand and not actor.weapons_lying and footwork.reach(fight, move.weapon, move.twists) is None
            if close and (target.id in actor.engaged_with or footwork.run(fight, actor)):
                return move
            return self._on_the_ground(move, rng)
        if move.is_attack and (
            move.weapon.name in places.lying_weapons(actor) or not counters.can_pay(actor, move.weapon)
        ):
            weapon = max(self.ready_weapons(), key=self.promise, default=None)
            move = Move("attack", move.target, weapon) if weapon else PASS
        if not self._has_abilities():
            return move
        weapon = move.weapon or self.usual_weapon()
        return self.better_ability(self.promise(weapon) if weapon else 0, rng) or move

    def _worth_picking_up(self) -> Weapon | None:
        """A weapon at the actor's feet that will soon make up for the turn that it costs."""
        lying = places.lying_weapons(self.actor) if "pickup" in self._ground_verbs() else {}
        near = (weapon for weapon in self.weapons() if lying.get(weapon.name) == self.actor.zone_at)
        best: Weapon | None = max(near, key=self.promise, default=None)
        in_hand = max(map(self.promise, self.ready_weapons()), default=0)
        return best if best and self.promise(best) > _WORTH_A_TURN * in_hand else None

    def _on_the_ground(self, move: Move, rng: Random) -> Move:
        """A game's tactics choose as if everyone were in reach."""
        fight, actor, worth = self.fight, self.actor, 0.0
        extras = actor.sheet.has_extras
        if move.verb == "attack":
            plan = plan_for(fight, actor, self.ready_weapons(), move.weapon, self.attack_rule, self.promise)
            if plan.weapon is not move.weapon or plan.zone != move.target.zone_at:
                move = self._following(plan, move, rng)
            worth = plan.worth
        elif move is not PASS and (weapon := self.usual_weapon()) and extras:
            worth = self.promise(weapon)
        if move is PASS:
            move = last_resort(fight, actor, self._ground_verbs()) or PASS
        return (extras and self._has_abilities() and self.better_ability(worth, rng)) or move

    def _following(self, plan: Plan, wanted: Move, rng: Random) -> Move:
        if plan.verb != "attack":
            return movement.Go(plan.verb, plan.zone) if plan.zone else PASS
        target = wanted.target
        if target.zone_at != plan.zone:
            target = weakest_of(self.fight, places.foes_by_zone(self.fight, self.actor)[plan.zone], rng)
        if wanted.twists and plan.weapon is wanted.weapon:
            with suppress(Refused):
                self._allow(move := Move("attack", target, plan.weapon, wanted.twists))
                return move
        return Move("attack", target, plan.weapon)

    def better_ability(self, worth: float, rng: Random, among: Sequence[Any] | None = None) -> Move | None:
        """The use of an ability that promises more than an attack of that worth."""
        return better_ability(self.fight, self.actor, self.ready_abilities() if among is None else among, worth, rng)

    def promise(self, weapon: Weapon) -> float:
        """The damage that the actor expects of its action with this weapon, for weighing anything else against it."""
        if self.attack_rule:
            return _promise(self.fight, self.actor, self.attack_rule, weapon)
        dice = getattr(weapon, "damage", None)
        return float(dice.distribution.mean()) / 2 if isinstance(dice, Dice) else 0

    def read(self, words: Words) -> Move:
        if words.accept("attack"):
            return self.read_attack(words)
        if words.accept("act"):
            if not words:
                raise Malformed(_("Say what is done, as in: act bars the door"))
            return Move("act", detail=words.rest())
        if words.sees("delay") and "delay" not in self._games_own():
            words.accept("delay")
            words.end()
            return DELAY
        if self._has_abilities() and words.accept("use"):
            return abilities.read_use(self.fight, self.actor, words)
        if verb := words.accept(*self._ground_verbs()):
            return movement.read(self.fight, self.actor, verb, words)
        return super().read(words)

    def read_attack(self, words: Words) -> Move:
        """Read `[TARGET] [with WEAPON] [+N|-N] [twists] [hits N|misses]`."""
        weapon = self.usual_weapon()
        if weapon is None:
            raise Illegal(self.why_not("attack") or _("{name} has nothing to attack with.", name=self.actor.known_as))
        named = words and (
            words.peek() in words.names or not (words.sees("with", "hits", "misses") or words.sees_number())
        )
        targets = words.fighters(foes_of=self.actor) if named else [self.fight.usual_target(self.actor)]
        if not named and self.fight.ground and (usual := self.default()).is_attack:
            targets, weapon = [usual.target], usual.weapon
        for target in targets:
            self._check_target(target)
        modifier = words.modifier() or 0
        if words.accept("with"):
            by_name = {weapon.name: weapon for weapon in reversed(self.ready_weapons())}
            movement.require_in_hand(self.fight, self.actor, words)
            weapon = by_name[words.choice(list(reversed(by_name)))]
        offered = {twist.word: twist for twist in self.twists(weapon)}
        twists: dict[str, str] = {}
        settled = None
        while words:
            if (more := words.modifier()) is not None:
                modifier += more
            elif words.accept("with"):
                raise Malformed(_("Name the weapon right after the target."))
            elif not words.sees(*offered) and (outcome := words.accept("hits", "misses")):
                settled = words.number(0, 9999) if outcome == "hits" else MISSED
                words.end()
            elif offered:
                twist = offered[words.choice(offered)]
                twists[twist.word] = self._read_value(twist, words)
            else:
                words.end()
        move = Move("attack", targets[0], weapon, twists, modifier, tuple(targets[1:]))
        self._allow(move)
        move.settled = settled
        if settled not in (None, MISSED) and not (self.declared(move).is_plain if self.attack_rule else not move.also):
            raise Illegal(_("This attack is more than damage to one target. Give its dice, or “roll” and then “hit”."))
        return move

    def _read_value(self, twist: Twist, words: Words) -> str:
        if twist.free:
            return words.accept(*twist.values) or words.word()
        if twist.values and all(value.isdigit() for value in twist.values) and words.peek() not in twist.values:
            raise Illegal(_("“{word}” takes one of: {values}.", word=twist.word, values=", ".join(twist.values)))
        return words.choice(twist.values) if twist.values else ""

    def _check_target(self, target: Fighter | None) -> None:
        if target is None:
            raise Illegal(_("No foe is in sight. Name a target."))
        if target is self.actor or target.hazard:
            raise Illegal(_("{name} cannot be the target of this attack.", name=target.known_as))
        if target.status != UP and not (self.strikes_the_fallen and target.status == DOWN):
            raise Illegal(_("{name} is not in the fight.", name=target.known_as))


@planned
def _promise(bout: Fight, fighter: Fighter, foe: Fighter, rule: type[Attack], weapon: Weapon) -> float:
    return float(rule(bout, fighter, Move("attack", foe, weapon)).prospects().damage)


def stand_by(fight: FightState, fighter: Fighter, move: Move) -> None:
    """Spend the turn on `pass`, on `act`, or on a move that the core has already played."""
    if isinstance(move, Spent):
        return
    if move.verb == "act":
        fight.tell(common.ACTS, fighter, text=move.detail)
    else:
        fight.tell(common.PASSES, fighter)
