"""Keys pressed in a whole fight with real dice, counted on the real screen.

Run from the top of the checkout: python -m benchmarks.keys [ENCOUNTER ...]

The GM presses Enter at each choice, for the plain default or for the suggestion, whose points buy more dice to type.
With outcomes only, Fracas rolls what is not an attack, and half of the attacks hit, for 1 to 12.
"""

import asyncio
import sys
from collections import Counter
from itertools import product
from random import Random

from encounters.opening import open_table
from encounters.saves.steps import OFFER, TURN
from systems.core.dice.faces import read_throw
from systems.core.dice.shorthand import spelled_out
from systems.core.play.prompts import Roll
from tests.tui.screens import playing

ENCOUNTERS = ("dry-dock", "reactor-shrine", "last-bell", "kelp-ambush", "river-ford")
WAYS = ("every die", "one key a die", "outcomes only")
SEEDS = range(3)
#: The fight that the targets were set for: nine rounds of Framewerk, four against six.
PROMPTS = 259


def dice_keys(dice, rng, one_key):
    faces = [rng.randint(1, sides) for sides in dice.sides]
    if one_key:
        return "".join(
            f"{face % 100:02}"
            if sides == 100
            else f"{face:02}"
            if sides > 10 and face * 10 <= sides
            else str(face % 10 if sides <= 10 else face)
            for face, sides in zip(faces, dice.sides, strict=True)
        )
    together = "".join(str(face % 10 if sides == 10 else face) for face, sides in zip(faces, dice.sides, strict=True))
    spaced = " ".join(map(str, faces))
    return (together if same_faces(dice, spelled_out(dice, together), faces) else spaced) + " "


def same_faces(dice, line, faces):
    return not line.startswith("total") and list(read_throw(dice, line).faces) == faces


async def count(encounter, way, seed, suggest):
    table = open_table(encounter, seed=seed, dice="auto" if way == "outcomes only" else "ask", save=False)
    rng, tally = Random(seed), Counter()
    async with playing(table, suggest=suggest, one_key_dice=way == "one key a die") as driver:
        screen = driver.app.screen
        while not screen.view.winner and tally["keys"] < 20_000:
            prompt, panel = table.run.prompt, screen.question.panel
            if screen.question.offer_in_hand:
                keys = ["enter"]
            elif isinstance(prompt, Roll):
                keys = dice_keys(panel.field.dice, rng, way == "one key a die")
            elif way == "outcomes only" and prompt.kind == "action" and panel.entry.option.is_attack:
                keys = ["=", *rng.choice(("", str(rng.randint(1, 12)))), "enter"]
            else:
                keys = ["enter"]
            for key in keys:
                screen.press("space" if key == " " else key)
            tally.update(keys=len(keys), enter=list(keys).count("enter"))
        tally["rounds"] = screen.view.round
    entries = [entry for number in table.history.path for entry in table.history.steps[number].entries()]
    tally["attacks"] = sum(entry.kind == TURN and entry.text.startswith("attack") for entry in entries)
    tally["prompts"] = sum(entry.kind != OFFER for entry in entries)
    return tally


def effort(total, way):
    def mean(key):
        return round(total[key] / len(SEEDS))

    def scaled(key):
        return f"{mean(key)} ({round(total[key] * PROMPTS / total['prompts'])})"

    fight = f"{mean('rounds')} rounds, {mean('attacks')} attacks"
    if way == "outcomes only":
        return f"{fight}, {mean('keys')} keys, {total['keys'] / total['attacks']:.1f} an attack"
    return f"{fight}, {mean('prompts')} prompts, {scaled('keys')} keys, {scaled('enter')} Enter"


async def main():
    print(f"Means of {len(SEEDS)} fights. In brackets, scaled to a fight of {PROMPTS} prompts.")
    for encounter, suggest, way in product(sys.argv[1:] or ENCOUNTERS, (False, True), WAYS):
        total = sum([await count(encounter, way, seed, suggest) for seed in SEEDS], Counter())
        print(f"{encounter:15} {'suggestions' if suggest else 'defaults':12} {way:14} {effort(total, way)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
