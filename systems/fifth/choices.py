"""The action prompt, in a turn and out of it. It is asked once for each attack, so that the target can change."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from systems import toolkit as core
from systems.fifth.attack import Attack
from systems.fifth.conditions import GAME, SMITTEN, plight
from systems.fifth.features import ANY_WEAPON, Ability, Means, Weapon
from systems.fifth.manoeuvres import MANOEUVRES, WRESTLING, chance_of, manoeuvre_options
from systems.fifth.rolls import ADVANTAGE, DISADVANTAGE
from systems.fifth.sheet import Fight, Fighter, Sheet
from systems.fifth.wording import ASIDES, LEGENDARY, REACT
from systems.toolkit import DOWN, PASS, Action, Illegal, Move, Odds, Option, Twist, Use, Words, _, term

_WHOLE_ACTIONS = {*MANOEUVRES, "run", "pickup", "delay"} - {*WRESTLING}
#: The book's names for the two degrees of cover.
_COVERS = {
    r"\b(?:cover half|half[ -]cover)\b": "cover partial",
    r"\b(?:cover (?:three[ -]quarters?|3/4)|(?:three[ -]quarters?|3/4) cover)\b": "cover heavy",
}


@lru_cache(maxsize=4096)
def still_to_make(sheet: Sheet, made: tuple[str, ...]) -> tuple[str, ...]:
    """What may follow in a multiattack that began so, in the order of the lists."""
    return tuple(name for left in routines_left(sheet, made) for name in left)


@lru_cache(maxsize=4096)
def routines_left(sheet: Sheet, made: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """The rest of each list that has all of `made`. A grapple or a shove takes the place of the last attack."""
    weapons, routines = {weapon.name for weapon in sheet.weapons}, []
    for routine in sheet.routines:
        left = list(routine)
        for name in sorted(made, key=lambda name: name in WRESTLING):
            if name not in left and name in WRESTLING:
                name = next((one for one in reversed(left) if one in weapons), ANY_WEAPON)
            elif name not in left and name in weapons:
                name = ANY_WEAPON
            if name not in left:
                break
            left.remove(name)
        else:
            routines.append(tuple(left))
    return tuple(routines)


class Turn(Action[Fighter, Fight, Weapon]):
    __slots__ = ()
    attack_rule = Attack
    strikes_the_fallen = True

    def allows(self, means: Means) -> bool:
        actor = self.actor
        if isinstance(means, Ability) and (means.legendary or means.free):
            return not means.legendary
        if means.bonus:
            return not actor.bonus_used
        if not actor.made or actor.acted:
            return not actor.acted
        left = still_to_make(actor.sheet, actor.made)
        return means.name in left or (ANY_WEAPON in left and isinstance(means, Weapon))

    def weapons(self) -> Sequence[Weapon]:
        actor = self.actor
        fresh = not (actor.made or actor.acted or actor.bonus_used)
        return actor.sheet.attacks if fresh else [weapon for weapon in actor.sheet.attacks if self.allows(weapon)]

    def ready_abilities(self) -> list[Ability]:
        return [one for one in super().ready_abilities() if isinstance(one, Ability) and self.allows(one)]

    def ready_means(self) -> list[Weapon | Ability]:
        return [*self.ready_weapons(), *self.ready_abilities()]

    def has_bonus_action(self) -> bool:
        if self.actor.bonus_used or not self.actor.sheet.has_bonus_action:
            return False
        return any(means.bonus for means in self.ready_means())

    def has_begun(self) -> bool:
        return super().has_begun() or self.actor.bonus_used or self.actor.stood_up

    def is_exhausted(self) -> bool:
        fight, actor = self.fight, self.actor
        can_step = fight.ground and actor.zone_stepped < fight.system.footwork.step(fight, actor)
        return actor.acted and not (can_step or self.has_bonus_action())

    def objection(self, move: Move) -> str:
        """Why the rules forbid a move; empty if they do not."""
        actor = self.actor
        if isinstance(move, Use) and move.ability not in self.ready_abilities():
            return _("{name} cannot use {ability} now.", name=actor.known_as, ability=term(move.ability.name, GAME))
        if move.verb in _WHOLE_ACTIONS and (actor.made or actor.acted):
            return _("{name} has already taken an action.", name=actor.known_as)
        if move.target and move.target.id == actor.charmer and SMITTEN in plight(actor):
            return _("{name} is charmed by {target}.", name=actor.known_as, target=move.target.known_as)
        return ""

    def verbs(self) -> set[str]:
        return {verb for verb in super().verbs() if not self.objection(Move(verb))}

    def why_not(self, verb: str) -> str | None:
        actor = self.actor
        if verb in ("attack", *WRESTLING, *_WHOLE_ACTIONS) and (actor.made or actor.acted):
            return _("{name} has already taken an action.", name=actor.known_as)
        if verb == "dash":
            return _("To dash on a map, type: run ZONE. With none, type: act dashes")
        if verb == "help":
            return _("To help a friend, type: assist NAME")
        if verb in WRESTLING:
            return _("No foe within reach is at most one size larger.")
        return _("{name} is in no melee on a map.", name=actor.known_as) if verb == "disengage" else None

    def question(self) -> str:
        actor, named = self.actor, self.fight.system.term
        if actor.acted:
            return _("{actor}: anything more this turn?")
        if not actor.made:
            return super().question()
        names = " / ".join(", ".join(map(named, left)) for left in routines_left(actor.sheet, actor.made) if left)
        return _("{actor}, still to make: {names}", actor="{actor}", names=names.replace("{", "{ "))

    def usual_weapon(self) -> Weapon | None:
        actor, ready = self.actor, self.ready_weapons()
        weapons: Sequence[Weapon] = [weapon for weapon in ready if not weapon.bonus] or ready
        if not weapons:
            return None
        last, listed = actor.last_used(weapons), still_to_make(actor.sheet, actor.made)
        if not actor.made and actor.last_weapon == last.name:
            # It keeps to what it did last time: one of the lists, or a weapon that is in none.
            listed = next((routine for routine in actor.sheet.routines if last.name in routine), ())
        return next((weapon for name in listed for weapon in weapons if weapon.name == name), last)

    def default(self) -> Move:
        actor, move = self.actor, super().default()
        listed = () if actor.acted else still_to_make(actor.sheet, actor.made)
        if actor.sheet.abilities and listed:
            due = listed[: listed.index(move.weapon.name)] if move.is_attack and move.weapon.name in listed else ()
            uses = (option.move for option in self.options() if isinstance(option.move, Use))
            move = next((use for use in uses if use.detail in due or (actor.made and not move.is_attack)), move)
        if self.objection(move):
            return next((option.move for option in self.options() if option.move.is_attack), PASS)
        return move

    def targets(self) -> list[core.Fighter]:
        fallen = (f for f in self.fight.fighters.values() if f.status == DOWN and f.side != self.actor.side)
        return [*super().targets(), *fallen]

    def twists(self, weapon: Weapon) -> Iterator[Twist]:
        yield Twist(ADVANTAGE, _("Advantage"), ruled=True)
        yield Twist(DISADVANTAGE, _("Disadvantage"), ruled=True)
        yield Twist("cover", _("Cover"), ("partial", "heavy", "none"), ruled=True)
        if weapon.range:
            ranges = tuple(dict.fromkeys(("5", *weapon.range.split("/"))))
            yield Twist("range", _("Range, in feet"), ranges, free=True, ruled=True)

    def check(self, move: Move) -> None:
        super().check(move)
        if "range" in move.twists and core.read_distance(move.twists["range"], "ft") > move.weapon.long_range:
            raise Illegal(_("That weapon shoots up to {range} ft.", range=move.weapon.range.split("/")[-1]))

    def other_options(self) -> Iterator[Option]:
        actor = self.actor
        if not actor.acted and (not actor.made or routines_left(actor.sheet, (*actor.made, "shove"))):
            yield from manoeuvre_options(self.fight, actor, WRESTLING if actor.made else MANOEUVRES)

    def options(self) -> Iterator[Option]:
        for option in super().options():
            if option.move is PASS and (self.actor.made or self.actor.acted):
                yield option._replace(label=_("Done"))
            elif not self.objection(option.move):
                yield option

    def odds(self, move: Move) -> Odds | None:
        chance = chance_of(self.fight, self.actor, move)
        return super().odds(move) if chance is None else Odds(chance, open_chance=move.verb == "stabilise")

    def read(self, words: Words) -> Move:
        if words.sees("attack"):
            words.respell(_COVERS)
        if words.accept("ready"):
            move = Move("ready", detail=words.rest())
        elif words.sees("assist") and len(words) > 1:
            words.accept("assist")
            move = Move("assist", words.fighter())
            words.end()
            move.target.require_standing()
            if move.target is self.actor:
                raise Illegal(_("Name a friend to help, or a foe to distract."))
        else:
            move = super().read(words)
        if objection := self.objection(move):
            raise Illegal(objection)
        return move

    def improved(self, move: Move, rng: Random) -> Move:
        better = super().improved(move, rng)
        return better if (better.weapon and not self.actor.charmer) or not self.objection(better) else PASS

    def better_ability(self, worth: float, rng: Random, among: Sequence[core.Ability] | None = None) -> Move | None:
        """One that is part of the multiattack costs no attack. Any other must be worth all of them."""
        actor, ready = self.actor, self.ready_abilities()
        if actor.acted or not actor.sheet.routines:
            return super().better_ability(worth, rng, ready)
        routines = routines_left(actor.sheet, actor.made)
        listed = [ability for ability in ready if any(ability.name in routine for routine in routines)]
        others = [ability for ability in ready if ability not in listed]
        attacks = max(map(len, routines), default=1) - bool(listed)
        return super().better_ability(worth * attacks, rng, others) or super().better_ability(0, rng, listed)


class OutOfTurn(Turn):
    """One attack or ability apart from the action. The command that gives it says what it costs."""

    __slots__ = ("_names", "command")

    def __init__(self, fight: Fight, actor: Fighter, command: str) -> None:
        super().__init__(fight, actor)
        sheet, self.command = actor.sheet, command
        if command == LEGENDARY:
            self._names = [name for name, cost in sheet.legendary_costs.items() if cost <= actor.legendary_left]
        else:
            abilities = [one.name for one in sheet.abilities if not one.legendary]
            self._names = [one.name for one in sheet.attacks] + abilities

    def pay(self, name: str) -> None:
        actor = self.actor
        if self.command == LEGENDARY:
            actor.legendary_used += actor.sheet.legendary_costs.get(name, 1)
        elif self.command == REACT:
            actor.reacted, actor.stance = True, "" if actor.stance == "ready" else actor.stance

    def allows(self, means: Means) -> bool:
        return means.name in self._names

    def weapons(self) -> Sequence[Weapon]:
        return [weapon for weapon in self.actor.sheet.attacks if self.allows(weapon)]

    def objection(self, move: Move) -> str:
        if move.verb in ("attack", "use", "act", "pass"):
            return super().objection(move)
        return self.why_not(move.verb)

    def why_not(self, verb: str) -> str:
        return _("{name} cannot do that out of turn.", name=self.actor.known_as)

    def question(self) -> str:
        return _(ASIDES[self.command].question, actor="{actor}", left=self.actor.legendary_left)

    def other_options(self) -> Iterator[Option]:
        yield from ()

    def default(self) -> Move:
        move = Action.default(self)
        return move if move.is_attack and not self.objection(move) else next(self.options()).move

    def better_ability(self, worth: float, rng: Random, among: Sequence[core.Ability] | None = None) -> Move | None:
        if self.command != LEGENDARY:
            return Action.better_ability(self, worth, rng)
        costs = self.actor.sheet.legendary_costs
        uses = (Action.better_ability(self, worth * costs[one.name], rng, [one]) for one in self.ready_abilities())
        return next(filter(None, uses), None)
