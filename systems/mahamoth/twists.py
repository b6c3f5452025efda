"""The rare options of an attack: which are open to a fighter, and what they use up."""

from collections.abc import Iterator, Mapping

from systems.mahamoth import wording
from systems.mahamoth.blows import Blow, blow_with
from systems.mahamoth.gear import Weapon
from systems.mahamoth.sheet import SECOND_WEAPON_USES, Fight, Fighter, Sheet
from systems.toolkit import Illegal, Move, Twist, _, harm, places, signed, term


def twists_for(fight: Fight, fighter: Fighter, weapon: Weapon) -> Iterator[Twist]:
    rules = fight.rules
    standing = standing_twists(fighter.sheet, weapon)
    yield from (twist for twist in standing if twist.word != "two-weapons" or not _lacks_second_weapon(fighter))
    for boon in fighter.sheet.boons_with(weapon):
        name = fight.system.term(boon.name)
        if boon.surprise_damage:
            label = _("{boon}: by surprise, a bonus die and +{dice}", boon=name, dice=boon.surprise_damage)
            yield Twist(boon.word, label)
        cost = boon.extra_attack_cost
        if 0 < cost < fighter.vitality_left() and not fighter.pushed and boon.die in (None, weapon.ability):
            yield Twist(boon.word, _("{boon}: one more attack for {cost} vitality", boon=name, cost=cost))
    if careers := fighter.secrets_left():
        yield Twist("secret", _("Secret move: add a career"), tuple(careers))
    if weapon.thrown and weapon.ability != "ranged":
        yield Twist("thrown", _("Throw it"), ruled=True)
    if weapon.thrown or weapon.ability == "ranged":
        yield Twist("range", _("Range: a band, or metres"), tuple(rules.range_bands), free=True, ruled=True)
    yield Twist("special", _("Special effect in place of damage"), tuple(rules.resisting_attributes), free=True)
    yield Twist("boon", _("A bonus die"), ruled=True)
    yield Twist("flaw", _("A penalty die"), ruled=True)


def standing_twists(sheet: Sheet, weapon: Weapon) -> Iterator[Twist]:
    """Those that can be kept up from round to round, as a stance."""
    for boon in sheet.boons_with(weapon):
        name = term(boon.name, "mahamoth")
        if boon.trade_damage:
            yield Twist(boon.word, _("{boon}: +{dice} damage in place of defence", boon=name, dice=boon.trade_damage))
        elif boon.trade_attack:
            bonus = signed(boon.trade_attack)
            yield Twist(boon.word, _("{boon}: {bonus} to attack in place of defence", boon=name, bonus=bonus))
    if sheet.has_pair and weapon.ability != "ranged" and not weapon.two_handed:
        yield Twist("two-weapons", _("Two weapons"), SECOND_WEAPON_USES)
    if weapon.ability == "brawl":
        yield Twist("strength", _("Brawl with strength"), ruled=True)


def _lacks_second_weapon(fighter: Fighter) -> bool:
    """It had a pair, until one was dropped or thrown."""
    if not fighter.weapons_lying:
        return False
    held = (weapon for weapon in fighter.sheet.weapons if weapon.name not in places.lying_weapons(fighter))
    arms = (fighter.sheet.arm(weapon.name) for weapon in held)
    return sum(arm.ability != "ranged" and not arm.two_handed for arm in arms) < 2


def blow_of(fighter: Fighter, move: Move) -> Blow:
    twists = _with_stance(fighter, move) if fighter.stance else move.twists
    if fighter.traded:
        # The defence is gone for the round, so what it bought holds for the round's other attacks.
        twists = {**dict.fromkeys(fighter.traded, ""), **twists}
    return blow_with(fighter.sheet, move.weapon, *twists.items()) if twists else blow_with(fighter.sheet, move.weapon)


def _with_stance(fighter: Fighter, move: Move) -> Mapping[str, str]:
    allowed = {twist.word for twist in standing_twists(fighter.sheet, move.weapon)}
    if "thrown" in move.twists or "range" in move.twists:
        allowed.discard("strength")
    if _lacks_second_weapon(fighter):
        allowed.discard("two-weapons")
    kept = (entry.partition(" ") for entry in fighter.stance)
    return {**{word: value for word, _space, value in kept if word in allowed}, **move.twists}


def check_twists(fight: Fight, fighter: Fighter, move: Move) -> None:
    blow, target = blow_of(fighter, move), move.target
    if not blow.close and ("two-weapons" in move.twists or "strength" in move.twists):
        raise Illegal(_("A throw uses neither a second weapon nor strength to hit."))
    if blow.by_surprise and target.id in fighter.ambushed:
        raise Illegal(_("{name} has been struck by surprise once already.", name=target.known_as))
    if blow.by_surprise and not catches_unawares(fight, fighter, target):
        raise Illegal(_("This needs surprise: a surprised target, or a hidden attacker."))


def catches_unawares(fight: Fight, fighter: Fighter, target: Fighter) -> bool:
    return fighter.hidden or fight.surprised(target) or not fight.rules.kukula_needs_surprise


def pay_for(fight: Fight, fighter: Fighter, target: Fighter, blow: Blow) -> None:
    if blow.traded:
        fighter.traded += tuple(word for word in blow.traded if word not in fighter.traded)
    if blow.career:
        make_secret_move(fight, fighter, blow.career)
    if blow.by_surprise:
        fighter.ambushed += (target.id,)
        fight.tell(wording.AMBUSHES, fighter, target)
    if blow.vitality_cost:
        fighter.pushed = True
        fight.tell(wording.PUSHES, fighter)
        harm(fight, fighter, blow.vitality_cost)


def make_secret_move(fight: Fight, fighter: Fighter, career: str) -> None:
    fighter.secrets_used += (career,)
    fight.tell(wording.SECRET_MOVE, fighter, career=career)
