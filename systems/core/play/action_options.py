"""What a fighter can do on its turn, as far as all games agree: attack, pass, or something else."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import ClassVar, Generic, NamedTuple

from systems.core.dice.distribution import Odds
from systems.core.dice.throws import Dice
from systems.core.errors import Illegal, Refused
from systems.core.play import abilities, counters, movement, reach
from systems.core.play.attack import Attack
from systems.core.play.common_moves import CommonMove
from systems.core.play.fight import Played
from systems.core.play.prompts import Choice, Move, Option, Rule
from systems.core.play.tactics import planned
from systems.core.sheets.abilities import Ability
from systems.core.sheets.sheet import W, Weapon, abilities_of
from systems.core.state import places
from systems.core.state.fight_state import F
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import _

PASS = Move("pass")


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


class ActionOptions(Choice[F, Played], Generic[F, Played, W]):
    """The part of `Action` that says what can be done."""

    __slots__ = ()
    kind = "action"
    opens_turn = True
    #: The game's attack. Without one, the game plays its attacks and gives their `odds` by itself.
    attack_rule: ClassVar[type[Attack[F, Played]] | None] = None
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

    def ready_abilities(self) -> Sequence[Ability]:
        """Those whose counter has not run out. Tactics weigh no others."""
        return abilities.ready_abilities(self.actor)

    def declared(self, move: Move) -> Attack[F, Played]:
        assert self.attack_rule
        return self.attack_rule(self.fight, self.actor, move)

    def stands(self) -> bool:
        return not (self.actor.effects and self.actor.disabled_by)

    def has_begun(self) -> bool:
        """Whether the actor has done something that a turn begun afresh would give back."""
        return bool(self.actor.zone_stepped)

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
        if self.fight.ground:
            return reach.usual_move(self.fight, self.actor, self._by_preference()) or PASS
        target, weapon = self.fight.usual_target(self.actor), self.usual_weapon()
        return Move("attack", target, weapon) if target and weapon else PASS

    def _by_preference(self) -> Sequence[W]:
        if len(ready := self.ready_weapons()) < 2:
            return ready
        usual = self.usual_weapon()
        return sorted(ready, key=lambda weapon: weapon is not usual)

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

    def attack_options(self) -> Iterator[Option]:
        """With each weapon at each target, whether or not a map puts them in reach."""
        for weapon in self._by_preference():
            name = self.fight.system.in_label(weapon.name)
            label = _("Attack {target} with {weapon}", target="{target}", weapon=name)
            for target in self.targets():
                yield Option(Move("attack", target, weapon), label, "a")

    def options(self) -> Iterator[Option]:
        fight = self.fight
        yield from (
            one for one in self.attack_options() if not fight.ground or reach.in_reach(fight, self.actor, one.move)
        )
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
        return twisted if is_allowed(self, twisted) else move

    def promise(self, weapon: Weapon) -> float:
        """The damage that the actor expects of its action with this weapon, for weighing anything else against it."""
        if self.attack_rule:
            return _promise(self.fight, self.actor, self.attack_rule, weapon)
        dice = getattr(weapon, "damage", None)
        return float(dice.distribution.mean()) / 2 if isinstance(dice, Dice) else 0


def is_allowed(prompt: ActionOptions[F, Played, W], attack: Move) -> bool:
    """By the game's rules and on the map, for an attack on one target."""
    try:
        prompt.check(attack)
    except Refused:
        return False
    return not prompt.fight.ground or reach.in_reach(prompt.fight, prompt.actor, attack)


@planned
def _promise(bout: Played, fighter: F, foe: F, rule: type[Attack[F, Played]], weapon: Weapon) -> float:
    return float(rule(bout, fighter, Move("attack", foe, weapon)).prospects().damage)
