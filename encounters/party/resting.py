"""A party's rest between two evenings, away from any table."""

from random import Random

from encounters import wording
from encounters.party.keeping import Update
from encounters.party.memory import portraits
from encounters.party.party_file import PartyFile
from systems.core.play.fight import Fight
from systems.core.play.machine import arrive
from systems.core.play.prompts import Choice, Roll, Rule
from systems.core.play.resting import let_rest


def play_unaided(rule: Rule[None], rng: Random) -> None:
    """With random dice, and the default of every choice."""
    answer: object = None
    while True:
        try:
            prompt = rule.send(answer)
        except StopIteration:
            return
        if isinstance(prompt, Roll):
            answer = prompt.dice.roll(rng.choice)
        elif isinstance(prompt, Choice):
            answer = prompt.default()


def rest_in_file(file: PartyFile, hours: int, rng: Random) -> Fight:
    """The file is written. What happened is in the events of the fight that is returned."""
    system, rules = file.encounter.system, file.encounter.rules
    camp = file.encounter.fight()
    resting = list(camp.fighters.values())
    play_unaided(arrive(camp, resting), rng)
    camp.events = []
    camp.tell(wording.RESTS, hours=hours)
    play_unaided(let_rest(camp, resting, hours), rng)
    Update(file, portraits(system, rules, resting), portraits(system, rules, file.members), edited=False).write()
    return camp
