"""In every game, the odds that are shown are what play gives: for random sheets, rules, effects and options."""

from fractions import Fraction
from random import Random
from statistics import fmean, pstdev

import pytest

from encounters.files.loader import read_encounter
from encounters.files.templates import bestiary
from encounters.opening import start
from systems.core.errors import Refused
from systems.core.play.action import Action
from systems.core.play.effect_dice import drawing
from systems.core.play.prompts import Roll, by_default
from systems.core.play.stages import TAKE, Damage
from systems.core.sheets import kinds
from systems.core.sheets.schema import kinds_of
from systems.core.state.fighter import DEAD
from systems.registry import load_system, system_names

CASES, MOST_PATHS, SAMPLE = 10, 1500, 700
EFFECTS = ("attack +2", "attack +1d4", "defence -1", "defence +1d2", "damage +1d3", "armour +1", "all -1")
#: Rolls that decide whether a blow lands, and for how much.
OF_THE_BLOW = ("attack", "defence", "damage", "armour", "location", "effect")


def random_attack(game, rng):
    """A turn's prompt, and one of its attacks."""
    system = load_system(game)
    flags = [key for key, value in system.rulebook.defaults.items() if isinstance(value, bool)]
    sides = [
        {"name": name, "side": name[0], "template": rng.choice(sorted(bestiary(system)))} for name in ("a", "b1", "b2")
    ]
    document = {"system": game, "rules": {key: rng.random() < 0.5 for key in flags}, "combatant": sides}
    table = start(read_encounter(document), rng.randrange(999), "auto", False)
    numbers = {key: kind for key, kind in kinds_of(system.sheet).items() if isinstance(kind, kinds.Number)}
    lines = [f"set {rng.choice(sides)['name']} {rng.choice(sorted(numbers))} += {rng.randint(-2, 2)}" for _ in range(4)]
    lines += [f"effect {rng.choice(sides)['name']} Odd {rng.choice(EFFECTS)}" for _ in range(2)]
    lines += [f"set b1 {rng.choice(('resists', 'vulnerable'))} fire,slashing,piercing", *[""] * rng.randrange(4)]
    for line in lines + [""] * 12:
        prompt = table.run.prompt
        if not line and isinstance(prompt, Action) and len(table.history.steps) > 4:
            move = prompt.at_random(rng)
            # What follows a hit is tested by itself, as is a fright that has yet to be faced.
            if move.is_attack and not move.weapon.rider and not move.target.hidden:
                return prompt, move
        try:
            table.submit(line)
        except Refused:
            continue
    return random_attack(game, rng)


def played(prompt, move, throw, opposed):
    """Whether the blow lands on its first target, and the damage. `throw` gives the dice."""
    fight = prompt.fight.copy()
    twin = object.__new__(type(prompt))
    for name in {name for kind in type(prompt).__mro__ for name in getattr(kind, "__slots__", ())}:
        setattr(twin, name, getattr(prompt, name))
    twin.fight, twin.actor = fight, fight.fighters[prompt.actor.id]
    own = type(move)("attack", fight.fighters[move.target.id], move.weapon, move.twists, move.modifier)
    attack = twin.declared(own)
    targets = [each.target for each in (attack, *attack.others)]
    before = sum(target.taken for target in targets)
    rule, answer, landed, aimed = drawing(fight, attack.play()), None, False, False
    try:
        while True:
            asked = rule.send(answer)
            if not isinstance(asked, Roll):
                tactic = fight.system.tactics.get(asked.actor.tactics, fight.system.tactics.get("default", by_default))
                answer = asked.default() if asked.kind != "defend" else tactic(asked, Random(0)) if opposed else TAKE
            elif aimed and asked.purpose not in OF_THE_BLOW and not attack.others:
                break
            else:
                aimed |= asked.purpose == "attack"
                landed |= isinstance(asked, Damage) and asked.other is targets[0]
                answer = throw(asked.dice)
    except StopIteration:
        pass
    return landed or targets[0].status == DEAD, sum(target.taken for target in targets) - before


class Unthrown(Exception):
    pass


def enumerated(prompt, move, opposed):
    """The exact chance and mean, by playing every way that the dice can fall; None if there are too many."""
    paths, lands, damage = [((), Fraction(1))], 0, 0
    for throws, chance in paths:
        left = list(throws)

        def throw(dice, left=left):
            if not left:
                raise Unthrown(dice)
            return left.pop(0)

        try:
            landed, amount = played(prompt, move, throw, opposed)
            lands, damage = lands + chance * landed, damage + chance * amount
        except Unthrown as unthrown:
            (dice,) = unthrown.args
            paths += [((*throws, one), chance * Fraction(ways, dice.distribution.total)) for one, ways in dice.outcomes]
            # One throw stands for all of its total, which will not do where each type meets its own resistance.
            if len(paths) > MOST_PATHS or len(dice.runs()) > 1:
                return None
    return lands, damage


def agree(prompt, move, opposed, shown, rng):
    if exact := enumerated(prompt, move, opposed):
        return all(figure is None or figure == given for figure, given in zip(shown, exact, strict=True))
    # A small sample is now and then unlucky. A larger one then decides, within a narrower margin.
    return any(sample_agrees(prompt, move, opposed, shown, rng, size) for size in (SAMPLE, 8 * SAMPLE))


def sample_agrees(prompt, move, opposed, shown, rng, size):
    sample = [played(prompt, move, lambda dice: dice.roll(rng.choice), opposed) for _ in range(size)]
    return all(
        figure is None or abs(fmean(seen) - figure) <= 4 * (pstdev(seen) + 0.1) / size**0.5
        for figure, seen in zip(shown, (list(map(float, column)) for column in zip(*sample, strict=True)), strict=True)
    )


@pytest.mark.parametrize("game", system_names())
def test_the_odds_shown_are_what_play_gives(game):
    for case in range(CASES):
        rng = Random(f"{game} {case}")
        prompt, move = random_attack(game, rng)
        odds = prompt.outlook(move)
        assert agree(prompt, move, True, (odds.lands, odds.harm), rng), (case, move.command(), odds)
        if odds.chance != odds.lands:
            assert agree(prompt, move, False, (odds.chance, None), rng), (case, move.command(), odds)


def test_a_weapon_that_stuns_is_not_expected_to_do_more_than_it_can():
    sonic = {"name": "A", "side": "a", "pin": 9, "ranged": 9, "weapons": [{"name": "sonic", "oversized": True}]}
    document = {"system": "mahamoth", "combatant": [sonic, {"name": "B", "vitality": 2, "pin": 1}]}
    prompt = start(read_encounter(document), 1, "auto", False).run.prompt
    # 1d6+5 is held to 8, so it gives 6, 7, 8, 8, 8, 8. A natural 2 misses, and on a 12 a second die makes 7 one time in 36.
    assert prompt.outlook(prompt.default()).damage == Fraction(34, 36) * Fraction(45, 6) + Fraction(1, 36) * (
        8 - Fraction(1, 36)
    )
