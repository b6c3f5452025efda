"""`fracas rest`: a party rests in its file, and the GM is told who regained what."""

from pathlib import Path
from random import Random

from encounters.party.party_file import PartyFile
from encounters.party.resting import rest_in_file
from encounters.views.log import word_event
from encounters.views.viewer import GM, Sight
from systems.core.errors import Illegal
from systems.core.play.resting import MOST_HOURS
from systems.core.wording.language import _


def rest_party(file: str | Path, hours: int, seed: int | None = None) -> list[str]:
    if not 1 <= hours <= MOST_HOURS:
        raise Illegal(_("Give a number from {low} to {high}.", low=1, high=MOST_HOURS))
    camp = rest_in_file(PartyFile.read(file), hours, Random(seed))
    sight = Sight(GM, camp)
    told = [line.text for event in camp.events or () for line in word_event(event, sight)]
    return told if len(told) > 1 else [*told, _("Nobody regains anything.")]
