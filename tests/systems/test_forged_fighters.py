"""A save may come from anyone. Whatever it says of a fighter is either refused, or plays on."""

from dataclasses import fields

import pytest

from encounters.files.loader import load_encounter
from encounters.opening import start
from encounters.saves.records import FIGHTER, Codec
from encounters.table.run import Run
from systems.core.play.prompts import Roll, at_random
from systems.core.state.fighter import Fighter
from systems.registry import load_system, system_names
from tests.systems.test_every_system import shipped_for

FORGERIES = {
    bool: [True],
    int: [-999_999, -1, 999_999],
    str: ["nonsense"],
    tuple: [["nonsense"], ["two-weapons nonsense"], [-999_999], [999_999]],
}


def play_on(fight, chance):
    run = Run(fight, [], None)
    for count in range(25):
        prompt = run.prompt
        for fighter in run.fight.fighters.values():
            fight.system.card(run.fight, fighter)
            fight.system.condition(fighter)
        if isinstance(prompt, Roll):
            run.throw(chance.throw(prompt, count))
        else:
            run.move(at_random(prompt, chance.for_tactics(count)))
    for fighter in run.fight.fighters.values():
        fight.system.recover(run.fight, fighter)


@pytest.mark.parametrize("name", system_names())
@pytest.mark.long(but=["generic"])
def test_a_forged_field_is_refused_or_harmless(name):
    table = start(load_encounter(shipped_for(name)[0]), seed=1)
    codec = Codec.of(table.history.encounter)
    records = codec.write(table.fight)
    common = {spec.name for spec in fields(Fighter)} - {"damage", "last_target", "last_weapon"}
    refused = []
    for spec in fields(load_system(name).fighter):
        for value in () if spec.name in common else FORGERIES[type(spec.default)]:
            forged = {
                key: {**old, spec.name: value} if key.startswith(FIGHTER) else old for key, old in records.items()
            }
            try:
                fight = codec.read(forged)
            except ValueError:
                refused.append((spec.name, value))
            else:
                play_on(fight, table.chance)
    assert ("damage", -1) in refused
