"""A fighter's card: wounds, actions left, drama and shots."""

from collections.abc import Iterator

from systems.framewerk import ammunition, wounds
from systems.framewerk.sheet import MOST_ACTIONS, Fight, Fighter, Weapon
from systems.framewerk.turn import FIRST_ACTIONS
from systems.toolkit import DOWN, N_, UP, Card, Gauge, Tag, _, signed

_WOUNDS = {
    "flesh": N_("flesh wounds"),
    "light": N_("light wounds"),
    "moderate": N_("moderate wounds"),
    "serious": N_("serious wounds"),
    "deaths_door": N_("Death's Door"),
}
_MOVEMENT = {"moderate": N_("half movement"), "serious": N_("crawls")}


def card(fight: Fight, fighter: Fighter) -> Card:
    sheet, term = fighter.sheet, fight.system.term
    life = wounds.life(fighter)
    gauges = [Gauge(term("health"), max(0, life - fighter.damage), life)]
    if sheet.drama:
        gauges.append(Gauge(term("drama"), fighter.drama_left, sheet.drama, pips=sheet.drama <= 10))
    stats = [(term(weapon.name), _weapon(fighter, weapon)) for weapon in sheet.weapons]
    if sheet.armour.trauma or sheet.armour.projectile:
        stats.append((_("Arm"), f"{sheet.armour.trauma}/{sheet.armour.projectile}"))
    stats += [(_("Vit"), str(sheet.vitality)), (term("dodge"), str(sheet.skills.get("dodge", 0)))]
    if sheet.fear:
        stats.append((term("fear"), str(sheet.fear)))
    return Card(gauges=gauges, stats=stats, tags=[*_actions(fight, fighter), *_state(fight, fighter)])


def _weapon(fighter: Fighter, weapon: Weapon) -> str:
    damage = _("{dice}d", dice=signed(weapon.damage))
    return f"{damage} {ammunition.shots_left(fighter, weapon)}/{weapon.shots}" if weapon.shots else damage


def _actions(fight: Fight, fighter: Fighter) -> Iterator[Tag]:
    if fighter.status != UP:
        return
    passed = fight.phase - FIRST_ACTIONS
    if fight.surprised(fighter):
        yield from fight.system.surprise_tags(fight, fighter)
    elif fighter.declared > 1 or (0 <= passed < MOST_ACTIONS and fighter.sheet.actions > 1):
        left = max(0, fighter.planned - max(fighter.acted, passed))
        text = _("actions {left}/{declared}", left=left, declared=fighter.declared)
        yield Tag(_at(text, fight.rules.action_penalty[fighter.declared - 1]), public=True)
        # That tag leaves a small card no room for its weapons, just when the shots matter.
        if fight.active == fighter.id and fighter.fired and (gun := fighter.last_used(fighter.sheet.weapons)).shots:
            yield Tag(_("{count} {count:shot|shots}", count=ammunition.shots_left(fighter, gun)))


def _state(fight: Fight, fighter: Fighter) -> Iterator[Tag]:
    rules, level = fight.rules, wounds.LEVELS[wounds.level(fighter)]
    if level in _WOUNDS:
        yield Tag(_at(_(_WOUNDS[level]), wounds.penalty(rules, fighter)), alarming=level not in ("flesh", "light"))
    if level in _MOVEMENT:
        yield Tag(_(_MOVEMENT[level]))
    if fighter.wakes and fighter.status == DOWN:
        yield Tag(_("fainted until round {round}", round=fighter.wakes), alarming=True)
    if fighter.dreads:
        yield Tag(_at(_("terrified"), rules.fear_penalty["terrified"]), alarming=True)
    elif fighter.shaken:
        yield Tag(_at(_("shaken"), rules.fear_penalty["shaken"]))
    if fighter.drama_on_defence:
        yield Tag(_("next defence +{points}d", points=fighter.drama_on_defence))
    if fighter.drama_on_attacker:
        yield Tag(_("next attacker −{points}d", points=fighter.drama_on_attacker))


def _at(text: str, penalty: int) -> str:
    return f"{text} {signed(penalty)}" if penalty else text
