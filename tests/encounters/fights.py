"""Fights for the table's tests: a line-up in any system, and lines that a GM might type at random."""

import json
from contextlib import suppress

from encounters.files.library import shipped_encounters
from encounters.saves.records import Codec
from encounters.saves.steps import BadSave
from encounters.views.viewer import GM
from systems.core.errors import Refused
from systems.core.play.prompts import Roll
from systems.core.play.words import quote
from systems.registry import system_names
from tests.playing import give, state, table_from

SYSTEMS = system_names()

SKIRMISH = """
title = "Mill race"
system = "generic"
[template.wolf]
health = "10d20"
initiative = "1d20"
weapons = [{ name = "bite" }]
[[combatant]]
name = "Éloïse"
side = "party"
player = "ana"
initiative = 20
health = 24
defence = 16
weapons = [{ name = "sabre", attack = "1d20+5", damage = "1d8+3" }]
[[combatant]]
name = "Bandit"
side = "bandits"
count = 3
initiative = 12
health = 12
defence = 12
weapons = [{ name = "club", attack = "1d20+3", damage = "1d6+1" }]
"""


#: A generic fight's opening: a hero who goes first, and whom any blow fells. Her defence and weapons are to follow.
ADA_FIRST = """
system = "generic"
[[combatant]]
name = "Ada"
side = "party"
player = "ana"
initiative = 9
health = 1
"""


def encounters_of(system):
    return [name for name, path in shipped_encounters().items() if path.parent.name == system]


def line_up(system, names="ABCD", more="", **options):
    """Fighters of two sides with default sheets, pinned in this order, at the first one's first turn."""
    entries = "".join(
        f'[[combatant]]\nname = "{name}"\nside = "{"red" if index % 2 else "blue"}"\npin = {90 - 10 * index}\n'
        for index, name in enumerate(names)
    )
    table = table_from(f'system = "{system}"\n{entries}{more}', **options)
    reach_a_turn(table)
    return table


def reach_a_turn(table):
    while (prompt := table.view().prompt) and prompt.kind not in ("action", "reminder"):
        give(table, "")


def pass_turns(table, count):
    """Returns whose turns they were, each with its round."""
    turns = []
    for _turn in range(count):
        turns.append((table.view().round, table.view().active))
        give(table, "pass")
        reach_a_turn(table)
    return turns


def labels(table, key):
    return [effect.label for effect in table.fight.fighters[key].effects]


def snapshot(table):
    """All of the state, and all that the GM sees of it, but for the numbers of the prompt and the step."""
    shown = state(table)
    del shown["step"]
    if shown["prompt"]:
        del shown["prompt"]["id"]
    orders = table.history.records_at(table.history.head.number).get("desk") or {}
    return {**shown, "records": json.dumps(Codec.of(table.history.encounter).write(table.fight)), "orders": orders}


def attempt(table, line, viewer=GM):
    """Play a line, and return its refusal if any. A sound save is never called bad."""
    try:
        give(table, line, viewer=viewer)
    except BadSave:
        raise
    except Refused as refusal:
        return str(refusal)
    return None


def random_answer(table, rng):
    view, prompt = table.view(), table.run.prompt
    if view.prompt is None:
        return "continue"
    if isinstance(prompt, Roll):
        return rng.choice(["", " ".join(str(rng.randint(1, sides)) for sides in prompt.dice.sides)])
    if view.offers and rng.random() < 0.4:
        return rng.choice(view.offers).command
    option = rng.choice(view.prompt.options).command
    return rng.choice(["", "", option, option, f"all {option}"])


def random_override(table, rng):
    names = table.view().names or ["nobody"]
    one, other = quote(rng.choice(names)), quote(rng.choice(names))
    number, system = rng.randint(0, 12), table.fight.system
    lasting = rng.choice(["", "for 1 round", "for 2 rounds", f"until start of {other}", f"until end of {other}"])
    key = "notes"
    with suppress(IndexError):
        sheet = rng.choice(list(table.fight.fighters.values())).sheet
        key = rng.choice([key for key in sheet.__dataclass_fields__ if type(getattr(sheet, key)) is int])
    own = rng.choice([command.name for command in system.commands] or ["help"])
    standing = rng.choice([*system.standing_answers, "ask", f"initiative {number}"])
    return rng.choice(
        [
            *(f"{verb} {one} {number}" for verb in ("damage", "damage", "heal", "init", "pin", "modifier")),
            *(f"{verb} {one}" for verb in ("remove", "flee", "kill", "revive", "revive", "hide", "reveal", "enter")),
            *(f"{verb} {one}" for verb in ("clear", "add", "auto", "manual", own)),
            *(f"{verb} {one} {standing}" for verb in ("always", "ahead")),
            *("hit", "miss", "reroll", "reroll attack", "roll 2d6", f"add Trap hazard at {number}"),
            f"damage {one},{other} {number}",
            f"effect {one} Hex {rng.choice(['attack', 'defence', 'damage', 'armour', 'all'])} {number - 6:+} {lasting}",
            f"effect {one},{other} on fire {lasting}",
            f"swap {one} {other}",
            f"set {one} {key} {number}",
            f"note {one} it's \"odd\" , isn't it",
            f"{own} {one} {rng.choice([other, number, '1d20', 'agility'])}",
        ]
    )
