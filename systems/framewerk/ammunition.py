"""Fire modes, and shots for the weapons that count them."""

from collections.abc import Mapping, Sequence

from systems.framewerk import wording
from systems.framewerk.rules import Rules
from systems.framewerk.sheet import Fight, Fighter, Weapon
from systems.toolkit import Move, places


def shots_left(fighter: Fighter, weapon: Weapon) -> int:
    index = fighter.sheet.weapons.index(weapon)
    return weapon.shots - fighter.fired[index] if index < len(fighter.fired) else weapon.shots


def can_fire(fighter: Fighter, weapon: Weapon, shots: int = 1) -> bool:
    return not weapon.shots or shots_left(fighter, weapon) >= shots


def usable(fighter: Fighter) -> Sequence[Weapon]:
    arms = fighter.sheet.arms
    return [weapon for weapon in arms if can_fire(fighter, weapon)] if fighter.fired else arms


def reloadable(fighter: Fighter) -> list[Weapon]:
    """The emptiest first."""
    used = [weapon for weapon, fired in zip(fighter.sheet.weapons, fighter.fired, strict=False) if fired]
    return sorted(used, key=lambda weapon: shots_left(fighter, weapon))


def shots_needed(rules: Rules, twists: Mapping[str, str]) -> int:
    return rules.automatic_shots if "automatic" in twists else rules.burst_shots if "burst" in twists else 1


def spread_out(fight: Fight, attacker: Fighter, move: Move) -> Move:
    """`spread N` is automatic fire at the target and the foes in sight that follow it, N in all, within one zone."""
    if "spread" not in move.twists:
        return move
    foes = places.foes_by_zone(fight, attacker).get(move.target.zone_at, []) if fight.ground else fight.foes(attacker)
    place = foes.index(move.target) if move.target in foes else None
    others = foes if place is None else foes[place + 1 :] + foes[:place]
    also = tuple(others[: int(move.twists["spread"]) - 1])
    spread = Move("attack", move.target, move.weapon, {**move.twists, "automatic": ""}, move.modifier, also)
    spread.settled = move.settled
    return spread


def _set_fired(fighter: Fighter, index: int, shots: int) -> None:
    fired = [*fighter.fired] + [0] * (len(fighter.sheet.weapons) - len(fighter.fired))
    fired[index] = shots
    fighter.fired = tuple(fired)


def fire(fight: Fight, fighter: Fighter, weapon: Weapon, twists: Mapping[str, str]) -> None:
    weapons = fighter.sheet.weapons
    if weapon in weapons:  # Unless the GM has changed the sheet since the attack was chosen.
        index, shots = weapons.index(weapon), shots_needed(fight.rules, twists)
        _set_fired(fighter, index, shots + (fighter.fired[index] if index < len(fighter.fired) else 0))
        fight.count_use(fighter, weapon.name, shots)


def reload(fight: Fight, fighter: Fighter, name: str) -> None:
    weapon = next(weapon for weapon in reloadable(fighter) if weapon.name == name)
    _set_fired(fighter, fighter.sheet.weapons.index(weapon), 0)
    fighter.planned = fighter.acted
    fighter.last_weapon = name
    fight.tell(wording.RELOADS, fighter, weapon=name)
