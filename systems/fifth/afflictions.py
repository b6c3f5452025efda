"""What follows from putting on an effect: immunity, exhaustion's levels, who holds whom, and concentration."""

from systems.fifth import wording
from systems.fifth.conditions import CONDITIONS, FATAL_EXHAUSTION, INERT, STONY, condition_named, is_condition, plight
from systems.fifth.features import Ability, Rider, Weapon
from systems.fifth.rolls import Trial, resists_anyway
from systems.fifth.sheet import Fight, Fighter, this_turn
from systems.toolkit import DEAD, Effect, Rule, end_effects, events, fold

#: The conditions that the action `escape` can end.
BONDS = ("grappled", "restrained")


def admit(fight: Fight, fighter: Fighter, effect: Effect, source: Fighter | None) -> Effect | None:
    name, level = condition_named(effect.label)
    if name in fighter.sheet.condition_immunities or (name == "poisoned" and STONY in plight(fighter)):
        fight.tell(events.IMMUNE, fighter, label=effect.label)
        return None
    if holder := fight.fighters.get(effect.held_by):
        # One casting reaches its targets in one turn. The GM may add a target at any time.
        if fold(holder.concentrating) != fold(effect.label) or (source and holder.cast_in != this_turn(fight)):
            stop_concentrating(fight, holder)
        holder.concentrating, holder.cast_in = effect.label, this_turn(fight)
    # What the GM types in a foe's turn is most likely that foe's doing.
    source = source or holder or fight.fighters.get(fight.active)
    foe = source if source and source.side != fighter.side and not source.hazard else None
    if name == "charmed":
        fighter.charmer = foe.id if foe else ""
    elif name == "restrained" and foe and foe.id == fighter.grappler:
        fighter.constricted = True
    elif name in BONDS:
        fighter.escape_dc = _escape_dc(foe, name) if foe else 0
        if name == "grappled":
            fighter.grappler = foe.id if foe else ""
    elif name == "exhaustion":
        return _exhaust(fight, fighter, effect, level or exhaustion_of(fighter) + 1)
    if effect.cannot_act or INERT in CONDITIONS.get(name, ()):
        let_go(fight, fighter)
    return effect


def _escape_dc(holder: Fighter, bond: str) -> int:
    weapons = sorted(holder.sheet.weapons, key=lambda weapon: weapon.name != holder.last_weapon)
    sources: list[Weapon | Rider | Ability | None] = [one for weapon in weapons for one in (weapon, weapon.rider)]
    binding = (one for one in (*sources, *holder.sheet.abilities) if one and one.inflicts)
    return next((one.escape or 0 for one in binding if condition_named(one.inflicts.split()[0])[0] == bond), 0)


def exhaustion_of(fighter: Fighter) -> int:
    named = (condition_named(effect.label) for effect in fighter.effects)
    return max((level or 1 for name, level in named if name == "exhaustion"), default=0)


def _exhaust(fight: Fight, fighter: Fighter, effect: Effect, level: int) -> Effect | None:
    """Its label carries its level. The hit points left stay as they are, as far as the new maximum allows."""
    left = fighter.most_hp - fighter.damage
    others = tuple(worn for worn in fighter.effects if not is_condition(worn, "exhaustion"))
    effect = effect._replace(label=f"{effect.label.rstrip('0123456789 ')} {min(level, FATAL_EXHAUSTION)}")
    fighter.effects = (*others, effect) if level else others
    fighter.damage = max(0, fighter.most_hp - left)
    if level >= FATAL_EXHAUSTION:
        let_go(fight, fighter)
        fight.set_status(fighter, DEAD)
    return effect if level else None


def ease_exhaustion(fight: Fight, fighter: Fighter) -> None:
    for effect in [worn for worn in fighter.effects if is_condition(worn, "exhaustion")][:1]:
        if eased := _exhaust(fight, fighter, effect, exhaustion_of(fighter) - 1):
            fight.tell(wording.EXHAUSTION_EASES, fighter, label=eased.label)
        else:
            fight.tell(events.EFFECT_ENDS, fighter, label=effect.label)


def let_go(fight: Fight, holder: Fighter) -> None:
    """One who can no longer act keeps up no spell and no grapple."""
    if holder.concentrating:
        stop_concentrating(fight, holder)
    for held in fight.fighters.values():
        if held.grappler == holder.id:
            release(fight, held, "grappled")


def release(fight: Fight, fighter: Fighter, bond: str) -> None:
    bonds = BONDS if fighter.constricted else (bond,)
    fighter.grappler, fighter.escape_dc, fighter.constricted = "", 0, False
    end_effects(fight, fighter, lambda effect: is_condition(effect, *bonds))


def slip_free(fight: Fight, fighter: Fighter) -> None:
    """From holders whom the GM has taken out of the fight, or who are elsewhere."""
    for key in (fighter.grappler, *(effect.held_by for effect in fighter.effects)):
        if (holder := fight.fighters.get(key)) and not holder.able:
            let_go(fight, holder)
    if fighter.grappler and fight.fighters.get(fighter.grappler, fighter).zone_at != fighter.zone_at:
        release(fight, fighter, "grappled")


def is_concentrating(fight: Fight, holder: Fighter) -> bool:
    bearers = fight.fighters.values() if holder.concentrating else ()
    return any(effect.held_by == holder.id for bearer in bearers if bearer.status != DEAD for effect in bearer.effects)


def stop_concentrating(fight: Fight, holder: Fighter) -> None:
    holder.concentrating = ""
    for bearer in fight.fighters.values():
        if bearer.effects:
            end_effects(fight, bearer, lambda effect: effect.held_by == holder.id)


def keep_concentrating(fight: Fight, holder: Fighter, damage: int) -> Rule[None]:
    if not is_concentrating(fight, holder):
        return
    needs, label = max(fight.rules.concentration_dc, damage // 2), holder.concentrating
    check = yield from Trial("constitution", needs, is_save=True).roll(fight, holder)
    fight.tell(wording.KEEPS_FOCUS if check.passed else wording.LOSES_FOCUS, holder, None, check, label=label)
    if not (check.passed or (yield from resists_anyway(fight, holder))):
        stop_concentrating(fight, holder)
