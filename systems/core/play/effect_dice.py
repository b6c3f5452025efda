"""Effects that add a die, such as `attack +1d4`.

The die is drawn just before the roll that it bears on, and then counts as any other of the effect's modifiers. So no
game has to know of it.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod
from operator import attrgetter

from systems.core.dice.distribution import Distribution, TooManyOutcomes
from systems.core.dice.notation import parse_dice
from systems.core.errors import Refused
from systems.core.play.effect_words import as_written
from systems.core.play.fight import Fight
from systems.core.play.prompts import Choice, Prompt, Roll, Rule, relay
from systems.core.play.stages import Outlook
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fighter import ALL_STANDS_FOR, Effect, Fighter
from systems.core.wording.text import signed

#: What an effect must modify to bear on one's own roll, by the roll's purpose.
_OWN_KEYS: dict[str, tuple[str, ...]] = {
    **{key: (key,) for key in ("attack", "damage", "initiative")},
    **dict.fromkeys(("resistance", "death"), ("test", "save")),
    "test": ("test", "check"),
}
#: Each needs a fold of its own.
_MOST_DRAWS = 200
_dice_of = attrgetter("dice")


def drawing(fight: Fight, rule: Rule[None]) -> Rule[None]:
    """Play a rule, and draw effects' dice for the rolls that it asks."""
    drew: list[Fighter] = []

    def forget() -> None:
        while drew:
            fighter = drew.pop()
            fighter.effects = tuple(effect._replace(drawn=()) for effect in fighter.effects)

    def ask(prompt: Prompt) -> Rule[object] | None:
        if isinstance(prompt, Roll) and (wanted := _bearing_on(fight, prompt)):
            drew.extend(fighter for fighter, _key in wanted)
            return _draw_then_ask(fight, wanted, prompt)
        if drew and isinstance(prompt, Choice) and prompt.opens_turn:
            forget()
        return None

    yield from relay(rule, ask)
    forget()


def _bearing_on(fight: Fight, roll: Roll) -> list[tuple[Fighter, str]]:
    actor, other, purpose = roll.actor, roll.other, roll.purpose
    if not ((actor and actor.effects) or (other and other.effects)):
        return []
    wanted = [(actor, key) for key in _OWN_KEYS.get(purpose, ())]
    if purpose == "damage":
        # Only a blow has an opponent, and only a blow takes modifiers and armour.
        wanted = [*wanted, (other, "armour")] if other else []
    elif purpose == "defence" and fight.system.defence_is_rolled:
        wanted = [(actor, "defence")]
    elif purpose == "attack" and not fight.system.defence_is_rolled:
        wanted.append((other, "defence"))
    return [(fighter, key) for fighter, key in wanted if fighter and any(_dice_on(e, key) for e in fighter.effects)]


def _dice_on(effect: Effect, key: str) -> list[str]:
    return [dice for on, dice in effect.dice if on == key or (on == "all" and key in ALL_STANDS_FOR)]


def _draw_then_ask(fight: Fight, wanted: list[tuple[Fighter, str]], roll: Roll) -> Rule[object]:
    for fighter, key in wanted:
        for effect in fighter.effects:
            if not (written := _dice_on(effect, key)):
                continue
            dice = parse_dice("".join(written))
            other = roll.other if fighter is roll.actor else roll.actor
            check = Check(fighter, (yield Roll(fighter, "effect", dice, other)), {})
            fight.tell(common.EFFECT_DIE, fighter, None, check, label=effect.label, text=signed(check.total))
            fighter.effects = tuple(
                worn._replace(drawn=tuple((dict(worn.drawn) | {key: check.total}).items()))
                if worn.label == effect.label
                else worn
                for worn in fighter.effects
            )
    return (yield roll)


def draws_of(fighter: Fighter, keys: tuple[str, ...]) -> list[tuple[Fraction, tuple[Effect, ...]]]:
    """Each way that its effects' dice can fall on these keys: the chance, and its effects then."""
    sums: dict[str, Distribution] = {}
    for effect, key in product(fighter.effects, keys):
        for dice in _dice_on(effect, key):
            sums[key] = sums.get(key, Distribution({0: 1})) + parse_dice(dice).distribution
    if prod(len(totals.weights) for totals in sums.values()) > _MOST_DRAWS:
        raise TooManyOutcomes
    bare = tuple(effect._replace(drawn=()) for effect in fighter.effects) if sums else fighter.effects
    draws = []
    for fall in product(*(totals.weights.items() for totals in sums.values())):
        chance = Fraction(prod(ways for _value, ways in fall), prod(totals.total for totals in sums.values()))
        drawn = tuple((key, value) for key, (value, _ways) in zip(sums, fall, strict=True))
        draws.append((chance, (*bare, Effect("", drawn=drawn)) if drawn else bare))
    return draws


def rules_add_dice(fight: Fight) -> bool:
    """Whether the game's own rules can put such an effect on, as a GM may have rewritten them."""
    for key in fight.system.rulebook.effect_tables:
        for label, words in getattr(fight.rules, key).items():
            try:
                if as_written(fight, f'"{label}" {words}').dice:
                    return True
            except Refused:  # Only a stranger's save holds such words, and they are never put on.
                continue
    return False


def adds_dice(attacker: Fighter, target: Fighter) -> bool:
    return any(map(_dice_of, attacker.effects + target.effects))


def over_draws(attacker: Fighter, target: Fighter, outlook: Callable[[], Outlook]) -> Outlook:
    """An attack's outlook, over all the ways that the two fighters' effects' dice can fall."""
    if not adds_dice(attacker, target):
        return outlook()
    draws = list(product(draws_of(attacker, ("attack", "damage")), draws_of(target, ("defence", "armour"))))
    if len(draws) > _MOST_DRAWS:
        raise TooManyOutcomes
    whole, worn = Outlook(), (attacker.effects, target.effects)
    try:
        for (own_chance, attacker.effects), (their_chance, target.effects) in draws:
            part, chance = outlook(), own_chance * their_chance
            whole = Outlook(
                whole.lands + chance * part.lands,
                whole.damage + chance * part.damage,
                whole.wounds or part.wounds,
                whole.asks or part.asks,
            )
    finally:
        attacker.effects, target.effects = worn
    return whole
