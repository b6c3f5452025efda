"""`fracas rest`: a party rests in its file, and the GM is told who regained what."""

from pathlib import Path
from random import Random

from encounters.overrides.resting import rest_and_tell
from encounters.party.memory import snapshots
from encounters.party.party_file import PartyFile
from encounters.party.unaided import play_unaided
from encounters.party.updating import Update
from encounters.views.event_words import word_event
from encounters.views.viewer import GM, Sight
from systems.core.errors import Illegal
from systems.core.play.fight import Fight
from systems.core.play.machine import arrive
from systems.core.play.resting import MOST_HOURS
from systems.core.wording.language import _


def rest_party(file: str | Path, hours: int, seed: int | None = None) -> list[str]:
    if not 1 <= hours <= MOST_HOURS:
        raise Illegal(_("Give a number from {low} to {high}.", low=1, high=MOST_HOURS))
    camp = _rest_in_file(PartyFile.read(file), hours, Random(seed))
    sight = Sight(GM, camp)
    return [line.text for event in camp.events or () for line in word_event(event, sight)]


def _rest_in_file(file: PartyFile, hours: int, rng: Random) -> Fight:
    """The file is written. What happened is in the events of the fight that is returned."""
    system, rules = file.encounter.system, file.encounter.rules
    camp = file.encounter.fight()
    resting = list(camp.fighters.values())
    play_unaided(arrive(camp, resting), rng)
    camp.events = []
    play_unaided(rest_and_tell(camp, resting, hours), rng)
    Update(file, snapshots(system, rules, resting), snapshots(system, rules, file.members), edited=False).write()
    return camp
