"""`use`: a grenade, a potion, a breath. Any sheet of any game may have them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from systems.core.dice.distribution import Odds
from systems.core.errors import Illegal
from systems.core.play import counters
from systems.core.play.common_moves import CommonMove, Dares
from systems.core.play.fight import Fight
from systems.core.play.harm import heal
from systems.core.play.movement import step_left, zone_words
from systems.core.play.payloads import deliver, expected_of
from systems.core.play.prompts import Interrupted, Option, Rule, Test, roll_test
from systems.core.play.reach import close_in, gets_at, require_reach
from systems.core.play.words import Words, quote
from systems.core.sheets.abilities import Ability
from systems.core.sheets.distances import in_units
from systems.core.sheets.sheet import abilities_of
from systems.core.state import common_events as common
from systems.core.state import places
from systems.core.state.fighter import DOWN, UP, Fighter
from systems.core.wording.language import _

#: Among more than these, an area is not offered on everyone.
_MOST_NAMED = 12


def is_hostile(ability: Ability) -> bool:
    return bool(ability.damage or ability.resist) and not ability.on_self


def friends_of(fight: Fight, actor: Fighter) -> list[Fighter]:
    """The actor, then those of its side who can be helped."""
    others = (f for f in fight.fighters.values() if f.side == actor.side and f is not actor and not f.hazard)
    return [actor, *(friend for friend in others if friend.status in (UP, DOWN))]


class Use(CommonMove):
    __slots__ = ("ability", "zone")

    def __init__(self, ability: Ability, *named: Fighter, zone: str = "") -> None:
        """An area on a map is a zone. With neither that nor names, it takes in all the foes, or all the friends."""
        super().__init__("use", named[0] if named else None, also=named[1:], detail=ability.name)
        self.ability, self.zone = ability, zone

    def command(self, id_of: Callable[[Fighter], str] = lambda fighter: fighter.id, *, weapon: bool = True) -> str:
        names = ",".join(quote(id_of(target)) for target in (self.target, *self.also) if target)
        names = f"in:{self.zone}" if self.zone else names
        return f"use {quote(self.ability.name)}" + (f" on {names}" if names else "")

    def targets(self, fight: Fight, actor: Fighter) -> list[Fighter]:
        if self.target:
            return [self.target, *self.also]
        if self.zone:
            there = places.everyone_in(fight, self.zone)
            if not is_hostile(self.ability):
                return [f for f in there if f.side == actor.side]
            return [f for f in there if f is not actor and not (self.ability.spares_friends and f.side == actor.side)]
        return fight.foes(actor)[:] if is_hostile(self.ability) else friends_of(fight, actor)

    def in_reach(self, fight: Fight, actor: Fighter) -> bool:
        reach = self.ability.range
        if self.target or not fight.ground:
            return not fight.ground or gets_at(fight, actor, self.target, reach)
        if reach is None or self.zone == actor.zone_at:
            return places.walk_to(fight, actor, self.zone) <= step_left(fight, actor)
        line = fight.ground.shots.between(actor.zone_at, self.zone)
        return line is not None and line <= reach

    def play(self, fight: Fight, actor: Fighter, dares: Dares) -> Rule[bool]:
        ability = self.ability
        if fight.ground and ability.range is None:
            foe = self.target if is_hostile(ability) else None
            if not (yield from close_in(fight, actor, self.zone or self.target.zone_at, foe)):
                return True
        targets = self.targets(fight, actor)
        if is_hostile(ability):
            if not (yield from dares(targets)):
                return True
            if actor.hidden:
                fight.bring_into_view(actor)
        alone = targets[0] if len(targets) == 1 and targets[0] is not actor else None
        if self.zone:
            fight.tell(common.USES_IN, actor, ability=ability.name, zone=places.ground_of(fight).zones[self.zone].name)
        else:
            fight.tell(common.USES_ON if alone else common.USES, actor, alone, ability=ability.name)
        counters.pay(fight, actor, ability)
        if ability.free:
            actor.free_ability_round = fight.round
        yield from deliver(fight, actor, ability, ability.name, targets)
        if dice := ability.heals:
            check = yield from roll_test(lambda: Test(actor, "healing", dice, None, {}))
            fight.tell(common.ROLLS, actor, None, check, purpose="healing")
            # What both harms and heals is a drain: it heals its user.
            for target in [actor] if is_hostile(ability) else targets:
                with suppress(Interrupted):
                    yield from heal(fight, target, check.total) or ()
        return not ability.free

    def odds(self, fight: Fight, actor: Fighter) -> Odds | None:
        ability, targets = self.ability, self.targets(fight, actor)
        if self.zone and is_hostile(ability):
            # What it would do to friends is no part of its promise.
            targets = [target for target in targets if target.side != actor.side] or targets
        expected = [expected_of(fight, ability, target) for target in targets]
        chance = expected[0][0] if ability.resist and expected else None
        damage = sum((damage for _chance, damage in expected), Fraction(0)) if ability.damage else None
        healing = None
        if ability.heals and not is_hostile(ability):
            healing = sum((_healing(fight, ability, target) for target in targets), Fraction(0))
        return Odds(chance, damage, healing=healing)


class _OnEveryone(Use):
    """More than the area usually catches."""

    __slots__ = ()
    is_a_ruling = True


def _healing(fight: Fight, ability: Ability, target: Fighter) -> Fraction:
    assert ability.heals
    life, rolled = fight.system.life(fight, target), ability.heals.distribution
    if life is None:
        return rolled.mean_above_zero()
    lost = min(target.damage, life) if fight.rules.heal_from_zero else target.damage
    return rolled.map(lambda amount: max(0, min(amount, lost))).mean()


def uses_of(fight: Fight, actor: Fighter, ability: Ability) -> list[Use]:
    """The ways worth offering."""
    uses = _uses_anywhere(fight, actor, ability)
    return [use for use in uses if use.in_reach(fight, actor)] if fight.ground else uses


def _uses_anywhere(fight: Fight, actor: Fighter, ability: Ability) -> list[Use]:
    if ability.on_self:
        return [Use(ability, actor)]
    if ability.area and fight.ground:
        meant = fight.foes(actor) if is_hostile(ability) else friends_of(fight, actor)
        return [
            Use(ability, zone=zone) for zone in dict.fromkeys(f.zone_at for f in meant if f is actor or not f.hidden)
        ]
    if ability.area:
        meant = Use(ability).targets(fight, actor)
        usual = usual_area(fight, actor, ability)
        everyone = [_OnEveryone(ability, *meant)] if usual.target and len(meant) <= _MOST_NAMED else []
        return [usual, *everyone] if meant else []
    if is_hostile(ability):
        return [Use(ability, foe) for foe in fight.foes(actor)]
    in_need = (f for f in friends_of(fight, actor) if f is actor or not ability.heals or fight.system.condition(f))
    return [Use(ability, friend) for friend in in_need]


def usual_area(fight: Fight, actor: Fighter, ability: Ability) -> Use:
    """With no map, nobody knows who stands together. It is the foe in hand and those next in initiative."""
    whole, hostile = Use(ability), is_hostile(ability)
    meant = whole.targets(fight, actor)
    count = ability.targets or (fight.rules.area_targets if hostile else len(meant))
    if len(meant) <= count:
        return whole
    if not hostile:
        return Use(ability, *sorted(meant, key=lambda friend: -fight.system.condition(friend))[:count])
    meant.sort(key=lambda foe: -foe.initiative)
    first = next((place for place, foe in enumerate(meant) if foe.id == actor.last_target), 0)
    return Use(ability, *(meant[first:] + meant[:first])[:count])


def ready_abilities(actor: Fighter) -> list[Ability]:
    return [ability for ability in abilities_of(actor.sheet) if counters.can_pay(actor, ability)]


def options(fight: Fight, actor: Fighter) -> Iterator[Option]:
    for ability in ready_abilities(actor):
        name = fight.system.in_label(ability.name)
        if counter := counters.used_by(ability):
            name = _("{ability} ({left} left)", ability=name, left=counters.left(actor, counter))
        only_heals = ability.heals and not (ability.inflicts or is_hostile(ability))
        for use in uses_of(fight, actor, ability):
            if only_heals and not any(f.damage or fight.system.condition(f) for f in use.targets(fight, actor)):
                continue
            if use.target and not use.is_a_ruling:
                label = _("Use {ability} on {target}", ability=name, target="{target}")
            elif use.zone:
                label = _("Use {ability} on {target}", ability=name, target=zone_words(fight, use.zone))
                known = (f for f in use.targets(fight, actor) if not f.hidden or f.player == actor.player)
                if is_hostile(ability) and any(f.side == actor.side for f in known):
                    label = _("{use}, friends too", use=label)
            elif is_hostile(ability):
                label = _("Use {ability} on every foe", ability=name)
            else:
                label = _("Use {ability} on every friend", ability=name)
            yield Option(use, label, "b")


def read_use(fight: Fight, actor: Fighter, words: Words) -> Use:
    """Read `ABILITY [on NAME[,NAME]]`."""
    by_name = {ability.name: ability for ability in abilities_of(actor.sheet)}
    ability = by_name[words.choice(by_name)] if words or len(by_name) > 1 else next(iter(by_name.values()))
    if not counters.can_pay(actor, ability):
        counter = counters.used_by(ability).replace("_", " ")
        raise Illegal(_("{name} has no {counter} left.", name=actor.known_as, counter=counter))
    aimed = words.accept("on") or words
    if fight.ground and ability.area and not ability.on_self:
        return _within_reach(fight, actor, _read_area(fight, actor, ability, words if aimed else None))
    named: list[Fighter] = words.fighters() if aimed else []
    words.end()
    if ability.on_self and named not in ([], [actor]):
        raise Illegal(_("{ability} reaches only its user.", ability=ability.name))
    if len(named) > 1 and not ability.area:
        raise Illegal(_("{ability} has one target.", ability=ability.name))
    for target in named:
        if target.status not in (UP, DOWN) or target.hazard:
            raise Illegal(_("{name} is not in the fight.", name=target.known_as))
    if named:
        use = Use(ability, *named)
    elif ability.area and not ability.on_self:
        # A save names those who were caught, unless that was everyone.
        use = Use(ability) if words.exact else usual_area(fight, actor, ability)
    else:
        usual = fight.usual_target(actor) if is_hostile(ability) else actor
        if fight.ground and usual and not gets_at(fight, actor, usual, ability.range):
            usual = next((use.target for use in uses_of(fight, actor, ability)), usual)
        use = Use(ability, *filter(None, [usual]))
    if not use.targets(fight, actor):
        raise Illegal(_("No foe is in sight. Name a target."))
    return _within_reach(fight, actor, use)


def _read_area(fight: Fight, actor: Fighter, ability: Ability, words: Words | None) -> Use:
    """A zone, or fighters who stand for theirs. With neither, the one zone that there is to aim at."""
    ground = places.ground_of(fight)
    if words is None:
        zones = [use.zone for use in uses_of(fight, actor, ability)]
    elif words.sees_zone() or (words.sees(*ground.zones) and not words.sees(*words.names)):
        zones = [words.zone(ground)]
    else:
        zones = list(dict.fromkeys(target.zone_at for target in words.fighters()))
    if words is not None:
        words.end()
    if len(zones) != 1:
        line = Use(ability, zone=next(iter(zones), actor.zone_at)).command()
        raise Illegal(_("An area is one zone. Say which, as in: {line}", line=line))
    return Use(ability, zone=zones[0])


def _within_reach(fight: Fight, actor: Fighter, use: Use) -> Use:
    if use.in_reach(fight, actor):
        return use
    if use.target:
        require_reach(fight, actor, use.target, use.ability.range)
    ground, zone = places.ground_of(fight), zone_words(fight, use.zone)
    line = ground.shots.between(actor.zone_at, use.zone)
    if line is None:
        raise Illegal(_("{zone} is out of sight.", zone=zone))
    far, name = in_units(line, ground.unit), fight.system.term(use.ability.name)
    raise Illegal(_("{zone} is {distance} away, beyond the reach of {ability}.", zone=zone, distance=far, ability=name))
